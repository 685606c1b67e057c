//! The PUZZLE argument: `hourglass`, a built-in dial puzzle, a definition file or `custom`; and the
//! flags that vary a dial puzzle. A batch's row sets the same flags.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use clap::Args;
use puztab::dials::{Changes, Counting, Definition, Description, EdgeList, Grid, Notation, Origin};
use puztab::text::whole_number;

use super::console::note;
use super::decode::Encoding;
use super::failure::Failure;

pub const HOURGLASS: &str = "hourglass";
pub const CUSTOM: &str = "custom";

/// The file that the argument names, if it is meant as one. No puzzle's name has a dot or a slash.
pub fn file(puzzle: &str) -> Option<PathBuf> {
    puzzle.contains(['.', '/', '\\']).then(|| puzzle.into())
}

/// The dial puzzle that the argument names, before any flag has changed it. `None` for `custom`.
pub fn named(puzzle: &str) -> Result<Option<Definition>, Failure> {
    let definition = match file(puzzle) {
        None if puzzle == CUSTOM => return Ok(None),
        None => Definition::built_in(puzzle)?,
        // TOML is UTF-8, whatever encoding a batch is in.
        Some(path) => Definition::from_toml(&Encoding::default().read_whole(&path)?, puzzle)?,
    };
    Ok(Some(definition))
}

/// The value of `--grid`.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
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

/// The value of `--positions`: one number for all dials, or one for each.
#[derive(Clone, PartialEq)]
pub struct Positions(pub Vec<u64>);

impl FromStr for Positions {
    type Err = puztab::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A spreadsheet may write 3 as 3,0, and then the whole is one number.
        let each = |_| text.split(',').map(whole_number).collect();
        whole_number(text).map(|all| vec![all]).or_else(each).map(Self)
    }
}

fn parse_counting(text: &str) -> Result<Counting, &'static str> {
    match text {
        "0" => Ok(Counting::FromZero),
        "1" => Ok(Counting::FromOne),
        _ => Err("write 0 or 1"),
    }
}

// The flags that vary a dial puzzle. A doc comment here would replace the commands' own help.
#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The state to reach. One value stands for that value on every dial, and `same` for all dials equal
    #[arg(long, value_name = "STATE|same", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// The board's size in rows and columns, such as 7x7; `auto` takes it from each state's rows
    #[arg(long, value_name = "RxC|auto")]
    pub grid: Option<Size>,
    /// The board's shape, with # for a cell and . for a hole, such as '#.#/###'
    #[arg(long, value_name = "ROWS")]
    pub board: Option<String>,
    /// The cells that a press turns, centred on the pressed one, such as '.#./###/.#.'; `cross` is its whole row and column
    #[arg(long, value_name = "ROWS|cross")]
    pub press: Option<String>,
    /// Join the board's opposite edges, so that a press wraps round
    #[arg(long)]
    pub wrap: bool,
    /// Play on a graph, where a press turns a vertex and its neighbours. Give edges such as '1-2 2-3', or a file of them
    #[arg(long = "edges", value_name = "PAIRS|FILE")]
    typed_edges: Option<String>,
    /// The edges, once [`Self::with_edges_read`] has read them, or a row has given them.
    #[arg(skip)]
    pub edges: Option<Arc<EdgeList>>,
    /// Read a size line above each board (ROWS COLUMNS, or N for a square), or above a file of --edges (VERTICES EDGES)
    #[arg(long, help_heading = "Input")]
    size_lines: bool,
    /// How many positions a dial has; or one number for each dial, such as 5,7,8
    #[arg(long, value_name = "N")]
    pub positions: Option<Positions>,
    /// The symbols that a state is typed in, starting with position 0, such as off,on or '.#' or 123
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub symbols: Option<String>,
    /// The moves of `custom`, separated by spaces. Each names its dials, as ABD or (1,2,4) do, or gives every dial's amount, as 1101 or 1,0,-2 do
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Whether numbers start at 0 or 1: the dials in --moves, the vertices in --edges, or a state that is a JSON list
    #[arg(long, value_name = "0|1", value_parser = parse_counting)]
    pub count_from: Option<Counting>,
    /// Also allow each move backwards, which is written 1'
    #[arg(long)]
    pub reversible: bool,
    /// Forbid any move that would take a dial past its first or last position
    #[arg(long)]
    pub stops: bool,
    /// Count a move that is repeated any number of times, written 1*5, as one move
    #[arg(long)]
    pub any_amount: bool,
}

impl RuleFlags {
    /// The file that `--edges` names, if it does not give the pairs themselves.
    fn edge_file(&self) -> Option<&str> {
        self.typed_edges.as_deref().filter(|text| !EdgeList::is_typed(text))
    }

    /// The files that the rules of `puzzle` are read from.
    pub fn files(&self, puzzle: &str) -> Vec<PathBuf> {
        file(puzzle).into_iter().chain(self.edge_file().map(PathBuf::from)).collect()
    }

    /// Whether each board has a line above it that gives its size.
    pub fn has_sized_boards(&self) -> bool {
        self.size_lines && self.typed_edges.is_none()
    }

    /// Refuses `--size-lines` for a command that reads no boards, unless it is for the edges.
    pub fn check_has_no_sized_boards(&self) -> Result<(), Failure> {
        match self.has_sized_boards() {
            true => Err(Failure::input(
                "this command reads no boards, so --size-lines applies only to a file of --edges; leave it out",
            )),
            false => Ok(()),
        }
    }

    /// The same flags, with the edges that `--edges` gives or names.
    pub fn with_edges_read(&self) -> Result<Self, Failure> {
        let edges = match (self.edge_file(), &self.typed_edges) {
            (Some(name), _) => {
                let text = Encoding::default().read_up_to(Path::new(name), EdgeList::MOST_BYTES).map_err(
                    |failure| {
                        Failure::new(
                            failure.exit,
                            format_args!("{failure}; --edges takes a file, or pairs such as '1-2 2-3'"),
                        )
                    },
                )?;
                EdgeList::from_file(&text, name, self.size_lines)?
            }
            (None, Some(_)) if self.size_lines => {
                return Err(Failure::input(
                    "--size-lines applies to a file of edges, not to pairs on the command line; leave it out",
                ));
            }
            (None, Some(pairs)) => pairs.parse().map_err(|error| Failure::from(error).at("--edges"))?,
            (None, None) => return Ok(self.clone()),
        };
        Ok(Self { edges: Some(edges.into()), ..self.clone() })
    }

    /// Loads `puzzle` with these flags applied, for a command that reads no state.
    pub fn definition(&self, puzzle: &str, notation: Option<Notation>) -> Result<Definition, Failure> {
        if self.grid == Some(Size::OfEachState) {
            return Err(Failure::input(
                "--grid auto reads the size from a state, and here there is none; give it as RxC",
            ));
        }
        self.check_has_no_sized_boards()?;
        let definition = self.with_edges_read()?.apply(named(puzzle)?.as_ref(), None, notation)?;
        definition.note().into_iter().for_each(note);
        Ok(definition)
    }

    /// The [`named`] puzzle with these flags applied. `dials` is how many `custom` or a graph has, if a state tells.
    pub fn apply(
        &self,
        named: Option<&Definition>,
        dials: Option<usize>,
        notation: Option<Notation>,
    ) -> Result<Definition, Failure> {
        let mut changes = self.changes(notation);
        changes.vertices = dials;
        match (named, &self.moves) {
            (Some(definition), None) => Ok(definition.clone().changed(&changes)?),
            (None, Some(moves)) => {
                Ok(Description::new(Origin::Typed { moves: moves.clone(), dials }, changes).load()?)
            }
            (None, None) => Err(no_moves()),
            (Some(definition), Some(_)) => Err(Failure::input(format_args!(
                "{} has its own moves; --moves and `turns` are for the puzzle `custom`",
                definition.name()
            ))),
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
        changes.edges = self.edges.clone();
        changes.positions = self.positions.clone().map(|Positions(each)| each);
        changes.symbols = self.symbols.clone().map(|symbols| vec![symbols]);
        changes.goal = self.goal.clone();
        changes.notation = notation;
        changes.count_from = self.count_from;
        changes.reversible = self.reversible;
        changes.stops = self.stops;
        changes.any_amount = self.any_amount;
        changes
    }
}

pub fn no_moves() -> Failure {
    Failure::input("custom needs its moves, as in --moves 'AB ABC BC', or in a batch as each row's `turns`")
}

pub fn not_for_hourglass() -> Failure {
    Failure::input("--goal, --grid, --hours and the like are for dial puzzles, not hourglass")
}
