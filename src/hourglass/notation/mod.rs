//! Plan notation, such as `AB 11 B 2 start (AB 9)x2`, read and written.

pub mod read;
mod write;
