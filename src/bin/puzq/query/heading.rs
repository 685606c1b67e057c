//! The columns of CSV output, and the keys of a kept row in JSON: which there are, and where each comes from.

use std::iter::once;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::family::Family;
use crate::input::{Header, Layout};

// The standard hasher asks the system for a random seed, which every single query would wait for.
type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// The most columns that the keys of JSON rows gather. Past that, a new heading begins with a row's own.
const MOST_GATHERED: usize = 4096;

/// A column of the output that repeats one of the input's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Repeat {
    heading: String,
    /// Tells columns of one heading apart.
    occurrence: usize,
    /// The rule that the column gives, if it gives one.
    pub rule: Option<&'static str>,
}

#[derive(Clone, Default)]
pub struct Heading {
    /// How many columns hold the puzzle's values.
    pub values: usize,
    pub has_id: bool,
    pub has_name: bool,
    pub is_graded: bool,
    pub has_lower_bound: bool,
    /// The rules and the kept columns, each with its place in the present input, if it has one.
    pub repeats: IndexMap<Repeat, Option<usize>>,
    /// For `--keep` in JSON: the present input's headings, all different and none empty.
    pub keys: IndexSet<String>,
}

impl Heading {
    /// Makes room for the rows under `header`. Objects differ in their keys, and a row with no header has
    /// none, so those add to the columns that there are. Any other header replaces them.
    pub fn fit<F: Family>(&mut self, header: &Header, family: &F, is_keeping: bool, has_answers: bool) {
        let adds = header.layout == Layout::Object || header.headings.is_empty();
        if !adds || self.repeats.len() > MOST_GATHERED {
            *self = Self::default();
        }
        self.values =
            self.values.max(if header.values.len() > 2 { header.values.len() } else { family.width() });
        self.has_lower_bound = family.gives_unproved();
        self.has_id |= header.id.is_some();
        self.has_name |= header.name.is_some();
        self.is_graded |= header.answer.is_some() || has_answers;

        self.repeats.values_mut().for_each(|source| *source = None);
        let own_names = self.own_names::<F>();
        let is_read = header.columns_read();
        let rule_of = |column| header.rules.iter().find(|&&(_, own)| own == column).map(|&(rule, _)| rule);
        let mut occurrences = FxHashMap::<&str, usize>::default();
        for (column, heading) in header.headings.iter().enumerate().filter(|_| is_keeping) {
            // A column that output has under its own name is not repeated, and a rule's is not repeated twice.
            if is_read[column] && own_names.iter().any(|name| name.eq_ignore_ascii_case(heading)) {
                continue;
            }
            let rule =
                rule_of(column).filter(|rule| rule.eq_ignore_ascii_case(&heading.replace([' ', '-'], "_")));
            let occurrence = *occurrences.entry(heading).and_modify(|count| *count += 1).or_default();
            self.add(Repeat { heading: heading.clone(), occurrence, rule }, column);
        }
        for &(rule, column) in &header.rules {
            self.add(Repeat { heading: rule.into(), occurrence: 0, rule: Some(rule) }, column);
        }
        self.keys = if is_keeping && header.layout != Layout::Object {
            distinct(&header.headings)
        } else {
            IndexSet::default()
        };
    }

    fn add(&mut self, repeat: Repeat, column: usize) {
        // However a rule's key is spelt, it has one column.
        let known =
            repeat.rule.and_then(|rule| self.repeats.keys().position(|known| known.rule == Some(rule)));
        match known {
            Some(known) => self.repeats[known] = Some(column),
            None => _ = self.repeats.insert(repeat, Some(column)),
        }
    }

    /// Columns that only some batches have come last, so that the others keep their places.
    fn own_names<F: Family>(&self) -> Vec<String> {
        let labels = [self.has_id.then_some("id"), self.has_name.then_some("name")].into_iter().flatten();
        let of_grading = ["answer", "verdict", "detail"].into_iter().filter(|_| self.is_graded);
        let of_answer = once("status").chain(F::SOLUTION_COLUMNS.iter().copied());
        F::puzzle_columns(self.values)
            .into_iter()
            .chain(of_answer.chain(labels).chain(of_grading).map(String::from))
            .collect()
    }

    /// The header of CSV output. A kept column whose name is taken is called `row.NAME`.
    pub fn names<F: Family>(&self) -> Vec<String> {
        let mut names = self.own_names::<F>();
        let rules = self.repeats.keys().filter_map(|repeat| repeat.rule);
        let last = self.has_lower_bound.then_some("lower_bound");
        let taken: IndexSet<String> =
            names.iter().cloned().chain(rules.chain(last).map(String::from)).collect();
        let headings: IndexSet<&str> = self.repeats.keys().map(|repeat| repeat.heading.as_str()).collect();
        for Repeat { heading, rule, .. } in self.repeats.keys() {
            let mut name = heading.clone();
            if rule.is_none() && taken.contains(&name.to_lowercase()) {
                while headings.contains(name.as_str()) {
                    name.insert_str(0, "row.");
                }
            }
            names.push(name);
        }
        names.extend(last.map(String::from));
        names
    }
}

fn distinct(headings: &[String]) -> IndexSet<String> {
    let mut keys = IndexSet::default();
    for (number, heading) in (1..).zip(headings) {
        let mut key = if heading.is_empty() { format!("column {number}") } else { heading.clone() };
        while !keys.insert(key.clone()) {
            key += &format!(" (column {number})");
        }
    }
    keys
}
