//! Dial states in a batch: the library reads their text, and this finds their columns.

use std::sync::Arc;

use puztab::dials::{Definition, Extent, Form, State, StateText};
use puztab::text::quoted;

use super::{Keys, Match, Shape};
use crate::common::failure::Failure;

#[derive(Clone)]
pub struct States {
    pub definition: Arc<Definition>,
    pub text: StateText,
    /// The form of the answers.
    pub form: Form,
}

impl States {
    /// The columns named for each dial by one scheme: letters, `r1c1`, or one word and a number.
    fn dial_columns(&self, names: &[String]) -> Option<Vec<usize>> {
        let find = |name: &dyn Fn(usize) -> String| {
            let column =
                |dial| Some(name(dial)).and_then(|wanted| names.iter().position(|name| *name == wanted));
            (0..self.width()).map(column).collect::<Option<Vec<_>>>()
        };
        let letter = |dial| ('a'..='z').nth(dial).unwrap_or('?');
        let mut words = names
            .iter()
            .take(2 * self.width() + 16)
            .filter_map(|name| name.strip_suffix(['1', 'a']))
            .filter(|word| word.chars().all(char::is_alphabetic));
        let by_word = words.find_map(|word| {
            let numbered =
                |first| find(&|dial| format!("{word}{}", dial + first)).filter(|_| !word.is_empty());
            // With one dial, any word that ends in "a" would pass.
            let lettered = || {
                find(&|dial| format!("{word}{}", letter(dial)))
                    .filter(|_| word.is_empty() || self.width() > 1)
            };
            numbered(0).or_else(|| numbered(1)).or_else(lettered)
        });
        by_word.or_else(|| {
            find(&|dial| self.definition.cells().get(dial).map_or("?".into(), ToString::to_string))
        })
    }
}

impl Shape for States {
    type Puzzle = State;
    const COLUMN_NAMES: &str = "state, or A, B, ... or dial1, dial2, ...";

    fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        self.text.read_plain(line)
    }

    fn read_text(&mut self, text: &str) -> Result<State, Failure> {
        Ok(self.text.read(text)?)
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<State, Failure> {
        Ok(if let [whole] = cells { self.text.read(whole) } else { self.text.read_values(cells) }?)
    }

    fn read_json(&mut self, keys: &Keys) -> Result<State, Failure> {
        let state = keys.state.as_ref().ok_or_else(|| Failure::input("the object has no \"state\""))?.get();
        if let Ok(text) = serde_json::from_str::<String>(state) {
            return self.read_text(&text);
        }
        let positions: Vec<u16> = serde_json::from_str(state).map_err(|_| {
            Failure::input(format_args!(
                "the state {} is neither text nor a list of positions",
                quoted(state)
            ))
        })?;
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

    fn extent(&self, line: &str, row: usize) -> Extent {
        self.text.extent(line, row)
    }
}
