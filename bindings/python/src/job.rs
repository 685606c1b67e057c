//! Runs the library without the GIL, and stops it on Ctrl-C.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use puztab::{Control, Progress, Tables};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Failure, Result};

/// The least time between checks for signals. A check takes the GIL, which may mean a wait.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The id of the process that imported the module. Any other process is a fork.
static IMPORTER: OnceLock<u32> = OnceLock::new();

thread_local! {
    /// What a signal handler raised while the library was at work on this thread.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    /// When this thread last checked for signals.
    static CHECKED: Cell<Option<Instant>> = const { Cell::new(None) };
    /// On a pool's thread, which gets no signals: whether the job's caller has had one.
    static CALLER_STOPPED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

pub fn remember_process() {
    IMPORTER.get_or_init(std::process::id);
}

/// Fails with the exception of a pending signal, such as Ctrl-C. Cheap enough to call often.
pub fn check_signals() -> PyResult<()> {
    if let Some(stopped) = CALLER_STOPPED.with_borrow(|flag| Some(flag.as_ref()?.load(Ordering::Relaxed))) {
        return if stopped { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) };
    }
    if CHECKED.get().is_some_and(|checked| checked.elapsed() < SIGNAL_INTERVAL) {
        return Ok(());
    }
    let outcome = Python::attach(|py| py.check_signals());
    CHECKED.set(Some(Instant::now()));
    outcome
}

pub fn tables(dir: Option<PathBuf>) -> Tables {
    dir.map_or_else(Tables::standard, Tables::at)
}

/// Stops a job on Ctrl-C. The library reports progress on the thread that called it, where signals arrive.
pub fn watcher(_: Progress) -> Control {
    let Err(raised) = check_signals() else { return Control::Continue };
    RAISED.set(Some(raised));
    Control::Stop
}

/// Runs `job` with the GIL released. If a signal stops it, the signal's exception replaces its outcome.
pub fn run<T: Send>(py: Python<'_>, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let job = || {
        let outcome = job();
        RAISED.take().map_or(outcome, |raised| Err(Failure(raised)))
    };
    match pool_of_fork()? {
        Some(pool) => py.detach(|| run_in(pool, job)),
        None => py.detach(job),
    }
}

/// Runs a job on a pool, while the calling thread looks out for signals.
fn run_in<T: Send>(pool: &ThreadPool, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let stopped = Arc::new(AtomicBool::new(false));
    let (finished, outcome) = mpsc::channel();
    pool.in_place_scope(|scope| {
        let flag = Some(Arc::clone(&stopped));
        scope.spawn(move |_| {
            // A thread that waits inside one job may take up another.
            let outer = CALLER_STOPPED.replace(flag);
            let _ = finished.send(job());
            CALLER_STOPPED.set(outer);
        });
        loop {
            match outcome.recv_timeout(SIGNAL_INTERVAL) {
                Ok(outcome) => return outcome,
                // The job has panicked, which the scope passes on.
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::input("the work failed")),
                Err(RecvTimeoutError::Timeout) => {
                    check_signals().inspect_err(|_| stopped.store(true, Ordering::Relaxed))?;
                }
            }
        }
    })
}

/// In a forked process, a thread pool of its own; `None` in the importer. A fork inherits rayon's global pool
/// without its threads, and would wait on them for ever.
fn pool_of_fork() -> PyResult<Option<&'static ThreadPool>> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let process = std::process::id();
    if IMPORTER.get() == Some(&process) {
        return Ok(None);
    }
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if pool.is_none_or(|(owner, _)| owner != process) {
        let fresh =
            ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?;
        *pool = Some((process, Box::leak(Box::new(fresh))));
    }
    Ok(pool.map(|(_, pool)| pool))
}
