//! The PUZZLE argument: `hourglass`, a built-in dial puzzle or a definition file.

use std::path::Path;

use puztab::dials::{Definition, Grid};

use super::decode;
use super::failure::Failure;
use super::number::whole;

pub const HOURGLASS: &str = "hourglass";

/// Whether the argument is meant as a file. No puzzle's name has a dot or a slash.
pub fn is_file(puzzle: &str) -> bool {
    puzzle.contains(['.', '/', '\\'])
}

pub fn definition(puzzle: &str, grid: Option<Grid>) -> Result<Definition, Failure> {
    let definition = if is_file(puzzle) {
        Definition::from_toml(&decode::read_whole(Path::new(puzzle))?, puzzle)?
    } else {
        Definition::built_in(puzzle)?
    };
    Ok(match grid {
        Some(grid) => definition.with_grid(grid)?,
        None => definition,
    })
}

pub fn parse_grid(text: &str) -> Result<Grid, &'static str> {
    let side = |side| whole(side).ok()?.try_into().ok();
    let grid = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Some(Grid { rows: side(rows)?, columns: side(columns)? }));
    grid.ok_or("write rows x columns, such as 7x7")
}
