//! Which pieces a press reaches, in words.

use std::collections::BTreeSet;

use crate::dials::rules::{Definition, Graph, Look, Offset, Press};
use crate::text::{joined, listed, plural};

const ITSELF: [isize; 2] = [0, 0];
/// The cells that share a side with the pressed one, as rows down and columns right.
const SIDES: [([isize; 2], &str); 4] =
    [([-1, 0], "above"), ([1, 0], "below"), ([0, -1], "to the left"), ([0, 1], "to the right")];
const CORNERS: [[isize; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
/// The cells round a hexagon. On a staggered board a column is half a cell wide.
const HEXAGON: [[isize; 2]; 6] = [[-1, -1], [-1, 1], [0, -2], [0, 2], [1, -1], [1, 1]];

impl Definition {
    pub(super) fn press_in_words(&self, press: &Press) -> Vec<String> {
        let piece = self.piece();
        let Press::Pattern { offsets, wrap } = press else {
            return vec![
                self.pressing(&format!("it and all the {} in its row and its column", plural(piece))),
            ];
        };
        let mut others = BTreeSet::from_iter(offsets.iter().map(|offset| [offset.down, offset.right]));
        let reached = match (others.remove(&ITSELF), self.places_in_words(&others)) {
            (_, None) => format!("only that {piece}"),
            (true, Some(others)) => format!("it and {others}"),
            (false, Some(others)) => format!("not that {piece}, but {others}"),
        };
        let mut rules = vec![self.pressing(&reached)];
        if *wrap {
            let mut rule =
                "The board wraps round: the top row is next to the bottom row, and the left column is \
                            next to the right column."
                    .to_owned();
            rule.extend(self.overlaps_itself(offsets).then(|| format!(" A press changes no {piece} twice.")));
            rules.push(rule);
        }
        rules
    }

    pub(super) fn graph_in_words(&self, graph: &Graph) -> Vec<String> {
        let piece = self.piece();
        let edges = match joined(graph.edges().map(|[one, other]| format!("{one}-{other}")), ", ") {
            edges if edges.is_empty() => format!("No two {} are joined.", plural(piece)),
            edges => format!("These pairs are joined: {edges}."),
        };
        vec![edges, self.pressing(&format!("it and every {piece} that is joined to it"))]
    }

    /// The rule for a press that changes the pieces that `reached` names.
    fn pressing(&self, reached: &str) -> String {
        let action = match self.look() {
            Look::Cubes => "Hitting a",
            Look::Arrows => "Pressing an",
            _ => "Pressing a",
        };
        format!("{action} {} changes {reached}. Each {}.", self.piece(), self.advance_in_words())
    }

    /// The cells at these offsets from the pressed one, by a name if their shape has one. `None` if there are none.
    fn places_in_words(&self, offsets: &BTreeSet<[isize; 2]>) -> Option<String> {
        let piece = self.piece();
        let sides =
            Vec::from_iter(SIDES.iter().filter(|(side, _)| offsets.contains(side)).map(|side| side.1));
        let has_corners = CORNERS.iter().all(|corner| offsets.contains(corner));
        let is_square = !self.is_staggered();
        Some(match (offsets.len(), sides.len()) {
            (0, _) => return None,
            _ if !is_square && offsets.iter().eq(&HEXAGON) => format!("every {piece} that touches it"),
            (1, 1) if is_square => format!("its neighbour {}", sides[0]),
            (all, named) if is_square && all == named => format!("its neighbours {}", listed(sides)),
            (4, _) if is_square && has_corners => "its diagonal neighbours".into(),
            (8, 4) if is_square && has_corners => "all its neighbours, including the diagonal ones".into(),
            _ => {
                let places = joined(offsets.iter().map(|&offset| self.way_to(offset)), "; ");
                format!("any {piece} that is this far from it: {places}")
            }
        })
    }

    /// The way from the pressed cell to another, such as `2 up and 1 left`.
    fn way_to(&self, [down, right]: [isize; 2]) -> String {
        let across = right.abs() as f64 / if self.is_staggered() { 2.0 } else { 1.0 };
        let vertical =
            (down != 0).then(|| format!("{} {}", down.abs(), if down < 0 { "up" } else { "down" }));
        let horizontal =
            (right != 0).then(|| format!("{across} {}", if right < 0 { "left" } else { "right" }));
        listed(vertical.into_iter().chain(horizontal))
    }

    /// Whether the pattern covers some cell twice when it wraps round the board.
    fn overlaps_itself(&self, offsets: &[Offset]) -> bool {
        self.spec.board.as_ref().is_some_and(|board| {
            let wrapped = |offset: &Offset| {
                [offset.down.rem_euclid(board.rows as isize), offset.right.rem_euclid(board.columns as isize)]
            };
            BTreeSet::from_iter(offsets.iter().map(wrapped)).len() < offsets.len()
        })
    }
}
