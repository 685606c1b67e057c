//! A puzzle's rules as a teacher would say them, in the words that suit its look.
//!
//! This file sets their order, and says what the pieces are, how to write an answer and what the goal is.
//! `motion` says how the pieces move, `press` which of them a press reaches, and `rubiks_clock` has the rules
//! of that one puzzle.

mod motion;
mod press;
mod rubiks_clock;

use crate::dials::notation::script::Script;
use crate::dials::rules::{Board, Definition, Look, Moves, uniform};
use crate::text::{counted, joined, listed, plural};

impl Definition {
    /// The rules, in a sentence or two each: enough to solve the puzzle from. The last is the goal.
    pub fn rules_in_words(&self) -> Vec<String> {
        self.rules_for(Script::Wca)
    }

    /// The same, for someone who is to write answers in `script`.
    pub(crate) fn rules_for(&self, script: Script) -> Vec<String> {
        let mut rules = Vec::from_iter(self.spec.about.as_deref().map(with_full_stop));
        if self.clock.is_some() {
            rules.extend(rubiks_clock::rules(script));
        } else {
            rules.push(self.pieces_in_words());
            rules.extend(self.positions_in_words());
            rules.extend(self.moves_in_words());
            rules.extend(self.stops_in_words());
            rules.extend(self.writing_in_words(script));
        }
        rules.push(self.goal_in_words());
        rules
    }

    /// What the rules call a dial.
    fn piece(&self) -> &'static str {
        match self.look() {
            Look::Lights => "light",
            Look::Clocks | Look::RubiksClock => "clock",
            _ => self.noun(),
        }
    }

    /// The name that goes with the word for the piece: `A`, `2`, `r2c1` or `inner`.
    fn piece_name(&self, dial: usize) -> String {
        match self.look() {
            _ if self.has_presses() => self.dial_name(dial),
            Look::Lock | Look::Cubes => (dial + 1).to_string(),
            _ => self.dial_letter(dial),
        }
    }

    /// Some dials by name, such as `clocks A and B` or `the inner ring`.
    fn named(&self, dials: &[usize]) -> String {
        let names = listed(dials.iter().map(|&dial| self.piece_name(dial)));
        let pieces = if dials.len() == 1 { self.piece().into() } else { plural(self.piece()) };
        if self.look() == Look::Compass {
            format!("the {names} {pieces}")
        } else {
            format!("{pieces} {names}")
        }
    }

    /// A position's label, in quotes if it could be taken for punctuation.
    fn label_in_prose(&self, position: u16) -> String {
        let label = self.label(position);
        if label.chars().all(|c| c.is_ascii_punctuation()) { format!("“{label}”") } else { label }
    }

    fn pieces_in_words(&self) -> String {
        let count = self.positions().len();
        let pieces = counted(count, self.piece());
        let layout = self.spec.board.as_ref().map(layout_in_words).unwrap_or_default();
        let names = match count {
            _ if self.has_presses() => return format!("The board has {pieces}{layout}."),
            ..=3 => listed((0..count).map(|dial| self.piece_name(dial))),
            _ => format!("{} to {}", self.piece_name(0), self.piece_name(count - 1)),
        };
        format!("The puzzle has {pieces}, called {names}{layout}.")
    }

    fn moves_in_words(&self) -> Vec<String> {
        match &self.spec.moves {
            Moves::Press(press) => self.press_in_words(press),
            Moves::Graph(graph) => self.graph_in_words(graph),
            Moves::Listed { names, turns } => {
                // This looks at every dial, and there may be a million moves.
                let motion = self.motion();
                let sentence = |(move_index, (name, turns)): (usize, (_, _))| {
                    let effect = self.effect_in_words(motion, turns);
                    match self.look() {
                        Look::Cubes => {
                            format!("Move {name} is a hit on cube {}. It {effect}.", move_index + 1)
                        }
                        _ => format!("Move {name} {effect}."),
                    }
                };
                names.iter().zip(turns.iter().map(Vec::as_slice)).enumerate().map(sentence).collect()
            }
        }
    }

    /// How an answer is written, and the ways to make a move that have a notation of their own.
    fn writing_in_words(&self, script: Script) -> Vec<String> {
        let (verb, piece) = (self.verb(), self.piece());
        let first = self.move_name(0);
        let is_counted = script == Script::Counts;
        let mut rules = vec![match &self.spec.moves {
            _ if is_counted => {
                let each = if self.spec.has_listed_moves() {
                    "make each move".into()
                } else {
                    format!("press each {piece}")
                };
                format!("Write how many times you {each}, in order, with 0 for any that you leave alone.")
            }
            Moves::Press(_) if self.is_staggered() => format!(
                "Write each press as its row and its place in that row: r2c1 is the first {piece} of row 2."
            ),
            Moves::Press(_) => "Write each press as its row and column: r2c1 is row 2, column 1.".into(),
            Moves::Graph(_) => format!("Write each press as the number of its {piece}."),
            Moves::Listed { .. } => {
                let last = self.move_name(self.move_count() - 1);
                format!("Write your moves one after another, as in {first} {last}. You may repeat a move.")
            }
        }];
        if self.is_reversible() {
            let how = if is_counted {
                "Count that as -1.".into()
            } else {
                format!("Write {first} backwards as {first}'.")
            };
            rules.push(format!("You may also make a {verb} backwards, which does the opposite. {how}"));
        }
        if self.has_any_amount() {
            let how = if is_counted {
                String::new()
            } else {
                format!(", if you write it as one word. So write {first}*3, and not {first} {first} {first}")
            };
            rules.push(format!("Making the same {verb} several times counts as one move{how}."));
        }
        rules
    }

    /// The goal, as the task that a player is set.
    fn goal_in_words(&self) -> String {
        let (look, piece) = (self.look(), self.piece());
        let Some(goal) = self.rules.goal.state() else {
            return match look {
                Look::Cubes => "Make all the cubes face the same way.".into(),
                _ => format!("Make all the {} the same.", plural(piece)),
            };
        };
        let Some(position) = uniform(goal) else {
            let in_full = || format!("Make the {} show {}.", plural(piece), self.pattern_in_words(goal));
            return self.odd_lights_in_words(goal).unwrap_or_else(in_full);
        };
        let label = self.label_in_prose(position);
        match (look, position) {
            (Look::Lights, _) => format!("Turn all the lights {label}."),
            (Look::Clocks, _) => format!("Turn every clock to {label}."),
            (Look::RubiksClock, 0) => "Turn every clock, on both sides, to 12.".into(),
            (Look::Lock, _) => format!("Slide every plate until its pin is in hole {label}."),
            (Look::Compass, 0) => "Make every ring point left.".into(),
            (Look::Arrows, 0) => "Make every arrow point up.".into(),
            _ => format!("Bring every {piece} to {label}."),
        }
    }

    /// The goal of lights that are all alike but for a few, which are easier to name than to draw in words.
    fn odd_lights_in_words(&self, goal: &[u16]) -> Option<String> {
        const MOST_NAMED: usize = 3;
        if self.look() != Look::Lights {
            return None;
        }
        let lights_at = |position| Vec::from_iter((0..goal.len()).filter(|&dial| goal[dial] == position));
        let odd = u16::from(2 * lights_at(1).len() <= goal.len());
        let named = lights_at(odd);
        (named.len() <= MOST_NAMED).then(|| {
            format!("Turn {} {}, and the rest {}.", self.named(&named), self.label(odd), self.label(1 - odd))
        })
    }

    /// A state's positions as a reader sees them, row by row if the dials stand in rows.
    fn pattern_in_words(&self, state: &[u16]) -> String {
        let row_of = |dial: usize| self.spec.board.as_ref().map_or(0, |board| board.cell(dial).row);
        let dials = Vec::from_iter(0..state.len());
        let rows = dials.chunk_by(|&one, &next| row_of(one) == row_of(next));
        let rows =
            Vec::from_iter(rows.map(|row| joined(row.iter().map(|&dial| self.label(state[dial])), " ")));
        if let [row] = &rows[..] { row.clone() } else { format!("these rows: {}", rows.join(" / ")) }
    }
}

fn with_full_stop(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.into() } else { format!("{text}.") }
}

/// Where a board's dials stand, as a clause to follow their number.
fn layout_in_words(board: &Board) -> String {
    if !board.has_holes() {
        return format!(", in {} of {}", counted(board.rows, "row"), board.columns);
    }
    let rows = Vec::from_iter(board.by_row());
    let is_centred_and_unbroken = |dials: &std::ops::Range<usize>| {
        let [first, last] = [dials.start, dials.end - 1].map(|dial| board.cell(dial).column);
        first + last + 1 == board.columns && last - first == 2 * (dials.len() - 1)
    };
    if board.is_staggered && rows.len() == board.rows && rows.iter().all(is_centred_and_unbroken) {
        format!(", in a honeycomb with rows of {}", listed(rows.iter().map(ExactSizeIterator::len)))
    } else {
        format!(", laid out like the # signs in the rows {}", board.drawing().join(" / "))
    }
}
