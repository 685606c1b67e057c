//! Dial puzzles to print, with their rules in words.

use super::definition::{Moves, uniform};
use super::{Definition, Form, Solver, State, draw};
use crate::Report;
use crate::draw::sheet::{self, Exercise};
use crate::error::Result;
use crate::text::{counted, joined, listed};

impl Solver {
    /// One HTML file to print: the states unsolved, and then their answers on pages of their own.
    pub fn worksheet(&mut self, states: &[State]) -> Result<String> {
        let mut exercises = Vec::new();
        for state in states {
            let picture = draw::picture::unsolved(self.definition(), state);
            let report = self.report(state, None, Form::Moves)?;
            let task = report.answer().length().map_or("Can it be solved?".into(), |length| {
                format!("Solve it in {}.", counted(length, "move"))
            });
            let answer = if report.answer().length() == Some(0) {
                "It is solved as it stands.".into()
            } else {
                report.text()
            };
            exercises.push(Exercise { task, picture, answer });
        }
        Ok(sheet::write(self.definition().name(), &rules(self.definition()), &exercises))
    }
}

fn rules(definition: &Definition) -> Vec<String> {
    let (facts, shown) = (&definition.facts, |position: u16| draw::label(definition, position));
    let mut rules = Vec::from_iter(definition.about().map(|about| format!("{about}.")));
    match &facts.moves {
        Moves::Press(press) => {
            let way = |steps: isize, less: &str, more: &str| {
                (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
            };
            let across =
                if definition.is_staggered() { ["half left", "half right"] } else { ["left", "right"] };
            let place = |offset: &super::definition::board::Offset| {
                let ways: Vec<String> = way(offset.down, "up", "down")
                    .into_iter()
                    .chain(way(offset.right, across[0], across[1]))
                    .collect();
                if ways.is_empty() { "itself".into() } else { ways.join(" ") }
            };
            let wrap = if press.wrap { ", wrapping round the edges" } else { "" };
            rules.push(format!(
                "Pressing a cell advances these cells by one step{wrap}: {}.",
                listed(press.offsets.iter().map(place))
            ));
        }
        Moves::Listed { names, turns } => rules.extend(names.iter().zip(turns).map(|(name, turns)| {
            let turned = turns.iter().enumerate().filter(|(_, turn)| **turn != 0);
            let turned = turned.map(|(dial, &turn)| {
                draw::dial_label(definition, dial)
                    + &if turn == 1 { String::new() } else { format!(" by {turn}") }
            });
            format!(
                "Move {name} advances {}.",
                Some(listed(turned)).filter(|dials| !dials.is_empty()).as_deref().unwrap_or("nothing")
            )
        })),
    }
    if let Some(positions) = uniform(definition.positions()).filter(|&positions| positions <= 12) {
        rules.push(format!(
            "The steps are {}{}.",
            joined((0..positions).map(shown), ", "),
            if facts.stops { "" } else { ", and round again" }
        ));
    }
    let extras = [
        (facts.reversible, "A move may be played backwards, which is written with a prime: 1'."),
        (facts.stops, "No dial may pass either end."),
        (facts.any_amount, "Playing one move any number of times counts as one move."),
    ];
    rules.extend(extras.into_iter().filter(|(holds, _)| *holds).map(|(_, rule)| rule.into()));
    rules.push(match facts.goal.as_deref().map(|goal| (goal, uniform(goal))) {
        None => "The goal is all the same.".into(),
        Some((_, Some(position))) => format!("The goal is all at {}.", shown(position)),
        Some((goal, None)) => {
            format!("The goal, row by row, is {}.", joined(goal.iter().copied().map(shown), " "))
        }
    });
    rules
}
