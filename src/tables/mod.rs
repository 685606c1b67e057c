//! A folder of tables: where it is, how a file in it is mapped or replaced, and what a solver does
//! without one. It knows no puzzle.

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
    /// Whether a remedy must name the folder to reach it.
    named: bool,
    table_only: bool,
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
        Self { folder: None, named: false, table_only: false }
    }

    /// Makes a missing or damaged table an error for solvers, instead of a reason to search.
    #[must_use]
    pub fn table_only(self) -> Self {
        Self { table_only: true, ..self }
    }

    /// The folder, or an error if there is none.
    pub fn folder(&self) -> Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| Error::table("there is no table folder").with(Remedy::ChooseFolder))
    }

    /// The table files in the folder, sound or not, in order of name.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        folder::table_files(self.folder()?)
    }

    pub(crate) fn path(&self, stem: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join([stem, ".", folder::EXTENSION].concat()))
    }

    /// A recipe that builds into this folder.
    pub(crate) fn placed(&self, build_args: BuildArgs) -> BuildArgs {
        BuildArgs { folder: self.folder.clone().filter(|_| self.named), ..build_args }
    }

    /// The error for a fault in the file at `path`, which `build_args` writes.
    pub(crate) fn damaged(&self, path: &Path, fault: &Fault, build_args: Option<BuildArgs>) -> Error {
        let error = Error::table(format_args!("table {} is unsound: {fault}", path.display()));
        let Some(mut build_args) = build_args.map(|build_args| self.placed(build_args)) else {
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
