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
    /// The HTML before the first puzzle, with the title and the rules.
    fn head(&self, sheet: &Worksheet) -> String;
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
    /// Whether the boards differ in size, so that the printed rules leave the size out.
    pub has_mixed_sizes: bool,
    puzzles: usize,
    pieces_made: usize,
}

impl Worksheet {
    /// A worksheet for this many puzzles, which must be at least one.
    pub fn new(puzzles: usize) -> Self {
        Self { hides_lengths: false, has_mixed_sizes: false, puzzles, pieces_made: 0 }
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
            let before = if number == 1 { report.head(self) } else { String::new() };
            let after = if number == self.puzzles { BETWEEN } else { "" };
            format!(
                "{before}<div class=\"puzzle\"><p><b>{number}.</b> {label}{lines}</p>\n{picture}</div>\n{after}"
            )
        } else {
            let after = if number == 2 * self.puzzles { END } else { "" };
            format!("<li>{label}<pre>{lines}</pre>{picture}</li>\n{after}")
        })
    }
}

pub fn head(title: &str, rules: &[String]) -> String {
    let title = escape(title);
    let rules: String = rules.iter().map(|rule| format!("<li>{}</li>\n", escape(rule))).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<span class=\"name\">Name: ______________________</span>\n<h1>{title}</h1>\n\
         <ul class=\"rules\">\n{rules}</ul>\n<div class=\"puzzles\">\n"
    )
}
