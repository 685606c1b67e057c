//! `puzq NAME`, for each built-in dial puzzle but the Clocks, which have a command of their own. It is
//! `puzq dials NAME`, except that a single state's rows may give the board's size.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, Error, FromArgMatches, Subcommand};
use puztab::dials::Definition;

use super::dials::Query;
use crate::Settings;
use crate::common::failure::{Exit, Failure};

pub struct BuiltIn {
    name: String,
    query: Query,
}

fn names() -> impl Iterator<Item = &'static str> {
    Definition::built_in_names().filter(|name| *name != "clocks")
}

/// Adds the flags and the help, which is done only for the command that is chosen.
fn complete(command: Command) -> Command {
    let view = Definition::built_in(command.get_name()).map(|definition| definition.view());
    let example =
        view.ok().and_then(|view| Some(format!("Examples:\n  puzq {} {}", view.name, view.typed_example?)));
    Query::augment_args(command).after_help(example.unwrap_or_default())
}

impl Subcommand for BuiltIn {
    fn augment_subcommands(command: Command) -> Command {
        let about = |name| Definition::built_in_about(name).unwrap_or_default();
        command.subcommands(names().map(|name| Command::new(name).about(about(name)).defer(complete)))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        names().any(|known| known == name)
    }
}

impl FromArgMatches for BuiltIn {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let (name, matches) = matches.subcommand().ok_or_else(|| Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Self { name: name.into(), query: Query::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl BuiltIn {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.query.solve(&self.name, true, settings)
    }
}
