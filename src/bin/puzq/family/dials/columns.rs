//! Finds the columns of a dial state by a header's names.

use std::collections::{HashMap, HashSet};

use puztab::text::quoted;

use super::DialFamily;
use crate::input::Match;

/// Names for a column that holds a whole state.
const OF_A_STATE: [&str; 4] = ["state", "initialstate", "startstate", "startingstate"];
/// Names for a state's column that are tried last, since a title may have these words too.
const COMMON_WORDS: [&str; 2] = ["scramble", "board"];

/// A header's names, indexed by hash because there may be a million of them.
pub struct Names<'a> {
    states: &'a DialFamily,
    names: &'a [String],
    first_column: HashMap<&'a str, usize>,
    repeated: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(states: &'a DialFamily, names: &'a [String]) -> Self {
        let mut first_column = HashMap::new();
        let mut repeated = HashSet::new();
        for (column, name) in names.iter().enumerate() {
            if *first_column.entry(name.as_str()).or_insert(column) != column {
                repeated.insert(name.as_str());
            }
        }
        Self { states, names, first_column, repeated }
    }

    pub fn find(&self) -> Match {
        let by_usual_name = self.one_of(&OF_A_STATE).or_else(|| self.of_dials());
        let is_usual = by_usual_name.is_some();
        let Some(columns) = by_usual_name.or_else(|| self.one_of(&COMMON_WORDS)) else {
            return Match::InOrder;
        };
        match columns
            .iter()
            .map(|&column| self.names[column].as_str())
            .find(|name| self.repeated.contains(name))
        {
            Some(name) => Match::Ambiguous(format!("two columns are called {}; rename one", quoted(name))),
            None if is_usual => Match::Complete(columns),
            None => Match::ByCommonWord(columns),
        }
    }

    fn one_of(&self, names: &[&str]) -> Option<Vec<usize>> {
        names.iter().find_map(|name| self.first_column.get(name)).map(|&column| vec![column])
    }

    /// The columns named for each dial by one scheme: letters, `r1c1`, or one word and a number or a letter.
    fn of_dials(&self) -> Option<Vec<usize>> {
        let definition = Some(&self.states.definition).filter(|_| self.states.sizes.is_none())?;
        let likely = self.names.iter().take(2 * definition.positions().len() + 16);
        let of_first_dial = likely.filter_map(|name| name.strip_suffix(['1', 'a']));
        let mut tried = HashSet::new();
        let mut words =
            of_first_dial.filter(|word| word.chars().all(char::is_alphabetic) && tried.insert(*word));
        words
            .find_map(|word| self.with_prefix(word))
            .or_else(|| self.named(|dial| definition.cell_name(dial)))
    }

    /// The columns whose names are `word` and a number, or `word` and a letter.
    fn with_prefix(&self, word: &str) -> Option<Vec<usize>> {
        let numbered = |first: usize| self.named(|dial| Some(format!("{word}{}", dial + first)));
        let lettered = || self.named(|dial| Some(format!("{word}{}", ('a'..='z').nth(dial)?)));
        match word {
            "" => lettered(),
            // With one dial, any word that ends in "a" would pass as lettered.
            _ if self.states.definition.positions().len() == 1 => numbered(0).or_else(|| numbered(1)),
            _ => numbered(0).or_else(|| numbered(1)).or_else(lettered),
        }
    }

    /// The column of each dial, if the header has every name that `name_of` gives.
    fn named(&self, name_of: impl Fn(usize) -> Option<String>) -> Option<Vec<usize>> {
        let column = |dial| self.first_column.get(name_of(dial)?.as_str()).copied();
        let mut widths = self.states.text.widths().filter(|&width| width <= self.names.len());
        widths.find_map(|width| (0..width).map(column).collect())
    }
}
