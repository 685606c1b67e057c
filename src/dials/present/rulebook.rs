//! A puzzle's rules as sentences, in the words that suit its look.

use crate::dials::notation::cubers;
use crate::dials::notation::script::Script;
use crate::dials::rules::{Amounts, Definition, Graph, Look, Moves, Offset, Press, uniform};
use crate::text::{counted, joined, listed, plural};

/// The rules list a dial's numbered positions, unless it has more than this.
const MOST_LISTED_POSITIONS: u16 = 12;

impl Definition {
    /// The rules of Rubik's Clock, for someone who reads scrambles and answers in this script.
    pub(crate) fn rules_for_cubers(&self, script: Script) -> Vec<String> {
        let name = |pins| cubers::name_of(pins, script);
        vec![
            "Start from all at 12, with 12 on top, and play the scramble. The picture shows the face that is \
             then towards you, and below it the other face's middle five."
                .into(),
            "UR3+ is: raise only the upper right pin, and turn its wheel 3 hours clockwise. UR3- turns it \
             anticlockwise."
                .into(),
            "DR, DL and UL are the other pins; U, R, D and L are the two of that side; ALL is all four.".into(),
            format!("{} are all but UR, DR, DL and UL.", listed(["ur", "dr", "dl", "ul"].map(name))),
            format!("{} is UL and DR, and {} is UR and DL.", name("\\"), name("/")),
            "y2 turns the Clock over, with 12 still on top. It is free, and every other word counts as one move."
                .into(),
            self.goal_in_words(),
        ]
    }

    /// The rules, a sentence each: enough to solve the puzzle from. The last is the goal.
    pub fn rules_in_words(&self) -> Vec<String> {
        let mut rules = Vec::from_iter(
            self.spec.about.iter().map(|about| format!("{about}.")).chain([self.dials_in_words()]),
        );
        match &self.spec.moves {
            Moves::Press(press) => rules.push(self.press_in_words(press)),
            Moves::Graph(graph) => rules.extend(self.graph_in_words(graph)),
            Moves::Listed { names, turns } => {
                let moves = names.iter().zip(turns).enumerate();
                rules.extend(
                    moves.map(|(move_index, (name, turns))| self.move_in_words(move_index, name, turns)),
                );
            }
        }
        rules.push(self.positions_in_words());
        let stops = format!("No {} may pass either end.", self.noun());
        let switches = [
            (self.is_reversible(), "A move may be played backwards, which is written with a prime: 1'."),
            (self.has_stops(), &stops),
            (self.has_any_amount(), "Playing one move any number of times counts as one move."),
        ];
        rules.extend(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, rule)| rule.into()));
        rules.push(self.goal_in_words());
        rules
    }

    fn dials_in_words(&self) -> String {
        let count = self.positions().len();
        let dials = counted(count, self.noun());
        let layout = match &self.spec.board {
            None => String::new(),
            Some(board) if board.has_holes() => {
                format!(", at the # of the rows {}", board.drawing().join(" / "))
            }
            Some(board) => format!(", in {} of {}", counted(board.rows, "row"), board.columns),
        };
        if self.has_presses() {
            let place = if self.is_staggered() { "cell" } else { "column" };
            return format!("The board has {dials}{layout}; r2c1 is row 2, {place} 1.");
        }
        let names = match count {
            1 => self.dial_letter(0),
            _ if self.look() == Look::Compass => listed((0..count).map(|ring| self.dial_letter(ring))),
            _ => format!("{} to {}", self.dial_letter(0), self.dial_letter(count - 1)),
        };
        format!("The puzzle has {dials}, {names}{layout}.")
    }

    fn press_in_words(&self, press: &Press) -> String {
        let way = |steps: isize, [less, more]: [&str; 2]| {
            (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
        };
        let across = if self.is_staggered() { ["half left", "half right"] } else { ["left", "right"] };
        let place = |offset: &Offset| match [way(offset.down, ["up", "down"]), way(offset.right, across)] {
            [None, None] => "itself".into(),
            ways => joined(ways.iter().flatten(), " "),
        };
        let (places, wraps) = match press {
            Press::Pattern { offsets, wrap } => (listed(offsets.iter().map(place)), *wrap),
            Press::Cross => ("itself, and all others in its row and its column".into(), false),
        };
        let wrap = if wraps { ", wrapping round the edges" } else { "" };
        let pressing = match self.look() {
            Look::Cubes => "Hitting a cube",
            Look::Arrows => "Pressing an arrow",
            _ => "Pressing a cell",
        };
        format!("{pressing} advances these {}s by one step{wrap}: {places}.", self.noun())
    }

    fn graph_in_words(&self, graph: &Graph) -> [String; 2] {
        let edges = match joined(graph.edges().map(|[one, other]| format!("{one}-{other}")), ", ") {
            edges if edges.is_empty() => "None are joined.".into(),
            edges => format!("These pairs are joined: {edges}."),
        };
        let noun = self.noun();
        [
            edges,
            format!(
                "A press advances one {noun} by one step, and each that is joined to it; write it as that {noun}'s number."
            ),
        ]
    }

    fn move_in_words(&self, move_index: usize, name: &str, turns: &Amounts) -> String {
        let look = self.look();
        // "A and B by 2" would read as both by 2, so amounts are left out only if all are 1.
        let are_all_one = turns.iter().all(|&(_, turn)| turn == 1);
        let advance = |&(dial, turn): &(usize, i64)| {
            let dial = self.dial_letter(dial);
            match look {
                Look::Lock => {
                    format!("{dial} {} by {}", if turn < 0 { "right" } else { "left" }, turn.unsigned_abs())
                }
                _ if are_all_one => dial,
                _ => format!("{dial} by {turn}"),
            }
        };
        let dials = listed(turns.iter().map(advance));
        let dials = if dials.is_empty() { "nothing" } else { &dials };
        match look {
            Look::Lock => format!("Move {name} slides {dials}."),
            Look::Cubes => format!("Move {name} is a hit on cube {}, which turns {dials}.", move_index + 1),
            Look::Compass => format!("Move {name} rotates {dials}."),
            _ => format!("Move {name} advances {dials}."),
        }
    }

    fn positions_in_words(&self) -> String {
        let most = self.positions().iter().copied().max().unwrap_or(0);
        let labels = match most {
            _ if self.spec.symbols.is_some() || most <= MOST_LISTED_POSITIONS => {
                joined((0..most).map(|position| self.label(position)), ", ")
            }
            _ => format!("0 to {}", most - 1),
        };
        let sizes = match uniform(self.positions()) {
            Some(_) => String::new(),
            None => {
                format!(", of which the {} have the first {}", plural(self.noun()), listed(self.positions()))
            }
        };
        let round_from =
            |start| format!("The steps go clockwise from {start}: {labels}{sizes}, and round again.");
        match self.look() {
            Look::Lock => {
                format!(
                    "The holes are {labels}{sizes}; as a plate slides left, a later hole comes to its pin."
                )
            }
            Look::Compass => round_from("the left"),
            Look::Cubes | Look::Arrows => round_from("the top"),
            _ if self.has_stops() => format!("The steps are {labels}{sizes}."),
            _ => format!("The steps are {labels}{sizes}, and round again."),
        }
    }

    /// The goal, as the task that a player is set.
    fn goal_in_words(&self) -> String {
        let (look, noun) = (self.look(), self.noun());
        let Some(goal) = self.rules.goal.state() else {
            return match look {
                Look::Cubes => "Make all the cubes face the same way.".into(),
                _ => format!("Make all the {} the same.", plural(noun)),
            };
        };
        let Some(position) = uniform(goal) else {
            let nouns = if look == Look::Lights { "lights".into() } else { plural(noun) };
            return format!("Make the {nouns} show {}.", self.pattern_in_words(goal));
        };
        let label = self.label(position);
        match (look, position) {
            (Look::Lights, _) => format!("Turn all the lights {label}."),
            (Look::Clocks, _) => format!("Turn every clock to {label}."),
            (Look::RubiksClock, 0) => "Turn every clock, on both sides, to 12.".into(),
            (Look::Lock, _) => format!("Slide every plate until its pin is in hole {label}."),
            (Look::Compass, 0) => "Make every ring point left.".into(),
            (Look::Arrows, 0) => "Make every arrow point up.".into(),
            _ => format!("Bring every {noun} to {label}."),
        }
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
