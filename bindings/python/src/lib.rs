//! The native half of the Python package. It passes the library's reports up as JSON, text or SVG;
//! `python/puztab` gives them their types and names.
//!
//! `dials`, `hourglass` and `tables` hold the calls. `job` runs them without the GIL, and `exchange` and
//! `failure` convert their values and errors.

mod dials;
mod exchange;
mod failure;
mod hourglass;
mod job;
mod tables;

#[pyo3::pymodule]
mod _puztab {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        dials::{Dials, Rules, are_pairs, decode},
        failure::{LimitError, TableError},
        hourglass::{hourglass, hourglass_pick, hourglass_stats, times},
        tables::build,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::job::remember_process();
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
