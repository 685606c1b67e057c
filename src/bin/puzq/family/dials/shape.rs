//! Dial states in a batch: the library reads their text, and this finds their columns.

use puztab::dials::{Changes, Extent, Goal, State};
use puztab::text::quoted;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::States;
use crate::common::failure::Failure;
use crate::input::json::Whole;
use crate::input::{LineKind, Match, Shape, json};

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow)]
    state: Option<&'a RawValue>,
    goal: Option<&'a RawValue>,
    puzzle: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Given {
    Text(String),
    Positions(Vec<Whole>),
    Rows(Vec<Vec<Whole>>),
}

impl States {
    fn read_value(&mut self, value: &RawValue) -> Result<State, Failure> {
        let unreadable = || {
            Failure::input(format_args!(
                "the state {} is neither text nor a list of positions",
                quoted(value.get())
            ))
        };
        let rows = match serde_json::from_str(value.get()).map_err(|_| unreadable())? {
            Given::Text(text) => return self.read_text(&text),
            Given::Positions(positions) => vec![positions],
            Given::Rows(rows) => rows,
        };
        let narrowed =
            |row: Vec<Whole>| row.into_iter().map(|Whole(position)| u16::try_from(position).ok()).collect();
        let rows: Vec<Vec<u16>> =
            rows.into_iter().map(narrowed).collect::<Option<_>>().ok_or_else(unreadable)?;
        Ok(self.definition.state_of_rows(&rows)?)
    }

    fn is_own_goal(&self, value: &RawValue) -> bool {
        let mut changes = Changes::default();
        changes.goal = serde_json::from_str(value.get()).ok();
        let goal = match changes.goal {
            Some(_) => (*self.definition).clone().changed(&changes).ok().map(|other| other.goal()),
            None => self.clone().read_value(value).ok().map(Goal::State),
        };
        goal == Some(self.definition.goal())
    }
    /// The columns named for each dial by one scheme: letters, `r1c1`, or one word and a number or a letter.
    fn dial_columns(&self, names: &[String]) -> Option<Vec<usize>> {
        // A line of a million cells must not be tried with each as the word.
        let likely = names.iter().take(2 * self.width() + 16);
        let of_first_dial = likely.filter_map(|name| name.strip_suffix(['1', 'a']));
        let mut words = of_first_dial.filter(|word| word.chars().all(char::is_alphabetic));
        let cell_name = |dial| self.definition.cells().get(dial).map(ToString::to_string);
        words
            .find_map(|word| self.columns_after(word, names))
            .or_else(|| self.columns_named(names, cell_name))
    }

    /// The columns whose names are `word` and a number, or `word` and a letter.
    fn columns_after(&self, word: &str, names: &[String]) -> Option<Vec<usize>> {
        let numbered =
            |first: usize| self.columns_named(names, |dial| Some(format!("{word}{}", dial + first)));
        let lettered = || self.columns_named(names, |dial| Some(format!("{word}{}", ('a'..='z').nth(dial)?)));
        match word {
            "" => lettered(),
            // With one dial, any word that ends in "a" would pass as lettered.
            _ if self.width() == 1 => numbered(0).or_else(|| numbered(1)),
            _ => numbered(0).or_else(|| numbered(1)).or_else(lettered),
        }
    }

    fn columns_named(
        &self,
        names: &[String],
        name_of: impl Fn(usize) -> Option<String>,
    ) -> Option<Vec<usize>> {
        let column = |dial| name_of(dial).and_then(|wanted| names.iter().position(|name| *name == wanted));
        self.text.widths().find_map(|width| (0..width).map(column).collect())
    }
}

impl Shape for States {
    type Puzzle = State;
    const COLUMN_NAMES: &str = "state, or A, B, ... or dial1, dial2, ...";
    const KEYS: &[&str] = &["state", "goal", "puzzle"];
    const MAY_BE_COUNTED: bool = true;

    fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        self.text.read_plain(line)
    }

    fn read_text(&mut self, text: &str) -> Result<State, Failure> {
        self.text.read(text).map_err(Failure::in_file)
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<State, Failure> {
        if let [whole] = cells { self.text.read(whole) } else { self.text.read_values(cells) }
            .map_err(Failure::in_file)
    }

    fn read_json(&mut self, line: &str) -> Result<State, Failure> {
        let Object { state, .. } = json::parse(line)?;
        self.read_value(state.ok_or_else(|| Failure::input("the object has no \"state\""))?)
    }

    fn unheeded_keys(&self, line: &str) -> Vec<&'static str> {
        let Ok(Object { goal, puzzle, .. }) = json::parse(line) else { return Vec::new() };
        let other_goal = goal.filter(|goal| !self.is_own_goal(goal));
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
        let named = |wanted: &&str| names.iter().position(|name| name == wanted);
        let state = ["state", "initialstate", "startstate", "startingstate"].iter().find_map(named);
        let Some(columns) = state.map(|column| vec![column]).or_else(|| self.dial_columns(names)) else {
            return Match::InOrder;
        };
        match columns.iter().find(|&&column| names.iter().filter(|name| **name == names[column]).count() > 1)
        {
            Some(&column) => {
                Match::Ambiguous(format!("two columns are called {}; rename one", quoted(&names[column])))
            }
            None => Match::Complete(columns),
        }
    }

    fn width(&self) -> usize {
        self.definition.positions().len()
    }

    fn height(&self) -> usize {
        self.definition.cells().chunk_by(|one, next| one.row == next.row).count().max(1)
    }

    fn first_row_width(&self) -> usize {
        self.definition
            .cells()
            .chunk_by(|one, next| one.row == next.row)
            .next()
            .map_or(self.width(), <[_]>::len)
    }

    fn begins_with_symbol(&self, line: &str) -> bool {
        self.text.begins_with_symbol(line)
    }

    fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        self.text.before_comment(line)
    }

    fn kind_of(&self, line: &str, row: usize) -> LineKind {
        match self.text.extent(line, row) {
            Extent::Whole => LineKind::Puzzle,
            Extent::Row { fits } => LineKind::GridRow { fits },
            Extent::Fragment => LineKind::Fragment,
        }
    }
}
