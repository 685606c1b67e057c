//! A dial solution as a comic strip: the dials at the start, and after each move.

use puztab::dials::{Definition, State};

use crate::output::counted;

/// A move played more often than this gets one frame for all its plays.
const LONGEST_UNFOLDED: u32 = 3;

pub struct Frame {
    pub caption: String,
    pub state: State,
    /// The move that led here.
    pub played: Option<usize>,
}

pub struct Frames<'a> {
    pub definition: &'a Definition,
    pub counts: &'a [i32],
    pub frames: Vec<Frame>,
}

impl<'a> Frames<'a> {
    pub fn new(definition: &'a Definition, start: &State, counts: &'a [i32]) -> Result<Self, puztab::Error> {
        let mut frames = vec![Frame { caption: "start".into(), state: start.clone(), played: None }];
        let mut so_far = vec![0; counts.len()];
        for (number, (&count, name)) in counts.iter().zip(definition.move_names()).enumerate() {
            let (times, prime) = (count.unsigned_abs(), if count < 0 { "'" } else { "" });
            let verb = if definition.has_presses() { "press" } else { "move" };
            while so_far[number] != count {
                let folded = times > LONGEST_UNFOLDED;
                so_far[number] += if folded { count } else { count.signum() };
                let caption = format!(
                    "{verb} {name}{prime}{}",
                    if folded { format!(" x{times}") } else { String::new() }
                );
                frames.push(Frame { caption, state: definition.play(start, &so_far)?, played: Some(number) });
            }
        }
        Ok(Self { definition, counts, frames })
    }

    pub fn title(&self) -> String {
        let length: u64 = self.counts.iter().map(|count| u64::from(count.unsigned_abs())).sum();
        format!("{}: solved in {}", self.definition.name(), counted(length, "move"))
    }

    /// The dials in a row of the drawing, which has room for `most`.
    pub fn columns(&self, most: usize) -> usize {
        self.definition.grid().map_or(self.definition.positions().len(), |grid| grid.columns).min(most)
    }

    pub fn are_lights(&self) -> bool {
        self.definition.positions().iter().all(|&positions| positions == 2)
    }
}
