//! Holds Ctrl-C back while a partial file exists, so that the file is removed before the process ends.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Flags {
    /// Whether a signal ends the process at once, as it does with no handler.
    is_fatal: Arc<AtomicBool>,
    /// The signal that has been held back, or 0.
    held: Arc<AtomicUsize>,
}

/// The handlers are set on first use, so a query that writes no file pays nothing for them.
static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_fatal: Arc::new(true.into()), held: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // A handler that cannot be set only leaves the signal as it was.
        let _ = flag::register_conditional_default(signal, Arc::clone(&flags.is_fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&flags.held), signal as usize));
    }
    flags
});

/// Does `work`, and only then lets Ctrl-C or a request to terminate end the process. Long work must poll
/// [`is_pending`], and give up once that is true.
pub fn holding_back<T>(work: impl FnOnce() -> T) -> T {
    FLAGS.is_fatal.store(false, SeqCst);
    let outcome = work();
    FLAGS.is_fatal.store(true, SeqCst);
    if is_pending() {
        // Dying of the signal, rather than exiting, tells a calling script or loop to stop too.
        let _ = low_level::emulate_default_handler(FLAGS.held.load(SeqCst) as i32);
    }
    outcome
}

/// Whether a signal is being held back.
pub fn is_pending() -> bool {
    FLAGS.held.load(SeqCst) != 0
}
