//! How values cross between Python and the library: as the JSON of the library's own types, or as text or SVG.

use puztab::Report;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::failure::{Failure, Result};

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Failure::input(error.to_string()))
}

pub fn json(report: &impl Serialize) -> Result<String> {
    serde_json::to_string(report).map_err(|error| Failure::input(error.to_string()))
}

/// A report in the `form` `json`, `text` or `svg`. A report with no picture gives an empty string for `svg`.
pub fn show(report: &impl Report, form: &str) -> Result<String> {
    match form {
        "svg" => Ok(report.picture().unwrap_or_default()),
        "text" => Ok(report.grade().map_or_else(|| report.text(), ToString::to_string)),
        _ => json(report),
    }
}

/// Decimal digits as a JSON number, which may be too large for any integer type.
pub fn number(digits: String) -> Option<Box<RawValue>> {
    RawValue::from_string(digits).ok()
}
