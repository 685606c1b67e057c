//! Grades someone's moves by playing them and comparing their number with the best.

use super::definition::uniform;
use super::{Answer, Definition, Goal, State};
use crate::error::{Result, excerpt};
use crate::grade::{Grade, claims_no_answer, counted};

/// What stands for "backwards" after a move's name, once word processors have had their way.
const PRIMES: [char; 3] = ['\'', '’', '′'];

impl Answer {
    /// Grades `attempt`, moves in any order or the word `impossible`, against this answer, which
    /// must be the one to `state` of `definition`.
    pub fn grade(&self, definition: &Definition, state: &State, attempt: &str) -> Result<Grade> {
        if claims_no_answer(attempt) && find_move(definition, attempt.trim()).is_none() {
            return Ok(match self.length() {
                Some(best) => Grade::invalid(format!("it can be solved, in {}", counted(best, "move"))),
                None => Grade::optimal("the state cannot be solved"),
            });
        }
        let (mut counts, mut played) = (vec![0i32; definition.move_names().len()], 0);
        for word in words(definition, attempt) {
            played += 1;
            let name = word.strip_suffix(PRIMES).unwrap_or(word);
            let Some(number) = find_move(definition, name) else {
                return Ok(Grade::invalid_at(played, format_args!("there is no move \"{}\"", excerpt(word))));
            };
            if name != word && !definition.rules().reversible {
                return Ok(Grade::invalid_at(played, format_args!("move {name} cannot be played backwards")));
            }
            counts[number] = counts[number].saturating_add(if name == word { 1 } else { -1 });
        }

        let end = definition.play(state, &counts)?;
        let solved = match definition.goal() {
            Goal::State(goal) => end == goal,
            Goal::Same => uniform(&end).is_some(),
        };
        let moves = counted(played, "move");
        Ok(match self.length().filter(|_| solved) {
            Some(best) if played <= best => Grade::optimal(moves),
            Some(best) => Grade::suboptimal(format!("{moves}: {} more than the best, {best}", played - best)),
            None => {
                let values: Vec<String> = end.iter().map(u16::to_string).collect();
                Grade::invalid(format!(
                    "after {moves} the dials read {}, which is not the goal",
                    values.join(" ")
                ))
            }
        })
    }
}

/// The move of this name; failing that, the only one that has it in another letter case.
fn find_move(definition: &Definition, word: &str) -> Option<usize> {
    let names = definition.move_names();
    names.iter().position(|name| name == word).or_else(|| {
        let mut alike = (0..names.len()).filter(|&number| names[number].eq_ignore_ascii_case(word));
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// The moves of an attempt, each with its prime. Names of one character need no spaces.
fn words<'a>(definition: &Definition, attempt: &'a str) -> impl Iterator<Item = &'a str> {
    let unspaced = definition.move_names().iter().all(|name| name.len() == 1);
    // A spreadsheet takes unspaced digits for a number.
    let attempt = attempt.trim().strip_suffix(".0").filter(|_| unspaced).unwrap_or(attempt);
    attempt.split(|c: char| c.is_whitespace() || ",;[]()\"".contains(c)).flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let next = rest.char_indices().skip(1).find(|(_, c)| unspaced && !PRIMES.contains(c));
            let word;
            (word, rest) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            (!word.is_empty()).then_some(word)
        })
    })
}
