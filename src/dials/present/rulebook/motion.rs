//! How a puzzle's pieces move, in words: their positions, and what a move does to them.

use crate::dials::rules::{Amounts, Definition, Look, Moves, uniform};
use crate::text::{counted, joined, listed};

/// The way that a player sees a dial change, which chooses the verb for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// A light goes on or off.
    Switch,
    /// A plate slides left or right.
    Slide,
    /// A clock, an arrow, a cube or a ring turns.
    Turn,
    /// A number goes up or down.
    Count,
    /// One symbol follows another.
    Cycle,
}

/// What a move does to some of its dials, such as `adds` and `2 to dials A and B`.
struct Clause {
    verb: &'static str,
    rest: String,
}

impl Definition {
    pub(super) fn motion(&self) -> Motion {
        match self.look() {
            Look::Lock => Motion::Slide,
            // With stops, switching on and switching off are different moves.
            Look::Lights if !self.has_stops() => Motion::Switch,
            Look::Clocks | Look::RubiksClock | Look::Cubes | Look::Compass | Look::Arrows => Motion::Turn,
            _ if self.has_rising_numbers() => Motion::Count,
            _ => Motion::Cycle,
        }
    }

    /// Whether the positions are shown as numbers that go up by one.
    fn has_rising_numbers(&self) -> bool {
        let Ok(first) = self.label(0).parse::<u16>() else { return false };
        if self.spec.symbols.is_none() {
            return first == 0;
        }
        let number = |position| u32::from(first) + u32::from(position);
        (0..self.most_positions()).all(|position| self.label(position) == number(position).to_string())
    }

    pub(super) fn positions_in_words(&self) -> Vec<String> {
        let (piece, motion) = (self.piece(), self.motion());
        let label = |position| self.label_in_prose(position);
        let [first, last] = [0, self.most_positions() - 1].map(label);
        let all = match self.has_rising_numbers() {
            true => format!("{first} to {last}"),
            false => listed((0..self.most_positions()).map(label)),
        };
        let mut rule = match motion {
            Motion::Switch => return Vec::new(),
            Motion::Slide => format!(
                "A plate has the holes {all}, from left to right, and a pin stands in one of them. The pin stays \
                 still, so sliding the plate left takes the pin from hole {first} to hole {}, and so on.",
                label(1)
            ),
            Motion::Turn => {
                let start = if self.look() == Look::Compass { "left" } else { "top" };
                format!(
                    "Each {piece} points to one of the positions {all}, which go clockwise from the {start}."
                )
            }
            Motion::Count => format!("Each {piece} shows a number from {all}."),
            Motion::Cycle => format!("Each {piece} shows one of {all}, which come in that order."),
        };
        let goes_round = !self.has_stops() && motion != Motion::Turn;
        let round_from = |last: &str| match self.can_go_back() {
            true => format!(" After {last} comes {first} again, and before {first} comes {last}."),
            false => format!(" After {last} comes {first} again."),
        };
        if uniform(self.positions()).is_some() {
            rule.extend(goes_round.then(|| round_from(&last)));
            return vec![rule];
        }
        let lasts = listed(self.positions().iter().map(|positions| label(positions - 1)));
        let mut sizes = format!("Not every {piece} goes that far: their last positions are {lasts}.");
        sizes.extend(goes_round.then(|| round_from("the last")));
        vec![rule, sizes]
    }

    /// Whether any move takes a dial to an earlier position.
    fn can_go_back(&self) -> bool {
        let subtracts = |turns: &Vec<Amounts>| turns.iter().flatten().any(|&(_, amount)| amount < 0);
        self.is_reversible() || matches!(&self.spec.moves, Moves::Listed { turns, .. } if subtracts(turns))
    }

    pub(super) fn stops_in_words(&self) -> Option<String> {
        self.has_stops().then(|| {
            format!(
                "You may not make a {} that would take any {} past either end.",
                self.verb(),
                self.piece()
            )
        })
    }

    /// What a press does to each dial that it reaches, to follow the word "Each".
    pub(super) fn advance_in_words(&self) -> String {
        match (self.motion(), uniform(self.positions())) {
            (Motion::Switch, _) => "goes off if it was on, and on if it was off".into(),
            (Motion::Turn, Some(positions)) => format!("turns {}", rotation(1, positions)),
            (Motion::Turn, None) => "turns clockwise to its next position".into(),
            (Motion::Count, _) => "goes up by 1".into(),
            (Motion::Slide | Motion::Cycle, _) => "goes on to its next position".into(),
        }
    }

    /// What a listed move does, to follow its name. Dials that it changes alike are named together.
    pub(super) fn effect_in_words(&self, motion: Motion, turns: &[(usize, i64)]) -> String {
        let change = |&(dial, amount): &(usize, i64)| {
            let positions = self.positions()[dial];
            // Whole circles change nothing, unless a stop forbids them.
            let amount = if self.has_stops() { amount } else { amount % i64::from(positions) };
            let amount = if motion == Motion::Switch { amount.abs() } else { amount };
            // The same amount is another angle on a dial of another size.
            let size = if motion == Motion::Turn { positions } else { 0 };
            (amount != 0).then_some(((amount, size), dial))
        };
        let mut changes = Vec::from_iter(turns.iter().filter_map(change));
        changes.sort_by_key(|&((amount, size), _)| (amount < 0, amount.unsigned_abs(), size));
        let mut last_verb = "";
        let clauses = Vec::from_iter(changes.chunk_by(|one, next| one.0 == next.0).map(|alike| {
            let (amount, size) = alike[0].0;
            let dials = self.named(&Vec::from_iter(alike.iter().map(|&(_, dial)| dial)));
            let Clause { verb, rest } = motion.clause(&dials, amount, size);
            if std::mem::replace(&mut last_verb, verb) == verb { rest } else { format!("{verb} {rest}") }
        }));
        match &clauses[..] {
            [] => "does nothing".into(),
            [only] => only.clone(),
            [most @ .., last] => format!("{}, and {last}", joined(most, ", ")),
        }
    }
}

impl Motion {
    /// The words for changing the named `dials`, of so many `positions`, by `amount`.
    fn clause(self, dials: &str, amount: i64, positions: u16) -> Clause {
        let size = amount.unsigned_abs();
        let (verb, rest) = match (self, amount < 0) {
            (Self::Switch, _) => ("switches", dials.into()),
            (Self::Slide, false) => ("slides", format!("{dials} left by {}", counted(size, "hole"))),
            (Self::Slide, true) => ("slides", format!("{dials} right by {}", counted(size, "hole"))),
            (Self::Turn, _) => ("turns", format!("{dials} {}", rotation(amount, positions))),
            (Self::Count, false) => ("adds", format!("{size} to {dials}")),
            (Self::Count, true) => ("subtracts", format!("{size} from {dials}")),
            (Self::Cycle, false) => ("takes", format!("{dials} forward by {}", counted(size, "position"))),
            (Self::Cycle, true) => ("takes", format!("{dials} back by {}", counted(size, "position"))),
        };
        Clause { verb, rest }
    }
}

/// A turn by `amount` of a dial's `positions`, such as `a quarter turn clockwise`.
fn rotation(amount: i64, positions: u16) -> String {
    let way = if amount < 0 { "anticlockwise" } else { "clockwise" };
    match (amount.unsigned_abs(), positions) {
        (1, 4) => format!("a quarter turn {way}"),
        (quarters, 4) => format!("{quarters} quarter turns {way}"),
        (parts, _) => format!("{parts}/{positions} of a turn {way}"),
    }
}
