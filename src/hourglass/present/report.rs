//! An hourglass answer as shells show it: in words, as data and drawn.

use serde::{Serialize, Serializer};

use super::{drawing, instructions};
use crate::error::Result;
use crate::hourglass::answer::Answer;
use crate::hourglass::rules::{Cost, Glasses, Options, Plan, Prefer, Puzzle};
use crate::hourglass::solver::Solver;
use crate::outcome::BEST_NOT_GRADED;
use crate::text::counted;
use crate::{Attempt, Grade, Remedy, Source, Status, Wording};

/// An answer together with its puzzle and options.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) options: Options,
    answer: Answer,
    grade: Option<Grade>,
    wording: Wording,
}

impl Solver {
    /// Solves a puzzle, and grades `attempt` if there is one. `wording` gives the shell's words for remedies.
    #[inline]
    pub fn report<'a>(
        &mut self,
        puzzle: &'a Puzzle,
        options: &Options,
        attempt: Option<&str>,
        wording: Wording,
    ) -> Result<Report<'a>> {
        let answer = self.solve(puzzle, options)?;
        let grade = attempt.map(|text| answer.grade(puzzle, options, Attempt::Lenient(text))).transpose()?;
        Ok(Report { puzzle, options: *options, answer, grade, wording })
    }
}

impl Report<'_> {
    /// The answer itself.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Grades an attempt, replacing any grade that the report has.
    pub fn judge(&mut self, attempt: Attempt) -> Result<()> {
        self.grade = Some(self.answer.grade(self.puzzle, &self.options, attempt)?);
        Ok(())
    }

    /// Why there is no plan, if there is none.
    pub fn reason(&self) -> Option<String> {
        let say = self.wording;
        let glasses = self.puzzle.glasses();
        let shortest = |plan: &str, Cost { steps, .. }| {
            format!("the shortest {plan} has {}, so {}", counted(steps, "step"), say(&Remedy::Depth(steps)))
        };
        Some(match (self.answer.status(), self.answer.fewest_steps(), self.answer.least_setup()) {
            (Status::Solved, ..) => return None,
            (Status::Impossible, ..) => format!("{glasses} measure only multiples of {}", glasses.divisor()),
            (_, _, Some(least)) if self.options.no_setup && least.setup == 0 => {
                shortest("perfect plan", least)
            }
            (_, _, Some(least)) if self.options.no_setup => {
                format!(
                    "every plan needs setup, {} at least; {}",
                    glasses.unit().in_words(least.setup),
                    say(&Remedy::AllowSetup)
                )
            }
            _ if self.options.no_setup && self.answer.perfect_exists() == Some(false) => {
                format!("every plan needs setup; {}", say(&Remedy::AllowSetup))
            }
            _ if self.options.no_setup => {
                format!(
                    "no perfect plan is that short; {}, or {}",
                    say(&Remedy::RaiseDepth),
                    say(&Remedy::AllowSetup)
                )
            }
            (_, Some(fewest), _) => shortest("plan", fewest),
            _ => format!("no plan is that short; {}", say(&Remedy::RaiseDepth)),
        })
    }

    /// Whether a plan is perfect, and what would do better.
    fn outlook(&self, cost: Cost) -> String {
        let say = self.wording;
        match (self.answer.least_setup(), self.answer.perfect_exists()) {
            _ if cost.setup == 0 => "This plan is perfect: the timer starts at once.".into(),
            (Some(Cost { steps, setup: 0 }), _) => {
                format!("Not perfect: a perfect plan takes {steps} steps ({}).", say(&Remedy::Depth(steps)))
            }
            (Some(least), _) if least != cost => {
                format!(
                    "No plan is perfect.\nThe least setup: {} ({}).",
                    least.in_words(self.puzzle.glasses().unit()),
                    say(&Remedy::PreferTime(least.steps))
                )
            }
            (_, Some(false)) => "No plan is perfect.".into(),
            _ => "Not perfect. A longer plan may be, but the search did not go that far.".into(),
        }
    }

    fn rendered(&self, render: fn(&Puzzle, &[Plan], Option<&str>) -> String) -> Option<String> {
        let heading = self.grade.as_ref().map(|_| BEST_NOT_GRADED);
        (self.answer.status() == Status::Solved).then(|| render(self.puzzle, self.answer.plans(), heading))
    }
}

impl crate::Report for Report<'_> {
    fn status(&self) -> Status {
        self.answer.status()
    }

    fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref()
    }

    fn append_line(&self, out: &mut Vec<u8>) {
        for (number, plan) in self.answer.plans().iter().enumerate() {
            if number > 0 {
                out.extend_from_slice(b" | ");
            }
            plan.append_notation(out);
        }
    }

    fn text(&self) -> String {
        if let Some(reason) = self.reason() {
            return format!("{}: {reason}", self.answer.status());
        }
        let mut text =
            format!("{}.\nUnder each glass's letter is the sand left on top after the step.", self.puzzle);
        let glasses = self.puzzle.glasses().minutes().len();
        for plan in self.answer.plans() {
            let steps = instructions::tabulate(glasses, &plan.instructions(self.puzzle));
            let cost = plan.cost().in_words(self.puzzle.glasses().unit());
            text += &format!("\n\n{steps}\n{cost}. {}\nPlan: {plan}", self.outlook(plan.cost()));
        }
        text
    }

    fn sketch(&self) -> Option<String> {
        self.rendered(drawing::sketch::render)
    }

    fn picture(&self) -> Option<String> {
        self.rendered(drawing::picture::render)
    }
}

#[derive(Serialize)]
struct Fields<'a, Q> {
    status: Status,
    source: Source,
    solutions: &'a [Plan],
    #[serde(skip_serializing_if = "Option::is_none")]
    perfect_depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    grade: Option<&'a Grade>,
    #[serde(flatten)]
    question: Q,
}

#[derive(Serialize)]
struct Question<'a> {
    glasses: &'a Glasses,
    target: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prefer: Option<Prefer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_setup: Option<bool>,
}

impl Puzzle {
    /// The keys of a report's JSON that say what was asked: `glasses`, `target`, and each of the options
    /// `depth`, `prefer` and `no_setup` that is not the default.
    pub fn question(&self, options: &Options) -> impl Serialize + use<'_> {
        Question {
            glasses: self.glasses(),
            target: self.target(),
            depth: options.depth,
            prefer: Some(options.prefer).filter(|&prefer| prefer != Prefer::default()),
            no_setup: options.no_setup.then_some(true),
        }
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            status: self.answer.status(),
            source: self.answer.source(),
            solutions: self.answer.plans(),
            perfect_depth: self.answer.least_setup().filter(|cost| cost.setup == 0).map(|cost| cost.steps),
            reason: self.reason(),
            grade: self.grade.as_ref(),
            question: self.puzzle.question(&self.options),
        };
        fields.serialize(serializer)
    }
}
