//! `puzgen` builds, lists, verifies and removes tables.

mod build;
#[path = "../common/mod.rs"]
mod common;
mod list;
mod listing;
mod remove;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use common::failure::{Exit, Failure};
use common::manuals::{Completions, Man};

/// Solve whole puzzle families once, and write the tables that puzq answers from
#[derive(Parser)]
#[command(name = "puzgen", version, after_help = "Examples:\n  puzgen build --max 60\n  puzgen list")]
struct Cli {
    /// The folder of the tables [default: $PUZTAB_DIR, or else puztab in your cache folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100, help_heading = "Tables")]
    dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

// `defer` builds a command's flags after it has inherited `--dir`, so that the command can hide that flag.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Build tables, unless intact ones cover the request already
    #[command(after_help = build::EXAMPLES)]
    Build(Box<build::Build>),
    /// List the tables in the folder
    #[command(after_help = "Examples:\n  puzgen list")]
    List,
    /// Check every checksum and every answer of every table
    #[command(after_help = "Examples:\n  puzgen verify\n  puzgen verify --full")]
    Verify(verify::Verify),
    /// Remove tables
    #[command(after_help = "Examples:\n  puzgen remove hourglass lights-out")]
    Remove(remove::Remove),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  puzgen completions bash > puzgen.bash")]
    Completions(Completions),
    /// Print or write the man pages
    #[command(after_help = "Examples:\n  puzgen man man1")]
    Man(Man),
}

fn main() -> ExitCode {
    common::console::main(run)
}

fn run(cli: Cli) -> Result<Exit, Failure> {
    let tables = common::tables(cli.dir);
    match cli.command {
        Command::Build(build) => build.run(&tables),
        Command::List => list::run(&tables),
        Command::Verify(verify) => verify.run(&tables),
        Command::Remove(remove) => remove.run(&tables),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man(man) => man.run(Cli::command()),
    }
}
