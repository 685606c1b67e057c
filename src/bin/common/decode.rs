//! Reads text in the encodings that people's programs save: UTF-8, UTF-16 and Windows-1252.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::{Exit, Failure};

pub type Stream = Box<dyn Read>;

/// Opens a file, or stdin for `-`, as an [`ascii_compatible`] stream.
pub fn open(path: &Path) -> Result<Stream, Failure> {
    let stream = if path == Path::new("-") {
        ascii_compatible(io::stdin())
    } else {
        File::open(path).and_then(ascii_compatible)
    };
    stream.map_err(|cause| unreadable(path, &cause))
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::input(format_args!("cannot read {}: {cause}", path.display()))
}

/// Turns UTF-16 into UTF-8 and passes anything else through, so that ASCII characters are single bytes. Only
/// two bytes are examined, because a program that sends one short row must not be kept waiting.
pub fn ascii_compatible(mut source: impl Read + 'static) -> io::Result<Stream> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let wide = match start[..] {
        [0xff, 0xfe] | [1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let whole = Cursor::new(start).chain(source);
    Ok(match wide {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(whole)),
        None => Box::new(whole),
    })
}

/// Decodes bytes of an opened stream as UTF-8, or failing that as Windows-1252. Drops a byte-order mark.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// A file's first `most + 1` bytes at most. The extra byte lets the caller see that the file is too long.
fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    open(path)?.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    Ok(bytes)
}

/// All the text of a short file, with `\n` for every kind of line end.
pub fn read_whole(path: &Path) -> Result<String, Failure> {
    const MOST_BYTES: usize = 8 << 20;
    let bytes = read_start(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(Failure::new(
            Exit::Limit,
            format_args!("{} is past the limit of {} MiB", path.display(), MOST_BYTES >> 20),
        ));
    }
    Ok(puztab::text::with_newlines(&text(&bytes)))
}

/// The longest answer that the library grades. It must match the library's `limits::ATTEMPT_BYTES`.
pub const MOST_ATTEMPT_BYTES: usize = 64 << 20;

/// Reads an answer to be graded. Of an overlong one, just enough is read for the grader to refuse it.
pub fn read_attempt(path: &Path) -> Result<String, Failure> {
    // Three more bytes allow for a byte-order mark, which is not part of the text.
    let bytes = read_start(path, MOST_ATTEMPT_BYTES + 3)?;
    let text = text(&bytes);
    Ok(if text.len() > MOST_ATTEMPT_BYTES { text.into() } else { text.trim_end().into() })
}
