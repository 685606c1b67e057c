//! Dial states in a batch: the library reads their text, and this finds their columns.

use puztab::dials::{Extent, State};
use puztab::text::quoted;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::States;
use crate::common::failure::Failure;
use crate::input::{LineKind, Match, Shape, json};

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow)]
    state: Option<&'a RawValue>,
}

impl States {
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
        (0..self.width()).map(column).collect()
    }
}

impl Shape for States {
    type Puzzle = State;
    const COLUMN_NAMES: &str = "state, or A, B, ... or dial1, dial2, ...";
    const KEYS: &[&str] = &["state"];

    fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        self.text.read_plain(line)
    }

    fn read_text(&mut self, text: &str) -> Result<State, Failure> {
        Ok(self.text.read(text)?)
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<State, Failure> {
        Ok(if let [whole] = cells { self.text.read(whole) } else { self.text.read_values(cells) }?)
    }

    fn read_json(&mut self, line: &str) -> Result<State, Failure> {
        let Object { state } = json::parse(line)?;
        let state = state.ok_or_else(|| Failure::input("the object has no \"state\""))?.get();
        if let Ok(text) = serde_json::from_str::<String>(state) {
            return self.read_text(&text);
        }
        let positions: Vec<u16> = serde_json::from_str(state).map_err(|_| {
            Failure::input(format_args!(
                "the state {} is neither text nor a list of positions",
                quoted(state)
            ))
        })?;
        // Playing no move checks that the positions fit the dials.
        Ok(self.definition.play(&positions[..].into(), &vec![0; self.definition.move_names().len()])?)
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
