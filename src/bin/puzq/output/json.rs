//! JSON objects, one a line, written field by field.

use serde::Serialize;

use super::failure_word;
use crate::common::failure::Failure;

pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl Object<'_> {
    pub fn line(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object)) {
        out.push(b'{');
        fill(&mut Object { out, is_empty: true });
        out.extend_from_slice(b"}\n");
    }

    pub fn field(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        self.out.extend_from_slice(if std::mem::take(&mut self.is_empty) { b"\"" } else { b",\"" });
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
        serde_json::to_writer(&mut *self.out, &value).expect("plain data always encodes into memory");
        self
    }

    /// A field that is left out when it has no value.
    pub fn optional(&mut self, key: &'static str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(key, value),
            None => self,
        }
    }

    pub fn failure(&mut self, failure: &Failure) {
        self.field("status", failure_word(failure)).field("error", &failure.message);
    }
}
