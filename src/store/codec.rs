//! Every call to bincode.

use bincode::{config::Config, enc::write::Writer, error::EncodeError};
use serde::{Deserialize, Serialize};

/// Without a limit, a damaged length would make bincode allocate until the process aborts.
const DECODE_LIMIT: usize = 64 << 20;

fn config() -> impl Config {
    bincode::config::standard().with_limit::<DECODE_LIMIT>()
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Writer for Appender<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

#[inline(always)]
pub fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    bincode::serde::encode_into_writer(value, Appender(out), config())
        .expect("plain data always encodes into memory");
}

/// Decodes one value from the front of `bytes` and steps past it.
#[inline(always)]
pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, config()).ok()?;
    *bytes = bytes.get(used..)?;
    Some(value)
}
