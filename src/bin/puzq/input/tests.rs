//! Properties of the reader. What particular files give is tested through the binary.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puztab::dials::Definition;

use super::*;
use crate::common::decode;
use crate::family::dials::{DialFamily, SizedState};
use crate::family::hourglass::HourglassFamily;

impl PartialEq for SizedState {
    fn eq(&self, other: &Self) -> bool {
        self.typed == other.typed
    }
}

impl std::fmt::Debug for SizedState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.typed.fmt(f)
    }
}

/// Gives out its bytes a few at a time, as a pipe may.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// The rows that a file gives when it arrives a few bytes at a time, and how the reading ends.
fn rows<S: RowFormat>(
    row_format: S,
    bytes: &[u8],
    at_a_time: usize,
) -> (Vec<Row<S::Puzzle>>, Result<(), Failure>) {
    let stream = decode::ascii_compatible(Trickle(io::Cursor::new(bytes.to_vec()), at_a_time)).unwrap();
    let mut input = Lines::new(stream);
    let mut rows = Rows::new(row_format, Source::Stream, Keeping::AsColumns);
    let mut read_all = || {
        while let Some(mut lines) = input.next_lines().unwrap() {
            while !lines.is_empty() {
                rows.feed(&mut lines)?;
            }
        }
        rows.finish()
    };
    let end = read_all();
    (std::iter::from_fn(|| rows.next_row()).collect(), end)
}

fn assert_steady<S: RowFormat<Puzzle: PartialEq + std::fmt::Debug>>(
    row_format: &S,
    bytes: &[u8],
    at_a_time: usize,
) {
    let whole = rows(row_format.clone(), bytes, usize::MAX);
    assert!(whole.0.is_sorted_by(|earlier, later| earlier.line < later.line), "{whole:?}");
    assert_eq!(rows(row_format.clone(), bytes, at_a_time), whole);
}

fn states(name: &str) -> DialFamily {
    DialFamily::new(Definition::built_in(name).unwrap(), None).unwrap()
}

fn pairs() -> HourglassFamily {
    HourglassFamily::default()
}

/// Bytes that are mostly pieces of real files, so that the reader gets past its first checks.
fn files() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        "\n",
        "\n",
        "\n",
        "\r",
        "\r\n",
        " ",
        ",",
        ";",
        "\t",
        "\"",
        "#",
        "x,y,z",
        "id",
        "answer",
        "state",
        "glass1 glass2 glass3 target",
        "a,b,c,d,e,f,g,h,i",
        "13",
        "0",
        "3",
        "12",
        "9:00",
        ".0",
        "e+1",
        "330",
        "330222212",
        "13 11 27",
        "[",
        "/",
        "é",
        "\u{feff}",
        "99999999999999999999",
        "|",
        "|-|",
        "#N/A",
        "=\"",
        "{\"state\":",
        "{\"glasses\":[4,7],\"target\":",
        "}",
        "]",
        "\u{a0}",
        "\u{1b}",
    ];
    let piece = prop_oneof![9 => prop::sample::select(PIECES).prop_map(|piece| piece.as_bytes().to_vec()), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

/// Whether the quick reader takes a line. If it does, the general one must read the same.
fn reads_plain<S: RowFormat<Puzzle: PartialEq + std::fmt::Debug>>(mut row_format: S, line: &str) -> bool {
    let quick = row_format.clone().read_plain(line.as_bytes());
    // The space keeps the general reader off its own quick path.
    quick.map(|quick| assert_eq!(row_format.read_text(&format!(" {line}")), Ok(quick))).is_some()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_give_the_same_rows_in_order_however_they_arrive(bytes in files(), at_a_time in 1..7usize) {
        assert_steady(&pairs(), &bytes, at_a_time);
        assert_steady(&states("clocks"), &bytes, at_a_time);
        assert_steady(&states("merlin"), &bytes, at_a_time);
    }

    /// A grid that arrives whole is read quickly, and one that arrives a byte at a time by the general reader.
    #[test]
    fn grids_are_read_alike_by_both_readers(file in "((([0-3]{3}|[0-3] [0-3] [0-4]|[369] 12 [369]|333/?|[0-3]{9})(\n|\n|\n|\n|\r\n|\r)){3}\n?){1,5}") {
        assert_steady(&states("clocks"), file.as_bytes(), 1);
    }

    #[test]
    fn any_text_gives_a_state_that_fits_or_an_error(bytes in files()) {
        if let Ok(state) = states("clocks").text.read_typed_alone(&decode::text(&bytes)).map(|typed| typed.state) {
            prop_assert!(state.len() == 9 && state.iter().all(|&position| position < 4));
        }
    }

    #[test]
    fn the_quick_reader_takes_every_plain_row(triple in "([1-9][0-9]{0,3} ){2}[1-9][0-9]{0,3}", state in "[0-2][0-3]{8}|[0-2](,[0-3]){8}|([369] |12 ){8}(6|12)") {
        prop_assert!(reads_plain(pairs(), &triple) && reads_plain(states("clocks"), &state));
    }

    #[test]
    fn plain_rows_are_read_as_any_other(triple in "[0-9]{1,4}([ ,;\t]{1,2}[0-9]{0,4}){1,3}", state in "[0-4]{8,10}|[0-3]([ ,;\t]{1,2}0?[0-3]){8}|[3<]{9}|([369] |12 ){8}(0|3|12)") {
        reads_plain(pairs(), &triple);
        reads_plain(states("clocks"), &state);
    }

    #[test]
    fn columns_side_by_side_are_read_as_any_others(cells in prop::array::uniform3("[0-9]{1,2}|[0-9 ;]{0,4}|\"[0-9,]{1,3}\"[0-9]?")) {
        let [x, y, z] = cells;
        let puzzles = |file: String| rows(pairs(), file.as_bytes(), usize::MAX).0.into_iter().map(|row| row.puzzle);
        let together = format!("id,x,y,z\n1,{x},{y},{z}");
        let apart = format!("z,id,x,y\n{z},1,{x},{y}");
        prop_assert!(puzzles(together).eq(puzzles(apart)));
    }
}
