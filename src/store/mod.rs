//! Table files, with no knowledge of any puzzle: the container and its checksums, the one
//! memory map, and the folder with its atomic writes. `docs/format.md` specifies the bytes.

pub mod codec;
mod container;
mod fault;
mod folder;
mod map;
mod reader;
mod writer;

pub use container::{Label, fingerprint};
pub use fault::Fault;
pub use folder::{EXTENSION, Lock, table_files};
pub use map::can_map;
pub use reader::Reader;
pub use writer::Writer;
