//! A progress bar on stderr, drawn only if that is a terminal, and cleared when dropped.
//!
//! `indicatif`'s own bar is not used: it needs the system's maths library, and loading that adds a tenth to
//! the time of every query.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use console::{Term, truncate_str};
use indicatif::HumanDuration;
use puztab::Progress;

use super::console::note;

const REDRAW: Duration = Duration::from_millis(100);
const CELLS: usize = 20;

pub struct Bar(Arc<Mutex<Line>>);

struct Line {
    title: String,
    is_on_terminal: bool,
    /// Whether the note about waiting for the folder's lock has been given.
    has_waited: bool,
    /// The fraction of the work that was done at the last redraw.
    share: f64,
    began: Option<Instant>,
    drawn: Option<Instant>,
}

impl Bar {
    pub fn new(title: &str) -> Self {
        Self(Arc::new(Mutex::new(Line {
            title: puztab::text::printable(title).into(),
            is_on_terminal: Term::stderr().is_term(),
            has_waited: false,
            share: 0.0,
            began: None,
            drawn: None,
        })))
    }

    pub fn show(&self, progress: Progress) {
        let Ok(mut line) = self.0.lock() else { return };
        match progress {
            Progress::Waiting if !std::mem::replace(&mut line.has_waited, true) => {
                note("waiting for another puzgen to finish with this folder");
            }
            Progress::Working { done, total } if line.is_on_terminal => {
                line.redraw(done as f64 / total.max(1) as f64)
            }
            _ => {}
        }
    }

    /// A progress callback for a solver. If the callback outlives the bar, it shows nothing.
    pub fn watcher(&self) -> impl Fn(Progress) + Send + Sync + use<> {
        let line = Arc::downgrade(&self.0);
        move |progress| line.upgrade().into_iter().for_each(|line| Self(line).show(progress))
    }
}

/// A progress callback for a solver that answers queries. A job gets a bar only once it has gone on for a moment,
/// and the bar is cleared as the job ends, before its answer is written.
pub fn for_long_jobs(title: &'static str) -> impl Fn(Progress) + Send + Sync {
    let job = Mutex::new(None);
    move |progress| {
        let Ok(mut job) = job.lock() else { return };
        if matches!(progress, Progress::Working { done, total } if done >= total) {
            *job = None;
            return;
        }
        let (began, bar) = job.get_or_insert_with(|| (Instant::now(), Bar::new(title)));
        if began.elapsed() >= 3 * REDRAW {
            bar.show(progress);
        }
    }
}

impl Line {
    fn redraw(&mut self, share: f64) {
        let now = Instant::now();
        if self.drawn.is_some_and(|drawn| now - drawn < REDRAW) {
            return;
        }
        let terminal = Term::stderr();
        // A job may have several parts, each of which counts from 0.
        if share < std::mem::replace(&mut self.share, share) {
            self.began = None;
        }
        self.drawn = Some(now);
        let text = format!("{} {}", self.title, gauge(share, now - *self.began.get_or_insert(now)));
        // A bar that cannot be drawn is no reason to stop the work.
        let _ = terminal.clear_line();
        let _ =
            terminal.write_str(&truncate_str(&text, usize::from(terminal.size().1).saturating_sub(1), ""));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            let _ = Term::stderr().clear_line();
        }
    }
}

/// The bar's cells, the percentage, and the time left once that can be estimated.
fn gauge(share: f64, elapsed: Duration) -> String {
    let share = share.min(1.0);
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share).ok();
    let left = left.filter(|_| !elapsed.is_zero()).map(|left| format!(", {:#} left", HumanDuration(left)));
    let filled = "█".repeat((share * CELLS as f64) as usize);
    format!("{filled:░<CELLS$} {:>3}%{}", (share * 100.0) as u32, left.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_told_once_it_can_be_judged() {
        assert_eq!(gauge(0.25, Duration::from_secs(5)), "█████░░░░░░░░░░░░░░░  25%, 15s left");
        assert!(gauge(0.0, Duration::from_secs(5)).ends_with("░   0%"));
        assert!(gauge(0.5, Duration::ZERO).ends_with("50%"));
    }
}
