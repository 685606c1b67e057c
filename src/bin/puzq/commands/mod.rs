//! One file a subcommand.

pub mod dials;
pub mod explain;
pub mod hourglass;
pub mod pick;
pub mod stats;
mod subject;
pub mod times;
