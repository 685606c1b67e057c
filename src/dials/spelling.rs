//! Writes moves by name: `4 5 8 9`, with `1'` for a move played backwards and `UR*5` for an amount.

use super::answer::Solution;
use super::definition::rules::Tariff;

/// The bytes that most moves' words fit in, three times over.
const BURST: usize = 16;
/// The bytes that most answers fit in.
const LINE: usize = 128;

/// A move's name, forwards or backwards, with the space that follows it.
#[derive(Clone)]
struct Word {
    text: String,
    /// The text over and over. A fixed-size copy of this, cut back, saves a batch a mispredicted
    /// branch for each move.
    burst: [u8; BURST],
}

impl Word {
    fn new(parts: &[&str]) -> Self {
        let text = parts.concat();
        Self { burst: std::array::from_fn(|at| text.as_bytes()[at % text.len()]), text }
    }

    fn append(&self, times: u32, out: &mut Vec<u8>) {
        (0..times).for_each(|_| out.extend_from_slice(self.text.as_bytes()));
    }
}

pub struct Spelling {
    /// For each move, its word forwards and its word backwards.
    words: Vec<[Word; 2]>,
    any_amount: bool,
}

impl Spelling {
    pub fn new(names: &[String], tariff: Tariff) -> Self {
        let words = names.iter().map(|name| [Word::new(&[name, " "]), Word::new(&[name, "' "])]).collect();
        Self { words, any_amount: tariff.any_amount }
    }

    pub(super) fn append(&self, solution: &Solution, out: &mut Vec<u8>) {
        let start = out.len();
        let word = |of_move: usize, times: i32| &self.words[of_move][usize::from(times < 0)];
        let counts = solution.counts.iter().copied().enumerate();
        if let Some(plays) = &solution.order {
            plays.iter().for_each(|play| word(play.of_move, play.times).append(1, out));
        } else if self.any_amount {
            for (of_move, times) in counts.filter(|(_, times)| *times != 0) {
                out.extend(
                    format!("{}*{} ", word(of_move, times).text.trim_end(), times.unsigned_abs()).bytes(),
                );
            }
        } else if self.append_short(&solution.counts, out).is_none() {
            out.truncate(start);
            counts.for_each(|(of_move, times)| word(of_move, times).append(times.unsigned_abs(), out));
        }
        out.truncate(start.max(out.len().saturating_sub(1)));
    }

    /// Appends an answer by bursts, if it is short enough.
    fn append_short(&self, counts: &[i32], out: &mut Vec<u8>) -> Option<()> {
        let (start, mut end) = (out.len(), 0);
        out.extend_from_slice(&[0; LINE]);
        let line = &mut out[start..];
        for (words, &times) in self.words.iter().zip(counts) {
            let word = &words[usize::from(times < 0)];
            *line.get_mut(end..)?.first_chunk_mut()? = word.burst;
            end += Some(times.unsigned_abs() as usize * word.text.len()).filter(|&length| length <= BURST)?;
        }
        out.truncate(start + end);
        Some(())
    }
}
