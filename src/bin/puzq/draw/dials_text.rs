//! The dials after each move, side by side in the terminal.

use super::COLUMNS;
use super::frames::{Frame, Frames};

const CLOCKS: [&str; 4] = ["↑12", "→3 ", "↓6 ", "←9 "];
const GAP: usize = 2;

pub fn draw(frames: &Frames) -> String {
    let panels: Vec<Vec<String>> = frames.frames.iter().map(|frame| panel(frames, frame)).collect();
    let width = panels.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0);
    let strip = |panels: &[Vec<String>]| {
        let line = |number: usize| {
            let parts: String =
                panels.iter().map(|panel| format!("{:1$}", panel[number], width + GAP)).collect();
            parts.trim_end().to_owned() + "\n"
        };
        (0..panels[0].len()).map(line).collect::<String>()
    };
    panels.chunks(((COLUMNS + GAP) / (width + GAP)).max(1)).map(strip).collect::<Vec<_>>().join("\n")
}

/// The caption, then the dials' rows. The cell that was pressed is in brackets.
fn panel(frames: &Frames, frame: &Frame) -> Vec<String> {
    let definition = frames.definition;
    let digits =
        definition.positions().iter().map(|positions| (positions - 1).to_string().len()).max().unwrap_or(1);
    let (are_lights, cell_width) =
        (frames.are_lights(), if definition.has_clock_notation() { 3 } else { digits });
    let cell = |position: u16| match position {
        _ if definition.has_clock_notation() => CLOCKS[usize::from(position)].into(),
        0 if are_lights => "·".into(),
        _ if are_lights => "●".into(),
        _ => format!("{position:>digits$}"),
    };
    let columns = frames.columns((COLUMNS - 1) / (cell_width + 1));
    let pressed = frame.played.filter(|_| definition.has_presses());
    let rows = frame.state.chunks(columns).enumerate().map(|(row, positions)| {
        let mut line = String::new();
        let mut edge = ' ';
        for (column, &position) in positions.iter().enumerate() {
            let is_pressed = pressed == Some(row * columns + column);
            line.push(if is_pressed { '[' } else { edge });
            line += &cell(position);
            edge = if is_pressed { ']' } else { ' ' };
        }
        line + &edge.to_string()
    });
    std::iter::once(format!(" {}", frame.caption).chars().take(COLUMNS).collect()).chain(rows).collect()
}
