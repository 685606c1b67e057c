//! JSON objects, one a line.

use serde::Serialize;

use crate::common::failure::{Exit, Failure};

pub fn append_line(out: &mut Vec<u8>, object: &impl Serialize) {
    let start = out.len();
    // Plain data always encodes into memory.
    let _ = serde_json::to_writer(&mut *out, object);
    // JSON lets the control characters past `~` stand bare, and a terminal would obey them.
    if out[start..].iter().fold(0, |most, &byte| byte.max(most)) > b'~' {
        let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        let line: String = String::from_utf8_lossy(&out.split_off(start)).chars().map(escape).collect();
        out.extend(line.bytes());
    }
    out.push(b'\n');
}

/// A failure, in the place of a report.
#[derive(Serialize)]
pub struct Failed<'a> {
    pub status: &'static str,
    error: &'a str,
}

impl<'a> From<&'a Failure> for Failed<'a> {
    fn from(failure: &'a Failure) -> Self {
        Self { status: if failure.exit == Exit::Limit { "limit" } else { "error" }, error: &failure.message }
    }
}

/// The keys of two objects in one.
#[derive(Serialize)]
pub struct Both<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}
