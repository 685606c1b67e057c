//! A header: which column holds which value, rule or label. A JSON object's keys make one too.

use puztab::text::quoted;

use super::cells::{self, Cell, Cells, Separator};
use super::remarks::is_wording;
use super::rename::normalise;
use super::{Dialect, Repeated, RowFormat};
use crate::common::decode::{HAS_OTHER_BYTES, NOT_TEXT};
use crate::common::failure::Failure;

/// How the rows under a header are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The whole of a line, or of a grid's lines, is the puzzle.
    #[default]
    Bare,
    Cells(Separator),
    Object,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub layout: Layout,
    /// As they are written. There are none where a file has no header.
    pub headings: Vec<String>,
    /// The columns of the puzzle's values, in its order.
    pub values: Vec<usize>,
    /// The column of each rule that has one, from left to right.
    pub rules: Vec<(&'static str, usize)>,
    pub id: Option<usize>,
    pub name: Option<usize>,
    pub answer: Option<usize>,
    pub puzzle: Option<usize>,
    pub status: Option<usize>,
    /// Why no row can be read under this header. Only an object's keys, which are its own, make such a one.
    pub fault: Option<Failure>,
}

impl Header {
    /// What rows stand under where a file has no header.
    pub fn none() -> Self {
        Self { values: vec![0], ..Self::default() }
    }

    /// The header that these headings make. It has no `values` unless they name all of the puzzle's.
    fn new<F: RowFormat>(layout: Layout, headings: Vec<String>, dialect: &Dialect<F>) -> Self {
        let mut names = Vec::from_iter(headings.iter().map(|heading| normalise(heading)));
        for rename in &dialect.options.renames {
            rename.columns(&headings).into_iter().for_each(|column| names[column].clone_from(&rename.new));
        }
        let column_of = |wanted: &str| names.iter().position(|name| name == wanted);
        let mut rules =
            Vec::from_iter(F::RULES.iter().filter_map(|&rule| Some((rule, column_of(&normalise(rule))?))));
        rules.sort_by_key(|&(_, column)| column);
        let [id, name, answer, puzzle, status] = ["id", "name", "answer", "puzzle", "status"].map(column_of);
        let (values, fault) = match dialect.format.value_columns(&names, &headings) {
            Ok(values) => (values.unwrap_or_default(), None),
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let mut header = Self { layout, headings, values, rules, id, name, answer, puzzle, status, fault };
        if !header.values.is_empty() {
            header.fault = header.check(&names, dialect.options.repeated).err();
        }
        header
    }

    /// Refuses a name that is read and given twice, and a heading that is needed and is not text.
    fn check(&self, names: &[String], repeated: Repeated) -> Result<(), Failure> {
        let mut counts = rustc_hash::FxHashMap::<&str, usize>::default();
        names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
        // Output has its own columns first, and any that were kept after them.
        let is_output = self.layout != Layout::Object && self.status == Some(self.values.len());
        let is_doubled =
            |&column: &usize| counts[&*names[column]] > 1 && !(is_output && column < self.values.len());
        if let Some(column) = self.puzzle_columns().chain(self.answer).find(is_doubled) {
            return Err(Failure::input(format_args!(
                "two columns are called {}; change one, or give it another name with --rename",
                quoted(&names[column])
            )));
        }
        let kept = (0..names.len()).filter(|_| repeated == Repeated::All && self.layout != Layout::Object);
        match self.puzzle_columns().chain(kept).find(|&column| self.headings[column].contains(NOT_TEXT)) {
            Some(column) => {
                Err(Failure::input(format_args!("the heading of column {} {HAS_OTHER_BYTES}", column + 1)))
            }
            None => Ok(()),
        }
    }

    /// The header that a line is, if it names every column of the puzzle.
    pub fn recognise<F: RowFormat>(line: &str, dialect: &Dialect<F>) -> Result<Option<Self>, Failure> {
        // Spaces come last, since a name may have some.
        let likeliest = Some(Separator::of(line)).filter(|&separator| separator != Separator::Spaces);
        for separator in likeliest.into_iter().chain(Separator::ALL) {
            let mut cells = Cells::new();
            let Some(()) = cells::split(line, separator, &mut cells) else { continue };
            let layout = if cells.len() == 1 { Layout::Bare } else { Layout::Cells(separator) };
            let mut header =
                Self::new(layout, cells.iter().map(|cell| cell.text().into()).collect(), dialect);
            match header.fault.take() {
                // Where a line has no separator but spaces, it may as well be a title.
                Some(fault)
                    if matches!(layout, Layout::Cells(_)) && (!header.is_spaced() || is_wording(line)) =>
                {
                    return Err(fault);
                }
                None if !header.values.is_empty() => return Ok(Some(header)),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn of_object<F: RowFormat>(keys: &[impl ToString], dialect: &Dialect<F>) -> Self {
        let mut header = Self::new(Layout::Object, keys.iter().map(ToString::to_string).collect(), dialect);
        if header.values.is_empty() {
            header.fault.get_or_insert_with(|| lacks_names::<F>("the object"));
        }
        header
    }

    /// The columns that say what the puzzle is: its values and its rules.
    pub fn puzzle_columns(&self) -> impl Iterator<Item = usize> {
        self.values.iter().copied().chain(self.rules.iter().map(|&(_, column)| column))
    }

    /// Whether each column is read for something.
    pub fn columns_read(&self) -> Vec<bool> {
        let mut is_read = vec![false; self.headings.len().max(2)];
        let others = [self.id, self.name, self.answer, self.puzzle].into_iter().flatten();
        self.puzzle_columns().chain(others).for_each(|column| is_read[column] = true);
        is_read
    }

    pub fn is_spaced(&self) -> bool {
        self.layout == Layout::Cells(Separator::Spaces)
    }

    /// Whether the line could as well be a sentence with a word such as "state" in it.
    pub fn may_be_prose(&self) -> bool {
        self.is_spaced() && self.values.len() == 1 && !self.passed_over().is_empty()
    }

    /// Whether a row of plain numbers is just what it would be with no header.
    pub fn is_plain(&self, format: &impl RowFormat) -> bool {
        let width = self.headings.len();
        match self.layout {
            Layout::Bare => self.rules.is_empty(),
            Layout::Cells(_) => width == format.width() && self.values.iter().copied().eq(0..width),
            Layout::Object => false,
        }
    }

    /// Adds a row's cells. `None` if a quote is still open at its end.
    pub fn split<'a>(&self, row: &'a str, cells: &mut Cells<'a>) -> Option<()> {
        let separator = match self.layout {
            Layout::Cells(own) if !self.is_spaced() && row.as_bytes().contains(&own.mark()) => own,
            // A row with none of its header's separators may have been typed in by hand.
            _ => Separator::of(row),
        };
        cells::split(row, separator, cells)?;
        // With only spaces between cells, a last column that may hold spaces takes the rest.
        let last = self.headings.len().saturating_sub(1);
        if separator == Separator::Spaces
            && cells.len() > last + 1
            && (self.answer == Some(last) || self.values == [last])
        {
            let rest = Vec::from_iter(cells[last..].iter().map(Cell::text)).join(" ");
            cells.truncate(last);
            cells.push(Cell::Text(rest.into()));
        }
        Some(())
    }
}

/// The failure of a header or an object, called `what`, that does not name the puzzle's columns.
pub fn lacks_names<F: RowFormat>(what: &str) -> Failure {
    let [names, example] = F::COLUMN_NAMES;
    Failure::input(format_args!(
        "{what} does not name the puzzle's columns; call them {names}, or say which is which, as in --rename {example}"
    ))
}
