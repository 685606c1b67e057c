//! Properties of the reader. What particular files give is tested through the binary.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puztab::dials::Definition;

use super::*;
use crate::common::decode;

/// Gives out its bytes a few at a time, as a pipe may.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

fn lines(bytes: &[u8], at_a_time: usize) -> Vec<Vec<u8>> {
    let stream = decode::ascii_compatible(Trickle(io::Cursor::new(bytes.to_vec()), at_a_time)).unwrap();
    let (mut input, mut lines) = (Lines::new(stream), Vec::new());
    while let Some(mut some) = input.next_lines().unwrap() {
        lines.extend(std::iter::from_fn(|| take_line(&mut some)).map(<[u8]>::to_vec));
    }
    lines
}

/// The line of each row that a file gives.
fn row_lines(shape: impl Shape, bytes: &[u8]) -> Vec<u64> {
    let mut rows = Rows::new(shape);
    let _ = lines(bytes, usize::MAX).iter().try_for_each(|line| rows.feed(line)).and_then(|()| rows.finish());
    std::iter::from_fn(|| rows.next_row()).map(|row| row.line.unwrap().get()).collect()
}

fn states(name: &str) -> States {
    States::new(&Definition::built_in(name).unwrap(), None)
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
    ];
    let piece = prop_oneof![9 => prop::sample::select(PIECES).prop_map(|piece| piece.as_bytes().to_vec()), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

fn plain_reading_agrees<S: Shape<Puzzle: PartialEq>>(mut shape: S, line: &str) -> bool {
    shape
        .clone()
        .read_plain(line.as_bytes())
        .is_none_or(|quick| shape.read_text(line).is_ok_and(|slow| slow == quick))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_give_rows_in_the_order_of_their_lines(bytes in files()) {
        for found in [row_lines(Minutes { glasses: 2 }, &bytes), row_lines(states("clocks"), &bytes), row_lines(states("merlin"), &bytes)] {
            prop_assert!(found.is_sorted_by(|earlier, later| earlier < later), "{found:?}");
        }
    }

    #[test]
    fn any_text_gives_a_state_that_fits_or_an_error(bytes in files()) {
        if let Ok((state, _)) = states("clocks").read_single(&decode::text(&bytes)) {
            prop_assert!(state.len() == 9 && state.iter().all(|&position| position < 4));
        }
    }

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive(bytes in files(), at_a_time in 1..7usize) {
        prop_assert_eq!(lines(&bytes, at_a_time), lines(&bytes, usize::MAX));
    }

    #[test]
    fn plain_rows_are_read_as_any_other(triple in "[0-9]{1,4}([ ,;\t]{1,2}[0-9]{0,4}){1,3}", state in "[0-4]{8,10}|[0-3]([ ,;\t]{1,2}0?[0-3]){8}|[3<]{9}|([369] |12 ){8}(0|3|12)") {
        let glasses = Minutes { glasses: 2 };
        prop_assert!(plain_reading_agrees(glasses, &triple));
        prop_assert!(plain_reading_agrees(states("clocks"), &state));
    }
}
