//! A plan as data for programs: its cost, its notation, and its runs step by step.

use serde::{Serialize, Serializer};

use crate::hourglass::rules::{Flip, Plan, Run};

#[derive(Serialize)]
struct Solution<'a> {
    steps: u64,
    setup: u128,
    plan: &'a str,
    #[serde(serialize_with = "runs")]
    runs: &'a Plan,
}

#[derive(Serialize)]
struct Repeated {
    times: u64,
    #[serde(rename = "do", serialize_with = "present")]
    steps: [Option<Step>; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Flip(#[serde(serialize_with = "letters")] Flip),
    Wait(u64),
    Start(bool),
}

fn letters<S: Serializer>(flip: &Flip, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(flip.letters())
}

/// Serialises the steps that are `Some`.
fn present<S: Serializer>(steps: &[Option<Step>; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(steps.iter().flatten())
}

fn runs<S: Serializer>(plan: &&Plan, serializer: S) -> Result<S::Ok, S::Error> {
    let repeated = |&Run { flip, wait, times }| Repeated {
        times,
        steps: [(!flip.is_empty()).then_some(Step::Flip(flip)), Some(Step::Wait(wait))],
    };
    let start = Repeated { times: 1, steps: [Some(Step::Start(true)), None] };
    serializer.collect_seq(
        plan.setup().iter().map(repeated).chain([start]).chain(plan.timed().iter().map(repeated)),
    )
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cost = self.cost();
        let mut notation = Vec::with_capacity(128);
        self.append_notation(&mut notation);
        let plan = str::from_utf8(&notation).unwrap_or_default();
        Solution { steps: cost.steps, setup: cost.setup, plan, runs: self }.serialize(serializer)
    }
}
