//! The part of a batch that threads share: usual rows that a table covers.

use super::grading::Rigour;
use super::reply::Reply;
use crate::family::Family;
use crate::input::{Place, Row, Schema, take_line};
use crate::output::FormatName;

/// About how much input a thread takes at a time.
pub const PORTION_BYTES: usize = 1 << 13;
/// Output is written once this much has gathered.
pub const FLUSH_BYTES: usize = 1 << 20;

/// Whole lines, and where the reader will stand before them if nothing unusual comes first.
pub struct Portion<'a> {
    pub lines: &'a [u8],
    pub place: Place,
}

impl<'a> Portion<'a> {
    /// Where the first portion of some lines ends.
    pub fn end(lines: &[u8]) -> usize {
        let further = lines.get(PORTION_BYTES..).and_then(|tail| memchr::memchr(b'\n', tail));
        further.map_or(lines.len(), |further| PORTION_BYTES + further + 1)
    }

    pub fn cut(mut rest: &'a [u8], mut place: Place) -> Vec<Self> {
        let mut portions = Vec::new();
        while !rest.is_empty() {
            let lines;
            (lines, rest) = rest.split_at(Self::end(rest));
            portions.push(Self { lines, place });
            place.line += memchr::memchr_iter(b'\n', lines).count() as u64;
        }
        portions
    }
}

/// What a helper has made of the first lines of its portion.
pub struct Done<'a, F> {
    pub rows: u64,
    /// As those rows have left it.
    pub family: F,
    pub rest: &'a [u8],
}

/// It is aligned so that no two share a cache line.
#[repr(align(128))]
pub struct Helper<F: Family> {
    pub solver: F::Solver,
    pub format: FormatName,
    pub rigour: Rigour,
    pub out: Vec<u8>,
}

impl<F: Family> Helper<F> {
    /// Answers lines until one is not a usual row that the table covers.
    ///
    /// Rows, fronts and answers are large, and each call that hands one back copies it. So the calls from here
    /// down to a table's bytes are marked to be inlined: without that, a batch takes 1.1 times as long.
    pub fn look_up<'a>(&mut self, portion: &Portion<'a>, mut schema: Schema<F>) -> Done<'a, F> {
        self.out.clear();
        let mut rows = 0;
        let mut rest = portion.lines;
        let mut ahead = rest;
        while self.out.len() < FLUSH_BYTES
            && let Some(line) = take_line(&mut ahead)
            && let Some(row @ Row { puzzle: Ok(puzzle), .. }) =
                &schema.read_usual(portion.place.line + rows + 1, line)
            && let Ok(report) = &schema.shape.ask(
                &mut self.solver,
                puzzle,
                row.attempt().map(|text| self.rigour.attempt(text)),
            )
        {
            self.format.append(&Reply { family: &schema.shape, row, report: Ok(report) }, &mut self.out);
            rows += 1;
            rest = ahead;
        }
        Done { rows, family: schema.shape, rest }
    }
}
