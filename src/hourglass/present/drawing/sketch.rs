//! Each glass's sand along a timeline, in the terminal.

use super::{Content, Measure, Slot, lay_out, time_labels};
use crate::hourglass::rules::sand::letter;
use crate::hourglass::rules::{Glasses, Plan, Puzzle};
use crate::present::COLUMNS;

const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The lines that one glass is tall.
const HEIGHT: usize = 2;
const GUTTER: usize = 5;

pub fn render(puzzle: &Puzzle, plans: &[Plan], heading: Option<&str>) -> String {
    let capacities = puzzle.glasses().minutes();
    let mut drawings = Vec::new();
    for plan in plans {
        let last_label = (plan.cost().setup + u128::from(puzzle.target())).to_string().len();
        let measure = Measure { band: (COLUMNS - GUTTER - last_label) as f64, character: 1.0 };
        drawings
            .extend(lay_out(capacities, plan, &measure).iter().map(|slots| band(puzzle.glasses(), slots)));
    }
    let heading = heading.map_or(String::new(), |heading| format!("{heading}:\n"));
    format!(
        "{heading}Sand on top of each glass:  v flip   .... setup   ==== timed\n\n{}",
        drawings.join("\n")
    )
}

fn band(glasses: &Glasses, slots: &[Slot]) -> String {
    let line = |title: &str, part: &dyn Fn(&Slot, usize) -> String| {
        let parts: String = slots.iter().map(|slot| part(slot, slot.width as usize)).collect();
        format!("{title:GUTTER$}{parts}").trim_end().to_owned() + "\n"
    };
    let mut text = String::new();
    for (glass, &capacity) in glasses.minutes().iter().enumerate() {
        text += &line("", &|slot, width| {
            let flips = matches!(&slot.content, Content::Wait(wait) if wait.flip.turns(glass));
            format!("{:width$}", if flips { "v" } else { "" })
        });
        for level in (0..HEIGHT).rev() {
            let title = if level == 0 { letter(glass).to_string() } else { String::new() };
            text += &line(&title, &|slot, width| match &slot.content {
                Content::Wait(wait) => (0..width)
                    .map(|column| {
                        let run = wait.minutes as f64 * column as f64 / width as f64;
                        let eighths = ((wait.flipped[glass] as f64 - run) / capacity as f64
                            * (8 * HEIGHT) as f64)
                            .ceil() as usize;
                        LEVELS[eighths.saturating_sub(8 * level).min(8)]
                    })
                    .collect(),
                Content::Gap(words) => format!("{:^width$}", if level == 0 { words } else { "" }),
            });
        }
    }
    text += &line("", &|slot, width| format!("|{}", if slot.timed { "=" } else { "." }.repeat(width - 1)))
        .replace('\n', "|\n");

    let mut times = vec![' '; COLUMNS];
    for (place, label) in time_labels(slots, |label| (label.len() + 1) as f64) {
        times[place as usize..].iter_mut().zip(label.chars()).for_each(|(cell, digit)| *cell = digit);
    }
    text + format!("{:GUTTER$}{}", glasses.unit().abbreviation(), String::from_iter(times)).trim_end() + "\n"
}
