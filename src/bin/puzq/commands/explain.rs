//! `puzq explain`

use clap::Args;
use puztab::{Status, dials};

use super::dials::{Dialect, typed_state};
use crate::Settings;
use crate::common::bar::Bar;
use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::HOURGLASS;
use crate::output::{Format, csv::Sheet, json, tell_fallback, wrap};

pub const EXAMPLES: &str =
    "Examples:\n  puzq explain lights-out\n  puzq explain lights-out 1111/1111/1111/1111 --grid 4x4 --json";

#[derive(Args)]
pub struct Explain {
    /// A built-in dial puzzle, a .toml file or `custom`
    puzzle: String,
    /// A state whose optimal answers are counted, or - for stdin
    #[arg(allow_negative_numbers = true)]
    state: Vec<String>,
    #[command(flatten)]
    dialect: Dialect,
}

impl Explain {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        if self.puzzle == HOURGLASS {
            return Err(Failure::input(
                "explain is for dial puzzles; for hourglasses see `puzq times` and --all",
            ));
        }
        let typed = (!self.state.is_empty()).then(|| typed_state(&self.state)).transpose()?;
        let states = self.dialect.load(&self.puzzle, typed.as_deref())?;
        let state = typed.map(|text| self.dialect.read(&states, &text)).transpose()?;
        let bar = Bar::new(&self.puzzle);
        let mut solver = dials::Solver::new(&bar.watch(&settings.tables), (*states.definition).clone());
        let explanation = solver.explain(state.as_ref());
        drop(bar);
        tell_fallback(solver.take_fallback());

        let (facts, mut sheet) = (explanation?, Sheet::default());
        match settings.format {
            Format::Text => sheet.out = wrap(&facts.to_string()).into_bytes(),
            Format::Json => json::append_line(&mut sheet.out, &facts),
            Format::Csv => {
                sheet.texts(["puzzle", "states", "solvable", "status", "length", "optimal_answers"]).end();
                let numbers = [facts.length.map(u128::from), facts.optimal_answers]
                    .map(|number| number.map(|number| number.to_string()));
                sheet.texts([&facts.puzzle, &facts.states, &facts.solvable, &facts.status.to_string()]);
                sheet.texts(numbers.map(Option::unwrap_or_default)).end();
            }
        }
        print(&sheet.out)
            .map(|()| if facts.status == Status::Solved { Exit::Answered } else { Exit::NoAnswer })
    }
}
