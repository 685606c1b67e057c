//! The library's errors as exceptions, with remedies worded as keyword arguments.

use std::ffi::CString;

use puztab::{ErrorKind, Remedy};
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(puztab, LimitError, PyException, "The request is well formed but past a stated limit.");
create_exception!(puztab, TableError, PyException, "A table or its folder cannot be read or written.");

pub type Result<T> = std::result::Result<T, Failure>;

/// A Python exception, wrapped so that `?` can convert the library's errors to it.
pub struct Failure(pub PyErr);

impl Failure {
    pub fn input(cause: impl Into<String>) -> Self {
        Self(PyValueError::new_err(cause.into()))
    }

    /// The exception for `error`, with `place` (such as "row 3: ") in front of its message.
    pub fn at(error: &puztab::Error, place: &str) -> Self {
        let message = format!("{place}{}", error.worded(wording));
        Self(match error.kind() {
            ErrorKind::Limit => LimitError::new_err(message),
            ErrorKind::Table => TableError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<puztab::Error> for Failure {
    fn from(error: puztab::Error) -> Self {
        Self::at(&error, "")
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        error
    }
}

pub fn wording(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Build(_) | Remedy::Mend(_) => format!("{remedy} with puztab.build"),
        Remedy::ChooseFolder => "choose another folder with dir=".into(),
        Remedy::FewerThreads => "set RAYON_NUM_THREADS lower".into(),
        Remedy::SmallerRange => "lower max= or max_target=".into(),
        Remedy::Depth(steps) => format!("use depth={steps}"),
        Remedy::RaiseDepth => "raise depth=".into(),
        Remedy::LowerDepth => "lower depth=".into(),
        Remedy::AllowSetup => "drop no_setup=".into(),
        Remedy::PreferSteps => "use prefer=\"steps\"".into(),
        Remedy::PreferTime(steps) => format!("use prefer=\"time\" with depth={steps}"),
        Remedy::Sample => "count some at random with sample=1000".into(),
        Remedy::BestEffort => "use solve(state, best_effort=True) to get the best answer found".into(),
        Remedy::MoreEffort => "search for longer with a higher effort=, such as 20".into(),
        Remedy::NameCounting => "say what the numbers count from with count_from=0 or count_from=1".into(),
        Remedy::NameNotation => "say which with notation=\"hours\" or \"quarters\"".into(),
        Remedy::Resize(Some(grid)) => {
            format!("if your board has that size, use grid=({})", grid.replace('x', ", "))
        }
        Remedy::Resize(None) => "if your board has another size, give it with grid=".into(),
        Remedy::NameSymbols => {
            "if the state is in other symbols, list them from position 0, as in symbols=\".#\"".into()
        }
        _ => remedy.to_string(),
    }
}

pub fn warn(message: &str) -> PyResult<()> {
    let message = CString::new(message)?;
    Python::attach(|py| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2))
}

/// Warns if a solver did without its table because of damage, which changes no answer and so is no error. A
/// table that is merely missing gets no warning.
pub fn warn_of_damage(fallback: Option<puztab::Error>) -> PyResult<()> {
    let damage = fallback.filter(|error| !matches!(error.remedies(), [Remedy::Build(_)]));
    damage.map_or(Ok(()), |error| warn(&error.worded(wording)))
}
