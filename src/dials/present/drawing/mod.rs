//! Drawings of a dial puzzle: a [`Scene`] says what is shown, [`sketch`] draws it for the terminal and
//! [`picture`] in SVG, with `dial` for each single dial.

mod dial;
pub mod picture;
pub mod sketch;

use super::steps::Step;
use crate::dials::notation::cubers::Writer;
use crate::dials::notation::script::Script;
use crate::dials::rules::{Definition, Play, Solution, State};
use crate::dials::solve::linear::witness::Witness;
use crate::text::counted;

/// The most dials in all frames together. Past that, the frames just before the last are left out.
const MOST_DIALS: usize = 5000;

/// One state in a strip that shows an answer move by move.
pub struct Frame {
    pub caption: String,
    pub state: State,
}

pub enum Subject<'a> {
    /// The dials at the start, and after each move.
    Frames(Vec<Frame>),
    /// How often to press each cell.
    Presses(&'a [i32]),
    /// Each dial's weight in a proof.
    Proof(&'a [u32]),
}

pub struct Scene<'a> {
    pub definition: &'a Definition,
    pub start: &'a State,
    /// A caveat to show first, such as that this is the best answer and not the graded one.
    pub heading: Option<&'static str>,
    pub title: String,
    pub legend: String,
    /// Whether frames are left out, as the legend then says.
    pub is_cut: bool,
    pub subject: Subject<'a>,
}

impl<'a> Scene<'a> {
    /// The scene of a solution, whose moves are captioned as `script` writes them.
    pub(crate) fn solved(
        definition: &'a Definition,
        start: &'a State,
        solution: &'a Solution,
        script: Script,
    ) -> Self {
        let title = format!("{}: solved in {}", definition.name(), counted(solution.length(), "move"));
        if definition.has_presses() && solution.sequence.is_none() {
            let legend = "The board at the start. Press the marked cells, in any order.".into();
            return Self {
                definition,
                start,
                heading: None,
                title,
                legend,
                is_cut: false,
                subject: Subject::Presses(&solution.counts),
            };
        }
        let (frames, left_out) = frames(definition, start, solution, script);
        let rule = match solution.sequence {
            _ if script.is_for_cubers() => "The side that faces you at the start is always drawn first",
            Some(_) => "The moves must come in this order",
            None => "The moves may come in any order",
        };
        let mut legend = format!("Each frame marks what its move has changed. {rule}.");
        if left_out > 0 {
            legend += &format!(
                " Before the last, {} left out.",
                counted(left_out, "frame") + if left_out == 1 { " is" } else { " are" }
            );
        }
        Self {
            definition,
            start,
            heading: None,
            title,
            legend,
            is_cut: left_out > 0,
            subject: Subject::Frames(frames),
        }
    }

    pub fn impossible(definition: &'a Definition, start: &'a State, witness: &'a Witness) -> Self {
        let mut legend = witness.in_words(definition, start, true) + ".";
        legend[..1].make_ascii_uppercase();
        Self {
            definition,
            start,
            heading: None,
            title: format!("{}: impossible", definition.name()),
            legend,
            is_cut: false,
            subject: Subject::Proof(&witness.weights),
        }
    }
}

/// The frames of a solution, and how many are left out.
fn frames(
    definition: &Definition,
    start: &State,
    solution: &Solution,
    script: Script,
) -> (Vec<Frame>, usize) {
    let most_frames = (MOST_DIALS / start.len()).max(2);
    let mut frames = vec![Frame { caption: "start".into(), state: start.clone() }];
    let mut left_out = 0;
    let mut cubers = Writer::new(script);
    for Step { play, word, after, .. } in definition.steps(start, unfolded(definition, solution.runs())) {
        if frames.len() == most_frames {
            frames.pop();
            left_out += 1;
        }
        let caption = match definition.clock.filter(|_| script.is_for_cubers()) {
            Some(clock) => cubers.write(clock.turn(play)),
            None => format!("{} {word}", definition.verb()),
        };
        frames.push(Frame { caption, state: after });
    }
    (frames, left_out)
}

/// Where a dial is drawn: its row, and its distance across in halves of a dial's width.
#[derive(Clone, Copy)]
pub struct Spot {
    pub row: usize,
    pub half_columns: usize,
}

/// Lays out the dials: as their board, if that is at most `most` dials wide, and otherwise in rows of `most`.
pub fn spots(definition: &Definition, most: usize) -> Vec<Spot> {
    let on_board = definition.spec.board.as_ref().map(|board| {
        board
            .cells()
            .map(|cell| Spot {
                row: cell.row,
                half_columns: cell.column * if board.is_staggered { 1 } else { 2 },
            })
            .collect::<Vec<_>>()
    });
    let in_rows = || {
        (0..definition.positions().len())
            .map(|dial| Spot { row: dial / most.max(1), half_columns: 2 * (dial % most.max(1)) })
            .collect()
    };
    on_board.filter(|spots| spots.iter().all(|spot| spot.half_columns / 2 < most)).unwrap_or_else(in_rows)
}

/// Splits each short run into single plays, which get a frame each, unless any amount is one move.
fn unfolded(definition: &Definition, runs: Vec<Play>) -> Vec<Play> {
    const LONGEST_UNFOLDED: u32 = 3;
    let unfold = |run: Play| {
        let is_one_picture = definition.has_any_amount() || run.times.unsigned_abs() > LONGEST_UNFOLDED;
        let each = if is_one_picture { run.times } else { run.times.signum() };
        std::iter::repeat_n(Play { times: each, ..run }, (run.times / each) as usize)
    };
    runs.into_iter().flat_map(unfold).collect()
}
