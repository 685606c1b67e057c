//! Dial puzzles to print, with their rules in words.

use super::drawing;
use super::report::Report;
use crate::Report as _;
use crate::error::Result;
use crate::present::worksheet::{Exercise, Passage, Worksheet};
use crate::text::counted;

impl Exercise for Report<'_> {
    fn title(&self) -> &str {
        self.definition().name()
    }

    fn rules(&self) -> Vec<String> {
        let definition = self.definition();
        if self.script.is_for_cubers() {
            definition.rules_for_cubers(self.script)
        } else {
            definition.rules_in_words()
        }
    }

    fn question(&self, sheet: &Worksheet) -> Result<Passage> {
        let definition = self.definition();
        definition.check_is_small("a worksheet")?;
        let is_proved = self.lower_bound().is_none();
        let task = match self.length().filter(|_| !sheet.hides_lengths) {
            Some(length) if !is_proved => format!("Solve it in {} or fewer.", counted(length, "move")),
            Some(length) => format!("Solve it in {}.", counted(length, "move")),
            None => "Solve it in the fewest moves, or show that it cannot be solved.".into(),
        };
        let is_for_cubers = self.script.is_for_cubers();
        let text = if is_for_cubers { format!("{task}\n{}", definition.scramble(self.state)?) } else { task };
        Ok(Passage {
            text,
            picture: Some(drawing::picture::unsolved(definition, self.state, !is_for_cubers)),
        })
    }

    fn key(&self) -> Passage {
        match self.answer().length() {
            Some(0) => Passage { text: "It is solved as it stands.".into(), picture: None },
            Some(_) => {
                let caveat = self.caveat().map(|caveat| format!("\n({caveat})")).unwrap_or_default();
                Passage { text: self.text() + &caveat, picture: None }
            }
            None => match self.picture() {
                Some(proof) => Passage { text: "It is impossible.".into(), picture: Some(proof) },
                None => Passage { text: self.text(), picture: None },
            },
        }
    }
}
