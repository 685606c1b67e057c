//! A file with one answer on each line, for the puzzles of a batch in turn.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use puztab::Attempt;

use super::lines::{Lines, take_line};
use crate::common::decode::{self, Encoding, Stream};
use crate::common::failure::Failure;

pub struct AnswerLines {
    path: PathBuf,
    encoding: Encoding,
    input: Lines<Stream>,
    at_hand: VecDeque<String>,
    /// The lines that have been given out.
    taken: u64,
}

impl AnswerLines {
    pub fn open(path: &Path, encoding: Encoding) -> Result<Self, Failure> {
        let input = Lines::with_longest(encoding.open(path)?, Attempt::MOST_BYTES);
        Ok(Self { path: path.into(), encoding, input, at_hand: VecDeque::new(), taken: 0 })
    }

    /// `None` once the file has ended.
    pub fn next_answer(&mut self) -> Result<Option<String>, Failure> {
        while self.at_hand.is_empty() {
            let lines = self.input.next_lines().map_err(|cause| decode::unreadable(&self.path, &cause))?;
            let Some(mut lines) = lines else { return Ok(None) };
            self.at_hand.extend(
                std::iter::from_fn(|| take_line(&mut lines)).map(|line| self.encoding.text(line).text.into()),
            );
        }
        self.taken += 1;
        Ok(self.at_hand.pop_front())
    }

    /// The number of the first line that is left and is not blank.
    pub fn first_surplus_line(mut self) -> Result<Option<u64>, Failure> {
        while let Some(line) = self.next_answer()? {
            if !line.trim().is_empty() {
                return Ok(Some(self.taken));
            }
        }
        Ok(None)
    }
}
