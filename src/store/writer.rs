//! Streams a container to any seekable sink.

use std::io::{self, Seek, Write};

use serde::Serialize;

use super::container::{BLOCK_BYTES, CHECKSUM_BYTES, MAGIC, PREFIX_BYTES, VERSION};
use super::{Label, codec};

pub struct Writer<W> {
    sink: W,
    header: Vec<u8>,
    body_bytes: u64,
    /// The running checksum of the block being written.
    block: crc32fast::Hasher,
    checksums: Vec<u8>,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(mut sink: W, label: &Label, details: &impl Serialize) -> io::Result<Self> {
        let mut header = Vec::new();
        codec::append(&mut header, &(label, details));
        // The magic is written last, so an unfinished file is never taken for a table.
        sink.write_all(&vec![0; PREFIX_BYTES + header.len() + CHECKSUM_BYTES])?;
        Ok(Self { sink, header, body_bytes: 0, block: Default::default(), checksums: Vec::new() })
    }

    /// The offset in the body of the next byte to be written.
    pub fn position(&self) -> u64 {
        self.body_bytes
    }

    pub fn append(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)?;
        while !bytes.is_empty() {
            let room = BLOCK_BYTES - self.bytes_in_block();
            let (part, rest) = bytes.split_at(room.min(bytes.len()));
            self.block.update(part);
            self.body_bytes += part.len() as u64;
            if part.len() == room {
                self.end_block();
            }
            bytes = rest;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.bytes_in_block() > 0 {
            self.end_block();
        }
        self.sink.write_all(&self.checksums)?;

        let mut head = MAGIC.to_vec();
        head.extend(VERSION.to_le_bytes());
        head.extend((self.header.len() as u32).to_le_bytes());
        head.extend(self.body_bytes.to_le_bytes());
        head.extend(&self.header);
        head.extend(crc32fast::hash(&head).to_le_bytes());
        self.sink.rewind()?;
        self.sink.write_all(&head)?;
        self.sink.flush()
    }

    fn bytes_in_block(&self) -> usize {
        (self.body_bytes % BLOCK_BYTES as u64) as usize
    }

    fn end_block(&mut self) {
        self.checksums.extend(std::mem::take(&mut self.block).finalize().to_le_bytes());
    }
}
