//! Shell completions and man pages, made from a binary's clap definition.

use std::fs;
use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;

use super::console::print;
use super::failure::{Exit, Failure};

/// Lets a command hide the flags that it has no use for from its help, as `#[command(hiding = IDS)]`.
pub trait Hiding {
    fn hiding(self, ids: &[&str]) -> Self;
}

impl Hiding for Command {
    fn hiding(self, ids: &[&str]) -> Self {
        // `mut_args` would copy every flag to fresh pages, which a single query can feel.
        ids.iter().fold(self, |command, id| {
            let has_flag = command.get_arguments().any(|flag| flag.get_id() == id);
            if has_flag { command.mut_arg(id, |flag| flag.hide(true)) } else { command }
        })
    }
}

const GLOBAL_FLAGS: &[&str] = &["format", "json", "dir", "table_only"];

#[derive(Args)]
#[command(hiding = GLOBAL_FLAGS)]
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
#[command(hiding = GLOBAL_FLAGS)]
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
