//! `puzgen verify`: checks every table in the folder, and says what has been proved of each.

use clap::Args;
use puztab::{Proved, Tables, VerifyMode};

use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::listing::{describe, each_table};

#[derive(Args)]
pub struct Verify {
    /// Prove every hourglass plan optimal with a second solver; by default a large table has a sample proved
    #[arg(long, help_heading = "Tables")]
    full: bool,
}

impl Verify {
    pub fn run(self, tables: &Tables) -> Result<Exit, Failure> {
        let mode = if self.full { VerifyMode::Full } else { VerifyMode::Usual };
        each_table(tables, |path| {
            let bar = Bar::new(&path.file_name().unwrap_or_default().display().to_string());
            let proof = tables.verify(path, mode, |progress| bar.show(progress))?;
            let more =
                if matches!(proof.proved, Proved::Sample { .. }) { " (--full proves them all)" } else { "" };
            Ok(describe(&proof.table, Some(&format!("{}{more}, intact", proof.proved))))
        })
    }
}
