//! Shell completions and man pages, made from a binary's clap definition.

use std::fs;
use std::path::PathBuf;

use clap::{Arg, Args, Command};
use clap_complete::Shell;

use super::console::print;
use super::failure::{Exit, Failure};

/// A clap `mut_args` hook that hides the flags `ids` from the help of a command that has no use for them.
pub fn hiding(ids: &'static [&str]) -> impl FnMut(Arg) -> Arg {
    |flag| if ids.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

const GLOBAL_FLAGS: &[&str] = &["format", "json", "dir", "table_only"];

#[derive(Args)]
#[command(mut_args = hiding(GLOBAL_FLAGS))]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        print(&script).map(|()| Exit::Answered)
    }
}

#[derive(Args)]
#[command(mut_args = hiding(GLOBAL_FLAGS))]
pub struct Man {
    /// Write a page for every command into this folder, instead of printing the main page
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self, command: Command) -> Result<Exit, Failure> {
        let mut page = Vec::new();
        let written = match &self.folder {
            Some(folder) => {
                fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder))
            }
            None => clap_mangen::Man::new(command).render(&mut page),
        };
        written.map_err(|cause| {
            Failure::new(
                Exit::Fault,
                format_args!("cannot write the man pages: {cause}; choose another folder"),
            )
        })?;
        print(&page).map(|()| Exit::Answered)
    }
}
