//! Writes JSON Lines: one object on each line.

use serde::Serialize;
use serde_json::value::RawValue;

pub fn append_line(object: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    // Plain data always encodes into memory.
    let _ = serde_json::to_writer(&mut *out, object);
    // JSON lets the control characters past `~` stand bare, and a terminal would obey them.
    if !out[start..].is_ascii() || out[start..].contains(&b'\x7f') {
        let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        let line: String = String::from_utf8_lossy(&out.split_off(start)).chars().map(escape).collect();
        out.extend(line.bytes());
    }
    out.push(b'\n');
}

/// The keys of two objects in one.
#[derive(Serialize)]
pub struct Both<A, B> {
    #[serde(flatten)]
    pub first: A,
    #[serde(flatten)]
    pub second: B,
}

/// Decimal digits as a JSON number, which may be too large for any integer type.
pub fn number(digits: String) -> Option<Box<RawValue>> {
    RawValue::from_string(digits).ok()
}
