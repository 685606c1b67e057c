//! A dial solution as SVG: a board with its presses, or the dials' faces move by move.

use std::f64::consts::TAU;

use super::frames::Frames;
use super::svg::{ACCENT, Anchor, FAINT, GREY, INK, MARGIN, Page, Point, at, text_width};

const PAGE_WIDTH: f64 = 840.0;
const TOP: f64 = 72.0;
const FACE: f64 = 42.0;
const FRAME_GAP: f64 = 26.0;
/// Past this many faces a picture serves nobody, and the middle frames are left out.
const MOST_FACES: usize = 5000;
const LIT: &str = "#fcd34d";
const UNLIT: &str = "#e4e7eb";
const TURNED: &str = "#ffedd5";

pub fn draw(frames: &Frames) -> String {
    let mut page = Page::default();
    let corner =
        if frames.definition.has_presses() { board(frames, &mut page) } else { strip(frames, &mut page) };
    page.text(at(MARGIN, 34.0), Anchor::Start, 18.0, INK, &frames.title());
    page.finish(&frames.title(), corner)
}

fn subtitle(page: &mut Page, text: &str) {
    page.text(at(MARGIN, 54.0), Anchor::Start, 12.0, GREY, text);
}

fn board(frames: &Frames, page: &mut Page) -> Point {
    subtitle(page, "The board at the start. Press the ringed cells, in any order.");
    let (state, columns, are_lights) =
        (&frames.frames[0].state, frames.columns(usize::MAX), frames.are_lights());
    let (side, rows) = ((PAGE_WIDTH / columns as f64).clamp(26.0, 60.0), state.len() / columns);
    let corner =
        |row: usize, column: usize| at(MARGIN + 20.0 + column as f64 * side, TOP + 14.0 + row as f64 * side);
    for column in 0..columns {
        page.text(
            at(corner(0, column).x + side / 2.0 - 1.5, TOP + 7.0),
            Anchor::Middle,
            11.0,
            GREY,
            &format!("c{}", column + 1),
        );
    }
    for row in 0..rows {
        page.text(
            at(MARGIN + 14.0, corner(row, 0).y + side / 2.0 + 2.0),
            Anchor::End,
            11.0,
            GREY,
            &format!("r{}", row + 1),
        );
    }
    for (cell, (&position, &count)) in state.iter().zip(frames.counts).enumerate() {
        let Point { x, y } = corner(cell / columns, cell % columns);
        let centre = at(x + side / 2.0 - 1.5, y + side / 2.0 - 1.5);
        page.rect(at(x, y), side - 3.0, side - 3.0, if position == 0 { UNLIT } else { LIT });
        if !are_lights {
            page.text(
                at(x + 3.0, y + 0.22 * side),
                Anchor::Start,
                (0.2 * side).round(),
                GREY,
                &position.to_string(),
            );
        }
        if count != 0 {
            page.circle(centre, 0.25 * side, "none", ACCENT, 3.0);
        }
        if count != 0 && !are_lights {
            let label = format!("×{}{}", count.unsigned_abs(), if count < 0 { "'" } else { "" });
            page.text(
                at(centre.x, centre.y + 0.08 * side),
                Anchor::Middle,
                (0.22 * side).round(),
                INK,
                &label,
            );
        }
    }
    corner(rows, columns)
}

fn strip(frames: &Frames, page: &mut Page) -> Point {
    let (all, dials) = (&frames.frames, frames.definition.positions().len());
    let shown = all.len().min(MOST_FACES / dials);
    let left_out = if shown < all.len() {
        format!(" {} frames before the last are left out.", all.len() - shown)
    } else {
        String::new()
    };
    subtitle(
        page,
        &format!("Each frame marks what its move has changed. The moves may come in any order.{left_out}"),
    );

    let columns = frames.columns((PAGE_WIDTH / FACE) as usize);
    let captions = all.iter().map(|frame| text_width(&frame.caption, 13.0)).fold(0.0, f64::max);
    let (width, height) =
        ((columns as f64 * FACE).max(captions) + FRAME_GAP, dials.div_ceil(columns) as f64 * FACE + 38.0);
    let across = (((PAGE_WIDTH + FRAME_GAP) / width) as usize).clamp(1, shown);
    for (place, number) in (0..shown - 1).chain([all.len() - 1]).enumerate() {
        let (frame, before) = (&all[number], &all[number.saturating_sub(1)]);
        let Point { x, y } =
            at(MARGIN + (place % across) as f64 * width, TOP + (place / across) as f64 * height);
        page.text(at(x + 2.0, y + 14.0), Anchor::Start, 13.0, INK, &frame.caption);
        for dial in 0..dials {
            let centre = at(
                x + ((dial % columns) as f64 + 0.5) * FACE,
                y + 22.0 + ((dial / columns) as f64 + 0.5) * FACE,
            );
            let face = Face {
                centre,
                position: frame.state[dial],
                positions: frames.definition.positions()[dial],
                turned: frame.state[dial] != before.state[dial],
            };
            face.draw(frames.definition.has_clock_notation(), page);
        }
    }
    at(MARGIN + across as f64 * width - FRAME_GAP, TOP + shown.div_ceil(across) as f64 * height - 16.0)
}

struct Face {
    centre: Point,
    position: u16,
    positions: u16,
    turned: bool,
}

impl Face {
    fn draw(&self, is_clock: bool, page: &mut Page) {
        let (radius, colour) = (FACE / 2.0 - 2.5, if self.turned { ACCENT } else { INK });
        if self.positions == 2 {
            let (rim, thickness) = if self.turned { (ACCENT, 2.5) } else { (FAINT, 1.0) };
            return page.circle(
                self.centre,
                radius,
                if self.position == 1 { LIT } else { UNLIT },
                rim,
                thickness,
            );
        }
        page.circle(self.centre, radius, if self.turned { TURNED } else { "#fff" }, colour, 1.2);
        let toward = |position: u16, reach: f64| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(position) / f64::from(self.positions));
            at(self.centre.x + reach * radius * sine, self.centre.y - reach * radius * cosine)
        };
        for tick in 0..if self.positions <= 24 { self.positions } else { 1 } {
            page.line(toward(tick, 0.86), toward(tick, 1.0), GREY, 1.0);
        }
        if is_clock {
            page.line(self.centre, toward(self.position, 0.72), colour, 2.5);
            page.circle(self.centre, 2.5, colour, colour, 1.0);
        } else {
            page.line(toward(self.position, 0.62), toward(self.position, 0.95), colour, 2.5);
            page.text(
                at(self.centre.x, self.centre.y + 4.0),
                Anchor::Middle,
                11.0,
                INK,
                &self.position.to_string(),
            );
        }
    }
}
