//! Dial states in a batch: the library reads their text, and this finds their columns.

use puztab::dials::{Changes, Goal, Grid, LineKind};
use puztab::text::quoted;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::columns::Names;
use super::{DialFamily, SizedState};
use crate::common::failure::Failure;
use crate::input::json::Whole;
use crate::input::{Match, RowFormat, json};

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow)]
    state: Option<&'a RawValue>,
    scramble: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    grid: Option<&'a RawValue>,
    goal: Option<&'a RawValue>,
    puzzle: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Given {
    Text(String),
    Positions(Vec<Whole>),
    Rows(Vec<Vec<Whole>>),
    /// Rows or symbols in quotes, which are read as they would be typed.
    Words(Vec<String>),
    RowsOfWords(Vec<Vec<String>>),
}

pub fn no_rows() -> Failure {
    Failure::input(
        "the state has no rows for --grid auto to count; set them apart, as in 110/011, or give --grid RxC",
    )
}

impl DialFamily {
    /// `size` is what the row says of a state that is one flat list.
    fn read_value(&mut self, value: &RawValue, size: Option<Grid>) -> Result<SizedState, Failure> {
        let unreadable = || {
            Failure::input(format_args!(
                "the state {} is neither text nor a list of positions",
                quoted(value.get())
            ))
        };
        let in_brackets = |words: &Vec<String>| format!("[\"{}\"]", words.join("\" \""));
        let (rows, is_flat) = match serde_json::from_str(value.get()).map_err(|_| unreadable())? {
            Given::Text(text) => return self.read_sized(&text, size),
            Given::Words(words) => return self.read_sized(&in_brackets(&words), size),
            Given::RowsOfWords(rows) => {
                return self
                    .read_sized(&format!("[{}]", String::from_iter(rows.iter().map(in_brackets))), size);
            }
            Given::Positions(positions) => (vec![positions], true),
            Given::Rows(rows) => (rows, false),
        };
        let narrowed =
            |row: Vec<Whole>| row.into_iter().map(|Whole(position)| u16::try_from(position).ok()).collect();
        let rows: Vec<Vec<u16>> =
            rows.into_iter().map(narrowed).collect::<Option<_>>().ok_or_else(unreadable)?;
        let board = self.own_board(|| match is_flat {
            true => size.ok_or_else(no_rows),
            false => Ok(Grid::of_rows(&Vec::from_iter(rows.iter().map(Vec::len)))?),
        })?;
        let state = board.as_deref().unwrap_or(self).definition.state_of_rows(&rows)?;
        Ok(SizedState { typed: state.into(), board })
    }

    fn read_sized(&mut self, text: &str, size: Option<Grid>) -> Result<SizedState, Failure> {
        let board = self.own_board(|| self.text.grid_in(text)?.or(size).ok_or_else(no_rows))?;
        let typed = match &board {
            Some(board) => board.text.clone().read_typed(text),
            None => self.text.read_typed(text),
        };
        Ok(SizedState { typed: typed.map_err(Failure::in_file)?, board })
    }

    fn is_own_goal(&self, value: &RawValue) -> bool {
        let mut changes = Changes::default();
        changes.goal = serde_json::from_str(value.get()).ok();
        let goal = match changes.goal {
            Some(_) => (*self.definition).clone().changed(&changes).ok().map(|other| other.goal()),
            None => self.clone().read_value(value, None).ok().map(|sized| Goal::State(sized.typed.state)),
        };
        goal == Some(self.definition.goal())
    }
}

impl RowFormat for DialFamily {
    type Puzzle = SizedState;
    const COLUMN_NAMES: &str = "state, or A, B, ... or dial1, dial2, ...";
    const KEYS: &[&str] = &["state", "scramble", "board", "goal", "puzzle"];
    const MAY_BE_COUNTED: bool = true;

    #[inline]
    fn read_plain(&mut self, line: &[u8]) -> Option<SizedState> {
        if self.sizes.is_some() { None } else { self.text.read_plain(line).map(SizedState::from) }
    }

    fn read_text(&mut self, text: &str) -> Result<SizedState, Failure> {
        self.read_sized(text, None)
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<SizedState, Failure> {
        match cells {
            [whole] => self.read_text(whole),
            _ if self.sizes.is_some() => Err(no_rows()),
            _ => self.text.read_typed_values(cells).map(SizedState::from).map_err(Failure::in_file),
        }
    }

    fn note_on(sized: &SizedState) -> Option<&str> {
        sized.typed.note.as_deref()
    }

    fn read_json(&mut self, line: &str) -> Result<SizedState, Failure> {
        let Object { state, scramble, board, grid, .. } = json::parse(line)?;
        let state = state.or(scramble).or(board);
        let state =
            state.ok_or_else(|| Failure::input("the object has no \"state\", \"scramble\" or \"board\""))?;
        self.read_value(state, grid.and_then(|grid| serde_json::from_str(grid.get()).ok()))
    }

    fn ignored_keys(&self, line: &str, sized: Option<&SizedState>) -> Vec<&'static str> {
        let Ok(Object { goal, puzzle, .. }) = json::parse(line) else { return Vec::new() };
        let board = sized.map_or(self, |sized| self.board_of(sized));
        let other_goal = goal.filter(|goal| board.sizes.is_none() && !board.is_own_goal(goal));
        let other_puzzle = puzzle.filter(|puzzle| puzzle.get().trim_matches('"') != self.definition.name());
        other_puzzle.map(|_| "puzzle").into_iter().chain(other_goal.map(|_| "goal")).collect()
    }

    fn is_surely_row(&self, line: &str) -> bool {
        self.text.is_scramble(line)
    }

    fn has_row_form(&self, line: &str) -> bool {
        self.text.has_row_form(line)
    }

    fn match_header(&self, names: &[String]) -> Match {
        Names::new(self, names).find()
    }

    fn width(&self) -> usize {
        self.definition.positions().len()
    }

    fn height(&self) -> usize {
        if self.sizes.is_some() { 1 } else { self.text.rows().len().max(1) }
    }

    fn first_row_width(&self) -> usize {
        self.text.rows().first().copied().unwrap_or(self.width())
    }

    fn begins_with_symbol(&self, line: &str) -> bool {
        self.text.begins_with_symbol(line)
    }

    fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        self.text.before_comment(line)
    }

    fn kind_of(&self, line: &str, row: usize) -> LineKind {
        if self.sizes.is_some() {
            return LineKind::Puzzle;
        }
        self.text.line_kind(line, row)
    }
}
