//! Turns the bytes of a user's file into text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use puztab::Attempt;
use puztab::text::{is_space, with_newlines};

use super::failure::{Exit, Failure};

/// What stands in decoded text for bytes that are not text in the encoding.
pub const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;
/// What to say of such bytes, after the name of whatever has them.
pub const HAS_OTHER_BYTES: &str = "has bytes that are not text in the file's encoding; save the file as UTF-8, or name its encoding, as in --encoding windows-1252";

/// A file as UTF-8, but for any bytes that were not valid in it.
pub type Stream = Box<dyn Read>;

/// The value of `--encoding`. The default is UTF-8. A byte-order mark overrules either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let unknown = "give a WHATWG label, such as windows-1252, windows-1251, shift_jis or utf-16le";
        Ok(Self(Some(encoding.ok_or(unknown)?)))
    }
}

/// Some text from a [`Stream`].
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether a [`NOT_TEXT`] in it stands for other bytes. A valid file may hold that character too.
    pub is_damaged: bool,
}

impl Encoding {
    pub fn decode(self, source: impl Read + 'static) -> Stream {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.0).bom_override(true).strip_bom(true).utf8_passthru(self.0.is_none());
        Box::new(decoder.build(source))
    }

    /// Opens a file, or stdin for `-`.
    pub fn open(self, path: &Path) -> Result<Stream, Failure> {
        if path == Path::new("-") {
            return Ok(self.decode(io::stdin()));
        }
        File::open(path).map(|file| self.decode(file)).map_err(|cause| unreadable(path, &cause))
    }

    /// The text of some bytes of a [`Stream`].
    pub fn text(self, bytes: &[u8]) -> Decoded<'_> {
        // Files that were joined end to end have a byte-order mark each.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        // The strict check is several times as fast as the lossy one.
        let mut text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        // Only padding may be zero bytes. Between digits, as in UTF-16, they would pass for spaces.
        if memchr::memchr(0, bytes).is_some() && text.trim_end_matches(is_space).contains('\0') {
            text = text.replace('\0', "\u{fffd}").into();
        }
        let is_damaged = matches!(text, Cow::Owned(_)) || (self.0.is_some() && text.contains(NOT_TEXT));
        Decoded { text, is_damaged }
    }

    /// A file's first `most + 1` bytes at most. The extra byte lets the caller see that the file is too long.
    fn read_start(self, path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let read = self.open(path)?.take(most as u64 + 1).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|cause| unreadable(path, &cause))
    }

    /// All the text of a short file, with `\n` for every kind of line end.
    pub fn read_whole(self, path: &Path) -> Result<String, Failure> {
        self.read_up_to(path, 8 << 20)
    }

    /// Like [`Self::read_whole`], for a file of at `most` so many bytes.
    pub fn read_up_to(self, path: &Path, most: usize) -> Result<String, Failure> {
        let bytes = self.read_start(path, most)?;
        if bytes.len() > most {
            let cause = format!("{} is past the limit of {} MiB", path.display(), most >> 20);
            return Err(Failure::new(Exit::Limit, cause));
        }
        Ok(with_newlines(&self.text(&bytes).text))
    }

    /// Reads an answer to be graded. Of an overlong one, just enough is read for the grader to refuse it.
    pub fn read_attempt(self, path: &Path) -> Result<String, Failure> {
        let bytes = self.read_start(path, Attempt::MOST_BYTES)?;
        let text = self.text(&bytes).text;
        Ok(if text.len() > Attempt::MOST_BYTES { text.into() } else { text.trim_end().into() })
    }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::input(format_args!("cannot read {}: {cause}", path.display()))
}
