//! Files that the user names for output. They are written whole or not at all, and never over an input.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::common::interrupt;

pub struct OutputFile {
    flag: &'static str,
    path: PathBuf,
    /// The files that the command reads, stdin included, which must not be overwritten.
    inputs: Vec<Handle>,
}

/// The identity of a regular file. Nothing else can be harmed, and opening a named pipe could wait for ever.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

impl OutputFile {
    /// Checks at once that the folder exists, so that no slow work is wasted on a mistyped path. `inputs` are
    /// the files that the command reads besides stdin.
    pub fn new(flag: &'static str, path: PathBuf, inputs: &[PathBuf]) -> Result<Self, Failure> {
        if let Some(folder) = path.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            return Err(Failure::new(
                Exit::Fault,
                format_args!("{flag}: there is no folder {}; create it first", folder.display()),
            ));
        }
        let inputs =
            inputs.iter().filter_map(|input| plain_file(input)).chain(Handle::stdin().ok()).collect();
        let file = Self { flag, path, inputs };
        file.check_is_no_input(&file.path).map(|()| file)
    }

    pub fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    /// `plan.svg` becomes `plan-7.svg` for line 7 of a batch.
    pub fn path(&self, line: Option<NonZeroU64>) -> PathBuf {
        let Some(line) = line.filter(|_| !self.is_stdout()) else { return self.path.clone() };
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{line}."));
        name.push(self.path.extension().unwrap_or("svg".as_ref()));
        self.path.with_file_name(name)
    }

    /// Writes the file from `pieces`, each as it is made. In a batch, `line` says whose file it is.
    pub fn write(
        &self,
        line: Option<NonZeroU64>,
        pieces: impl IntoIterator<Item = Result<String, puztab::Error>>,
    ) -> Result<(), Failure> {
        if self.is_stdout() {
            return pieces.into_iter().try_for_each(|piece| print(piece?.as_bytes()));
        }
        let path = self.path(line);
        self.check_is_no_input(&path)?;
        let fill = |file: &fs::File| {
            let mut file = io::BufWriter::new(file);
            for piece in pieces {
                if interrupt::is_pending() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                file.write_all(piece.map_err(io::Error::other)?.as_bytes())?;
            }
            file.flush()
        };
        replace(&path, fill).map_err(|cause| match cause.downcast::<puztab::Error>() {
            Ok(of_a_piece) => of_a_piece.into(),
            Err(cause) => Failure::new(
                Exit::Fault,
                format_args!("cannot write {}: {cause}; give {} another path", path.display(), self.flag),
            ),
        })
    }

    fn check_is_no_input(&self, path: &Path) -> Result<(), Failure> {
        if self.is_stdout() || !plain_file(path).is_some_and(|file| self.inputs.contains(&file)) {
            return Ok(());
        }
        Err(Failure::input(format_args!(
            "{} would overwrite {}, which this command reads; give it another path",
            self.flag,
            path.display()
        )))
    }
}

/// Fills a temporary file and renames it over `path`. A device or a pipe is written in place.
fn replace(path: &Path, fill: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&fs::File::create(path)?);
    }
    // Resolving the path keeps a symbolic link intact. Opening it first refuses a file that is read-only.
    let path = if old.is_some() {
        fs::File::options().append(true).open(path).and(fs::canonicalize(path))?
    } else {
        std::path::absolute(path)?
    };
    interrupt::holding_back(|| {
        let partial = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(&path), |path| fs::File::create_new(path))?;
        fill(partial.as_file())?;
        if let Some(old) = old {
            // Some file systems have no permissions.
            let _ = partial.as_file().set_permissions(old.permissions());
        }
        partial.persist(path).map(drop).map_err(|failed| failed.error)
    })
}
