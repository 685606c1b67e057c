//! `puzgen verify`

use puztab::Tables;

use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::listing::{describe, each_table};

pub fn run(tables: &Tables) -> Result<Exit, Failure> {
    each_table(tables, |path| {
        let bar = Bar::new(&path.file_name().unwrap_or_default().display().to_string());
        let proof = tables.prove(path, |progress| bar.show(progress))?;
        Ok(describe(&proof.table, Some(&format!("{}, sound", proof.proved))))
    })
}
