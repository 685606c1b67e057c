//! The rules of Rubik's Clock, as pins and wheels. A list of its 30 moves would be true, but nobody could follow it.

use crate::dials::notation::cubers;
use crate::dials::notation::script::Script;

/// All the rules but the goal, for someone who writes answers in this script.
pub fn rules(script: Script) -> Vec<String> {
    let name = |pins| cubers::name_of(pins, script);
    vec![
        "The puzzle has nine clocks on each side, four pins between them, and a wheel at each corner.".into(),
        "To make a move, raise some pins on the side that faces you, and turn the wheel next to one of them as far \
         as you like. The four clocks round each raised pin all turn that far."
            .into(),
        "Each corner clock is joined to the one behind it. Seen from the back, that one turns the other way. So \
         the back has only five clocks of its own, which are shown after the front, as seen from behind."
            .into(),
        "Write a move as its raised pins and its hours: UR3+ is the upper right pin and 3 hours clockwise, and \
         UR3- is 3 hours anticlockwise."
            .into(),
        "DR, DL and UL are the lower right, lower left and upper left pins. U, R, D and L are the two pins of \
         that edge, and ALL is all four."
            .into(),
        format!(
            "{} is every pin but UR, {} every pin but DR, {} every pin but DL, and {} every pin but UL.",
            name("ur"),
            name("dr"),
            name("dl"),
            name("ul")
        ),
        format!("{} is the pins UL and DR, and {} is the pins UR and DL.", name("\\"), name("/")),
        "Write y2 to turn the puzzle over, with 12 still on top. That does not count as a move.".into(),
    ]
}
