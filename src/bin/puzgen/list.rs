//! `puzgen list`: prints a line for each table in the folder.

use puztab::Tables;

use crate::common::failure::{Exit, Failure};
use crate::listing::{describe, each_table};

pub fn run(tables: &Tables) -> Result<Exit, Failure> {
    each_table(tables, |path| Ok(describe(&tables.inspect(path)?, None)))
}
