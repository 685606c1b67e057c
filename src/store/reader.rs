//! Reads a container in place. Opening checks the header alone; a block of the body is checked
//! when it is first read.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::de::DeserializeOwned;

use super::container::{BLOCK_BYTES, CHECKSUM_BYTES, MAGIC, PREFIX_BYTES, VERSION};
use super::{Fault, Label, codec};

/// A header whose checksum holds, whatever has become of the body.
#[derive(Clone)]
pub struct Header {
    pub version: u32,
    pub label: Label,
    details: Vec<u8>,
    body_start: usize,
    body_bytes: u64,
}

#[derive(Clone)]
pub struct Reader {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    header: Header,
    body: Range<usize>,
    /// One bit for each block whose checksum has held, shared between clones.
    checked: Arc<[AtomicUsize]>,
}

const WORD_BITS: usize = usize::BITS as usize;

fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Fault> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(Fault::CutShort)
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        if !bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected) {
            return Err(Fault::Foreign);
        }
        let version = u32::from_le_bytes(field(bytes, 8)?);
        if !(1..=VERSION).contains(&version) {
            return Err(Fault::Version(version));
        }
        let header_bytes = u32::from_le_bytes(field(bytes, 12)?) as usize;
        let body_bytes = u64::from_le_bytes(field(bytes, 16)?);
        let header_end = PREFIX_BYTES.saturating_add(header_bytes);
        if u32::from_le_bytes(field(bytes, header_end)?) != crc32fast::hash(&bytes[..header_end]) {
            return Err(Fault::HeaderChecksum);
        }
        let mut header = &bytes[PREFIX_BYTES..header_end];
        let label = codec::take(&mut header).ok_or(Fault::Malformed("header"))?;
        Ok(Self {
            version,
            label,
            details: header.into(),
            body_start: header_end + CHECKSUM_BYTES,
            body_bytes,
        })
    }

    /// Decodes the part of the header that belongs to the puzzle family.
    pub fn details<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        codec::take(&mut &self.details[..]).ok_or(Fault::Malformed("header"))
    }
}

impl Reader {
    pub fn new(source: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Fault> {
        let header = Header::read(source.as_ref())?;
        let Header { body_start, body_bytes, .. } = header;
        let blocks = body_bytes.div_ceil(BLOCK_BYTES as u64);
        let expected = body_bytes.saturating_add(body_start as u64 + blocks * CHECKSUM_BYTES as u64);
        let found = source.as_ref().len() as u64;
        if found != expected {
            return Err(Fault::Length { expected, found });
        }
        let body = body_start..body_start + body_bytes as usize;
        let checked = (0..(blocks as usize).div_ceil(WORD_BITS)).map(|_| AtomicUsize::new(0)).collect();
        Ok(Self { bytes: Arc::new(source), header, body, checked })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn file_bytes(&self) -> u64 {
        self.bytes().len() as u64
    }

    pub fn body_bytes(&self) -> u64 {
        self.body.len() as u64
    }

    /// `length` bytes of the body from `offset`, with their checksums checked.
    #[inline(always)]
    pub fn read(&self, offset: u64, length: u64) -> Result<&[u8], Fault> {
        let Some(end) = offset.checked_add(length).filter(|&end| end <= self.body_bytes()) else {
            return Err(Fault::Malformed("index"));
        };
        let start = offset as usize;
        let end = end as usize;
        for block in start / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES) {
            if self.checked[block / WORD_BITS].load(Relaxed) >> (block % WORD_BITS) & 1 == 0 {
                self.check(block)?;
            }
        }
        Ok(&self.bytes()[self.body.start + start..self.body.start + end])
    }

    pub fn read_array<const N: usize>(&self, offset: u64) -> Result<[u8; N], Fault> {
        field(self.read(offset, N as u64)?, 0)
    }

    pub fn check_every_block(&self) -> Result<(), Fault> {
        self.read(0, self.body_bytes()).map(drop)
    }

    #[cold]
    fn check(&self, block: usize) -> Result<(), Fault> {
        let start = self.body.start + block * BLOCK_BYTES;
        let contents = &self.bytes()[start..self.body.end.min(start + BLOCK_BYTES)];
        let stored = field(self.bytes(), self.body.end + block * CHECKSUM_BYTES)?;
        if crc32fast::hash(contents) != u32::from_le_bytes(stored) {
            return Err(Fault::BlockChecksum(block));
        }
        self.checked[block / WORD_BITS].fetch_or(1 << (block % WORD_BITS), Relaxed);
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}
