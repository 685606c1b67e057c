//! Tests of the public interface: the library, the two binaries and the manual.

mod batches;
mod damage;
mod definitions;
mod dials;
#[cfg(unix)]
mod docs;
mod exploring;
mod format;
mod grading;
mod hourglass;
mod input;
mod limits;
mod openings;
mod owners;
mod pictures;
mod puzgen;
mod queries;
mod reasons;
mod support;
