//! Maps a table's file into memory. This is the crate's only `unsafe`.

use std::{fs, path::Path};

use memmap2::{Mmap, MmapOptions};

use crate::store::{Fault, Header, Reader};

pub fn open(path: &Path) -> Result<Reader, Fault> {
    Reader::new(map(path)?)
}

/// Reads only the header, so it works on a table that is cut short or overlong.
pub fn header(path: &Path) -> Result<Header, Fault> {
    Header::read(&map(path)?)
}

#[allow(unsafe_code)]
fn map(path: &Path) -> Result<Mmap, Fault> {
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(Fault::Foreign);
    }
    let file = fs::File::open(path)?;
    // SAFETY: the mapped bytes must not change while the map lives. puztab never writes to a
    // table in place: a build renames a new file over it and a removal unlinks it, and both
    // leave an existing map as it was. Other programs must do likewise; see docs/tables.md.
    Ok(unsafe { Mmap::map(&file) }?)
}

/// Whether the process has room to map this many bytes. Asking touches no memory.
pub fn can_map(bytes: u64) -> bool {
    // Only Unix is asked, since on other systems a trial map would commit the memory.
    let ask = |bytes| !cfg!(unix) || MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok();
    usize::try_from(bytes).is_ok_and(ask)
}
