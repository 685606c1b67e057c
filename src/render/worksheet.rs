//! A worksheet: one HTML file to print. All text in it is escaped.

use super::svg::escape;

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

pub struct Exercise {
    pub task: String,
    /// The puzzle unsolved, in SVG.
    pub picture: String,
    pub answer: String,
}

pub fn write(title: &str, rules: &[String], exercises: &[Exercise]) -> String {
    let title = escape(title);
    let rules: String = rules.iter().map(|rule| format!("<li>{}</li>\n", escape(rule))).collect();
    let puzzle = |(number, Exercise { task, picture, .. }): (usize, &Exercise)| {
        format!("<div class=\"puzzle\"><p><b>{number}.</b> {}</p>\n{picture}</div>\n", escape(task))
    };
    let puzzles: String = (1..).zip(exercises).map(puzzle).collect();
    let answer = |exercise: &Exercise| {
        format!(
            "<li><pre>{}</pre></li>\n",
            exercise.answer.lines().map(escape).collect::<Vec<_>>().join("\n")
        )
    };
    let answers: String = exercises.iter().map(answer).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<span class=\"name\">Name: ______________________</span>\n<h1>{title}</h1>\n\
         <ul class=\"rules\">\n{rules}</ul>\n<div class=\"puzzles\">\n{puzzles}</div>\n\
         <section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n{answers}</ol>\n</section>\n</body>\n</html>\n"
    )
}
