//! The table folder: listing it, and changing it one writer at a time and a whole file at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

use crate::error::{Error, Result};
use crate::progress::{Meter, Progress};

pub const EXTENSION: &str = "puztab";
const LOCK_FILE: &str = ".puztab.lock";
/// The file that a build writes and then renames. Only the lock's holder writes, so one name serves every
/// build, and clearing what a killed build left needs no search among other people's files.
const PARTIAL_FILE: &str = ".puztab.partial";
const LOCK_INTERVAL: Duration = Duration::from_millis(20);
const SYNC_INTERVAL: Duration = Duration::from_millis(10);

/// The usual folder, in the user's cache.
pub fn in_cache() -> Option<PathBuf> {
    let cache = if cfg!(windows) {
        path_in("LOCALAPPDATA")?
    } else if cfg!(target_os = "macos") {
        home()?.join("Library/Caches")
    } else {
        path_in("XDG_CACHE_HOME").or_else(|| Some(home()?.join(".cache")))?
    };
    Some(cache.join("puztab"))
}

/// The path in an environment variable. A relative one is ignored: it would move with the working folder.
fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

fn home() -> Option<PathBuf> {
    // With no `HOME`, `home_dir` asks the system's name service, whose modules crash a static program.
    if cfg!(target_feature = "crt-static") { path_in("HOME") } else { env::home_dir() }
}

/// The bytes that can still be written. `None` if the file system cannot say; some report a total size of 0.
#[cfg_attr(target_family = "wasm", allow(unused_variables))]
pub fn free_space(folder: &Path) -> Option<u64> {
    #[cfg(not(target_family = "wasm"))]
    return fs4::statvfs(folder)
        .ok()
        .filter(|disk| disk.total_space() > 0)
        .map(|disk| disk.available_space());
    #[cfg(target_family = "wasm")]
    None
}

/// The files with the tables' extension, in order of name. A missing folder has none.
pub fn table_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|cause| Error::io("read", folder, &cause))?,
    };
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    Ok(paths)
}

/// The right to change a folder. The system releases it when its holder dies.
pub struct Lock {
    folder: PathBuf,
    partial: PathBuf,
    _held: File,
}

impl Lock {
    /// Waits for the folder's lock, unless the meter's watcher stops the wait. Clears any partial file.
    pub fn take(folder: &Path, meter: &mut Meter) -> Result<Self> {
        let mut take = || {
            fs::create_dir_all(folder)?;
            let path = folder.join(LOCK_FILE);
            // Windows locks only a handle that can read or write, and NFS only one that can write.
            // Elsewhere, a lock file that another user made can still be locked through a read handle.
            let writable = File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let held = writable.or_else(|cause| File::open(&path).map_err(|_| cause))?;
            let locked = wait_for(&held, meter)?;
            // Where there are no locks, builds keep out of each other's way by writing files of their own.
            let name =
                if locked { PARTIAL_FILE.into() } else { format!("{PARTIAL_FILE}-{}", std::process::id()) };
            match fs::remove_file(folder.join(&name)) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
                _ => Ok(Self { folder: folder.to_owned(), partial: folder.join(name), _held: held }),
            }
        };
        take().map_err(|cause| Error::io("write to", folder, &cause))
    }

    /// Puts what `write` writes at `path`, whole and synced, or leaves `path` as it was.
    pub fn replace(&self, path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let partial = &self.partial;
        let file = File::create_new(partial)?;
        let written = write_synced(&file, write);
        drop(file);
        let result = written.and_then(|()| fs::rename(partial, path));
        if result.is_err() {
            // A failure here is ignored: the first error is the one to report, and the next build tries
            // again.
            let _ = fs::remove_file(partial);
        }
        result.map(|()| self.sync())
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).map(|()| self.sync())
    }

    /// Syncs the folder. A failure is ignored, since the change is made and many systems cannot sync a
    /// folder.
    fn sync(&self) {
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
    }
}

/// Takes a file's lock, or returns false if the file system has no locks. Polls, because any signal that the
/// program handles would end a blocking call, and the watcher could not.
fn wait_for(file: &File, meter: &mut Meter) -> io::Result<bool> {
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(cause)) if cause.kind() != io::ErrorKind::Interrupted => {
                return Ok(false);
            }
            Err(_) => meter.tell(Progress::Waiting)?,
        }
        thread::sleep(LOCK_INTERVAL);
    }
}

/// The outcome of a sync, counting it as a success if the file system cannot sync at all.
fn synced(outcome: io::Result<()>) -> io::Result<()> {
    // macOS gives these codes on an SMB share, and the standard library has no `ErrorKind` for them.
    #[cfg(unix)]
    if outcome.as_ref().is_err_and(|cause| matches!(cause.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)))
    {
        return Ok(());
    }
    outcome.or_else(|cause| match cause.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(cause),
    })
}

/// Syncs from a second thread while `write` works, so that little is left to wait for at the end.
fn write_synced(file: &File, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    thread::scope(|scope| {
        let (writing, finished) = mpsc::channel::<()>();
        let syncer = thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(SYNC_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                synced(file.sync_data())?;
            }
            Ok(())
        })?;
        let written = write(file);
        drop(writing);
        // The system reports a failed write to one sync only, so the syncing thread's error must be kept.
        written.and(syncer.join().unwrap_or_else(|_| Err(io::Error::other("the sync failed"))))
    })?;
    synced(file.sync_all())
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_share_that_cannot_sync_is_no_fault_but_a_failed_sync_is() {
        let is_fine = |code| super::synced(Err(std::io::Error::from_raw_os_error(code))).is_ok();
        assert_eq!([libc::ENOTSUP, libc::ENOTTY, libc::EIO].map(is_fine), [true, true, false]);
    }
}
