//! Encoding and decoding with bincode, which no other module calls.

use std::fmt;
use std::marker::PhantomData;

use bincode::{config::Config, enc::write::Writer, error::EncodeError};
use serde::de::{self, DeserializeOwned, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

/// Without a limit, a damaged length would make bincode allocate until the process aborts.
const DECODE_LIMIT: usize = 64 << 20;

fn config() -> impl Config {
    bincode::config::standard().with_limit::<DECODE_LIMIT>()
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Writer for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

pub fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    bincode::serde::encode_into_writer(value, Appender(out), config())
        .expect("plain data always encodes into memory");
}

/// Overwrites the placeholder byte at `at` with a value, and shifts what follows if the value takes more.
pub fn replace_byte(out: &mut Vec<u8>, at: usize, value: &impl Serialize) {
    let end = out.len();
    append(out, value);
    if out.len() == end + 1 {
        out.swap_remove(at);
    } else {
        let encoded = out.split_off(end);
        out.splice(at..=at, encoded);
    }
}

/// Decodes one value from the front of `bytes` and steps past it. Always inlined: a lookup makes many calls,
/// which otherwise take a tenth of a batch's time.
#[inline(always)]
pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, config()).ok()?;
    *bytes = bytes.get(used..)?;
    Some(value)
}

/// Integers keep their width in a record, so that record `n` lies at `n` times its size.
fn record_config() -> impl Config {
    bincode::config::standard().with_fixed_int_encoding()
}

/// A tuple of words. Its length is the same throughout a table, and so is not stored.
struct Record<'a, T>(&'a [T]);

impl<T: Serialize> Serialize for Record<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|word| tuple.serialize_element(word))?;
        tuple.end()
    }
}

/// Reads a [`Record`] of this many words.
struct Words<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Words<T> {
    type Value = SmallVec<[T; 8]>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_tuple(self.0, self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Words<T> {
    type Value = SmallVec<[T; 8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} words", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut words: A) -> Result<Self::Value, A::Error> {
        let mut record = SmallVec::new();
        for read in 0..self.0 {
            record.push(words.next_element()?.ok_or_else(|| de::Error::invalid_length(read, &self))?);
        }
        Ok(record)
    }
}

pub fn append_record(out: &mut Vec<u8>, words: &[impl Serialize]) {
    bincode::serde::encode_into_writer(Record(words), Appender(out), record_config())
        .expect("plain data always encodes into memory");
}

/// Decodes the record that is all of `bytes`.
pub fn read_record<T: DeserializeOwned>(bytes: &[u8]) -> Option<SmallVec<[T; 8]>> {
    let words = Words(bytes.len() / size_of::<T>(), PhantomData);
    bincode::serde::seed_decode_from_slice(words, bytes, record_config()).ok().map(|(record, _)| record)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_of_any_size_takes_the_place_of_a_byte() {
        for value in [0_u32, 250, 251, 70_000] {
            let mut replaced = vec![7, 0, 8, 9];
            let mut expected = Vec::new();
            super::replace_byte(&mut replaced, 1, &value);
            super::append(&mut expected, &(7_u8, value, 8_u8, 9_u8));
            assert_eq!(replaced, expected);
        }
    }
}
