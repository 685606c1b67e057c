//! A folder of tables: finding it, and building, inspecting and removing what is in it.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::error::{Error, Result, shell_word};
use crate::limits;
use crate::progress::{Estimate, Megabytes, Meter, Progress};
use crate::request::{Contents, Request, puzzle_name, rebuild_arguments};
use crate::store::{self, Fault, Lock, Reader};

/// A folder of tables, and whether solvers may do without them.
#[derive(Clone, Debug)]
pub struct Tables {
    folder: Option<PathBuf>,
    /// Whether a command in a message must name the folder to reach it.
    named: bool,
    table_only: bool,
}

/// What a table's header says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// The puzzle's name.
    pub name: String,
    /// What it covers, in words.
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
    /// The table that is now in the folder.
    pub table: TableInfo,
    /// Whether it was there already.
    pub kept: bool,
    /// The table that was replaced, if it covered puzzles that the new one does not.
    pub narrowed_from: Option<TableInfo>,
}

/// How much of a table is read before it is called sound.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    Header,
    EveryBlock,
}

impl Tables {
    /// The folder that `puzq` uses by default: `$PUZTAB_DIR`, else `puztab` in the user's cache folder.
    pub fn standard() -> Self {
        let chosen = std::env::var_os("PUZTAB_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("puztab"));
        Self { folder: chosen.or_else(cache), ..Self::none() }
    }

    /// The tables in `folder`, which need not exist yet.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), named: true, table_only: false }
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
            .ok_or_else(|| Error::table("there is no table folder; name one with --dir or PUZTAB_DIR"))
    }

    /// What a build would take, or an error if that is past a limit.
    pub fn estimate(request: &Request) -> Result<Estimate> {
        let estimate = request.estimate()?;
        if estimate.memory_bytes > limits::BUILD_MEMORY {
            return Err(Error::limit(format_args!(
                "this build needs about {} of memory, past the limit of {}; use fewer --threads or a smaller range",
                Megabytes(estimate.memory_bytes),
                Megabytes(limits::BUILD_MEMORY)
            )));
        }
        // The finished table is mapped whole, after the build's memory is freed.
        let needed = estimate.memory_bytes.max(estimate.file_bytes);
        if !store::can_map(needed) {
            return Err(Error::limit(format_args!(
                "this table needs about {} of address space, more than this process may have; raise its memory limit or build a smaller table",
                Megabytes(needed)
            )));
        }
        Ok(estimate)
    }

    /// Builds a table, unless one whose checksums hold covers the request already. The file is
    /// replaced whole or not at all, and builds in one folder take turns.
    pub fn build(&self, request: &Request, mut progress: impl FnMut(Progress)) -> Result<Built> {
        self.write(request, false, &mut progress)
    }

    /// Builds a table as [`build`](Self::build) does, whatever is there already.
    pub fn rebuild(&self, request: &Request, mut progress: impl FnMut(Progress)) -> Result<Built> {
        self.write(request, true, &mut progress)
    }

    /// The table files in the folder, sound or not, in order of name.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        store::table_files(self.folder()?)
    }

    /// Reads the header of one of the [`files`](Self::files).
    pub fn inspect(&self, path: &Path) -> Result<TableInfo> {
        open(path, Check::Header).map(|(_, info)| info).map_err(|fault| self.unsound(path, &fault))
    }

    /// Checks every checksum of one of the [`files`](Self::files), replays every answer, and
    /// solves every puzzle again to see that the answer is optimal.
    pub fn verify(&self, path: &Path, mut progress: impl FnMut(Progress)) -> Result<TableInfo> {
        let verified = open(path, Check::EveryBlock)
            .and_then(|(contents, info)| contents.verify(&mut Meter::new(&mut progress)).map(|()| info));
        verified.map_err(|fault| self.unsound(path, &fault))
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
        let lock = Lock::take(self.folder()?, || {})?;
        let mut paths = self.files()?;
        paths.retain(|path| doomed(path));
        for path in &paths {
            lock.remove(path).map_err(|cause| Error::io("remove", path, &cause))?;
        }
        Ok(paths)
    }

    fn write(&self, request: &Request, force: bool, progress: &mut dyn FnMut(Progress)) -> Result<Built> {
        let estimate = Self::estimate(request)?;
        let (folder, path) = (self.folder()?, self.path(&request.stem())?);
        let lock = Lock::take(folder, || progress(Progress::Waiting))?;

        let mut narrowed_from = None;
        if let Ok((old, table)) = open(&path, Check::Header) {
            if !force && old.covers(request) && open(&path, Check::EveryBlock).is_ok() {
                return Ok(Built { table, kept: true, narrowed_from });
            }
            narrowed_from = old.exceeds(request).then_some(table);
        }
        if let Some(free) = fs4::available_space(folder).ok().filter(|&free| free < estimate.file_bytes) {
            return Err(Error::table(format_args!(
                "the table needs about {}, and {} has {} free; free some space, build a smaller table or choose another folder with --dir",
                Megabytes(estimate.file_bytes),
                folder.display(),
                Megabytes(free)
            )));
        }
        lock.replace(&path, |file| request.generate(file, &mut Meter::new(progress)))
            .map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(Built { table: self.inspect(&path)?, kept: false, narrowed_from })
    }

    fn unsound(&self, path: &Path, fault: &Fault) -> Error {
        match rebuild_arguments(path) {
            Some(arguments) => fault.in_table(path, &self.build_command(&arguments)),
            None => Error::table(format_args!("{} is unsound: {fault}; move or delete it", path.display())),
        }
    }

    pub(crate) fn path(&self, stem: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join([stem, ".", store::EXTENSION].concat()))
    }

    pub(crate) fn is_table_only(&self) -> bool {
        self.table_only
    }

    pub(crate) fn build_command(&self, arguments: &str) -> String {
        match self.folder.as_deref().filter(|_| self.named) {
            Some(folder) => {
                format!("puzgen build {arguments} --dir {}", shell_word(&folder.to_string_lossy()))
            }
            None => format!("puzgen build {arguments}"),
        }
    }
}

fn open(path: &Path, check: Check) -> Result<(Contents, TableInfo), Fault> {
    let mut reader = Reader::open(path)?;
    if check == Check::EveryBlock {
        reader.check_every_block()?;
    }
    let (name, bytes) = (reader.label().name.clone(), reader.file_bytes());
    let contents = Contents::new(reader, path)?;
    let info = TableInfo { name, coverage: contents.coverage(), bytes, path: path.to_owned() };
    Ok((contents, info))
}
