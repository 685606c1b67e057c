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

/// `form` is `json`, `text` or `svg`. What has no picture gives no text.
pub fn show(report: &impl Report, form: &str) -> Result<String> {
    match form {
        "svg" => Ok(report.picture().unwrap_or_default()),
        "text" => Ok(report.grade().map_or_else(|| report.text(), ToString::to_string)),
        _ => json(report),
    }
}

/// A whole number of any length.
pub fn number(digits: String) -> Option<Box<RawValue>> {
    RawValue::from_string(digits).ok()
}
