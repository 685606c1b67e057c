//! The PUZZLE argument: `hourglass`, a built-in dial puzzle, a definition file or `custom`; and the
//! flags that vary a dial puzzle.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use puztab::dials::{Changes, Definition, Description, Grid, Notation, Origin};

use super::console::note;
use super::decode;
use super::failure::Failure;

pub const HOURGLASS: &str = "hourglass";
pub const CUSTOM: &str = "custom";

/// The file that the argument names, if it is meant as one. No puzzle's name has a dot or a slash.
pub fn file(puzzle: &str) -> Option<PathBuf> {
    puzzle.contains(['.', '/', '\\']).then(|| puzzle.into())
}

/// The value of `--grid`.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    Fixed(Grid),
    OfEachState,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(grid) => Ok(Self::Fixed(grid)),
            Err(_) if text.eq_ignore_ascii_case("auto") => Ok(Self::OfEachState),
            Err(error) => Err(format!("{error}, or auto")),
        }
    }
}

/// A puzzle under `--grid auto`, which has no size until a state gives it one.
pub struct Unsized {
    /// The puzzle with every change applied but those that depend on the size.
    pub definition: Definition,
    /// The changes to apply along with each size: the goal, and the notation that it is typed in.
    pub changes: Changes,
}

// The flags that vary a dial puzzle. A doc comment here would replace the commands' own help.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Aim for this state, for one value on every dial, or with `same` for all dials equal
    #[arg(long, value_name = "STATE|same", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Resize a puzzle that has a press pattern; with `auto`, to each state's own rows
    #[arg(long, value_name = "RxC|auto")]
    grid: Option<Size>,
    /// Give such a puzzle another board: rows of # and . joined by /
    #[arg(long, value_name = "ROWS")]
    board: Option<String>,
    /// Give it another press pattern, such as .#./###/.#.; `cross` turns the whole row and column
    #[arg(long, value_name = "ROWS|cross")]
    press: Option<String>,
    /// Let its press pattern go on over the edges
    #[arg(long)]
    wrap: bool,
    /// The positions of each dial, for `custom` or a puzzle that has a press pattern
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// How positions are typed, from position 0, such as off,on or 123
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// The moves of `custom`, set apart by spaces: letters (ABD), amounts (1101, 1,0,-2) or dials ((1,4))
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Let moves be played backwards
    #[arg(long)]
    reversible: bool,
    /// Let no dial pass either end
    #[arg(long)]
    stops: bool,
    /// Count playing one move any number of times as 1
    #[arg(long)]
    any_amount: bool,
}

impl RuleFlags {
    /// Loads `puzzle` with these flags applied. `state` is the single state as typed, if there is one, from
    /// which `custom` takes its number of dials.
    pub fn definition(
        &self,
        puzzle: &str,
        state: Option<&str>,
        notation: Option<Notation>,
    ) -> Result<Definition, Failure> {
        if self.has_auto_size() {
            return Err(Failure::input(
                "--grid auto reads the size from a state, and here there is none; give it as RxC",
            ));
        }
        self.load(puzzle, state, self.changes(notation))
    }

    pub fn has_auto_size(&self) -> bool {
        self.grid == Some(Size::OfEachState)
    }

    /// Loads `puzzle` for `--grid auto`, holding back the changes that depend on the size.
    pub fn without_size(&self, puzzle: &str, notation: Option<Notation>) -> Result<Unsized, Failure> {
        let mut at_once = self.changes(notation);
        let mut changes = Changes::default();
        changes.goal = at_once.goal.take();
        changes.notation = notation;
        let definition = self.load(puzzle, None, at_once)?;
        if self.board.is_some() || !definition.is_resizable() {
            return Err(Failure::input(format_args!(
                "--grid auto is for a press pattern on a whole grid, and {} has a fixed board; leave it out",
                definition.name()
            )));
        }
        Ok(Unsized { definition, changes })
    }

    fn load(&self, puzzle: &str, state: Option<&str>, changes: Changes) -> Result<Definition, Failure> {
        let description = Description::new(self.origin(puzzle, state)?, changes);
        let definition = description.load(tell_of_quarters)?;
        definition.note().into_iter().for_each(note);
        Ok(definition)
    }

    fn origin(&self, puzzle: &str, state: Option<&str>) -> Result<Origin, Failure> {
        match (puzzle, &self.moves, file(puzzle)) {
            (CUSTOM, Some(moves), _) => {
                Ok(Origin::Typed { moves: moves.clone(), state: state.map(String::from) })
            }
            (CUSTOM, None, _) => {
                Err(Failure::input("custom needs its moves; for example: --moves 'AB ABC BC'"))
            }
            (_, Some(_), _) => Err(Failure::input(format_args!(
                "{puzzle} has its own moves; --moves is for the puzzle `custom`"
            ))),
            (_, None, Some(path)) => {
                Ok(Origin::File { name: puzzle.into(), text: decode::read_whole(&path)? })
            }
            (_, None, None) => Ok(Origin::BuiltIn(puzzle.into())),
        }
    }

    fn changes(&self, notation: Option<Notation>) -> Changes {
        let mut changes = Changes::default();
        if let Some(Size::Fixed(grid)) = self.grid {
            changes.grid = Some(grid);
        }
        changes.board = self.board.clone();
        changes.press = self.press.clone();
        changes.wrap = self.wrap;
        changes.positions = self.positions.map(|positions| vec![positions]);
        changes.symbols = self.symbols.clone().map(|symbols| vec![symbols]);
        changes.goal = self.goal.clone();
        changes.notation = notation;
        changes.reversible = self.reversible;
        changes.stops = self.stops;
        changes.any_amount = self.any_amount;
        changes
    }
}

/// Notes that a state of all 3s, which could also be hours, has been read as quarter turns.
pub fn tell_of_quarters() {
    note("all 3s are read as quarter turns (9 o'clock); add --hours for 3 o'clock, or --quarters to confirm");
}
