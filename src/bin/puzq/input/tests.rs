//! Properties of the reader. What particular files give is tested through the binary.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puztab::Tables;
use puztab::dials::{Definition, StateText};

use super::lines::Lines;
use super::*;
use crate::family::Family;
use crate::family::dials::DialFamily;
use crate::family::hourglass::HourglassFamily;

/// Gives out its bytes a few at a time, as a pipe may.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Each row's line, and its question in JSON or its failure.
type Rows = Vec<(u64, Result<String, Failure>)>;

struct Gatherer<'a, F: Family>(&'a F, F::Workspace, Rows);

impl<F: Family> Sink<F> for Gatherer<'_, F> {
    fn workspace(&mut self) -> &mut F::Workspace {
        &mut self.1
    }

    fn begin(&mut self, _: &Header, _: Option<String>) -> Result<(), Failure> {
        Ok(())
    }

    fn take(&mut self, row: Row<F::Puzzle>) -> Result<(), Failure> {
        let question = row.puzzle.map(|puzzle| serde_json::to_string(&self.0.question(puzzle)).unwrap());
        self.2.push((row.line, question.map_err(Failure::clone)));
        Ok(())
    }
}

/// The rows that a file gives when it arrives a few bytes at a time, and how the reading ends.
fn rows<F: Family>(
    format: &F,
    options: Options,
    bytes: &[u8],
    at_a_time: usize,
) -> (Rows, Result<(), Failure>) {
    let mut input = Lines::new(options.encoding.decode(Trickle(io::Cursor::new(bytes.to_vec()), at_a_time)));
    let dialect = Dialect { format, options };
    let gatherer = Gatherer(format, format.workspace(&Tables::none()), Vec::new());
    let mut reader = Reader::new(&dialect, &Source::Stream, gatherer).unwrap();
    let mut read_all = || {
        while let Some(mut lines) = input.next_lines().unwrap() {
            while !lines.is_empty() {
                reader.feed(&mut lines)?;
            }
        }
        reader.finish()
    };
    let end = read_all();
    (reader.sink.2, end)
}

fn assert_steady<F: Family>(format: &F, bytes: &[u8], at_a_time: usize) {
    let keeping = || Options { repeated: Repeated::All, ..Options::default() };
    let whole = rows(format, keeping(), bytes, usize::MAX);
    assert!(whole.0.is_sorted_by(|earlier, later| earlier.0 < later.0), "{whole:?}");
    assert_eq!(rows(format, keeping(), bytes, at_a_time), whole);
}

fn states(name: &str) -> DialFamily {
    DialFamily::new(name, &Default::default(), None, true).unwrap()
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
        "goal",
        "wrap",
        "depth",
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
fn reads_plain<F: Family>(format: &F, line: &str) -> bool {
    let mut workspace = format.workspace(&Tables::none());
    let Some(quick) = format.read_plain(line.as_bytes(), &mut workspace) else { return false };
    // The brackets keep the general reader off its own quick path.
    let cells = [Cell::Text(format!("[{}]", line.replace(';', ",")).into())];
    let general =
        format.read(Record { header: &Header::none(), cells: &cells, object: None }, &mut workspace);
    let json = |puzzle| serde_json::to_string(&format.question(puzzle)).unwrap();
    assert_eq!(json(&general.unwrap()), json(&quick));
    true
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
        let text = StateText::new(&Definition::built_in("clocks").unwrap(), None).unwrap();
        if let Ok(state) = text.read_typed_alone(&String::from_utf8_lossy(&bytes)).map(|typed| typed.state) {
            prop_assert!(state.len() == 9 && state.iter().all(|&position| position < 4));
        }
    }

    #[test]
    fn the_quick_reader_takes_every_plain_row(triple in "([1-9][0-9]{0,3} ){2}[1-9][0-9]{0,3}", state in "[0-2][0-3]{8}|[0-2](,[0-3]){8}|([369] |12 ){8}(6|12)") {
        prop_assert!(reads_plain(&pairs(), &triple) && reads_plain(&states("clocks"), &state));
    }

    #[test]
    fn plain_rows_are_read_as_any_other(triple in "[0-9]{1,4}([ ,;\t]{1,2}[0-9]{0,4}){1,3}", state in "[0-4]{8,10}|[0-3]([ ,;\t]{1,2}0?[0-3]){8}|[3<]{9}|([369] |12 ){8}(0|3|12)") {
        reads_plain(&pairs(), &triple);
        reads_plain(&states("clocks"), &state);
    }

    #[test]
    fn size_lines_give_the_same_boards_however_they_arrive(file in "(([0-3]|[0-3] [0-3]|[01]{1,3}|x)\n){0,12}") {
        let options = || Options { has_size_lines: true, ..Options::default() };
        let family = states("lights-out");
        prop_assert_eq!(rows(&family, options(), file.as_bytes(), 1), rows(&family, options(), file.as_bytes(), usize::MAX));
    }
}
