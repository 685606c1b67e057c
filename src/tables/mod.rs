//! A folder of tables, with no knowledge of puzzles. `folder` lists, locks and replaces its files, `map` maps
//! one into memory, and `handle` decides what a solver does without its table.

pub(crate) mod folder;
pub(crate) mod handle;
pub(crate) mod map;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::store::Fault;
use crate::{BuildArgs, Remedy};

/// A folder of tables, and whether solvers may do without them.
#[derive(Clone, Debug)]
pub struct Tables {
    folder: Option<PathBuf>,
    /// Whether the caller chose the folder, so that a remedy's build arguments must name it.
    named: bool,
    table_only: bool,
    /// Whether a solver with no table works out how to build one.
    suggests_builds: bool,
}

impl Tables {
    /// The folder that every shell uses by default: `$PUZTAB_DIR`, else `puztab` in the user's cache folder.
    pub fn standard() -> Self {
        let chosen = std::env::var_os("PUZTAB_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self { folder: chosen.or_else(folder::in_cache), ..Self::none() }
    }

    /// The tables in `folder`, which need not exist yet.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), named: true, ..Self::none() }
    }

    /// No tables: every puzzle is solved on the spot.
    pub fn none() -> Self {
        Self { folder: None, named: false, table_only: false, suggests_builds: true }
    }

    /// Makes a missing or damaged table an error for solvers, instead of a reason to search.
    #[must_use]
    pub fn table_only(self) -> Self {
        Self { table_only: true, ..self }
    }

    /// Keeps solvers from giving a missing table as a fallback. Working out how to build one takes longer than
    /// solving a small puzzle, and a caller with many puzzles has no use for so much advice.
    #[must_use]
    pub fn without_suggestions(self) -> Self {
        Self { suggests_builds: false, ..self }
    }

    /// The folder, or an error if there is none.
    pub fn folder(&self) -> Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| Error::table("there is no table folder").with(Remedy::ChooseFolder))
    }

    /// The table files in the folder, valid or damaged, in order of name.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        folder::table_files(self.folder()?)
    }

    pub(crate) fn path(&self, stem: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join([stem, ".", folder::EXTENSION].concat()))
    }

    /// The build arguments, set to build into this folder.
    pub(crate) fn with_folder(&self, build_args: BuildArgs) -> BuildArgs {
        BuildArgs { folder: self.folder.clone().filter(|_| self.named), ..build_args }
    }

    /// The error for a fault in the file at `path`. `build_args` say how to build it again, if that is known.
    pub(crate) fn damaged(&self, path: &Path, fault: &Fault, build_args: Option<BuildArgs>) -> Error {
        if let Fault::Unreadable(cause) = fault
            && let Some(error) = Error::carried_by(cause)
        {
            return error;
        }
        let error = Error::table(format_args!("table {} cannot be used: {fault}", path.display()));
        let Some(mut build_args) = build_args.map(|build_args| self.with_folder(build_args)) else {
            return error.with(Remedy::Advice("move or delete it"));
        };
        match fault {
            Fault::Unreadable(cause) if cause.kind() == std::io::ErrorKind::OutOfMemory => Error::table(
                format_args!("table {} does not fit this process's memory limit; raise it", path.display()),
            ),
            Fault::Version(_) => error.with(Remedy::Advice("upgrade puztab")).with(Remedy::Mend(build_args)),
            // A build keeps any table whose checksums hold, unless it is forced.
            Fault::Malformed(_) | Fault::WrongAnswer(_) => {
                build_args.set("force", None);
                error.with(Remedy::Mend(build_args))
            }
            _ => error.with(Remedy::Mend(build_args)),
        }
    }
}
