//! Answers as how often each move is played, laid out as the board if each cell has a move.

use crate::attempt::plain_number;
use crate::dials::rules::Definition;
use crate::text::{counted, is_space, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One line, with `/` between the rows.
    Line,
    Rows,
}

/// Appends the counts with spaces between them. A hole in a board is `_`.
pub fn append(definition: &Definition, counts: &[i32], layout: Layout, out: &mut Vec<u8>) {
    out.reserve(2 * counts.len());
    let Some(board) = definition.pressed_board() else {
        append_each(counts, out);
        out.pop();
        return;
    };
    for dials in board.by_row() {
        if board.has_holes() && !board.is_staggered {
            let row = board.cell(dials.start).row;
            for column in 0..board.columns {
                match board.dial_at(row, column) {
                    Some(dial) => append_each(&counts[dial..=dial], out),
                    None => out.extend_from_slice(b"_ "),
                }
            }
        } else {
            if board.is_staggered && layout == Layout::Rows {
                out.resize(out.len() + board.cell(dials.start).column, b' ');
            }
            append_each(&counts[dials], out);
        }
        out.pop();
        out.push(if layout == Layout::Rows { b'\n' } else { b'/' });
    }
    out.pop();
}

/// Appends each count with a space after it.
fn append_each(counts: &[i32], out: &mut Vec<u8>) {
    // The loop for single digits vectorises, which saves a seventh of the time of a 1000x1000 board.
    if counts.iter().fold(true, |all, count| all & (0..10).contains(count)) {
        return out.extend(counts.iter().flat_map(|&count| [b'0' + count as u8, b' ']));
    }
    for &count in counts {
        out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        out.push(b' ');
    }
}

/// The strict check: refuses text with anything but what [`append`] writes.
pub fn check_is_as_written(definition: &Definition, text: &str) -> Result<(), String> {
    let values =
        text.split(|c: char| c.is_whitespace() || c == '/').filter(|value| !["", "_"].contains(value));
    if let Some(value) = values.clone().find(|value| plain_number::<i32>(value).is_none()) {
        return Err(format!("{} is not a number of times to make a move", quoted(value)));
    }
    check_length(values.count(), definition.move_count())
}

fn check_length(counts: usize, moves: usize) -> Result<(), String> {
    if counts == moves {
        return Ok(());
    }
    Err(format!("the answer has {} for {}", counted(counts, "count"), counted(moves, "move")))
}

/// Reads counts leniently: set apart by spaces or punctuation, or run together as single digits.
pub fn read(definition: &Definition, text: &str) -> Result<Vec<i32>, String> {
    let moves = definition.move_count();
    let mut values: Vec<&str> = text
        .split(|c| is_space(c) || ",;/|[](){}\"_".contains(c))
        .filter(|value| !value.is_empty())
        .collect();
    let are_digits = values.iter().all(|value| value.bytes().all(|byte| byte.is_ascii_digit()));
    let is_run_together = are_digits && values.iter().map(|digits| digits.len()).sum::<usize>() == moves;
    if is_run_together {
        values = values.into_iter().flat_map(|digits| digits.split_inclusive(|_| true)).collect();
    }
    let count = |value: &&str| {
        value.parse().map_err(|_| format!("{} is not a number of times to make a move", quoted(value)))
    };
    let counts = values.iter().map(count).collect::<Result<Vec<i32>, _>>()?;
    check_length(counts.len(), moves).map(|()| counts)
}
