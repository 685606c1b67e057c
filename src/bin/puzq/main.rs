//! `puzq` answers puzzles: by lookup where a table covers them, else by solving on the spot.
//!
//! `commands` holds the subcommands. Those that solve hand over to `query`, which reads batches with `input`
//! and writes with `output` and `sheet`. `family` lets all of these treat dials and hourglasses alike.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod family;
mod input;
mod output;
mod query;
mod sheet;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use puztab::Tables;

use commands::{built_in, dials, explain, hourglass, pick, stats, times};
use common::failure::{Exit, Failure};
use common::manuals::{Completions, Man};
use output::{Format, file::OutputFile};

const EXAMPLES: &str = "\
Examples:
  puzq clocks 330222212
  puzq lights-out 111/111/111
  puzq hourglass 13 11 27

Exit status: 0 answered; 1 no solution, or a graded answer that is not optimal;
2 bad input; 3 a missing or damaged table, or a failed write; 4 past a limit.";

/// Optimal answers to small puzzles, or a definite "impossible", at once
#[derive(Parser)]
#[command(name = "puzq", version, after_help = EXAMPLES)]
struct Cli {
    /// The output format
    #[arg(long, global = true, help_heading = "Output", display_order = 100)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, global = true, help_heading = "Output", display_order = 101, conflicts_with = "format")]
    json: bool,
    /// The folder of the tables [default: $PUZTAB_DIR, or else puztab in your cache folder]
    #[arg(long, global = true, help_heading = "Tables", display_order = 102, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Answer only from a table: fail if none covers the puzzle, or if it is damaged
    #[arg(long, global = true, help_heading = "Tables", display_order = 103)]
    table_only: bool,
    #[command(subcommand)]
    command: Command,
}

// `defer` builds only the chosen command's flags, because building them all would slow every query.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve The Clocks (IOI 1994)
    #[command(after_help = dials::CLOCKS_EXAMPLES)]
    Clocks(dials::Clocks),
    /// Solve any dial puzzle, or list the built-in ones
    #[command(after_help = dials::EXAMPLES)]
    Dials(dials::Dials),
    /// Measure a time with two or more hourglasses
    #[command(after_help = hourglass::EXAMPLES)]
    Hourglass(hourglass::Hourglass),
    /// List the times that some hourglasses can measure if the timer starts at once
    #[command(after_help = times::EXAMPLES)]
    Times(times::Times),
    /// Say how many of a dial puzzle's states can be solved, and in how many ways
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Explain),
    /// Count puzzles by the length of their shortest answer, and list the hardest
    #[command(after_help = stats::EXAMPLES)]
    Stats(stats::Stats),
    /// Pick puzzles at random: solvable, impossible, or with an answer of a given length
    #[command(after_help = pick::EXAMPLES)]
    Pick(pick::Pick),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  puzq completions bash > puzq.bash")]
    Completions(Completions),
    /// Print or write the man pages
    #[command(after_help = "Examples:\n  puzq man man1")]
    Man(Man),
    #[command(flatten)]
    BuiltIn(built_in::BuiltIn),
}

/// What the flags common to all commands ask for.
struct Settings {
    tables: Tables,
    table_only: bool,
    format: Format,
}

impl Settings {
    /// The output file that `flag` names. Refuses a path that is one of the `inputs`, or a table.
    fn output_file(
        &self,
        flag: &'static str,
        path: PathBuf,
        mut inputs: Vec<PathBuf>,
    ) -> Result<OutputFile, Failure> {
        inputs.extend(self.tables.files().unwrap_or_default());
        OutputFile::new(flag, path, &inputs)
    }
}

fn main() -> ExitCode {
    common::console::main(run)
}

fn run(cli: Cli) -> Result<Exit, Failure> {
    let tables = common::tables(cli.dir);
    let settings = Settings {
        tables: if cli.table_only { tables.table_only() } else { tables },
        table_only: cli.table_only,
        format: cli.format.unwrap_or(if cli.json { Format::Json } else { Format::Text }),
    };
    let outcome = match cli.command {
        Command::Clocks(clocks) => clocks.run(&settings),
        Command::Dials(dials) => dials.run(&settings),
        Command::BuiltIn(built_in) => built_in.run(&settings),
        Command::Hourglass(hourglass) => hourglass.run(&settings),
        Command::Times(times) => times.run(&settings),
        Command::Explain(explain) => explain.run(&settings),
        Command::Stats(stats) => stats.run(&settings),
        Command::Pick(pick) => pick.run(&settings),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man(man) => man.run(Cli::command()),
    };
    // JSON output also gets the failure as an object. An error in writing that must not hide the failure.
    outcome.inspect_err(|failure| _ = settings.format.print(failure))
}
