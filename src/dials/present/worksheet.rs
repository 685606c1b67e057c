//! Dial puzzles to print, with their rules in words.

use super::drawing;
use super::report::Report;
use crate::Report as _;
use crate::dials::notation::answer::wca;
use crate::dials::rules::Look;
use crate::error::Result;
use crate::present::worksheet::{Exercise, IF_IMPOSSIBLE, Passage, Question, Worksheet};
use crate::text::{counted, plural};

/// About how many characters a pupil writes on one line.
const CHARACTERS_A_LINE: usize = 25;
/// The lines under a question that does not tell how long its answer is.
const LINES_FOR_ANY_ANSWER: usize = 3;

impl Report<'_> {
    /// The answer for the key. Rubik's Clock has it in the cubers' notation, which is the one that its rules teach.
    fn answer_as_taught(&self) -> String {
        match &self.definition().clock {
            Some(clock) => wca::line(clock, self.answer().plays(), self.script),
            None => self.text(),
        }
    }
}

impl Exercise for Report<'_> {
    fn title(&self) -> String {
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        match self.definition().name() {
            "rubiks-clock" => "Rubik's Clock".into(),
            "custom" => "Puzzles".into(),
            name => Vec::from_iter(name.split(['-', '_']).map(capitalised)).join(" "),
        }
    }

    fn rules(&self) -> Vec<String> {
        let definition = self.definition();
        let mut rules = definition.rules_for(self.script);
        let on_the_picture = match definition.look() {
            _ if self.script.is_for_cubers() => Some(
                "To set a puzzle up, start with every clock at 12, and make the moves above its picture.",
            ),
            Look::Lights => Some("In the pictures, a light with a dot is on."),
            _ => None,
        };
        // The goal comes first, after any line that introduces the puzzle.
        if let Some(goal) = rules.pop() {
            rules.insert(usize::from(definition.spec.about.is_some()), format!("Your task: {goal}"));
        }
        rules.extend(on_the_picture.map(String::from));
        rules
    }

    fn question(&self, sheet: &Worksheet) -> Result<Question> {
        let definition = self.definition();
        definition.check_is_small("a worksheet")?;
        // With any amount, many presses may be one move.
        let unit = if definition.has_any_amount() { "move" } else { definition.verb() };
        let length = self.length().filter(|_| !sheet.hides_lengths);
        let mut text = match length {
            Some(0) => "Show that it is solved already.".into(),
            Some(length) if self.lower_bound().is_some() => {
                format!("Solve it in {} or fewer.", counted(length, unit))
            }
            Some(length) => format!("Solve it in {}.", counted(length, unit)),
            None => format!("Solve it in as few {} as you can. {IF_IMPOSSIBLE}", plural(unit)),
        };
        if self.script.is_for_cubers() {
            text = format!("{text}\n{}", definition.scramble(self.state)?);
        }
        let picture = drawing::picture::unsolved(definition, self.state, definition.clock.is_none());
        let lines = length
            .map_or(LINES_FOR_ANY_ANSWER, |_| self.answer_as_taught().len().div_ceil(CHARACTERS_A_LINE));
        Ok(Question { passage: Passage::of(text).with_picture(picture), lines })
    }

    fn key(&self) -> Passage {
        match self.answer().length() {
            Some(0) => Passage::of("It is solved as it stands."),
            Some(_) => {
                let caveat = self.caveat().map(|caveat| format!("\n({caveat})")).unwrap_or_default();
                Passage::of(self.answer_as_taught() + &caveat)
            }
            None => match self.picture() {
                Some(proof) => Passage::of("It is impossible.").with_picture(proof),
                None => Passage::of(self.text()),
            },
        }
    }
}
