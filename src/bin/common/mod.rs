//! What `puzq` and `puzgen` share. Each includes this folder by path.
//!
//! `puzzle` and `decode` read arguments and files. `console`, `failure`, `build_command` and `bar` speak to
//! the user. `interrupt` guards partial files, and `manuals` makes completions and man pages.
#![allow(dead_code, reason = "each binary needs only part of it")]

pub mod bar;
pub mod build_command;
pub mod console;
pub mod decode;
pub mod failure;
pub mod interrupt;
pub mod manuals;
pub mod puzzle;

use std::path::PathBuf;

use puztab::Tables;

pub fn tables(dir: Option<PathBuf>) -> Tables {
    dir.map_or_else(Tables::standard, Tables::at)
}
