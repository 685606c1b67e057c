//! The native call that builds tables.

use std::path::PathBuf;

use puztab::hourglass::Range;
use puztab::{Built, Request, Tables};
use pyo3::prelude::*;

use crate::dials::Rules;
use crate::failure::Result;
use crate::job;

/// What to build a table of: a dial puzzle's `Rules`, or an `_arguments.Coverage` of hourglass riddles.
#[derive(FromPyObject)]
pub enum Subject<'py> {
    Dials(PyRef<'py, Rules>),
    Hourglass { max: u64, max_target: u64 },
}

#[derive(IntoPyObject)]
pub struct Table {
    name: String,
    coverage: String,
    bytes: u64,
    path: PathBuf,
    kept: bool,
}

#[pyfunction]
pub fn build(
    py: Python<'_>,
    subjects: Vec<Subject<'_>>,
    force: bool,
    dir: Option<PathBuf>,
) -> Result<Vec<Table>> {
    let request = |subject: &Subject| match subject {
        Subject::Dials(rules) => Ok(Request::Dials(Box::new(rules.definition()?.clone()))),
        &Subject::Hourglass { max, max_target } => Ok(Request::Hourglass(Range::new(max, max_target)?)),
    };
    let requests = subjects.iter().map(request).collect::<Result<Vec<_>>>()?;
    job::run(py, || {
        // Nothing is built if anything is past a limit.
        requests.iter().try_for_each(|request| Tables::estimate(request).map(drop))?;
        let tables = job::tables(dir);
        let build = |request| {
            let Built { table, kept, .. } = if force {
                tables.rebuild(request, job::watcher)
            } else {
                tables.build(request, job::watcher)
            }?;
            Ok(Table {
                name: table.name,
                coverage: table.coverage,
                bytes: table.bytes,
                path: table.path,
                kept,
            })
        };
        requests.iter().map(build).collect()
    })
}
