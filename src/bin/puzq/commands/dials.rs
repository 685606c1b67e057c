//! `puzq dials`, which solves dial puzzles or lists the built-in ones, and its shorthand `puzq clocks`.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use puztab::dials::{Definition, Effort, Notation, PuzzleView, Script};
use puztab::text::before_comment;
use serde::Serialize;

use crate::Settings;
use crate::common::console::note;
use crate::common::decode::{Encoding, HAS_OTHER_BYTES, NOT_TEXT};
use crate::common::failure::{Exit, Failure};
use crate::common::manuals::hiding;
use crate::common::puzzle;
use crate::family::dials::DialFamily;
use crate::input::only_board;
use crate::output::{Content, Csv};
use crate::query::{Flags, Input};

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
  puzq dials lights-out 1111/1001 --grid auto --press cross
  puzq dials lights-out 11111 --edges '1-2 2-3 3-4 4-5 5-1'
  puzq dials merlin 100/010/001 --goal same
  puzq dials custom 213 --moves 'AB ABC BC' --symbols 123 --goal same
  puzq dials custom 175 --moves '1,0,-1 0,1,1 0,0,1' --symbols 1234567 --goal 4 --stops --reversible --runs
  puzq dials rubiks-clock UR3+ DL2- ALL1+ y2 U4-";

// The flags that say what a dial puzzle is, how its states are written, and how hard they are searched.
#[derive(Args, Default, PartialEq)]
pub struct PuzzleFlags {
    #[command(flatten)]
    pub rules: puzzle::RuleFlags,
    /// Clocks are written as quarter turns past twelve: 0 to 3
    #[arg(long, conflicts_with = "hours", help_heading = "Input")]
    quarters: bool,
    /// Clocks are written as hours: 3, 6, 9 or 12
    #[arg(long, help_heading = "Input")]
    hours: bool,
    /// Search up to N times as long before giving up on a hard state [default: 1]
    #[arg(long, value_name = "N", help_heading = "Search", allow_negative_numbers = true)]
    effort: Option<Effort>,
}

impl PuzzleFlags {
    fn notation(&self) -> Option<Notation> {
        self.hours.then_some(Notation::Hours).or(self.quarters.then_some(Notation::Quarters))
    }

    /// Loads the puzzle for a command that reads no state, where `--grid auto` is an error.
    pub fn load(&self, puzzle: &str) -> Result<DialFamily, Failure> {
        Ok(self.with_effort(DialFamily::alone(puzzle, &self.rules, self.notation())?))
    }

    /// Loads the puzzle for a command that reads one state, or a batch.
    pub fn load_for_states(&self, puzzle: &str, is_batch: bool) -> Result<DialFamily, Failure> {
        Ok(self.with_effort(DialFamily::new(puzzle, &self.rules, self.notation(), is_batch)?))
    }

    fn with_effort(&self, mut family: DialFamily) -> DialFamily {
        family.search.effort = self.effort.unwrap_or_default();
        family
    }
}

/// A single state as typed: the arguments, or stdin for none or for `-`.
pub fn typed_state(arguments: &[String], encoding: Encoding) -> Result<String, Failure> {
    if !is_on_stdin(arguments) {
        return Ok(arguments.join(" "));
    }
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("reading the state from stdin; end it with {keys}"));
    }
    let text = encoding.read_whole(Path::new("-"))?;
    let is_garbled = |line: &str| {
        !line.trim_start().starts_with("# ") && before_comment(line, |_| false).contains(NOT_TEXT)
    };
    if text.lines().any(is_garbled) {
        Err(Failure::input(format_args!("the state {HAS_OTHER_BYTES}")))
    } else {
        Ok(text)
    }
}

fn is_on_stdin(arguments: &[String]) -> bool {
    arguments.is_empty() || arguments == ["-"]
}

// The arguments that `puzq clocks` and `puzq dials` share.
#[derive(Args)]
pub struct Query {
    /// The position of each dial, row by row, such as 110/011 or 1 1 0 0 1 1 [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    state: Vec<String>,
    #[command(flatten)]
    puzzle_flags: PuzzleFlags,
    #[command(flatten)]
    flags: Flags,
    /// If the shortest answer cannot be proved, give the best that was found, with a lower bound
    #[arg(long, help_heading = "Search")]
    best_effort: bool,
    /// Write an answer as the number of times to make each move; --check then expects the same
    #[arg(long, help_heading = "Output")]
    counts: bool,
    /// Write a repeated move once, with its count: 1*3 2 for 1 1 1 2
    #[arg(long, conflicts_with = "counts", help_heading = "Output")]
    runs: bool,
    /// For rubiks-clock: write the answer in WCA notation, such as UR3+ y2 U4- [default if the state is a scramble]
    #[arg(long, conflicts_with_all = ["counts", "runs"], help_heading = "Output")]
    wca: bool,
    /// Like --wca, with the names of pins that Twizzle and cubing.js use
    #[arg(long, conflicts_with_all = ["counts", "runs"], help_heading = "Output")]
    twizzle: bool,
}

#[derive(Args)]
#[command(mut_args = hiding(&["grid", "board", "press", "wrap", "typed_edges", "positions", "moves", "count_from", "size_lines", "wca", "twizzle", "effort", "best_effort"]))]
pub struct Clocks {
    #[command(flatten)]
    query: Query,
}

#[derive(Args)]
pub struct Dials {
    /// A built-in puzzle, a .toml file or `custom` [default: list the built-in ones]
    puzzle: Option<String>,
    #[command(flatten)]
    query: Query,
}

impl Clocks {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.query.solve("clocks", false, settings)
    }
}

impl Query {
    /// The notation that the flags ask answers to be written in, if any. It must suit the puzzle.
    fn script(&self, family: &DialFamily) -> Result<Option<Script>, Failure> {
        let flags = [
            ("--counts", self.counts, Script::Counts),
            ("--runs", self.runs, Script::Runs),
            ("--twizzle", self.twizzle, Script::Twizzle),
            ("--wca", self.wca, Script::Wca),
        ];
        let Some((flag, _, script)) = flags.into_iter().find(|(_, is_given, _)| *is_given) else {
            return Ok(None);
        };
        family.check_suits(script).map_err(|error| Failure::from(error).at(flag))?;
        Ok(Some(script))
    }

    /// Solves the state or the batch. If `may_resize`, a single state's rows may give the board's size.
    pub fn solve(self, puzzle: &str, may_resize: bool, settings: &Settings) -> Result<Exit, Failure> {
        if self.flags.batch.is_none()
            && is_on_stdin(&self.state)
            && self.flags.grading.check_file.as_deref() == Some(Path::new("-"))
        {
            return Err(Failure::input(
                "stdin cannot hold both the state and the answer; give the state as an argument",
            ));
        }
        let is_batch = self.flags.batch.is_some();
        let has_size_lines = self.puzzle_flags.rules.has_sized_boards();
        if has_size_lines && !is_batch && !is_on_stdin(&self.state) {
            return Err(Failure::input(
                "--size-lines is for a batch or for stdin; here, give the size with --grid",
            ));
        }
        let mut family = self.puzzle_flags.load_for_states(puzzle, is_batch)?;
        family.script = self.script(&family)?;
        family.search.is_best_effort = self.best_effort;
        let read = |workspace: &mut _| {
            // Flags that make no puzzle are refused before stdin is waited for.
            if !may_resize && !has_size_lines {
                family.check_flags()?;
            }
            let text = typed_state(&self.state, self.flags.encoding())?;
            let (size, text) = if has_size_lines { only_board(&text, &family)? } else { (None, text) };
            family.read_query(&text, size, may_resize, workspace)
        };
        let input = Input {
            arguments: &self.state,
            rule_files: self.puzzle_flags.rules.files(puzzle),
            has_size_lines,
        };
        self.flags.run(settings, &family, input, read)
    }
}

impl Dials {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        match self.puzzle {
            Some(puzzle) => self.query.solve(&puzzle, false, settings),
            None if self.query.flags.batch.is_some() => {
                Err(Failure::input("name the puzzle; for example: puzq dials lights-out --batch FILE"))
            }
            None => {
                let view = |name| Definition::built_in(name).map(|definition| definition.view());
                let built_ins = Definition::built_in_names().map(view).collect::<Result<_, _>>()?;
                settings.format.print(&BuiltIns(built_ins)).map(|()| Exit::Answered)
            }
        }
    }
}

#[derive(Serialize)]
struct BuiltIn<'a> {
    name: &'a str,
    about: &'a str,
    example: &'a str,
}

/// The list that `puzq dials` prints when no puzzle is named.
struct BuiltIns(Vec<PuzzleView>);

impl BuiltIns {
    fn each(&self) -> impl Iterator<Item = BuiltIn<'_>> {
        self.0.iter().map(|view| BuiltIn {
            name: &view.name,
            about: view.about.as_deref().unwrap_or_default(),
            example: view.typed_example.as_deref().unwrap_or_default(),
        })
    }
}

impl Content for BuiltIns {
    fn words(&self, out: &mut Vec<u8>) {
        out.extend(
            b"A state lists the cells row by row, from the top left. The / between rows is optional.\n",
        );
        for BuiltIn { name, about, example } in self.each() {
            out.extend(format!("\n{name}\n  {about}\n  puzq {name} {example}\n").bytes());
        }
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        self.each()
    }

    fn records(&self, csv: &mut Csv) {
        csv.texts(["name", "about", "example"]).end();
        self.each().for_each(|BuiltIn { name, about, example }| csv.texts([name, about, example]).end());
    }
}
