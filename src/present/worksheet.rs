//! A worksheet: one HTML file to print. All text in it is escaped.

use super::svg::escape;
use crate::Report;
use crate::error::Result;
use crate::text::joined;

const STYLE: &str = "
body { font: 11pt/1.4 Helvetica, Arial, sans-serif; color: #1f2933; max-width: 180mm; margin: 12mm auto; padding: 0 4mm }
h1 { font-size: 20pt; margin: 0 0 2mm }
.name { float: right; color: #616e7c; margin-top: 3mm }
.rules { columns: 2; column-gap: 8mm; margin: 0 0 6mm; padding: 0; list-style: none; font-size: 9.5pt }
.rules li, .puzzle, .answers li { break-inside: avoid }
.puzzles { display: grid; grid-template-columns: 1fr 1fr; gap: 6mm 8mm }
.puzzle { border-bottom: 1px solid #9aa5b1; padding-bottom: 10mm }
.puzzle p { margin: 0 }
.own { font-size: 9.5pt }
.puzzle p, .answers li { overflow-wrap: anywhere }
.puzzle svg, .answers svg { max-width: 100%; max-height: 62mm; width: auto; height: auto }
.answers { break-before: page; page-break-before: always; margin-top: 16mm }
.answers li { margin-bottom: 4mm }
pre { font: 9.5pt/1.35 ui-monospace, Menlo, Consolas, monospace; margin: 0; white-space: pre-wrap }
@page { margin: 15mm }
@media print { body, .answers { margin: 0 auto; padding: 0 } }
";

/// The HTML between the last question and the first answer.
const BETWEEN: &str = "</div>\n<section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n";
const END: &str = "</ol>\n</section>\n</body>\n</html>\n";

/// What a [`Worksheet`] needs of a report. The trait is not exported, which seals [`Report`].
pub trait Exercise {
    fn title(&self) -> &str;
    /// The rules, a sentence each.
    fn rules(&self) -> Vec<String>;
    fn question(&self, sheet: &Worksheet) -> Result<Passage>;
    /// The puzzle's entry in the answer key.
    fn key(&self) -> Passage;
}

/// One question or one answer on a worksheet.
pub struct Passage {
    pub text: String,
    /// In SVG.
    pub picture: Option<String>,
}

/// One HTML file to print: puzzles unsolved, and then their answers on pages of their own. It is made in
/// pieces, since a long one does not fit in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worksheet {
    /// Whether questions leave out the length of their answer, so that none gives away that it has no answer.
    pub hides_lengths: bool,
    /// The rules to print at the top, if the puzzles may differ in theirs. Each then gets the rest of its own.
    pub shared_rules: SharedRules,
    puzzles: usize,
    pieces_made: usize,
}

/// The sentences that the rules of some puzzles have in common. By default, all have the first puzzle's rules.
#[derive(Clone, Debug, Default)]
pub struct SharedRules(Option<Vec<String>>);

impl SharedRules {
    /// Keeps only the sentences that hold for this puzzle too.
    pub fn narrow_to(&mut self, report: &impl Report) {
        let own = report.rules();
        match &mut self.0 {
            Some(shared) if *shared != own => shared.retain(|rule| own.contains(rule)),
            Some(_) => {}
            None => self.0 = Some(own),
        }
    }

    /// The puzzle's rules that are not shared.
    fn beyond(&self, report: &impl Report) -> Vec<String> {
        let Some(shared) = &self.0 else { return Vec::new() };
        let own = report.rules();
        if own == *shared {
            Vec::new()
        } else {
            own.into_iter().filter(|rule| !shared.contains(rule)).collect()
        }
    }
}

impl Worksheet {
    /// A worksheet for this many puzzles, which must be at least one.
    pub fn new(puzzles: usize) -> Self {
        Self { hides_lengths: false, shared_rules: SharedRules::default(), puzzles, pieces_made: 0 }
    }

    /// The next piece of the file. Give it each puzzle in turn for the questions, and then each again for
    /// the answers. The `label` stands after the puzzle's number.
    pub fn next_piece(&mut self, report: &impl Report, label: Option<&str>) -> Result<String> {
        let label =
            label.filter(|label| !label.is_empty()).map(|label| format!("<i>{}:</i> ", escape(label)));
        let label = label.unwrap_or_default();
        self.pieces_made += 1;
        let number = self.pieces_made;
        let is_question = number <= self.puzzles;
        let Passage { text, picture } = if is_question { report.question(self)? } else { report.key() };
        let lines = joined(text.lines().map(escape), if is_question { "<br>" } else { "\n" });
        let picture = picture.unwrap_or_default();
        Ok(if is_question {
            let shared_rules = || self.shared_rules.0.clone().unwrap_or_else(|| report.rules());
            let before = if number == 1 { head(report.title(), &shared_rules()) } else { String::new() };
            let own_rules = String::from_iter(
                self.shared_rules
                    .beyond(report)
                    .iter()
                    .map(|rule| format!("<p class=\"own\">{}</p>\n", escape(rule))),
            );
            let after = if number == self.puzzles { BETWEEN } else { "" };
            format!(
                "{before}<div class=\"puzzle\"><p><b>{number}.</b> {label}{lines}</p>\n{own_rules}{picture}</div>\n{after}"
            )
        } else {
            let after = if number == 2 * self.puzzles { END } else { "" };
            format!("<li>{label}<pre>{lines}</pre>{picture}</li>\n{after}")
        })
    }
}

fn head(title: &str, rules: &[String]) -> String {
    let title = escape(title);
    let rules: String = rules.iter().map(|rule| format!("<li>{}</li>\n", escape(rule))).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<span class=\"name\">Name: ______________________</span>\n<h1>{title}</h1>\n\
         <ul class=\"rules\">\n{rules}</ul>\n<div class=\"puzzles\">\n"
    )
}
