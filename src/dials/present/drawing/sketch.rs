//! A scene as panels side by side in the terminal.

use super::{Scene, Subject, spots};
use crate::dials::rules::{Definition, Look, State};
use crate::present::COLUMNS;
use crate::text::wrap;

const CLOCKS: [&str; 4] = ["↑12", "→3 ", "↓6 ", "←9 "];
const GAP: usize = 2;

pub fn render(scene: &Scene) -> String {
    let Scene { definition, start, .. } = *scene;
    let dials = |caption: &str, state: &State| {
        panel(definition, caption, state.iter().map(|&position| cell(definition, position)).collect())
    };
    let numbers = |caption: &str, numbers: Vec<i64>| {
        panel(
            definition,
            caption,
            numbers.iter().map(|&number| if number == 0 { "·".into() } else { number.to_string() }).collect(),
        )
    };
    let panels: Vec<Vec<String>> = match &scene.subject {
        Subject::Frames(frames) => frames.iter().map(|frame| dials(&frame.caption, &frame.state)).collect(),
        Subject::Presses(counts) => vec![
            dials("start", start),
            numbers("presses", counts.iter().map(|&count| count.into()).collect()),
        ],
        Subject::Proof(weights) => vec![
            dials("start", start),
            numbers("weights in the proof", weights.iter().map(|&weight| weight.into()).collect()),
        ],
    };
    let width = panels.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0);
    let strip = |panels: &[Vec<String>]| {
        let line = |number: usize| {
            let parts: String = panels
                .iter()
                .map(|panel| format!("{:1$}", panel.get(number).map_or("", String::as_str), width + GAP))
                .collect();
            parts.trim_end().to_owned() + "\n"
        };
        (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<String>()
    };
    let strips =
        panels.chunks(((COLUMNS + GAP) / (width + GAP)).max(1)).map(strip).collect::<Vec<_>>().join("\n");
    let strips = scene.heading.map_or(String::new(), |heading| format!("{heading}:\n")) + &strips;
    if scene.is_cut { format!("{strips}\n{}\n", wrap(&scene.legend, COLUMNS).join("\n")) } else { strips }
}

fn cell(definition: &Definition, position: u16) -> String {
    match position {
        _ if definition.has_clock_notation() => CLOCKS[usize::from(position)].into(),
        0 | 1 if definition.look() == Look::Lights => ["·", "●"][usize::from(position)].into(),
        _ => definition.symbol(position),
    }
}

/// The lines of one panel: the caption, and then each dial's cell of text, laid out as the board.
fn panel(definition: &Definition, caption: &str, cells: Vec<String>) -> Vec<String> {
    // A staggered row starts half a cell in.
    let is_staggered = definition.is_staggered();
    let widest = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let pitch = (widest + 1).next_multiple_of(if is_staggered { 2 } else { 1 });
    let mut lines = vec![format!(" {caption}").chars().take(COLUMNS).collect::<String>()];
    for (spot, cell) in spots(definition, (COLUMNS - 1) / pitch).into_iter().zip(cells) {
        lines.resize(lines.len().max(spot.row + 2), String::new());
        let line = &mut lines[spot.row + 1];
        *line += &format!("{cell:>0$}", spot.half_columns * pitch / 2 + pitch - line.chars().count());
    }
    lines.iter_mut().skip(1).for_each(|line| line.push(' '));
    lines
}
