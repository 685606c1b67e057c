//! `puzq stats`

use clap::Args;
use puztab::text::counted;
use serde::Serialize;

use super::subject::{Subject, Survey, with_progress};
use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::family::Surveyed;
use crate::output::{Content, Records, bars::bar_chart};

pub const EXAMPLES: &str = "Examples:\n  puzq stats clocks\n  puzq stats hourglass --max 20 --json";

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    subject: Subject,
}

impl Stats {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.subject.run(&self, settings)
    }
}

impl Survey for Stats {
    fn run_on<F: Surveyed>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure> {
        let stats = with_progress(family, &settings.tables, |solver| family.stats(solver))?;
        settings.format.print(&Figures { family, stats }).map(|()| Exit::Answered)
    }
}

struct Figures<'a, F: Surveyed> {
    family: &'a F,
    stats: puztab::Stats<F::Puzzle>,
}

impl<F: Surveyed> Content for Figures<'_, F> {
    fn words(&self, out: &mut Vec<u8>) {
        let puztab::Stats { histogram, hardest, .. } = &self.stats;
        let solvable = counted(histogram.iter().sum::<u64>(), "solvable puzzle");
        out.extend(format!("{}: {solvable}, by fewest {}s\n\n", self.family.name(), F::UNIT).bytes());
        out.extend(bar_chart(histogram).bytes());

        let longest = counted(histogram.len().saturating_sub(1), F::UNIT);
        let all = histogram.last().copied().unwrap_or(0);
        let part = if (hardest.len() as u64) < all {
            format!(" ({} of {all})", hardest.len())
        } else {
            String::new()
        };
        out.extend(format!("\nHardest, at {longest}{part}:\n").bytes());
        hardest.iter().for_each(|puzzle| out.extend(format!("  {}\n", self.family.row(puzzle)).bytes()));
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        std::iter::once(self.family.stats_object(&self.stats))
    }

    fn records(&self, records: &mut impl Records) {
        records.texts(["length", "count"]).end();
        for (length, &count) in self.stats.histogram.iter().enumerate() {
            records.number(length).number(count).end();
        }
    }
}
