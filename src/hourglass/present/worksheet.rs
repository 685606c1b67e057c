//! Hourglass puzzles to print, with their rules and a worked example.

use super::instructions;
use super::report::Report;
use crate::Report as _;
use crate::error::Result;
use crate::hourglass::rules::sand::letter;
use crate::hourglass::rules::{Cost, Flip, Options, Plan, Prefer, Puzzle, Run, Unit};
use crate::present::svg::{Anchor, GREY, INK, MARGIN, Page, at};
use crate::present::worksheet::{Exercise, IF_IMPOSSIBLE, Passage, Question, Worksheet};
use crate::text::counted;

const RULES: [&str; 5] = [
    "At first, all the sand is at the bottom. The glasses have no marks, so you can only tell the time when one \
     runs out.",
    "You may flip one or more glasses, even running ones, or wait until a glass runs out. You cannot stop the sand.",
    "Start the timer once, when you choose. After your last wait, it must show the time that you were asked for. \
     The time before you start it is called setup.",
    "Each wait is one step, and so is the start. So is each flip, however many glasses it turns, but the first \
     flip is free.",
    "Write a flip as the glasses' letters, a wait as its length, and the start as “start”. (A 3)x2 is short for \
     A 3 A 3.",
];

/// The lines under a question that does not tell how long its answer is.
const LINES_FOR_ANY_PLAN: u64 = 6;

impl Exercise for Report<'_> {
    fn title(&self) -> String {
        "Hourglasses".into()
    }

    fn rules(&self) -> Vec<String> {
        RULES.map(String::from).into_iter().chain([aim(&self.options)]).collect()
    }

    fn example(&self) -> Option<Passage> {
        worked_example(self.puzzle.glasses().unit())
    }

    fn question(&self, sheet: &Worksheet) -> Result<Question> {
        let puzzle = self.puzzle;
        let (task, lines) = match self.answer().plans().first().filter(|_| !sheet.hides_lengths) {
            // A line for each flip and its wait, one for the start, and one for the whole plan.
            Some(plan) => {
                (cost_to_match(plan.cost(), puzzle.glasses().unit()), plan.cost().steps.div_ceil(2) + 2)
            }
            None => (IF_IMPOSSIBLE.into(), LINES_FOR_ANY_PLAN),
        };
        let passage = Passage::of(format!("{puzzle}. {task}")).with_picture(glasses(puzzle));
        Ok(Question { passage, lines: lines.try_into().unwrap_or(usize::MAX) })
    }

    fn key(&self) -> Passage {
        match self.answer().plans().first() {
            Some(plan) => {
                let cost = plan.cost().in_words(self.puzzle.glasses().unit());
                Passage::of(format!("{cost}.\nPlan: {plan}")).with_table(steps(self.puzzle, plan))
            }
            None => Passage::of(self.text()),
        }
    }
}

/// Tells the cost of the best plan, for a pupil to match.
fn cost_to_match(Cost { steps, setup }: Cost, unit: Unit) -> String {
    let setup = if setup == 0 { "no".into() } else { format!("{} of", unit.in_words(setup)) };
    format!("The best plan has {}, and {setup} setup.", counted(steps, "step"))
}

/// The rule that says which plan these options grade as the best.
fn aim(options: &Options) -> String {
    const FEWEST_STEPS: &str = "the fewest steps, and then the least setup";
    // Of a whole trade-off, the sheet shows the first plan, which has the fewest steps.
    let best = match if options.all { Prefer::Steps } else { options.prefer } {
        _ if options.no_setup => "No setup is allowed. The best plan has the fewest steps".into(),
        Prefer::Perfect => {
            format!("A plan with no setup beats any other. After that, aim for {FEWEST_STEPS}")
        }
        Prefer::Time => "The best plan has the least setup, and then the fewest steps".into(),
        Prefer::Steps => format!("The best plan has {FEWEST_STEPS}"),
    };
    let depth = options.depth.map(|depth| format!(" You may use at most {}.", counted(depth, "step")));
    format!("{best}.{}", depth.unwrap_or_default())
}

/// A plan's steps as a table, under headings that a pupil needs no legend for.
fn steps(puzzle: &Puzzle, plan: &Plan) -> Vec<Vec<String>> {
    let on_top = (0..puzzle.glasses().minutes().len()).map(|glass| format!("On top in {}", letter(glass)));
    let headings = ["Step", "What you do", "Time", "Timer"].map(String::from).into_iter().chain(on_top);
    [headings.collect()]
        .into_iter()
        .chain(plan.instructions(puzzle).iter().map(instructions::cells))
        .collect()
}

/// A small puzzle that shows setup and the flip of a running glass, with the word for each of its steps.
fn worked_example(unit: Unit) -> Option<Passage> {
    const WORDS: [&str; 7] = ["AB", "5", "start", "A", "3", "A", "3"];
    let puzzle = Puzzle::new(&[5, 8], 6).ok()?.in_unit(unit);
    let mut plan = Plan::default();
    plan.push(Run { flip: Flip(0b11), wait: 5, times: 1 });
    plan.start_timer();
    plan.push(Run { flip: Flip(0b01), wait: 3, times: 2 });
    let mut table = steps(&puzzle, &plan);
    for (row, word) in table.iter_mut().zip(["You write"].into_iter().chain(WORDS)) {
        row.insert(2, word.into());
    }
    let cost = plan.cost().in_words(unit);
    Some(Passage::of(format!("{puzzle}.\nPlan: {} ({cost})", WORDS.join(" "))).with_table(table))
}

/// An SVG of the glasses as they begin, with their sand run out.
fn glasses(puzzle: &Puzzle) -> String {
    // Small glasses leave room for a puzzle on the first page, under the example.
    const SCALE: f64 = 0.6;
    let mut page = Page::default();
    let minutes = puzzle.glasses().minutes();
    for (glass, size) in minutes.iter().enumerate() {
        let point = |right: f64, down: f64| {
            at(MARGIN + 36.0 + 96.0 * glass as f64 + SCALE * right, 30.0 + SCALE * down)
        };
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
            .for_each(|down| page.line(point(-26.0, down), point(26.0, down), GREY, 3.0));
        page.text(
            point(0.0, 66.0),
            Anchor::Middle,
            13.0,
            INK,
            &format!("{}: {}", letter(glass), puzzle.glasses().unit().in_short(size)),
        );
    }
    page.finish(&puzzle.to_string(), at(MARGIN + 96.0 * minutes.len() as f64, 52.0))
}
