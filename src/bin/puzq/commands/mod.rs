//! The subcommands of `puzq`, a file for each. `subject` holds what `stats` and `pick` share.

pub mod built_in;
pub mod dials;
pub mod explain;
pub mod hourglass;
pub mod pick;
pub mod stats;
mod subject;
pub mod times;
