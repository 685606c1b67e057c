//! `puzq dials`, and `puzq clocks`, which is the same with its puzzle chosen.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use puztab::dials::{Definition, Goal, Grid};

use crate::Settings;
use crate::common::console::{print, tell};
use crate::common::failure::{Exit, Failure};
use crate::common::{decode, puzzle};
use crate::input::{Notation, States};
use crate::output::{Format, csv::Record, json::Object};
use crate::query::{DialFamily, Flags};

pub const CLOCKS_EXAMPLES: &str = "\
Examples:
  puzq clocks 330222212
  puzq clocks 9 9 12 6 6 6 6 3 6 --show
  puzq clocks 330222212 --check 5849
  puzq pick clocks --length 5 --count 3 | puzq clocks --batch - --format csv";

pub const EXAMPLES: &str = "\
Examples:
  puzq dials
  puzq dials lights-out 11000/10000/00010/00111/00010 --show
  puzq dials lights-out 111/111/111 --grid 3x3 --svg board.svg
  puzq dials merlin 100/010/001 --goal same";

// The flags that change a puzzle's board or goal, and say how its states are written.
#[derive(Args)]
pub struct Variant {
    /// Aim for this state, or with `same` for all dials equal
    #[arg(long, value_name = "STATE|same")]
    goal: Option<String>,
    /// Resize a puzzle that has a press pattern
    #[arg(long, value_name = "RxC", value_parser = puzzle::parse_grid)]
    grid: Option<Grid>,
    /// Read clocks as quarter turns, 0 to 3
    #[arg(long, conflicts_with = "hours")]
    quarters: bool,
    /// Read clocks as hours: 3, 6, 9 or 12
    #[arg(long)]
    hours: bool,
}

impl Variant {
    pub fn changes_puzzle(&self) -> bool {
        self.goal.is_some() || self.grid.is_some()
    }

    pub fn load(&self, puzzle: &str) -> Result<(Definition, States), Failure> {
        let definition = puzzle::definition(puzzle, self.grid)?;
        if self.hours && !definition.has_clock_notation() {
            return Err(Failure::input(format_args!(
                "--hours is for clocks, and {} has none; give positions from 0",
                definition.name()
            )));
        }
        let forced = self.hours.then_some(Notation::Hours).or(self.quarters.then_some(Notation::Quarters));
        let states = States::new(&definition, forced);
        let goal = match &self.goal {
            None => return Ok((definition, states)),
            Some(word) if word.eq_ignore_ascii_case("same") => Goal::Same,
            Some(state) => Goal::State(read_state(&states, state).map_err(|failure| failure.at("--goal"))?),
        };
        Ok((definition.with_goal(goal)?, states))
    }
}

fn read_state(states: &States, text: &str) -> Result<puztab::dials::State, Failure> {
    let (state, assumed) = states.read_single(text)?;
    if assumed {
        tell(
            "note: all 3s are read as quarter turns (9 o'clock); add --hours for 3 o'clock, or --quarters to confirm",
        );
    }
    Ok(state)
}

#[derive(Args)]
pub struct Clocks {
    /// The dials' positions, row by row, run together or set apart [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    state: Vec<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
pub struct Dials {
    /// A built-in puzzle or a .toml file [default: list the built-in ones]
    puzzle: Option<String>,
    #[command(flatten)]
    query: Clocks,
}

impl Clocks {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.solve("clocks", settings)
    }

    fn solve(self, puzzle: &str, settings: &Settings) -> Result<Exit, Failure> {
        let (definition, states) = self.variant.load(puzzle)?;
        let single = |states: &States| {
            if !(self.state.is_empty() || self.state == ["-"]) {
                return read_state(states, &self.state.join(" "));
            }
            if io::stdin().is_terminal() {
                tell("note: reading the state from stdin; end it with Ctrl-D");
            }
            read_state(states, &decode::read_whole(Path::new("-"))?)
        };
        self.flags.run(settings, DialFamily::new(&settings.tables, definition), states, &self.state, single)
    }
}

impl Dials {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        match self.puzzle {
            Some(puzzle) => self.query.solve(&puzzle, settings),
            None if self.query.flags.is_batch() => {
                Err(Failure::input("name the puzzle; for example: puzq dials lights-out --batch FILE"))
            }
            None => list_built_ins(settings.format),
        }
    }
}

fn list_built_ins(format: Format) -> Result<Exit, Failure> {
    let mut out = Vec::new();
    match format {
        Format::Text => {
            out.extend(b"A state lists the cells row by row from the top left; / between rows is optional.\n")
        }
        Format::Csv => Record::line(&mut out, |record| _ = record.texts(["name", "about", "example"])),
        Format::Json => {}
    }
    for name in Definition::built_in_names() {
        let definition = Definition::built_in(name)?;
        let (about, example) =
            (definition.about().unwrap_or_default(), definition.example().unwrap_or_default());
        match format {
            Format::Text => {
                out.extend(format!("\n{name}\n  {about}\n  puzq dials {name} {example}\n").bytes())
            }
            Format::Json => Object::line(&mut out, |object| {
                _ = object.field("name", name).field("about", about).field("example", example)
            }),
            Format::Csv => Record::line(&mut out, |record| _ = record.texts([name, about, example])),
        }
    }
    print(&out).map(|()| Exit::Answered)
}
