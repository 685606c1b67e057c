//! An hourglass answer in words: numbered steps to follow, and what other options would give.

use puztab::hourglass::{Answer, Cost, Options, Plan, Puzzle, Status};

use super::{counted, glass_name, joined, listed};
use crate::draw::timeline::{Piece, Timeline};

/// A run of more repeats than this is written once, and then as "repeat".
const LONGEST_UNFOLDED: u64 = 2;

/// `4- and 6-minute glasses`
pub fn glasses_in_words(minutes: &[u64]) -> String {
    format!("{}minute glasses", listed(minutes.iter().map(|minutes| format!("{minutes}-"))))
}

pub fn cost_in_words(cost: Cost) -> String {
    let setup = if cost.setup == 0 { "no".into() } else { counted(cost.setup, "minute") + " of" };
    format!("{}, {setup} setup", counted(cost.steps, "step"))
}

pub fn task_in_words(puzzle: &Puzzle) -> String {
    let glasses = puzzle
        .glasses()
        .minutes()
        .iter()
        .enumerate()
        .map(|(glass, minutes)| format!("{} ({minutes} min)", glass_name(glass)));
    format!("Measure {} with glasses {}", counted(puzzle.target(), "minute"), listed(glasses))
}

/// Why there is no plan.
pub fn reason(puzzle: &Puzzle, answer: &Answer, options: &Options) -> Option<String> {
    let depth = |cost: Cost| format!("{}, so use -d {}", counted(cost.steps, "step"), cost.steps);
    let perfect = answer.least_setup().filter(|cost| cost.setup == 0);
    Some(match (answer.status(), answer.fewest_steps(), answer.least_setup()) {
        (Status::Solved, ..) => return None,
        (Status::Impossible, ..) => {
            format!(
                "{} measure only multiples of {}",
                glasses_in_words(puzzle.glasses().minutes()),
                puzzle.glasses().divisor()
            )
        }
        (_, _, least) if options.no_setup && answer.perfect_exists() == Some(false) => {
            let least =
                least.map(|cost| format!("; the least is {} (--prefer time)", counted(cost.setup, "minute")));
            format!("every plan needs setup{}", least.unwrap_or_default())
        }
        _ if options.no_setup => match perfect {
            Some(cost) => format!("the shortest perfect plan has {}", depth(cost)),
            None => "no perfect plan is that short; raise -d or drop --no-setup".into(),
        },
        (_, Some(fewest), _) => format!("the shortest plan has {}", depth(fewest)),
        _ => "no plan is that short; raise -d".into(),
    })
}

pub fn describe(puzzle: &Puzzle, answer: &Answer) -> String {
    let mut text = format!(
        "{}.\nUnder each glass's letter is the sand left on top after the step.\n",
        task_in_words(puzzle)
    );
    for plan in answer.plans() {
        text +=
            &format!("\n{}\n{}\nPlan: {plan}\n", instructions(puzzle, plan), verdict(plan.cost(), answer));
    }
    text
}

fn verdict(cost: Cost, answer: &Answer) -> String {
    let outlook = match (answer.least_setup(), answer.perfect_exists()) {
        _ if cost.setup == 0 => "This plan is perfect.".into(),
        (Some(Cost { steps, setup: 0 }), _) => {
            format!("Not perfect: a perfect plan takes {steps} steps (-d {steps}).")
        }
        (Some(least), _) if least != cost => {
            format!(
                "No plan is perfect.\nThe least setup: {} (-d {} --prefer time).",
                cost_in_words(least),
                least.steps
            )
        }
        (_, Some(false)) => "No plan is perfect.".into(),
        _ => "Not perfect; whether a longer plan is has not been searched.".into(),
    };
    format!("{}. {outlook}", cost_in_words(cost))
}

/// One line of the table of steps.
struct Instruction {
    number: String,
    action: String,
    /// The time, the timer and each glass's sand.
    figures: Vec<String>,
}

/// The opening flip is step 0, so that the last step's number is the plan's length.
fn instructions(puzzle: &Puzzle, plan: &Plan) -> String {
    let capacities = puzzle.glasses().minutes();
    let titles = ["Time".into(), "Timer".into()]
        .into_iter()
        .chain((0..capacities.len()).map(|glass| glass_name(glass).to_string()));
    let mut lines =
        vec![Instruction { number: "Step".into(), action: String::new(), figures: titles.collect() }];
    let (setup, mut next) = (plan.cost().setup, 0);
    let mut add = |steps: u64, action: String, now: u128, timing: bool, sand: &[u64]| {
        let number = if steps == 1 { format!("{next}.") } else { format!("{next}-{}.", next + steps - 1) };
        let timer = if timing { (now - setup).to_string() } else { "-".into() };
        lines.push(Instruction {
            number,
            action,
            figures: [now.to_string(), timer].into_iter().chain(sand.iter().map(u64::to_string)).collect(),
        });
        next += steps;
    };

    for piece in Timeline::new(capacities, plan, LONGEST_UNFOLDED).pieces {
        match piece {
            Piece::Wait(wait) => {
                let (starts, opens) = (wait.timed && wait.began == setup, wait.began == 0);
                if starts && !opens {
                    add(1, "Start the timer".into(), wait.began, true, &wait.before);
                }
                if !wait.flip.is_empty() {
                    add(
                        1,
                        format!("Flip {}", listed(wait.flip.glasses().map(glass_name))),
                        wait.began,
                        wait.timed && !opens,
                        &wait.flipped,
                    );
                }
                if starts && opens {
                    add(1, "Start the timer at once".into(), 0, true, &wait.flipped);
                }
                let emptied: Vec<char> = (0..capacities.len())
                    .filter(|&glass| wait.flipped[glass] == wait.minutes)
                    .map(glass_name)
                    .collect();
                let action = format!(
                    "Wait {} min, until {} run{} out",
                    wait.minutes,
                    listed(&emptied),
                    if emptied.len() == 1 { "s" } else { "" }
                );
                add(1, action, wait.began + u128::from(wait.minutes), wait.timed, &wait.after());
            }
            Piece::Repeat(repeat) => {
                let action = format!("Repeat the last two steps {} more times", repeat.times);
                add(2 * repeat.times, action, repeat.ended, repeat.timed, &repeat.after);
            }
        }
    }
    align(&lines)
}

fn align(lines: &[Instruction]) -> String {
    let widest = |width: &dyn Fn(&Instruction) -> usize| lines.iter().map(width).max().unwrap_or(0);
    let (numbers, actions) = (widest(&|line| line.number.len()), widest(&|line| line.action.len()));
    let widths: Vec<usize> =
        (0..lines[0].figures.len()).map(|column| widest(&|line| line.figures[column].len())).collect();
    let row = |line: &Instruction| {
        let figures = line.figures.iter().zip(&widths).map(|(figure, &width)| format!("{figure:>width$}"));
        format!("{:>numbers$} {:actions$}  {}\n", line.number, line.action, joined(figures, "  "))
    };
    lines.iter().map(row).collect()
}
