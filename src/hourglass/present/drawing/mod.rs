//! Lays a timeline out in *bands*, which wrap like lines of text, for `picture` (SVG) and `sketch` (terminal)
//! to draw. Widths follow the minutes, but every wait stays wide enough to read, and the middle of a very
//! long plan is left out.

pub mod picture;
pub mod sketch;

use super::timeline::{self, Event, Piece, Wait};
use crate::hourglass::rules::Plan;

/// A run of more waits than this is drawn with a gap in place of its repeats.
const LONGEST_UNFOLDED: u64 = 8;
/// The pieces that are kept at each end of a long setup, and of a long timed part.
const KEPT_AT_ENDS: usize = 20;
/// The longest wait is drawn at least this many times as wide as the narrowest may be.
const CONTRAST: f64 = 3.0;

pub enum Content {
    Wait(Wait),
    /// A stretch that is not drawn, with a few words on it.
    Gap(String),
}

/// A wait or a gap, placed in a band. `left` and `width` are in the units of [`Measure`].
pub struct Slot {
    pub content: Content,
    pub timed: bool,
    pub began: u128,
    pub ended: u128,
    pub left: f64,
    pub width: f64,
}

impl Slot {
    pub fn right(&self) -> f64 {
        self.left + self.width
    }
}

/// The widths of a band and of a character, in SVG units or terminal columns.
pub struct Measure {
    pub band: f64,
    /// The width of one character.
    pub character: f64,
}

pub fn lay_out(capacities: &[u64], plan: &Plan, measure: &Measure) -> Vec<Vec<Slot>> {
    let mut slots = slots(timeline::play(capacities, plan, LONGEST_UNFOLDED));
    // A slot needs room for its label (a wait's minutes, or a gap's words) and a space.
    let narrowest = |slot: &Slot| {
        let label = match &slot.content {
            Content::Wait(wait) => wait.minutes.to_string().len().max(2),
            Content::Gap(words) => words.chars().count() + 1,
        };
        ((label + 1) as f64 * measure.character).min(measure.band)
    };
    let minutes =
        |slot: &Slot| if let Content::Wait(wait) = &slot.content { wait.minutes as f64 } else { 0.0 };
    let width =
        |slot: &Slot, scale: f64| (minutes(slot) * scale).floor().clamp(narrowest(slot), measure.band);

    // The largest scale that fits one band; failing that, one that still tells long from short.
    let longest = slots.iter().map(minutes).fold(1.0, f64::max);
    let least = CONTRAST * 3.0 * measure.character / longest;
    let scales = std::iter::successors(Some(measure.band / longest), |scale| Some(scale * 0.98));
    let mut scales = scales.take_while(|&scale| scale > least);
    let scale = scales
        .find(|&scale| slots.iter().map(|slot| width(slot, scale)).sum::<f64>() <= measure.band)
        .unwrap_or(least);

    let mut bands: Vec<Vec<Slot>> = Vec::new();
    for mut slot in slots.drain(..) {
        slot.width = width(&slot, scale);
        let left = bands
            .last()
            .and_then(|band| band.last())
            .map(Slot::right)
            .filter(|left| left + slot.width <= measure.band);
        slot.left = left.unwrap_or(0.0);
        match bands.last_mut().filter(|_| left.is_some()) {
            Some(band) => band.push(slot),
            None => bands.push(vec![slot]),
        }
    }
    bands
}

fn slots(pieces: Vec<Piece>) -> Vec<Slot> {
    let count = pieces.len();
    let setup = pieces.iter().take_while(|piece| !piece.timed).count();
    let mut slots = Vec::new();
    let mut began = 0;
    let mut left_out = 0;
    for (number, piece) in pieces.into_iter().enumerate() {
        let timed = piece.timed;
        let ended = piece.ended;
        let part = if timed { setup..count } else { 0..setup };
        let middle = part.start + KEPT_AT_ENDS..part.end.saturating_sub(KEPT_AT_ENDS);
        let content = match piece.event {
            _ if middle.len() > KEPT_AT_ENDS && middle.contains(&number) => {
                left_out += if let Event::Repeat { waits, times } = piece.event { waits * times } else { 1 };
                if number + 1 < middle.end {
                    continue;
                }
                Content::Gap(format!("{} waits", std::mem::take(&mut left_out)))
            }
            Event::Wait(wait) => Content::Wait(wait),
            Event::Repeat { waits, times } => Content::Gap(format!("again ×{}", waits * times)),
        };
        slots.push(Slot { content, timed, began, ended, left: 0.0, width: 0.0 });
        began = ended;
    }
    slots
}

/// The times to write under a band, each with its place, leaving out any that would overlap. `room` gives a
/// label's width. The band's two ends and the start of the timer take priority.
pub fn time_labels(band: &[Slot], room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
    let starts = band.windows(2).filter(|pair| pair[0].timed != pair[1].timed).map(|pair| &pair[0]);
    let ends = band.last().into_iter().chain(starts).chain(band).map(|slot| (slot.right(), slot.ended));
    let mut labels: Vec<(f64, String)> = Vec::new();
    for (place, time) in band.first().map(|slot| (0.0, slot.began)).into_iter().chain(ends) {
        let text = time.to_string();
        if labels.iter().all(|(other, theirs)| place + room(&text) <= *other || other + room(theirs) <= place)
        {
            labels.push((place, text));
        }
    }
    labels
}
