//! A solver's hold on its table, and the policy for when that is missing or damaged.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::PathBuf;

use crate::Tables;
use crate::error::{Error, Result};
use crate::store::{Fault, Reader};

/// Where an answer came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A table covers the puzzle.
    Table,
    /// It was solved on the spot.
    Search,
}

/// Something about a solver's table that did not stop it answering.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The table is unsound, so the solver has stopped using it.
    Damaged(Error),
    /// A puzzle was solved on the spot, and this `puzgen` command builds a table that covers it.
    Uncovered(String),
}

#[derive(Clone)]
pub(crate) struct Probe<T> {
    tables: Tables,
    path: PathBuf,
    table: Option<T>,
    damage: Option<Error>,
    notice: Option<Notice>,
    told: bool,
}

impl<T> Probe<T> {
    /// Opens the table whose file is called `stem`, and which `puzgen build arguments` writes.
    pub fn open(
        tables: &Tables,
        stem: &str,
        arguments: &str,
        read: impl FnOnce(Reader) -> Result<T, Fault>,
    ) -> Self {
        let mut probe = Self {
            tables: tables.clone(),
            path: PathBuf::new(),
            table: None,
            damage: None,
            notice: None,
            told: false,
        };
        if let Ok(path) = tables.path(stem) {
            probe.path = path;
            match Reader::open(&probe.path).and_then(read) {
                Ok(table) => probe.table = Some(table),
                Err(Fault::Unreadable(cause)) if matches!(cause.kind(), NotFound | NotADirectory) => {}
                Err(fault) => probe.discard(&fault, arguments),
            }
        }
        probe
    }

    #[inline]
    pub fn table(&mut self) -> Option<&mut T> {
        self.table.as_mut()
    }

    /// Gives up on the table.
    #[cold]
    pub fn discard(&mut self, fault: &Fault, arguments: &str) {
        let damage = fault.in_table(&self.path, &self.tables.build_command(arguments));
        self.notice = (!self.tables.is_table_only()).then(|| Notice::Damaged(damage.clone()));
        (self.table, self.damage, self.told) = (None, Some(damage), true);
    }

    /// Asks leave to solve on the spot. `arguments` says how to build a table that would cover
    /// the query, if one can.
    pub fn miss(&mut self, arguments: impl FnOnce(Option<&T>) -> Option<String>) -> Result<()> {
        let command =
            || arguments(self.table.as_ref()).map(|arguments| self.tables.build_command(&arguments));
        if self.tables.is_table_only() {
            return Err(self.damage.clone().unwrap_or_else(|| match command() {
                Some(command) => Error::table(format_args!(
                    "no table covers this; build one with `{command}`, or drop --table-only"
                )),
                None => Error::table("no table can cover this; drop --table-only to solve it on the spot"),
            }));
        }
        if !self.told {
            self.notice = command().map(Notice::Uncovered);
            self.told = self.notice.is_some();
        }
        Ok(())
    }

    #[inline]
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.as_ref()?;
        self.notice.take()
    }
}
