//! Building, inspecting, verifying and removing tables. `request` hides which family of puzzles one is for.

mod request;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::progress::{Control, Estimate, Megabytes, Meter, Progress};
use crate::proved::{Proved, VerifyMode};
use crate::store::Fault;
use crate::tables::folder::{self, Lock};
use crate::tables::map;
use crate::{Remedy, Tables, limits};
pub use request::Request;
use request::{Contents, build_args, puzzle_name};

/// What a table's header says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// The puzzle's name.
    pub name: String,
    /// What the table covers, in words.
    pub coverage: String,
    /// The file's size.
    pub bytes: u64,
    /// The file.
    pub path: PathBuf,
}

/// The outcome of a build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// The table that the folder holds after the build.
    pub table: TableInfo,
    /// Whether a table in the folder already covered the request, so that nothing was built.
    pub kept: bool,
    /// The table that was replaced, if it covered puzzles that the new one does not.
    pub narrowed_from: Option<TableInfo>,
}

/// A table that has passed verification.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The table.
    pub table: TableInfo,
    /// What has been proved of its answers.
    pub proved: Proved,
}

/// How much of a table is checked against its checksums when it is opened.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    Header,
    EveryBlock,
}

impl Tables {
    /// What a build would take, or an error if that is past a limit.
    pub fn estimate(request: &Request) -> Result<Estimate> {
        let estimate = request.estimate()?;
        if estimate.memory_bytes > limits::BUILD_MEMORY {
            let needed = Megabytes(estimate.memory_bytes);
            let most = Megabytes(limits::BUILD_MEMORY);
            let error = Error::limit(format_args!(
                "this build needs about {needed} of memory, past the limit of {most}"
            ));
            return Err(match request {
                Request::Hourglass(_) => error.with(Remedy::FewerThreads).with(Remedy::SmallerRange),
                Request::Dials(_) => error.with(Remedy::Advice("solve its states on the spot")),
            });
        }
        // The finished table is mapped whole, after the build's memory is freed.
        let needed = estimate.memory_bytes.max(estimate.file_bytes);
        if !map::can_map(needed) {
            return Err(Error::limit(format_args!(
                "this table needs about {} of address space, more than this process may have; raise its memory limit or build a smaller table",
                Megabytes(needed)
            )));
        }
        Ok(estimate)
    }

    /// Builds a table, unless one whose checksums hold covers the request already. The file is
    /// replaced whole or not at all, and builds in one folder take turns. `watcher` is told how far the
    /// build has come, and may stop it.
    pub fn build<C: Into<Control>>(
        &self,
        request: &Request,
        watcher: impl FnMut(Progress) -> C,
    ) -> Result<Built> {
        self.write(request, false, &mut Meter::new(watcher))
    }

    /// Builds a table as [`build`](Self::build) does, whatever is there already.
    pub fn rebuild<C: Into<Control>>(
        &self,
        request: &Request,
        watcher: impl FnMut(Progress) -> C,
    ) -> Result<Built> {
        self.write(request, true, &mut Meter::new(watcher))
    }

    /// Reads the header of one of the [`files`](Self::files).
    pub fn inspect(&self, path: &Path) -> Result<TableInfo> {
        open(path, Check::Header)
            .map(|(_, info)| info)
            .map_err(|fault| self.damaged(path, &fault, build_args(path)))
    }

    /// Checks every checksum of one of the [`files`](Self::files), and every answer, as `docs/tables.md` describes.
    pub fn verify<C: Into<Control>>(
        &self,
        path: &Path,
        mode: VerifyMode,
        watcher: impl FnMut(Progress) -> C,
    ) -> Result<Verified> {
        let verified = open(path, Check::EveryBlock).and_then(|(contents, table)| {
            let proved = contents.verify(mode, &mut Meter::new(watcher))?;
            Ok(Verified { table, proved })
        });
        verified.map_err(|fault| self.damaged(path, &fault, build_args(path)))
    }

    /// Removes the table that `request` builds, and returns its path if there was one.
    pub fn remove(&self, request: &Request) -> Result<Option<PathBuf>> {
        let wanted = self.path(&request.stem())?;
        Ok(self.remove_where(|path| path == wanted)?.pop())
    }

    /// Removes every table of the puzzles called `name`, whatever their rules, and returns their paths.
    pub fn remove_named(&self, name: &str) -> Result<Vec<PathBuf>> {
        self.remove_where(|path| puzzle_name(path) == Some(name))
    }

    fn remove_where(&self, doomed: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
        if !self.folder()?.exists() {
            return Ok(Vec::new());
        }
        let lock = Lock::take(self.folder()?, &mut Meter::unwatched())?;
        let mut paths = self.files()?;
        paths.retain(|path| doomed(path));
        for path in &paths {
            lock.remove(path).map_err(|cause| Error::io("remove", path, &cause))?;
        }
        Ok(paths)
    }

    fn write(&self, request: &Request, force: bool, meter: &mut Meter) -> Result<Built> {
        let estimate = Self::estimate(request)?;
        let folder = self.folder()?;
        let path = self.path(&request.stem())?;
        let lock = Lock::take(folder, meter)?;

        let mut narrowed_from = None;
        if let Ok((old, table)) = open(&path, Check::Header) {
            if !force && old.covers(request) && open(&path, Check::EveryBlock).is_ok() {
                return Ok(Built { table, kept: true, narrowed_from });
            }
            narrowed_from = old.exceeds(request).then_some(table);
        }
        if let Some(free) = folder::free_space(folder).filter(|&free| free < estimate.file_bytes) {
            let needed = Megabytes(estimate.file_bytes);
            let free = Megabytes(free);
            let error = Error::table(format_args!(
                "the table needs about {needed}, and {} has {free} free",
                folder.display()
            ));
            return Err(error.with(Remedy::Advice("free some space")).with(Remedy::ChooseFolder));
        }
        lock.replace(&path, |file| request.generate(file, meter))
            .map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(Built { table: self.inspect(&path)?, kept: false, narrowed_from })
    }
}

fn open(path: &Path, check: Check) -> Result<(Contents, TableInfo), Fault> {
    let reader = map::open(path)?;
    if check == Check::EveryBlock {
        reader.check_every_block()?;
    }
    let name = reader.header().label.name.clone();
    let bytes = reader.file_bytes();
    let contents = Contents::new(reader, path)?;
    let info = TableInfo { name, coverage: contents.coverage(), bytes, path: path.to_owned() };
    Ok((contents, info))
}
