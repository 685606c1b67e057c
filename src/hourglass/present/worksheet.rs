//! Hourglass riddles to print.

use super::instructions::tabulate;
use super::report::Report;
use crate::Report as _;
use crate::error::Result;
use crate::hourglass::rules::Puzzle;
use crate::hourglass::rules::sand::letter;
use crate::present::svg::{Anchor, GREY, INK, MARGIN, Page, at};
use crate::present::worksheet::{Exercise, Passage, Worksheet};
use crate::text::counted;

const RULES: [&str; 4] = [
    "The glasses have no marks, and begin run out.",
    "You may flip one or more of them, wait until one runs out, and start the timer once.",
    "Each of those is a step, except the opening flip.",
    "Setup is the time before the timer starts.",
];

impl Exercise for Report<'_> {
    fn title(&self) -> &str {
        "Hourglasses"
    }

    fn rules(&self) -> Vec<String> {
        RULES.map(String::from).into()
    }

    fn question(&self, sheet: &Worksheet) -> Result<Passage> {
        let puzzle = self.puzzle;
        let text = match self.answer().plans().first().filter(|_| !sheet.hides_lengths) {
            Some(plan) => format!("{puzzle}: {}.", plan.cost().in_words(puzzle.glasses().unit())),
            None => {
                let depth =
                    self.options.depth.map(|depth| format!(", in at most {}", counted(depth, "step")));
                let setup = if self.options.no_setup { ", with no setup" } else { "" };
                format!("{puzzle}{}{setup}, or show that it cannot be done.", depth.unwrap_or_default())
            }
        };
        Ok(Passage { text, picture: Some(glasses(puzzle)) })
    }

    fn key(&self) -> Passage {
        let glasses = self.puzzle.glasses().minutes().len();
        let steps =
            self.answer().plans().first().map(|plan| tabulate(glasses, &plan.instructions(self.puzzle)));
        Passage { text: steps.unwrap_or_else(|| self.text()), picture: None }
    }
}

/// An SVG of the glasses as they begin, with their sand run out.
fn glasses(puzzle: &Puzzle) -> String {
    let mut page = Page::default();
    let minutes = puzzle.glasses().minutes();
    for (glass, size) in minutes.iter().enumerate() {
        let point = |right: f64, down: f64| at(MARGIN + 36.0 + 96.0 * glass as f64 + right, 52.0 + down);
        page.polygon(
            &[
                point(-22.0, -36.0),
                point(22.0, -36.0),
                point(2.0, 0.0),
                point(22.0, 36.0),
                point(-22.0, 36.0),
                point(-2.0, 0.0),
            ],
            "#e4e7eb",
        );
        page.polygon(
            &[point(0.0, 14.0), point(13.0, 20.0), point(22.0, 36.0), point(-22.0, 36.0), point(-13.0, 20.0)],
            "#f0b429",
        );
        [-38.0, 38.0]
            .into_iter()
            .for_each(|down| page.line(point(-26.0, down), point(26.0, down), GREY, 4.0));
        page.text(
            point(0.0, 58.0),
            Anchor::Middle,
            13.0,
            INK,
            &format!("{}: {}", letter(glass), puzzle.glasses().unit().in_short(size)),
        );
    }
    page.finish(&puzzle.to_string(), at(MARGIN + 96.0 * minutes.len() as f64, 96.0))
}
