//! Headers: telling one from a title or a mistyped row, and picking a row's cells by it.

use std::borrow::Cow;

use super::cells::{self, Separator};
use super::{Columns, Extras, Match, Shape};
use crate::common::failure::Failure;
use crate::output::csv::unguard;

/// Where the columns that pass through, or are graded, stand.
#[derive(Clone, Debug, Default)]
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
    extras: ExtraColumns,
}

/// `Glass 1 (min)` is `glass1`.
fn normalise(name: &str) -> String {
    let before_unit = name.split(['(', '[']).next().unwrap_or(name);
    before_unit.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The names that a line would have as a header, with those of the extra columns taken out.
fn names(line: &str, separator: Separator) -> Option<(Vec<String>, ExtraColumns)> {
    let mut names: Vec<String> = cells::split(line, separator)?.iter().map(|cell| normalise(cell)).collect();
    let mut take = |wanted: &str| {
        let column = names.iter().position(|name| name == wanted)?;
        names[column].clear();
        Some(column)
    };
    let extras = ExtraColumns { id: take("id"), name: take("name"), answer: take("answer") };
    Some((names, extras))
}

impl Header {
    /// The header that a line is, if it names every column of the puzzle.
    pub fn recognise(line: &str, shape: &impl Shape) -> Result<Option<Self>, Failure> {
        // Spaces come last, since a name may have some.
        let likeliest = Some(Separator::of(line)).filter(|&separator| separator != Separator::Spaces);
        for separator in likeliest.into_iter().chain(Separator::ALL) {
            let Some((names, extras)) = names(line, separator) else { continue };
            let values = match shape.match_header(&names) {
                Match::Complete(values) => values,
                Match::Ambiguous(why) if separator != Separator::Spaces || is_wording(line) => {
                    return Err(Failure::input(why));
                }
                _ => continue,
            };
            if names.iter().any(|name| name == "answer") {
                return Err(Failure::input("two columns are called answer; rename one"));
            }
            return Ok(Some(Self { separator, width: names.len(), values, extras }));
        }
        Ok(None)
    }

    pub fn columns(&self) -> Columns {
        let ExtraColumns { id, name, answer } = self.extras;
        Columns {
            values: self.values.len() as u32,
            id: id.is_some(),
            name: name.is_some(),
            answer: answer.is_some(),
        }
    }

    /// Whether its rows are what rows with no header would be.
    pub fn is_in_order(&self, shape: &impl Shape) -> bool {
        self.values.iter().copied().eq(0..self.width) && self.width == shape.width()
    }

    /// Whether the whole of each row is the puzzle.
    pub fn is_one_column(&self) -> bool {
        self.width == 1
    }

    /// A row's cells; `None` if a quote is still open at its end.
    pub fn split<'a>(&self, row: &'a str) -> Option<Vec<Cow<'a, str>>> {
        let separator = match self.separator {
            Separator::Mark(mark) if row.contains(mark) => self.separator,
            _ => Separator::of(row),
        };
        let mut cells = cells::split(row, separator)?;
        // With only spaces between cells, a last column that may hold spaces takes the rest.
        let last = self.width - 1;
        if separator == Separator::Spaces
            && cells.len() > self.width
            && (self.extras.answer == Some(last) || self.values == [last])
        {
            let rest = cells.split_off(last).join(" ");
            cells.push(rest.into());
        }
        Some(cells)
    }

    pub fn read<S: Shape>(
        &self,
        cells: &[Cow<str>],
        shape: &mut S,
    ) -> (Result<S::Puzzle, Failure>, Option<Box<Extras>>) {
        let cell = |column: usize| cells.get(column).map_or("", |cell| unguard(cell));
        let ExtraColumns { id, name, answer } = self.extras;
        let owned = |column| cell(column).to_owned();
        let extras = id.or(name).or(answer).map(|_| {
            Box::new(Extras { id: id.map(owned), name: name.map(owned), answer: answer.map(owned) })
        });
        let needed = if self.separator == Separator::Spaces {
            self.width - usize::from(answer == Some(self.width - 1))
        } else {
            0
        };
        let puzzle = if cells.len() < needed
            || cells.iter().skip(self.width).any(|cell| !cell.is_empty() && !cell.starts_with('#'))
        {
            let (found, width) = (cells.len(), self.width);
            Err(Failure::input(format_args!(
                "the row has {found} cells and the header {width}; put quotes round a cell that holds a separator"
            )))
        } else if cells.first().is_some_and(|first| first.eq_ignore_ascii_case("total")) {
            Err(Failure::input("this is a row of totals, not a puzzle; delete it, or put # before it"))
        } else {
            shape.read_cells(&self.values.iter().map(|&column| cell(column)).collect::<Vec<_>>())
        };
        (puzzle, extras)
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && 2 * word.chars().filter(char::is_ascii_digit).count() <= word.chars().count()
}

/// Whether a line is words alone, and so a heading of some kind and not a try at a puzzle.
pub fn is_wording(line: &str) -> bool {
    words(line).next().is_some() && words(line).all(is_word)
}

/// Whether a line has at least as many numbers as words.
pub fn is_mostly_numbers(line: &str) -> bool {
    2 * words(line).filter(|word| is_word(word)).count() <= words(line).count()
}

/// Whether a heading that is no known header stands over the columns of `row`, which are then
/// read in order. It is an error if the heading says that they are in some other order.
pub fn heads_columns(heading: &str, row: &str, shape: &impl Shape) -> Result<bool, Failure> {
    let width = cells::filled(heading).len();
    let Some((names, extras)) =
        names(heading, Separator::of(heading)).filter(|_| width > 1 && width == cells::filled(row).len())
    else {
        return Ok(false);
    };
    if shape.match_header(&names) == Match::InOrder && extras.id.or(extras.name).or(extras.answer).is_none() {
        return Ok(true);
    }
    Err(Failure::input(format_args!(
        "the header does not name every column of the puzzle; call them {}",
        shape.column_names()
    )))
}
