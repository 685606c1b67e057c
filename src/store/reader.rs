//! Reads a container in place. Opening checks the header alone; a block of the body is checked
//! when it is first read.

use std::{ops::Range, path::Path, sync::Arc};

use serde::de::DeserializeOwned;

use super::container::{BLOCK_BYTES, CHECKSUM_BYTES, MAGIC, PREFIX_BYTES, VERSION};
use super::{Fault, Label, codec, map::map};

#[derive(Clone)]
pub struct Reader {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    label: Label,
    details: Range<usize>,
    body: Range<usize>,
    /// One bit for each block whose checksum has held.
    checked: Vec<u64>,
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Fault> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(Fault::CutShort)
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        Self::new(map(path)?)
    }

    pub fn new(source: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Fault> {
        let bytes = source.as_ref();
        if !bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected) {
            return Err(Fault::Foreign);
        }
        match u32::from_le_bytes(field(bytes, 8)?) {
            VERSION => {}
            other => return Err(Fault::Version(other)),
        }
        let header_bytes = u32::from_le_bytes(field(bytes, 12)?) as usize;
        let body_bytes = u64::from_le_bytes(field(bytes, 16)?);
        let header_end = PREFIX_BYTES.saturating_add(header_bytes);
        if u32::from_le_bytes(field(bytes, header_end)?) != crc32fast::hash(&bytes[..header_end]) {
            return Err(Fault::HeaderChecksum);
        }

        let body_start = header_end + CHECKSUM_BYTES;
        let blocks = body_bytes.div_ceil(BLOCK_BYTES as u64);
        let expected = body_bytes.saturating_add(body_start as u64 + blocks * CHECKSUM_BYTES as u64);
        let found = bytes.len() as u64;
        if found != expected {
            return Err(Fault::Length { expected, found });
        }

        let mut header = &bytes[PREFIX_BYTES..header_end];
        Ok(Self {
            label: codec::take(&mut header).ok_or(Fault::Malformed("header"))?,
            details: header_end - header.len()..header_end,
            body: body_start..body_start + body_bytes as usize,
            checked: vec![0; blocks.div_ceil(64) as usize],
            bytes: Arc::new(source),
        })
    }

    pub fn label(&self) -> &Label {
        &self.label
    }

    /// The part of the header that belongs to the puzzle family.
    pub fn details<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        codec::take(&mut &self.bytes()[self.details.clone()]).ok_or(Fault::Malformed("header"))
    }

    pub fn file_bytes(&self) -> u64 {
        self.bytes().len() as u64
    }

    pub fn body_bytes(&self) -> u64 {
        self.body.len() as u64
    }

    /// `length` bytes of the body from `offset`, with their checksums checked.
    #[inline(always)]
    pub fn read(&mut self, offset: u64, length: u64) -> Result<&[u8], Fault> {
        let Some(end) = offset.checked_add(length).filter(|&end| end <= self.body_bytes()) else {
            return Err(Fault::Malformed("index"));
        };
        let (start, end) = (offset as usize, end as usize);
        for block in start / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES) {
            if self.checked[block / 64] >> (block % 64) & 1 == 0 {
                self.check(block)?;
            }
        }
        Ok(&self.bytes()[self.body.start + start..self.body.start + end])
    }

    #[inline(always)]
    pub fn read_array<const N: usize>(&mut self, offset: u64) -> Result<[u8; N], Fault> {
        field(self.read(offset, N as u64)?, 0)
    }

    pub fn check_every_block(&mut self) -> Result<(), Fault> {
        self.read(0, self.body_bytes()).map(drop)
    }

    #[cold]
    fn check(&mut self, block: usize) -> Result<(), Fault> {
        let start = self.body.start + block * BLOCK_BYTES;
        let contents = &self.bytes()[start..self.body.end.min(start + BLOCK_BYTES)];
        let stored = field(self.bytes(), self.body.end + block * CHECKSUM_BYTES)?;
        if crc32fast::hash(contents) != u32::from_le_bytes(stored) {
            return Err(Fault::BlockChecksum(block));
        }
        self.checked[block / 64] |= 1 << (block % 64);
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}
