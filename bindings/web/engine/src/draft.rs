//! Converts between a definition file and a draft, which is a dial puzzle as the page's editor holds it.

use puztab::dials::schema::{File, GoalEntry, MoveEntry, PositionsEntry, PressEntry, Spanned, SymbolsEntry};
use puztab::dials::{Look, MoveView, PuzzleView};
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// The most bytes in a definition's name.
const LONGEST_NAME: usize = 64;
const APOSTROPHES: [char; 2] = ['\'', '’'];

/// A puzzle in the editor: a rectangle of cells, each a dial or a hole. Each move, `sizes` and `goal` have a
/// value for every cell, holes included.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    name: String,
    rows: usize,
    columns: usize,
    holes: Vec<usize>,
    positions: u16,
    /// Whether positions are shown from 1 instead of from 0.
    from_one: bool,
    moves: Vec<Vec<i64>>,
    /// `None` asks for all dials equal.
    goal: Option<Vec<u16>>,
    reversible: bool,
    stops: bool,
    any_amount: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    notation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    look: Option<String>,
    /// A press pattern, which takes the place of `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    press: Option<PressEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    wrap: Option<bool>,
    /// Each cell's number of positions, if they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sizes: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    symbols: Option<Vec<String>>,
    /// The names of the moves. Without them, the moves are numbered from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    names: Option<Vec<String>>,
}

/// Reduces a title to a definition's name, which must also do for a file. A title that differs from its name
/// is saved under `about`.
fn name_for(title: &str) -> String {
    let title = title.replace(APOSTROPHES, "");
    let words = title.split(|letter| !unicode_ident::is_xid_continue(letter)).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("-");
    while name.len() > LONGEST_NAME {
        name.pop();
    }
    if name.is_empty() { "my-puzzle".into() } else { name }
}

/// Whether `about` is the title that `name` was made from. Files saved by 1.2.0 have names in ASCII.
fn is_title(about: &str, name: &str) -> bool {
    let in_ascii = about.replace(APOSTROPHES, "").replace(|letter: char| !letter.is_ascii(), " ");
    name_for(about) == name || name_for(&in_ascii) == name
}

fn counting_from(first: u16, positions: u16) -> Vec<String> {
    (0..positions).map(|position| (u32::from(first) + u32::from(position)).to_string()).collect()
}

/// Wraps a value with an empty source span, since a file that is being written has no text to point into.
fn unplaced<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

impl Draft {
    /// The draft of a puzzle, given its view and the keys of its file.
    pub fn of(view: &PuzzleView, mut file: File) -> Self {
        let title = file.about.take_if(|about| is_title(about, &view.name));
        let sizes = &view.positions;
        let rows = view.cells.iter().map(|cell| cell.row + 1).max().unwrap_or(1);
        let columns = view.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(1);
        let cell_of = |dial: usize| view.cells[dial].row * columns + view.cells[dial].column;
        let of_cells = |of_dials: &[u16], hole| {
            let mut values = vec![hole; rows * columns];
            of_dials.iter().enumerate().for_each(|(dial, &value)| values[cell_of(dial)] = value);
            values
        };
        let amounts_of_cells = |(listed, entry): (&MoveView, Option<&MoveEntry>)| {
            let written = entry.and_then(|entry| entry.turns.as_ref()).map(Spanned::get_ref);
            let mut amounts = vec![0; rows * columns];
            for (&dial, &amount) in listed.dials.iter().zip(&listed.amounts) {
                // The editor shows a turn as the file has it, if that is within one circle, or else the short way.
                let size = i32::from(sizes[dial]);
                let goes_back = !view.stops && 2 * amount > size;
                let short = i64::from(if goes_back { amount - size } else { amount });
                let as_written = written.and_then(|turns| turns.get(dial).copied());
                amounts[cell_of(dial)] =
                    as_written.filter(|turn| turn.unsigned_abs() < sizes[dial].into()).unwrap_or(short);
            }
            amounts
        };
        let moves =
            view.moves.iter().enumerate().map(|(move_index, listed)| (listed, file.moves.get(move_index)));
        // A dial has at least two positions, so only a hole has none.
        let holes = of_cells(sizes, 0).into_iter().enumerate().filter(|&(_, size)| size == 0);
        let positions = sizes.iter().copied().max().unwrap_or(2);
        let has_symbols = file.symbols.is_some();
        let from_one = has_symbols && view.shown == counting_from(1, positions);
        let lock = (view.look == Look::Lock).then(|| "lock".into());
        Self {
            name: title.unwrap_or_else(|| view.name.clone()),
            rows,
            columns,
            holes: holes.map(|(cell, _)| cell).collect(),
            positions,
            from_one,
            moves: if view.presses { Vec::new() } else { moves.map(amounts_of_cells).collect() },
            goal: view.goal.as_ref().map(|goal| of_cells(goal, 0)),
            reversible: view.reversible,
            stops: view.stops,
            any_amount: view.any_amount,
            about: file.about,
            notation: file.notation.map(Spanned::into_inner),
            look: lock.or(file.look.map(Spanned::into_inner)),
            press: file.press.map(Spanned::into_inner),
            wrap: file.wrap.map(Spanned::into_inner),
            sizes: sizes.iter().any(|&size| size != positions).then(|| of_cells(sizes, positions)),
            symbols: (has_symbols && !from_one).then(|| view.shown.clone()),
            names: (!view.presses).then(|| view.move_names.clone()),
        }
    }

    /// Turns a value for each cell into a value for each dial, by dropping the holes.
    fn of_dials<T: Copy>(&self, of_cells: &[T]) -> Vec<T> {
        let cells = of_cells.iter().enumerate();
        cells.filter(|(cell, _)| !self.holes.contains(cell)).map(|(_, &value)| value).collect()
    }

    fn listed_moves(&self) -> Vec<MoveEntry> {
        let entry = |(move_index, turns): (usize, &Vec<i64>)| {
            let name = self.names.as_ref().and_then(|names| names.get(move_index)).cloned();
            MoveEntry {
                name: unplaced(name.unwrap_or_else(|| (move_index + 1).to_string())),
                turns: Some(unplaced(self.of_dials(turns))),
                dials: None,
            }
        };
        self.moves.iter().enumerate().map(entry).collect()
    }

    /// Refuses, in the editor's words, the slips that the library would describe by a file's keys.
    fn check(&self) -> Result<(), Refusal> {
        if (0..self.rows * self.columns).all(|cell| self.holes.contains(&cell)) {
            return Err(Refusal::of("every dial is left out; choose Holes, and tap one to bring it back"));
        }
        match &self.press {
            Some(PressEntry::Drawn(rows)) if !rows.iter().any(|row| row.contains('#')) => {
                Err(Refusal::of("a press turns nothing; choose Press, and tap the cells that it turns"))
            }
            None if self.moves.is_empty() => Err(Refusal::of("there are no moves; add one")),
            _ => Ok(()),
        }
    }

    /// The keys of the draft's definition.
    pub fn keys(&self) -> Result<File, Refusal> {
        self.check()?;
        let has_presses = self.press.is_some();
        let is_plain_row = self.rows == 1 && self.holes.is_empty() && !has_presses;
        let row = |row: usize| {
            (0..self.columns)
                .map(|column| if self.holes.contains(&(row * self.columns + column)) { '.' } else { '#' })
                .collect()
        };
        let name = name_for(&self.name);
        let title = Some(self.name.trim()).filter(|&title| title != name && !title.is_empty());
        let positions = match &self.sizes {
            Some(sizes) => PositionsEntry::Each(self.of_dials(sizes).into_iter().map(u64::from).collect()),
            None => PositionsEntry::All(self.positions.into()),
        };
        let symbols =
            self.symbols.clone().or_else(|| self.from_one.then(|| counting_from(1, self.positions)));
        let goal = match &self.goal {
            Some(goal) => GoalEntry::State(self.of_dials(goal)),
            None => GoalEntry::Typed("same".into()),
        };
        Ok(File {
            name: unplaced(name),
            about: self.about.clone().or(title.map(String::from)),
            example: None,
            dials: is_plain_row.then(|| unplaced(self.columns)),
            grid: None,
            board: (!is_plain_row).then(|| unplaced((0..self.rows).map(row).collect())),
            positions: Some(unplaced(positions)),
            symbols: symbols.map(|symbols| unplaced(SymbolsEntry::Each(symbols))),
            reversible: self.reversible,
            stops: self.stops,
            any_amount: self.any_amount,
            goal: Some(unplaced(goal)),
            notation: self.notation.clone().map(unplaced),
            look: self.look.clone().map(unplaced),
            press: self.press.clone().map(unplaced),
            wrap: self.wrap.filter(|_| has_presses).map(unplaced),
            edges: None,
            moves: if has_presses { Vec::new() } else { self.listed_moves() },
        })
    }
}
