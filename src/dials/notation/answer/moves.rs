//! Answers as moves by name: `4 5 8 9`, with `1'` for a move played backwards and `UR*5` for an amount.

use rustc_hash::FxHashMap;

use super::Reading;
use crate::attempt::plain_number;
use crate::dials::rules::Solution;
use crate::dials::rules::{Board, Definition, Play};
use crate::text::{is_space, joined, quoted};

/// What stands for "backwards" after a move's name, once word processors have had their way.
const PRIMES: [char; 3] = ['\'', '’', '′'];
const TIMES: [char; 2] = ['*', '×'];
/// The size of a *burst*: a move's word, repeated to a fixed length. Most words fit three times over.
const BURST: usize = 16;
/// The bytes set aside for an answer that is written in bursts. Most answers fit.
const LINE: usize = 128;

/// The word of a single play, with the space that follows it.
struct Word {
    text: String,
    /// `text`, repeated to fill the array.
    burst: [u8; BURST],
}

impl Word {
    fn new(definition: &Definition, play: Play) -> Self {
        let text = definition.word(play) + " ";
        Self { burst: std::array::from_fn(|at| text.as_bytes()[at % text.len()]), text }
    }
}

/// A puzzle's words, made ready once for all its answers.
pub struct MoveWords {
    /// For each move, its word forwards and its word backwards. Empty for a large puzzle.
    words: Vec<[Word; 2]>,
}

impl MoveWords {
    pub fn new(definition: &Definition) -> Self {
        let both_ways = |move_index| [1, -1].map(|times| Word::new(definition, Play { move_index, times }));
        Self {
            words: (0..definition.move_count())
                .take_while(|_| !definition.is_large())
                .map(both_ways)
                .collect(),
        }
    }

    /// Appends the answer, with one word for each unit of its length.
    pub fn append(&self, definition: &Definition, solution: &Solution, out: &mut Vec<u8>) {
        let start = out.len();
        if definition.rules().metric.is_any_amount() {
            solution.runs().into_iter().for_each(|run| out.extend((definition.word(run) + " ").bytes()));
        } else if let Some(board) = definition.pressed_board().filter(|_| self.words.is_empty()) {
            append_presses(board, &solution.counts, out);
        } else if self.words.is_empty() {
            for run in solution.runs() {
                let word = definition.word(Play { times: run.times.signum(), ..run }) + " ";
                (0..run.times.unsigned_abs()).for_each(|_| out.extend_from_slice(word.as_bytes()));
            }
        } else if solution.sequence.is_some() || self.append_bursts(&solution.counts, out).is_none() {
            out.truncate(start);
            for run in solution.runs() {
                let word = &self.words[run.move_index][usize::from(run.times < 0)];
                (0..run.times.unsigned_abs()).for_each(|_| out.extend_from_slice(word.text.as_bytes()));
            }
        }
        // The last word needs no space.
        out.truncate(start.max(out.len().saturating_sub(1)));
    }

    /// Appends an answer by copying each move's whole burst and keeping only as much as its count needs. That
    /// saves a mispredicted branch for each move: without it, a batch of Clocks takes 1.5 times as long.
    /// `None` if the answer does not fit, and the caller must then truncate `out`.
    fn append_bursts(&self, counts: &[i32], out: &mut Vec<u8>) -> Option<()> {
        let start = out.len();
        out.extend_from_slice(&[0; LINE]);
        let line = &mut out[start..];
        let mut end = 0;
        for (words, &times) in self.words.iter().zip(counts) {
            let word = &words[usize::from(times < 0)];
            *line.get_mut(end..)?.first_chunk_mut()? = word.burst;
            end += Some(times.unsigned_abs() as usize * word.text.len()).filter(|&length| length <= BURST)?;
        }
        out.truncate(start + end);
        Some(())
    }
}

/// Appends the presses of a large board, whose words are not made in advance. With a string made for each
/// press, a 1000x1000 board takes 1.4 times as long.
fn append_presses(board: &Board, counts: &[i32], out: &mut Vec<u8>) {
    for (dial, &times) in counts.iter().enumerate().filter(|(_, times)| **times != 0) {
        let cell = board.cell(dial);
        let start = out.len();
        for (letter, number) in [(b'r', cell.row), (b'c', cell.place())] {
            out.push(letter);
            out.extend_from_slice(itoa::Buffer::new().format(number + 1).as_bytes());
        }
        out.extend_from_slice(if times < 0 { b"' " } else { b" " });
        let word = start..out.len();
        (1..times.unsigned_abs()).for_each(|_| out.extend_from_within(word.clone()));
    }
}

/// An answer with one word for each run, such as `2'*3 1*4 3`.
pub fn runs_line(definition: &Definition, runs: &[Play]) -> String {
    joined(runs.iter().map(|&run| definition.run_word(run)), " ")
}

pub fn read(definition: &Definition, attempt: &str) -> impl Iterator<Item = Reading> {
    let finder = Finder::new(definition);
    words(definition, attempt)
        .map(move |word| read_play(&finder, word).map(Some).ok_or_else(|| no_such_move(definition, word)))
}

/// Reads an attempt, accepting only words that an answer could have. With `as_runs`, the answer is one that
/// [`runs_line`] writes.
pub fn read_strictly(definition: &Definition, attempt: &str, as_runs: bool) -> impl Iterator<Item = Reading> {
    let (rules, finder) = (definition.rules(), Finder::new(definition));
    attempt.split_whitespace().map(move |word| {
        let play = read_play(&finder, word).ok_or_else(|| no_such_move(definition, word))?;
        let amount = play.times.unsigned_abs();
        let comes_round = || rules.moves_commute() && amount >= rules.order(play.move_index);
        let is_amount_written =
            amount == 1 || (amount > 1 && (as_runs || rules.metric.is_any_amount()) && !comes_round());
        let written = if as_runs { definition.run_word(play) } else { definition.word(play) };
        if is_amount_written && written == word {
            Ok(Some(play))
        } else {
            Err(format!("{} is not in the exact notation that strict grading needs", quoted(word)))
        }
    })
}

fn no_such_move(definition: &Definition, word: &str) -> String {
    format!("there is no move {}; {}", quoted(word), definition.move_name_hint())
}

/// Reads a word such as `4`, `4'` or `4*5`.
fn read_play(finder: &Finder, word: &str) -> Option<Play> {
    // Where any amount costs 1, an amount may also be 0 or negative.
    let is_allowed = |&amount: &i32| amount >= 1 || finder.definition.rules().metric.is_any_amount();
    let (name, times) = match word.split_once(TIMES) {
        Some((name, amount)) => (name, amount.parse().ok().filter(is_allowed)?),
        None => (word, 1),
    };
    let (name, sign) = name.strip_suffix(PRIMES).map_or((name, 1), |name| (name, -1));
    Some(Play { move_index: finder.find(name)?, times: times.checked_mul(sign)? })
}

/// Finds moves by their names.
pub struct Finder<'a> {
    definition: &'a Definition,
    /// For a large puzzle, whose list is too long to go through for each word: the moves by their names in lower case.
    index: FxHashMap<String, Vec<usize>>,
}

impl<'a> Finder<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (move_index, name) in
            definition.listed_names().iter().enumerate().take_while(|_| definition.is_large())
        {
            index.entry(name.to_ascii_lowercase()).or_default().push(move_index);
        }
        Self { definition, index }
    }

    /// The move of this name; failing that, the only one that has it in another letter case.
    pub fn find(&self, word: &str) -> Option<usize> {
        let definition = self.definition;
        if let Some(board) = definition.pressed_board() {
            return board.dial_named(word);
        }
        if let Some(graph) = definition.spec.graph() {
            return plain_number::<usize>(word)?
                .checked_sub(graph.first as usize)
                .filter(|&vertex| vertex < graph.vertices);
        }
        match self.index.is_empty() {
            true => self.find_among(0..definition.move_count(), word),
            false => self.find_among(self.index.get(&word.to_ascii_lowercase())?.iter().copied(), word),
        }
    }

    fn find_among(&self, moves: impl Iterator<Item = usize> + Clone, word: &str) -> Option<usize> {
        let names = self.definition.listed_names();
        moves.clone().find(|&move_index| names[move_index] == word).or_else(|| {
            let mut alike = moves.filter(|&move_index| names[move_index].eq_ignore_ascii_case(word));
            alike.next().filter(|_| alike.next().is_none())
        })
    }
}

/// Splits an attempt into moves, each with its prime and amount. Names of one character need no spaces.
fn words<'a>(definition: &Definition, attempt: &'a str) -> impl Iterator<Item = &'a str> {
    let may_run_together = (0..definition.move_count())
        .all(|move_index| definition.move_name(move_index).len() == 1)
        && !definition.rules().metric.is_any_amount();
    // A spreadsheet takes digits that are run together for a number, and may add `.0`.
    let attempt = attempt.strip_suffix(".0").filter(|_| may_run_together).unwrap_or(attempt);
    let pieces = attempt.split(|c: char| is_space(c) && c != '\0' || ",;[]()\"".contains(c));
    pieces.flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let next = rest.char_indices().skip(1).find(|(_, c)| may_run_together && !PRIMES.contains(c));
            // An amount takes all the digits that follow it.
            let next = next.filter(|(_, c)| !TIMES.contains(c));
            let word;
            (word, rest) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            (!word.is_empty()).then_some(word)
        })
    })
}
