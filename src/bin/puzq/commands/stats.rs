//! `puzq stats`: prints the histogram of optimal lengths, and the hardest puzzles.

use clap::Args;
use puztab::Distribution;
use puztab::text::counted;
use serde::Serialize;

use super::subject::{Subject, Survey, parse_count, with_progress};
use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::family::{Sample, Surveyable};
use crate::output::{Content, Csv};

pub const EXAMPLES: &str = "\
Examples:
  puzq stats clocks
  puzq stats lights-out --grid 10x10 --format csv
  puzq stats lights-out-2000 --sample 1000
  puzq stats hourglass --max 20 --json";

#[derive(Args)]
#[command(next_help_heading = "Sampling")]
pub struct Stats {
    /// Count only N random puzzles: those that `pick --count N` gives
    #[arg(long, value_name = "N", value_parser = parse_count)]
    sample: Option<usize>,
    /// The same seed always gives the same sample [default: 0]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    #[command(flatten)]
    subject: Subject,
}

impl Stats {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.subject.run(&self, settings)
    }
}

impl Survey for Stats {
    fn run_on<F: Surveyable>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure> {
        let sample = self.sample.map(|count| Sample { count, seed: self.seed.unwrap_or(0) });
        let stats = with_progress(family, &settings.tables, |workspace, _| family.stats(workspace, sample))?;
        settings.format.print(&Figures { family, stats }).map(|()| Exit::Answered)
    }
}

struct Figures<'a, F: Surveyable> {
    family: &'a F,
    stats: Distribution<F::Drawn>,
}

impl<F: Surveyable> Content for Figures<'_, F> {
    fn words(&self, out: &mut Vec<u8>) {
        let Self { family, stats } = self;
        let solvable = counted(stats.total(), "solvable puzzle");
        let (lead, scope) =
            if stats.sample.is_some() { ("a random sample of ", " in the sample") } else { ("", "") };
        let title = format!("{}: {lead}{solvable}, by fewest {}s", family.name(), F::UNIT);
        let longest = counted(stats.counts().len().saturating_sub(1), F::UNIT);
        let named = stats.hardest.len().to_string();
        let all = stats.counts().next_back().filter(|all| *all != named);
        let part = all.map(|all| format!(" ({named} of {all})")).unwrap_or_default();
        out.extend(format!("{title}\n\n{}\nHardest{scope}, at {longest}{part}:\n", stats.sketch()).bytes());
        for puzzle in &stats.hardest {
            out.extend(format!("  {}\n", family.row(&family.pose(puzzle.clone()))).bytes());
        }
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        std::iter::once(self.family.stats_object(&self.stats))
    }

    fn records(&self, csv: &mut Csv) {
        csv.texts(["length", "count"]).end();
        for (length, count) in self.stats.counts().enumerate() {
            csv.number(length).text(&count).end();
        }
    }
}
