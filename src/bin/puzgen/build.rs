//! `puzgen build`

use std::time::Instant;

use clap::Args;
use indicatif::DecimalBytes;
use puztab::dials::Grid;
use puztab::{Request, Tables, hourglass};

use crate::common::console::tell;
use crate::common::failure::{Exit, Failure};
use crate::common::number::whole;
use crate::common::puzzle::{HOURGLASS, definition, parse_grid};
use crate::report::{Bar, describe, say};

pub const EXAMPLES: &str = "\
Examples:
  puzgen build --max 60
  puzgen build hourglass --max 30 --max-target 500
  puzgen build clocksync mini-lights-out
  puzgen build lights-out --grid 4x5";

#[derive(Args)]
pub struct Build {
    /// `hourglass`, a built-in dial puzzle or a .toml file
    #[arg(value_name = "PUZZLE", default_values = ["clocks", HOURGLASS])]
    puzzles: Vec<String>,
    /// Cover glasses and targets of 1 to N minutes
    #[arg(long, value_name = "N", default_value = "60", allow_negative_numbers = true)]
    max: String,
    /// Cover targets of 1 to Z minutes [default: --max]
    #[arg(long, value_name = "Z", allow_negative_numbers = true)]
    max_target: Option<String>,
    /// Resize the dial puzzles, which must have a press pattern
    #[arg(long, value_name = "RxC", value_parser = parse_grid)]
    grid: Option<Grid>,
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Build even if a sound table covers the request
    #[arg(long)]
    force: bool,
}

impl Build {
    pub fn run(self, tables: &Tables) -> Result<Exit, Failure> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build_global();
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
            let bar = Bar::new(format!("{puzzle}, up to {}", DecimalBytes(estimate.file_bytes)));
            let progress = |progress| bar.show(progress);
            let built = if self.force {
                tables.rebuild(&request, progress)
            } else {
                tables.build(&request, progress)
            }?;
            drop(bar);
            let outcome = if built.kept {
                "kept".into()
            } else {
                format!("built in {:.2} s", began.elapsed().as_secs_f64())
            };
            say(describe(&built.table, Some(&outcome)))?;
            if let Some(old) = built.narrowed_from {
                tell(format_args!(
                    "note: the new table covers less than the one it replaced, which had {}",
                    old.coverage
                ));
            }
        }
        Ok(Exit::Answered)
    }

    fn request(&self, puzzle: &str) -> Result<Request, Failure> {
        let max = whole(&self.max).map_err(|failure| failure.at("--max"))?;
        let max_target = self
            .max_target
            .as_deref()
            .map_or(Ok(max), whole)
            .map_err(|failure| failure.at("--max-target"))?;
        Ok(match puzzle {
            HOURGLASS => Request::Hourglass(hourglass::Range::new(max, max_target)?),
            _ => Request::Dials(definition(puzzle, self.grid)?.into()),
        })
    }
}
