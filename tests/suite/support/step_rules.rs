//! The hourglass rules of `docs/hourglasses.md`, written out one step at a time.

use std::collections::{BTreeMap, HashMap};

use puztab::hourglass::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Last {
    Nothing,
    Flip,
    Wait,
    Start,
}

#[derive(Clone, Copy)]
enum Step {
    Flip { glasses: u32 },
    Wait { minutes: u64 },
    Start,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Kitchen {
    top: Vec<u64>,
    timer: Option<u64>,
    last: Last,
}

impl Kitchen {
    fn new(glasses: &[u64]) -> Self {
        Self { top: vec![0; glasses.len()], timer: None, last: Last::Nothing }
    }

    /// Takes a step, if the rules allow it, and gives the minutes of setup that it adds.
    fn take(&mut self, step: Step, glasses: &[u64]) -> Option<u64> {
        let mut setup = 0;
        self.last = match step {
            Step::Flip { glasses: chosen } if self.last != Last::Flip => {
                (0..glasses.len())
                    .filter(|glass| chosen >> glass & 1 == 1)
                    .for_each(|glass| self.top[glass] = glasses[glass] - self.top[glass]);
                Last::Flip
            }
            Step::Wait { minutes }
                if self.last != Last::Wait && minutes > 0 && self.top.contains(&minutes) =>
            {
                self.top.iter_mut().for_each(|top| *top = top.saturating_sub(minutes));
                *self.timer.as_mut().unwrap_or(&mut setup) += minutes;
                Last::Wait
            }
            Step::Start if self.timer.is_none() && self.last != Last::Flip => {
                self.timer = Some(0);
                Last::Start
            }
            _ => return None,
        };
        Some(setup)
    }
}

/// Plays plan notation strictly, checks that it measures `target`, and gives its cost.
#[track_caller]
pub fn replay(glasses: &[u64], target: u64, plan: &str) -> Cost {
    let mut words = Vec::new();
    for part in plan.split('(') {
        let (body, after) = part.split_once(")x").unwrap_or(("", part));
        let mut after = after.split_whitespace();
        let times = if body.is_empty() { 0 } else { after.next().unwrap().parse().unwrap() };
        words.extend((0..times).flat_map(|_| body.split(' ')).chain(after));
    }
    let mut kitchen = Kitchen::new(glasses);
    let mut setup = 0;
    for word in &words {
        let step = match word.parse() {
            Ok(minutes) => Step::Wait { minutes },
            Err(_) if *word == "start" => Step::Start,
            Err(_) => Step::Flip { glasses: word.bytes().map(|letter| 1 << (letter - b'A')).sum() },
        };
        setup += u128::from(
            kitchen.take(step, glasses).unwrap_or_else(|| panic!("{glasses:?}: {word} in {plan}")),
        );
    }
    assert_eq!((kitchen.timer, kitchen.last), (Some(target), Last::Wait), "{glasses:?}: {plan}");
    Cost { steps: words.len() as u64 - 1, setup }
}

/// Each measurable target's front, fewest steps first, by trying every step in every situation.
pub fn fronts(glasses: &[u64], max_target: u64) -> BTreeMap<u64, Vec<Cost>> {
    let mut fronts = BTreeMap::<u64, Vec<Cost>>::new();
    let mut least = HashMap::new();
    let mut layer = HashMap::from([(Kitchen::new(glasses), 0)]);
    // The first step taken is step 0.
    for steps in 0.. {
        let mut next = HashMap::new();
        for (kitchen, setup) in &layer {
            let flips = (1..1 << glasses.len()).map(|glasses| Step::Flip { glasses });
            for step in
                flips.chain(kitchen.top.iter().map(|&minutes| Step::Wait { minutes })).chain([Step::Start])
            {
                let mut after = kitchen.clone();
                let Some(setup) = after.take(step, glasses).map(|more| setup + u128::from(more)) else {
                    continue;
                };
                if after.timer <= Some(max_target) && least.get(&after).is_none_or(|&least| setup < least) {
                    least.insert(after.clone(), setup);
                    next.insert(after, setup);
                }
            }
        }
        for (kitchen, &setup) in
            next.iter().filter(|(kitchen, _)| kitchen.last == Last::Wait && kitchen.timer.is_some())
        {
            let front = fronts.entry(kitchen.timer.unwrap()).or_default();
            if front.last().is_none_or(|last| setup < last.setup) {
                front.pop_if(|last| last.steps == steps);
                front.push(Cost { steps, setup });
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    fronts
}

/// Does what the numbered instructions say, word for word, watching the glasses that they name.
/// Gives the minutes timed and the number of the last step.
#[track_caller]
pub fn follow(glasses: &[u64], text: &str) -> (u64, u64) {
    let mut top = vec![0; glasses.len()];
    let mut timer = None;
    let mut act = |action: &str| {
        let words = action.split([' ', ',']).filter(|word| word.len() == 1);
        let named = Vec::from_iter(words.filter_map(|word| "ABCDEFGHIJKL".find(word)));
        if action.starts_with("Flip") {
            named.iter().for_each(|&glass| top[glass] = glasses[glass] - top[glass]);
        } else if action.starts_with("Start") {
            assert_eq!(timer.replace(0), None, "{text}");
        } else {
            let minutes: u64 = action.split(' ').nth(1).unwrap().parse().unwrap();
            assert!(
                !named.is_empty() && named.iter().all(|&glass| top[glass] == minutes),
                "{action}\n{text}"
            );
            top.iter_mut().for_each(|sand| *sand = sand.saturating_sub(minutes));
            timer = timer.map(|timer| timer + minutes);
        }
    };
    let mut printed = HashMap::new();
    let mut next = 0;
    for (label, rest) in text.lines().filter_map(|line| line.trim_start().split_once(". ")) {
        let Ok(number) = label.split('-').next().unwrap().parse::<u64>() else { continue };
        assert_eq!(number, next, "{text}");
        let action = rest.split("  ").next().unwrap();
        let steps = match Vec::from_iter(action.split([' ', ',']).filter_map(|word| word.parse().ok()))[..] {
            [first, last, times] => Vec::from_iter(first..=last).repeat(times as usize),
            _ => {
                printed.insert(number, action);
                vec![number]
            }
        };
        steps.iter().for_each(|step| act(printed[step]));
        next += steps.len() as u64;
    }
    (timer.unwrap(), next - 1)
}
