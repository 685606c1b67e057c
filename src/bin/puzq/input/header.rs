//! Headers: recognising one, and picking a row's cells by it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use puztab::text::counted;
use smallvec::SmallVec;

use super::cells::{self, Cells, Separator};
use super::{Columns, Extras, Kept, Match, RowFormat};
use crate::common::failure::Failure;
use crate::output::csv::unguard;

/// The columns that CSV output has beside the puzzle's. Read back, they need no note.
const OWN_COLUMNS: [&str; 8] = ["status", "length", "moves", "steps", "setup", "plan", "verdict", "detail"];

/// Where the columns that pass through, or are graded, stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct ExtraColumns {
    id: Option<usize>,
    name: Option<usize>,
    answer: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Header {
    separator: Separator,
    width: usize,
    values: Vec<usize>,
    /// The same columns, if they stand side by side and in order.
    run: Option<RangeInclusive<usize>>,
    extras: ExtraColumns,
    pub headings: Vec<String>,
    /// Those of the columns that are not read.
    pub passed_over: Vec<String>,
}

/// `Glass 1 (min)` is `glass1`.
fn normalise(name: &str) -> String {
    let before_unit = name.split(['(', '[']).next().unwrap_or(name);
    before_unit.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The names that cells would have as a header, with those of the extra columns taken out.
fn names(cells: &Cells) -> (Vec<String>, ExtraColumns) {
    let mut names: Vec<String> = cells.iter().map(normalise).collect();
    let mut take = |wanted: &str| {
        let column = names.iter().position(|name| name == wanted)?;
        names[column].clear();
        Some(column)
    };
    let extras = ExtraColumns { id: take("id"), name: take("name"), answer: take("answer") };
    (names, extras)
}

fn has_one_name(names: &[String]) -> bool {
    names.iter().filter(|name| !name.is_empty()).count() == 1
}

impl Header {
    /// The header that a line is, if it names every column of the puzzle.
    pub fn recognise(line: &str, row_format: &impl RowFormat) -> Result<Option<Self>, Failure> {
        // Spaces come last, since a name may have some.
        let likeliest = Some(Separator::of(line)).filter(|&separator| separator != Separator::Spaces);
        for separator in likeliest.into_iter().chain(Separator::ALL) {
            let Some(cells) = Cells::split(line, separator) else { continue };
            let (names, extras) = names(&cells);
            let values = match row_format.match_header(&names) {
                Match::Complete(values) => values,
                Match::ByCommonWord(values) if separator != Separator::Spaces || has_one_name(&names) => {
                    values
                }
                Match::Ambiguous(why) if separator != Separator::Spaces || is_wording(line) => {
                    return Err(Failure::input(why));
                }
                _ => continue,
            };
            // The first such name has been taken out.
            if names.iter().any(|name| name == "answer") {
                return Err(Failure::input("two columns are called answer; rename one"));
            }
            let run = values.first().zip(values.last()).map(|(&first, &last)| first..=last);
            let run = run.filter(|run| run.clone().eq(values.iter().copied()));
            let mut header = Self {
                separator,
                width: names.len(),
                values,
                run,
                extras,
                headings: cells.iter().map(|cell| unguard(cell).into()).collect(),
                passed_over: Vec::new(),
            };
            header.passed_over = header.unread_headings(&cells, &names);
            return Ok(Some(header));
        }
        Ok(None)
    }

    fn unread_headings(&self, cells: &Cells, names: &[String]) -> Vec<String> {
        let ExtraColumns { id, name, answer } = self.extras;
        let values: HashSet<usize> = self.values.iter().copied().collect();
        let is_read = |column: usize| values.contains(&column) || [id, name, answer].contains(&Some(column));
        let is_own_output = names.iter().any(|name| name == "status");
        let is_own = |column: usize| is_own_output && OWN_COLUMNS.contains(&&*names[column]);
        let unread = (0..names.len()).filter(|&column| !is_read(column) && !is_own(column));
        unread
            .map(|column| cells.get(column))
            .filter(|heading| !heading.is_empty())
            .map(String::from)
            .collect()
    }

    pub fn columns(&self) -> Columns {
        let ExtraColumns { id, name, answer } = self.extras;
        Columns {
            values: self.values.len(),
            id: id.is_some(),
            name: name.is_some(),
            answer: answer.is_some(),
            kept: None,
        }
    }

    /// Whether its rows are what rows with no header would be.
    pub fn is_in_order(&self, row_format: &impl RowFormat) -> bool {
        self.values.iter().copied().eq(0..self.width) && self.width == row_format.width()
    }

    /// Whether the whole of each row is the puzzle.
    pub fn is_one_column(&self) -> bool {
        self.width == 1
    }

    pub fn is_markdown(&self) -> bool {
        self.separator == Separator::Bar
    }

    pub fn begins_with_a_value(&self) -> bool {
        self.values.contains(&0)
    }

    /// Whether a row has a cell for each column.
    pub fn fits(&self, row: &str) -> bool {
        self.split(row).is_some_and(|cells| cells.len() >= self.width && !self.overflows(&cells))
    }

    fn overflows(&self, cells: &Cells) -> bool {
        (self.width..cells.len())
            .map(|column| cells.get(column))
            .take_while(|cell| !cell.starts_with('#'))
            .any(|cell| !cell.is_empty())
    }

    /// A row's cells; `None` if a quote is still open at its end.
    pub fn split<'a>(&self, row: &'a str) -> Option<Cells<'a>> {
        let mark = self.separator.mark() as u8;
        if self.separator != Separator::Spaces && row.bytes().any(|byte| byte == mark) {
            return Cells::split(row, self.separator);
        }
        let separator = Separator::of(row);
        let mut cells = Cells::split(row, separator)?;
        // With only spaces between cells, a last column that may hold spaces takes the rest.
        let last = self.width - 1;
        if separator == Separator::Spaces
            && cells.len() > self.width
            && (self.extras.answer == Some(last) || self.values == [last])
        {
            cells.join_from(last);
        }
        Some(cells)
    }

    pub fn extras(&self, cells: &Cells, is_kept: bool) -> Option<Extras> {
        let ExtraColumns { id, name, answer } = self.extras;
        let [id, name, answer] = [id, name, answer].map(|column| Some(unguard(cells.get(column?)).into()));
        let kept = is_kept
            .then(|| Kept::Cells((0..self.width).map(|column| cells.verbatim(column).into()).collect()));
        (is_kept || self.extras != ExtraColumns::default()).then_some(Extras {
            id,
            name,
            answer,
            kept,
            is_guessed: false,
        })
    }

    pub fn read<S: RowFormat>(&self, cells: &Cells, row_format: &mut S) -> Result<S::Puzzle, Failure> {
        let ends_with_answer = self.extras.answer == Some(self.width - 1);
        if self.overflows(cells)
            || (self.separator == Separator::Spaces
                && cells.len() < self.width - usize::from(ends_with_answer))
        {
            let found = counted(cells.len(), "cell");
            let width = self.width;
            return Err(Failure::input(format_args!(
                "the row has {found} and the header {width}; put quotes round a cell that holds a separator"
            )));
        }
        if cells.get(0).eq_ignore_ascii_case("total") {
            return Err(Failure::input(
                "this is a row of totals, not a puzzle; delete it, or put # before it",
            ));
        }
        if let Some(puzzle) = self.run.as_ref().and_then(|run| row_format.read_plain(cells.run(run)?)) {
            return Ok(puzzle);
        }
        row_format.read_cells(
            &self.values.iter().map(|&column| unguard(cells.get(column))).collect::<SmallVec<[_; 16]>>(),
        )
    }
}

/// For each word of a line, whether it is a word and not a number.
pub fn words(line: &str) -> impl Iterator<Item = bool> {
    let is_word = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && 2 * word.chars().filter(char::is_ascii_digit).count() <= word.chars().count()
    };
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(is_word)
}

/// Whether a line is words alone, and so a heading of some kind and not a try at a puzzle.
pub fn is_wording(line: &str) -> bool {
    words(line).next().is_some() && words(line).all(|is_word| is_word)
}

/// Whether a heading that is no known header stands over the columns of `row`, which are then
/// read in order. It is an error if the heading says that they are in some other order.
pub fn heads_columns<S: RowFormat>(heading: &str, row: &str, row_format: &S) -> Result<bool, Failure> {
    let width = cells::filled(heading).len();
    let cells = Cells::split(heading, Separator::of(heading));
    let Some((names, extras)) =
        cells.filter(|_| width > 1 && width == cells::filled(row).len()).as_ref().map(names)
    else {
        return Ok(false);
    };
    if row_format.match_header(&names) == Match::InOrder && extras == ExtraColumns::default() {
        return Ok(true);
    }
    Err(Failure::input(format_args!(
        "the header does not name every column of the puzzle; call them {}",
        S::COLUMN_NAMES
    )))
}
