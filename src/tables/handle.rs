//! A solver's handle on its table, and the policy for when the table is missing or damaged.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Tables, map};
use crate::error::{Error, Result};
use crate::progress::{Control, Meter, Progress};
use crate::store::{Fault, Reader};
use crate::{BuildArgs, Remedy};

#[derive(Clone)]
pub struct TableHandle<T> {
    tables: Tables,
    path: PathBuf,
    table: Option<T>,
    /// Why the table was discarded, if it was.
    damage: Option<Error>,
    /// Why the solver did without the table, until the caller takes it.
    fallback: Option<Error>,
    /// Whether a `fallback` has been recorded, so that later misses record no more.
    told: bool,
    may_search: bool,
    /// Shared with the clones of the solver.
    watcher: Option<Arc<dyn Fn(Progress) -> Control + Send + Sync>>,
}

impl<T> TableHandle<T> {
    /// A handle with no table open.
    pub fn new(tables: &Tables) -> Self {
        Self {
            tables: tables.clone(),
            path: PathBuf::new(),
            table: None,
            damage: None,
            fallback: None,
            told: !tables.suggests_builds,
            may_search: true,
            watcher: None,
        }
    }

    /// Opens the table whose file is called `stem`, if there is one. `build_args` say how to mend a damaged
    /// one.
    pub fn open(
        &mut self,
        stem: &str,
        read: impl FnOnce(Reader) -> Result<T, Fault>,
        build_args: impl FnOnce(&Path) -> BuildArgs,
    ) {
        let Ok(path) = self.tables.path(stem) else { return };
        self.path = path;
        match map::open(&self.path).and_then(read) {
            Ok(table) => self.table = Some(table),
            Err(Fault::Unreadable(cause)) if matches!(cause.kind(), NotFound | NotADirectory) => {}
            Err(fault) => self.discard(&fault, build_args(&self.path)),
        }
    }

    /// A copy for a worker thread, which may look answers up but not search.
    pub fn for_lookups(&self) -> Self
    where
        T: Clone,
    {
        Self { may_search: false, ..self.clone() }
    }

    pub fn may_search(&self) -> bool {
        self.may_search
    }

    /// Checks that the solver may search, and not only look answers up in the table or in memory.
    pub fn check_may_search(&self) -> Result<()> {
        if self.may_search { Ok(()) } else { Err(Error::table("this solver only looks answers up")) }
    }

    /// Whether there is a fallback that the caller has yet to take.
    pub fn has_fallback(&self) -> bool {
        self.fallback.is_some()
    }

    pub fn table(&self) -> Option<&T> {
        self.table.as_ref()
    }

    /// Drops a damaged table, and records why.
    pub fn discard(&mut self, fault: &Fault, build_args: BuildArgs) {
        let damage = self.tables.damaged(&self.path, fault, Some(build_args));
        self.fallback = (!self.tables.table_only).then(|| damage.clone());
        self.table = None;
        self.damage = Some(damage);
        self.told = true;
    }

    /// Records that no table covers a query, which is an error under [`Tables::table_only`]. `build_args` say
    /// how to build a table that would cover it, if one can.
    pub fn miss(&mut self, build_args: impl FnOnce(Option<&T>) -> Option<BuildArgs>) -> Result<()> {
        let uncovered = || {
            let build = self.build_remedy(build_args(self.table.as_ref())?);
            Some(Error::table("no table covers this").with(build))
        };
        if self.tables.table_only {
            return Err(self.damage.clone().unwrap_or_else(|| {
                uncovered()
                    .unwrap_or_else(|| Error::table("no table can cover this"))
                    .with(Remedy::AllowSearch)
            }));
        }
        if !self.told {
            self.fallback = uncovered();
            self.told = self.fallback.is_some();
        }
        Ok(())
    }

    /// The remedy of building a table in this handle's folder.
    pub fn build_remedy(&self, build_args: BuildArgs) -> Remedy {
        Remedy::Build(self.tables.with_folder(build_args))
    }

    pub fn watch<C: Into<Control>>(&mut self, watcher: impl Fn(Progress) -> C + Send + Sync + 'static) {
        self.watcher = Some(Arc::new(move |progress| watcher(progress).into()));
    }

    /// A handle with no table open, in the same folder and with the same watcher and leave to search.
    pub fn for_another_puzzle(&self) -> Self {
        Self { watcher: self.watcher.clone(), may_search: self.may_search, ..Self::new(&self.tables) }
    }

    pub fn meter(&self) -> Meter<'static> {
        self.watcher
            .clone()
            .map_or_else(Meter::unwatched, |watcher| Meter::new(move |progress| watcher(progress)))
    }

    pub fn take_fallback(&mut self) -> Option<Error> {
        self.fallback.take()
    }
}
