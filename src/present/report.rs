//! What a shell shows of an answer, whatever the puzzle.

use serde::Serialize;

use super::worksheet::Exercise;
use crate::{Grade, Status};

/// An answer together with its question. It serialises as the JSON object of the manual.
pub trait Report: Serialize + Exercise {
    /// Whether the puzzle was solved.
    fn status(&self) -> Status;
    /// The grade of the attempt, if one was given.
    fn grade(&self) -> Option<&Grade>;
    /// If the status is [`Status::Feasible`], a length that no answer can beat.
    fn lower_bound(&self) -> Option<u64> {
        None
    }
    /// What must be said beside a solution that is not proved the best, where its status is not shown.
    fn caveat(&self) -> Option<String> {
        None
    }
    /// Appends the solution on one line, without the line's end.
    fn append_line(&self, out: &mut Vec<u8>);
    /// The text for a single query: the solution in full, or why there is none.
    fn text(&self) -> String;
    /// A drawing for a terminal of 80 columns, if there is anything to draw.
    fn sketch(&self) -> Option<String>;
    /// A picture in SVG, if there is anything to draw.
    fn picture(&self) -> Option<String>;
}
