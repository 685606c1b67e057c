//! The bytes of a table: the container, its checksums and bincode. It knows no puzzle and no path.
//! `docs/format.md` specifies the bytes.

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
