//! Answers as how often each move is played: written, laid out as the board if each cell has a move, and read.

use crate::attempt::plain_number;
use crate::dials::{Cell, Definition};
use crate::text::{counted, is_space, joined, quoted};

/// The counts with spaces between them, a string for each row. A hole in a board is `_`.
pub fn rows(definition: &Definition, counts: &[i32]) -> Vec<String> {
    let Some(board) = definition.facts.board.as_ref().filter(|_| definition.has_presses()) else {
        return vec![joined(counts, " ")];
    };
    let row = |cells: &[Cell]| {
        let values = (0..board.columns)
            .map(|column| board.dial_at(cells[0].row, column).map(|dial| counts[dial].to_string()));
        if board.is_staggered {
            return " ".repeat(cells[0].column) + &joined(values.flatten(), " ");
        }
        joined(values.map(|value| value.unwrap_or("_".into())), " ")
    };
    board.by_row().map(row).collect()
}

pub fn line(definition: &Definition, counts: &[i32]) -> String {
    joined(rows(definition, counts).iter().map(|row| row.trim_start()), "/")
}

/// Refuses text with anything but what [`line`] and [`rows`] write.
pub fn check_is_as_written(definition: &Definition, text: &str) -> Result<(), String> {
    let values =
        text.split(|c: char| c.is_whitespace() || c == '/').filter(|value| !["", "_"].contains(value));
    if let Some(value) = values.clone().find(|value| plain_number::<i32>(value).is_none()) {
        return Err(format!("{} is not a count of plays", quoted(value)));
    }
    check_length(values.count(), definition.move_names().len())
}

fn check_length(counts: usize, moves: usize) -> Result<(), String> {
    if counts == moves {
        return Ok(());
    }
    Err(format!("the answer has {} for {}", counted(counts, "count"), counted(moves, "move")))
}

/// The counts that text gives, or what is wrong with it.
pub fn read(definition: &Definition, text: &str) -> Result<Vec<i32>, String> {
    let moves = definition.move_names().len();
    let mut values: Vec<&str> = text
        .split(|c| is_space(c) || ",;/|[](){}\"_".contains(c))
        .filter(|value| !value.is_empty())
        .collect();
    let are_digits = values.iter().all(|value| value.bytes().all(|byte| byte.is_ascii_digit()));
    let is_run_together = are_digits && values.iter().map(|digits| digits.len()).sum::<usize>() == moves;
    if is_run_together {
        values = values.into_iter().flat_map(|digits| digits.split_inclusive(|_| true)).collect();
    }
    let count =
        |value: &&str| value.parse().map_err(|_| format!("{} is not a count of plays", quoted(value)));
    let counts = values.iter().map(count).collect::<Result<Vec<i32>, _>>()?;
    check_length(counts.len(), moves).map(|()| counts)
}
