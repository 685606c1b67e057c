//! The frame that every table shares:
//!
//! ```text
//! magic | version | header length | body length | header | checksum | body | block checksums
//! ```

use serde::{Deserialize, Serialize};

use super::codec;

pub const MAGIC: [u8; 8] = *b"\x89PUZTAB\n";
/// The format version that is written. Every earlier one is read too.
pub const VERSION: u32 = 2;
/// Magic, version and the two lengths.
pub const PREFIX_BYTES: usize = 24;
pub const CHECKSUM_BYTES: usize = 4;
/// The body has one checksum for each block of this size.
pub const BLOCK_BYTES: usize = 4096;

/// The start of every header. What follows it belongs to the puzzle family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub family: String,
    pub name: String,
    pub fingerprint: u64,
}

/// The 64-bit FNV-1a hash of the encoded rules. Written out here because it must never change, which no
/// general hasher promises.
pub fn fingerprint(rules: &impl Serialize) -> u64 {
    let mut bytes = Vec::new();
    codec::append(&mut bytes, rules);
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
