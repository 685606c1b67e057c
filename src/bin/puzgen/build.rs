//! `puzgen build`: builds the tables that are asked for, and keeps any that already cover the request.

use std::time::Instant;

use clap::Args;
use indicatif::DecimalBytes;
use puztab::{Control, Request, Tables, hourglass};

use crate::common::bar::Bar;
use crate::common::console::note;
use crate::common::failure::{Exit, Failure};
use crate::common::interrupt;
use crate::common::puzzle::{HOURGLASS, RuleFlags, not_for_hourglass};
use crate::listing::{describe, say};
use puztab::text::whole_number;

pub const EXAMPLES: &str = "\
Examples:
  puzgen build --max 60
  puzgen build hourglass --max 30 --max-target 500
  puzgen build clocksync mini-lights-out
  puzgen build lights-out --grid 4x5";

const MOST_THREADS: u64 = 256;
/// A build that needs more disk or memory than this says so first, even where no progress bar shows.
const LARGE_BYTES: u64 = 500_000_000;

#[derive(Args)]
pub struct Build {
    /// `hourglass`, a built-in dial puzzle, a .toml file or `custom`
    #[arg(value_name = "PUZZLE", default_values = ["clocks", HOURGLASS])]
    puzzles: Vec<String>,
    /// Cover glasses and targets of 1 to N minutes
    #[arg(
        long,
        value_name = "N",
        default_value = "60",
        allow_negative_numbers = true,
        help_heading = "Hourglasses"
    )]
    max: String,
    /// Cover targets of 1 to Z minutes [default: --max]
    #[arg(long, value_name = "Z", allow_negative_numbers = true, help_heading = "Hourglasses")]
    max_target: Option<String>,
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Tables")]
    threads: Option<u64>,
    /// Build even if an intact table covers the request already
    #[arg(long, help_heading = "Tables")]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Build {
    pub fn run(self, tables: &Tables) -> Result<Exit, Failure> {
        if self.rules != RuleFlags::default() && self.puzzles.iter().all(|puzzle| puzzle == HOURGLASS) {
            return Err(not_for_hourglass());
        }
        let threads = self.threads.unwrap_or(0);
        if threads > MOST_THREADS {
            return Err(Failure::new(
                Exit::Limit,
                format_args!("--threads {threads} is past the limit of {MOST_THREADS}"),
            ));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        pool.map_err(|cause| {
            Failure::new(Exit::Limit, format_args!("cannot start the threads: {cause}; use fewer --threads"))
        })?;

        // Every request is checked before the first slow one starts.
        let mut jobs = Vec::new();
        for puzzle in &self.puzzles {
            let request = self.request(puzzle)?;
            jobs.push((puzzle, Tables::estimate(&request)?, request));
        }
        for (puzzle, estimate, request) in jobs {
            let began = Instant::now();
            if estimate.file_bytes.max(estimate.memory_bytes) > LARGE_BYTES {
                let file = DecimalBytes(estimate.file_bytes);
                let memory = DecimalBytes(estimate.memory_bytes);
                note(format_args!(
                    "the table of {puzzle} takes up to {file}, and {memory} of memory to build"
                ));
            }
            let built = interrupt::holding_back(|| {
                let bar = Bar::new(&format!("{puzzle}, up to {}", DecimalBytes(estimate.file_bytes)));
                // A build that is stopped by its watcher removes its partial file.
                let watcher = |progress| {
                    bar.show(progress);
                    if interrupt::is_pending() { Control::Stop } else { Control::Continue }
                };
                if self.force { tables.rebuild(&request, watcher) } else { tables.build(&request, watcher) }
            })?;
            let outcome = if built.kept {
                "kept".into()
            } else {
                format!("built in {:.2} s", began.elapsed().as_secs_f64())
            };
            say(describe(&built.table, Some(&outcome)))?;
            if let Some(old) = built.narrowed_from {
                note(format_args!(
                    "the new table covers less than the one it replaced, which had {}",
                    old.coverage
                ));
            }
        }
        Ok(Exit::Answered)
    }

    fn request(&self, puzzle: &str) -> Result<Request, Failure> {
        let read = |flag, text| whole_number(text).map_err(|error| Failure::from(error).at(flag));
        let max = read("--max", &self.max)?;
        let max_target = self.max_target.as_deref().map_or(Ok(max), |text| read("--max-target", text))?;
        Ok(match puzzle {
            HOURGLASS => Request::Hourglass(hourglass::Range::new(max, max_target)?),
            _ => Request::Dials(self.rules.definition(puzzle, None)?.into()),
        })
    }
}
