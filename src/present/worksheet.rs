//! A worksheet: one HTML file to print. All text in it is escaped.

use super::svg::escape;
use crate::Report;
use crate::error::Result;
use crate::text::joined;

const STYLE: &str = include_str!("worksheet.css");

/// The fewest and the most ruled lines under a question. With the most, it still fits on a page.
const LINES: [usize; 2] = [2, 20];

/// What ends a question that does not tell whether it has an answer. Grading expects this very word.
pub const IF_IMPOSSIBLE: &str = "If it cannot be done, write “impossible”.";

/// The HTML between the last question and the first answer.
const BETWEEN: &str = "</div>\n<section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n";
const END: &str = "</ol>\n</section>\n</body>\n</html>\n";

/// What a [`Worksheet`] needs of a report. The trait is not exported, which seals [`Report`].
pub trait Exercise {
    fn title(&self) -> String;
    /// The rules, in a sentence or two each.
    fn rules(&self) -> Vec<String>;
    /// A worked example to print under the rules.
    fn example(&self) -> Option<Passage> {
        None
    }
    fn question(&self, sheet: &Worksheet) -> Result<Question>;
    /// The puzzle's entry in the answer key.
    fn key(&self) -> Passage;
}

/// A piece of a worksheet: some lines of text, and then perhaps a table or a picture.
pub struct Passage {
    pub text: String,
    /// Rows of cells, of which the first has the headings. Empty if there is no table.
    pub table: Vec<Vec<String>>,
    /// In SVG.
    pub picture: Option<String>,
}

pub struct Question {
    pub passage: Passage,
    /// How many lines a pupil needs for the answer.
    pub lines: usize,
}

impl Passage {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), table: Vec::new(), picture: None }
    }

    pub fn with_table(self, table: Vec<Vec<String>>) -> Self {
        Self { table, ..self }
    }

    pub fn with_picture(self, picture: String) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The passage in HTML. The markup `lead` stands before its text, and `notes` after it.
    fn html(&self, lead: &str, notes: &str) -> String {
        let text = joined(self.text.lines().map(escape), "<br>");
        let row = |(number, cells): (usize, &Vec<String>)| {
            let tag = if number == 0 { "th" } else { "td" };
            format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(|cell| element(tag, cell))))
        };
        let rows = String::from_iter(self.table.iter().enumerate().map(row));
        let table = if rows.is_empty() { rows } else { format!("<table>\n{rows}</table>\n") };
        format!("<p>{lead}{text}</p>\n{notes}{table}{}", self.picture.as_deref().unwrap_or_default())
    }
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
        if number > self.puzzles {
            let after = if number == 2 * self.puzzles { END } else { "" };
            return Ok(format!("<li>{}</li>\n{after}", report.key().html(&label, "")));
        }
        let Question { passage, lines } = report.question(self)?;
        let own_rule = |rule: &String| format!("<p class=\"own\">{}</p>\n", escape(rule));
        let own_rules = String::from_iter(self.shared_rules.beyond(report).iter().map(own_rule));
        let question = passage.html(&format!("<b>{number}.</b> {label}"), &own_rules);
        let room = "<hr>".repeat(lines.clamp(LINES[0], LINES[1]));
        let before = if number == 1 { self.head(report) } else { String::new() };
        let after = if number == self.puzzles { BETWEEN } else { "" };
        Ok(format!("{before}<div class=\"puzzle\">{question}{room}</div>\n{after}"))
    }

    /// All that stands above the first question, whose `report` this is.
    fn head(&self, report: &impl Report) -> String {
        let title = escape(&report.title());
        let rules = self.shared_rules.0.clone().unwrap_or_else(|| report.rules());
        let rules = joined(rules.iter().map(|rule| element("li", rule)), "\n");
        let boxed = |example: Passage| {
            format!("<div class=\"example\">{}</div>\n", example.html("<b>Example.</b> ", ""))
        };
        let example = report.example().map(boxed).unwrap_or_default();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<span class=\"name\">Name: ______________________</span>\n<h1>{title}</h1>\n\
             <ul class=\"rules\">\n{rules}\n</ul>\n{example}<div class=\"puzzles\">\n"
        )
    }
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}
