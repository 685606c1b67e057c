//! Grades someone's moves by playing them and comparing their number with the best.

use std::borrow::Cow;

use super::definition::rules::Play;
use super::{Answer, Definition, Form, State, counts};
use crate::error::Result;
use crate::outcome::{Grade, claims_no_answer, unwrapped};
use crate::text::{counted, digits, is_space, joined, quoted};

/// What stands for "backwards" after a move's name, once word processors have had their way.
const PRIMES: [char; 3] = ['\'', '’', '′'];

impl Answer {
    /// Grades `attempt`, moves or the word `impossible`, against this answer, which must be the one to
    /// `state` of `definition`, or that is an error.
    pub fn grade(&self, definition: &Definition, state: &State, attempt: &str) -> Result<Grade> {
        self.grade_as(Form::Moves, definition, state, attempt)
    }

    pub(super) fn grade_as(
        &self,
        form: Form,
        definition: &Definition,
        state: &State,
        attempt: &str,
    ) -> Result<Grade> {
        self.asked.check((definition.digest(), state))?;
        let attempt = unwrapped(attempt);
        if claims_no_answer(attempt) && find_move(definition, attempt).is_none() {
            return Ok(match self.length() {
                Some(best) => Grade::invalid(format!("it can be solved, in {}", counted(best, "move"))),
                None => Grade::optimal("the state cannot be solved"),
            });
        }
        let attempt = match as_typed(attempt) {
            Ok(attempt) => attempt,
            Err(lost) => return Ok(Grade::invalid(lost.to_string())),
        };
        let mut end = state.clone();
        let played = match form {
            Form::Moves => play_moves(definition, &mut end, &attempt),
            Form::Counts => play_counts(definition, &mut end, &attempt).map_err(Grade::invalid),
        };
        Ok(played.map_or_else(
            |invalid| invalid,
            |played| {
                let moves = counted(played, "move");
                match self.length().filter(|_| definition.is_solved(&end)) {
                    Some(best) if played <= best => Grade::optimal(moves),
                    Some(best) => {
                        Grade::suboptimal(format!("{moves}: {} more than the best, {best}", played - best))
                    }
                    None => {
                        let values = joined(end.iter().map(|&position| definition.symbol(position)), " ");
                        Grade::invalid(format!(
                            "after {moves} the dials read {values}, which is not the goal"
                        ))
                    }
                }
            },
        ))
    }
}

/// The digits that a spreadsheet has rewritten as `4.589E+03`, or any other attempt as it stands.
fn as_typed(attempt: &str) -> Result<Cow<'_, str>> {
    let is_rewritten = attempt.contains("E+") && attempt.replace(',', ".").parse::<f64>().is_ok();
    if is_rewritten { digits(attempt) } else { Ok(attempt.into()) }
}

fn make(definition: &Definition, state: &mut State, play: Play) -> Result<(), String> {
    if play.times < 0 && !definition.rules().reversible {
        return Err(format!("move {} cannot be played backwards", definition.move_names()[play.of_move]));
    }
    definition.step(state, play)
}

/// Plays the moves in order, and gives their number.
fn play_moves(definition: &Definition, state: &mut State, attempt: &str) -> Result<u64, Grade> {
    words(definition, attempt).try_fold(0, |played, word| {
        let play = read_play(definition, word).ok_or_else(|| format!("there is no move {}", quoted(word)));
        play.and_then(|play| make(definition, state, play))
            .map(|()| played + 1)
            .map_err(|why| Grade::invalid_at(played + 1, why))
    })
}

fn play_counts(definition: &Definition, state: &mut State, attempt: &str) -> Result<u64, String> {
    let counts = counts::read(definition, attempt)?;
    counts
        .iter()
        .enumerate()
        .try_for_each(|(of_move, &times)| make(definition, state, Play { of_move, times }))?;
    Ok(definition.rules().tariff().length(&counts))
}

/// `4`, `4'`, or where moves have any amount `UR*5`.
fn read_play(definition: &Definition, word: &str) -> Option<Play> {
    let (name, times) = match word.split_once(['*', '×']).filter(|_| definition.facts.any_amount) {
        Some((name, amount)) => (name, amount.parse::<i32>().ok()?),
        None => (word, 1),
    };
    let (name, sign) = name.strip_suffix(PRIMES).map_or((name, 1), |name| (name, -1));
    Some(Play { of_move: find_move(definition, name)?, times: times.checked_mul(sign)? })
}

/// The move of this name; failing that, the only one that has it in another letter case.
fn find_move(definition: &Definition, word: &str) -> Option<usize> {
    let names = definition.move_names();
    names.iter().position(|name| name == word).or_else(|| {
        let mut alike = (0..names.len()).filter(|&number| names[number].eq_ignore_ascii_case(word));
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// The moves of an attempt, each with its prime and amount. Names of one character need no spaces.
fn words<'a>(definition: &Definition, attempt: &'a str) -> impl Iterator<Item = &'a str> {
    let unspaced = definition.move_names().iter().all(|name| name.len() == 1) && !definition.facts.any_amount;
    // A spreadsheet takes unspaced digits for a number.
    let attempt = attempt.strip_suffix(".0").filter(|_| unspaced).unwrap_or(attempt);
    attempt.split(|c: char| is_space(c) && c != '\0' || ",;[]()\"".contains(c)).flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let next = rest.char_indices().skip(1).find(|(_, c)| unspaced && !PRIMES.contains(c));
            let word;
            (word, rest) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            (!word.is_empty()).then_some(word)
        })
    })
}
