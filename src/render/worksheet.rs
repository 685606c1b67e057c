//! A worksheet: one HTML file to print. All text in it is escaped.

use super::svg::escape;
use crate::error::Result;
use crate::progress::Meter;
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
.puzzle svg { max-width: 100%; max-height: 62mm; width: auto; height: auto }
.answers { break-before: page; page-break-before: always; margin-top: 16mm }
.answers li { margin-bottom: 4mm }
pre { font: 9.5pt/1.35 ui-monospace, Menlo, Consolas, monospace; margin: 0; white-space: pre-wrap }
@page { margin: 15mm }
@media print { body, .answers { margin: 0 auto; padding: 0 } }
";

/// One puzzle, unsolved.
pub struct Exercise {
    pub task: String,
    /// In SVG.
    pub picture: String,
}

/// What a worksheet needs of a family's solver.
pub trait Setter {
    type Puzzle;

    fn exercise(&mut self, puzzle: &Self::Puzzle) -> Result<Exercise>;
    fn answer(&mut self, puzzle: &Self::Puzzle) -> Result<String>;
}

/// The file in pieces of one puzzle or one answer each, since a long one does not fit in memory.
pub fn pieces<'a, S: Setter>(
    setter: &'a mut S,
    puzzles: &'a [S::Puzzle],
    head: String,
    mut meter: Meter<'static>,
) -> impl Iterator<Item = Result<String>> {
    meter.expect(2 * puzzles.len() as u64);
    let exercises = (1..).zip(puzzles).map(|(number, puzzle)| Piece::Exercise(number, puzzle));
    let between = Piece::Markup("</div>\n<section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n");
    let end = Piece::Markup("</ol>\n</section>\n</body>\n</html>\n");
    let rest = exercises.chain([between]).chain(puzzles.iter().map(Piece::Answer)).chain([end]);
    std::iter::once(Ok(head)).chain(rest.map(move |piece| meter.step(1).and_then(|()| piece.markup(setter))))
}

/// All that comes before the first puzzle.
pub fn head(title: &str, rules: &[String]) -> String {
    let title = escape(title);
    let rules: String = rules.iter().map(|rule| format!("<li>{}</li>\n", escape(rule))).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<span class=\"name\">Name: ______________________</span>\n<h1>{title}</h1>\n\
         <ul class=\"rules\">\n{rules}</ul>\n<div class=\"puzzles\">\n"
    )
}

enum Piece<'a, P> {
    Markup(&'static str),
    Exercise(usize, &'a P),
    Answer(&'a P),
}

impl<P> Piece<'_, P> {
    fn markup(self, setter: &mut impl Setter<Puzzle = P>) -> Result<String> {
        Ok(match self {
            Self::Markup(markup) => markup.into(),
            Self::Exercise(number, puzzle) => {
                let Exercise { task, picture } = setter.exercise(puzzle)?;
                format!("<div class=\"puzzle\"><p><b>{number}.</b> {}</p>\n{picture}</div>\n", escape(&task))
            }
            Self::Answer(puzzle) => {
                format!("<li><pre>{}</pre></li>\n", joined(setter.answer(puzzle)?.lines().map(escape), "\n"))
            }
        })
    }
}
