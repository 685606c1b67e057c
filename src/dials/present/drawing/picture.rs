//! A scene as SVG: one board with its presses or its proof, or the dials move by move.

use super::dial::Dial;
use super::{Frame, Scene, Spot, Subject, spots};
use crate::dials::rules::{Definition, State};
use crate::present::svg::{Anchor, GREY, INK, MARGIN, Page, Point, at, headed, text_width};
use crate::text::wrap;

const PAGE_WIDTH: f64 = 840.0;
const LEGEND_COLUMNS: usize = 90;
/// The largest pitch (distance between dials' centres) in a frame, and on a board that stands alone.
const FRAME_PITCH: f64 = 42.0;
const BOARD_PITCH: f64 = 60.0;
const FRAME_GAP: f64 = 26.0;

/// How a dial is set off from the others.
#[derive(Default)]
struct Marking {
    is_marked: bool,
    /// A few characters to show at the dial's corner.
    badge: Option<String>,
}

/// The dials laid out at one pitch.
struct Panel<'a> {
    definition: &'a Definition,
    spots: Vec<Spot>,
    pitch: f64,
    /// The distance between rows.
    leading: f64,
}

impl<'a> Panel<'a> {
    fn new(definition: &'a Definition, largest_pitch: f64) -> Self {
        let spots = spots(
            definition,
            if definition.spec.board.is_none() { (PAGE_WIDTH / largest_pitch) as usize } else { usize::MAX },
        );
        let across = spots.iter().map(|spot| spot.half_columns).max().unwrap_or(0) as f64 / 2.0 + 1.0;
        let pitch = (PAGE_WIDTH / across).clamp(26.0, largest_pitch);
        let is_staggered = definition.is_staggered();
        Self { definition, spots, pitch, leading: pitch * if is_staggered { 0.866 } else { 1.0 } }
    }

    fn centre(&self, corner: Point, spot: Spot) -> Point {
        at(
            corner.x + (spot.half_columns as f64 + 1.0) * self.pitch / 2.0,
            corner.y + spot.row as f64 * self.leading + self.pitch / 2.0,
        )
    }

    fn size(&self) -> Point {
        let far = self.spots.iter().fold(Spot { row: 0, half_columns: 0 }, |far, spot| Spot {
            row: far.row.max(spot.row),
            half_columns: far.half_columns.max(spot.half_columns),
        });
        self.centre(at(self.pitch / 2.0, self.pitch / 2.0), far)
    }

    fn render(&self, page: &mut Page, corner: Point, state: &State, mark: impl Fn(usize) -> Marking) {
        for (number, (&spot, &position)) in self.spots.iter().zip(state.iter()).enumerate() {
            let Marking { is_marked, badge } = mark(number);
            Dial {
                definition: self.definition,
                number,
                position,
                centre: self.centre(corner, spot),
                pitch: self.pitch,
                is_marked,
                badge,
            }
            .render(page);
        }
    }
}

pub fn render(scene: &Scene) -> String {
    let mut page = Page::default();
    let mut top = 54.0;
    page.text(at(MARGIN, 34.0), Anchor::Start, 18.0, INK, &headed(scene.heading, &scene.title));
    for line in wrap(&scene.legend, LEGEND_COLUMNS) {
        page.text(at(MARGIN, top), Anchor::Start, 12.0, GREY, &line);
        top += 18.0;
    }
    let Scene { definition, start, .. } = *scene;
    let corner = match scene.subject {
        Subject::Frames(ref frames) => strip(&mut page, top, definition, frames),
        Subject::Presses(counts) => {
            let is_once = counts.iter().all(|count| matches!(count, 0 | 1))
                && definition.positions().iter().all(|&positions| positions == 2);
            let badge = |count: i32| {
                (count != 0 && !is_once)
                    .then(|| format!("×{}{}", count.unsigned_abs(), if count < 0 { "'" } else { "" }))
            };
            board(&mut page, top, definition, start, |dial| Marking {
                is_marked: counts[dial] != 0,
                badge: badge(counts[dial]),
            })
        }
        Subject::Proof(weights) => {
            let is_plain = weights.iter().all(|&weight| weight <= 1);
            board(&mut page, top, definition, start, |dial| {
                let is_marked = weights[dial] != 0;
                Marking { is_marked, badge: (is_marked && !is_plain).then(|| format!("×{}", weights[dial])) }
            })
        }
    };
    page.finish(&scene.title, corner)
}

/// Draws a state with no answer, for a worksheet. With `named_dials`, each dial shows the name that the rules
/// call it by, unless the moves are presses.
pub fn unsolved(definition: &Definition, state: &State, named_dials: bool) -> String {
    let mut page = Page::default();
    let corner = board(&mut page, 8.0, definition, state, |dial| Marking {
        is_marked: false,
        badge: (named_dials && !definition.has_presses()).then(|| definition.dial_letter(dial)),
    });
    let has_names_below = definition.look().dial_name(0).is_some();
    page.finish(definition.name(), at(corner.x, corner.y - if has_names_below { 0.0 } else { MARGIN / 2.0 }))
}

/// Draws one large panel, with row and column labels if the moves are presses, and returns its far corner.
fn board(
    page: &mut Page,
    top: f64,
    definition: &Definition,
    state: &State,
    mark: impl Fn(usize) -> Marking,
) -> Point {
    let panel = Panel::new(definition, BOARD_PITCH);
    let labelled = definition.spec.board.as_ref().filter(|_| definition.has_presses());
    let corner = if labelled.is_some() { at(MARGIN + 20.0, top + 14.0) } else { at(MARGIN, top + 4.0) };
    if let Some(board) = labelled {
        for column in (0..board.columns).filter(|_| !board.is_staggered) {
            let centre = panel.centre(corner, Spot { row: 0, half_columns: 2 * column });
            page.text(at(centre.x, top + 8.0), Anchor::Middle, 11.0, GREY, &format!("c{}", column + 1));
        }
        for row in board.by_row().map(|dials| board.cell(dials.start).row) {
            page.text(
                at(MARGIN + 14.0, panel.centre(corner, Spot { row, half_columns: 0 }).y + 4.0),
                Anchor::End,
                11.0,
                GREY,
                &format!("r{}", row + 1),
            );
        }
    }
    panel.render(page, corner, state, mark);
    at(corner.x + panel.size().x, corner.y + panel.size().y)
}

/// Draws the frames in rows, marking the dials that each has changed, and returns the far corner.
fn strip(page: &mut Page, top: f64, definition: &Definition, frames: &[Frame]) -> Point {
    let panel = Panel::new(definition, FRAME_PITCH);
    let captions = frames.iter().map(|frame| text_width(&frame.caption, 13.0)).fold(0.0, f64::max);
    let width = panel.size().x.max(captions) + FRAME_GAP;
    let height = panel.size().y + 38.0;
    let across = (((PAGE_WIDTH + FRAME_GAP) / width) as usize).clamp(1, frames.len());
    for (number, frame) in frames.iter().enumerate() {
        let Point { x, y } =
            at(MARGIN + (number % across) as f64 * width, top + (number / across) as f64 * height);
        let before = &frames[number.saturating_sub(1)].state;
        page.text(at(x + 2.0, y + 14.0), Anchor::Start, 13.0, INK, &frame.caption);
        panel.render(page, at(x, y + 22.0), &frame.state, |dial| Marking {
            is_marked: frame.state[dial] != before[dial],
            ..Marking::default()
        });
    }
    at(MARGIN + across as f64 * width - FRAME_GAP, top + frames.len().div_ceil(across) as f64 * height - 16.0)
}
