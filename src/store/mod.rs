//! The bytes of a table, with no knowledge of puzzles or paths. `docs/format.md` specifies them.
//!
//! `container` defines the frame, which `writer` streams and `reader` checks. `codec` wraps bincode, `fault`
//! lists what can be wrong with a table, and `zeroed` gives a build its working memory.

pub mod codec;
mod container;
mod fault;
mod reader;
mod writer;
mod zeroed;

pub use container::{Label, fingerprint};
pub use fault::Fault;
pub use reader::{Header, Reader};
pub use writer::Writer;
pub use zeroed::Zeroed;
