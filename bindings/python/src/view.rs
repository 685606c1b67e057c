//! The forms in which a report is passed up.

use puztab::Report;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::failure::{Failure, Result};

pub fn json(report: &impl Serialize) -> Result<String> {
    serde_json::to_string(report).map_err(|error| Failure::input(error.to_string()))
}

/// `view` is `json`, `text` or `svg`. What has no picture gives no text.
pub fn show(report: &impl Report, view: &str) -> Result<String> {
    match view {
        "svg" => Ok(report.picture().unwrap_or_default()),
        "text" => Ok(report.grade().map_or_else(|| report.text(), ToString::to_string)),
        _ => json(report),
    }
}

/// A whole number of any length.
pub fn number(digits: String) -> Option<Box<RawValue>> {
    RawValue::from_string(digits).ok()
}
