//! The words and lines of an edge list, each by itself.

use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{before_comment, is_space, quoted, whole_number};

/// What joins the two vertices of a pair, once word processors have had their way.
pub const DASHES: [char; 3] = ['-', '–', '−'];
pub const NUMBER_THEM: Remedy = Remedy::Advice("number the vertices from 0 or from 1");
const EXAMPLE: &str = "1-2 2-3 3-1";

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| is_space(c) || matches!(c, ',' | ';' | '"' | '(' | ')' | '[' | ']'))
        .filter(|word| !word.is_empty())
}

/// Reads a word such as `1-2`.
pub fn pair(word: &str) -> Result<[u64; 2]> {
    let ends = word.split_once(DASHES).filter(|(one, other)| !one.is_empty() && !other.is_empty());
    let unreadable = || Error::input(format_args!("{} is not an edge", quoted(word))).with_example(EXAMPLE);
    let (one, other) = ends.ok_or_else(unreadable)?;
    Ok([vertex(one)?, vertex(other)?])
}

pub fn vertex(word: &str) -> Result<u64> {
    whole_number(word).map_err(|error| error.with(NUMBER_THEM))
}

/// Whether a line that begins with this `word` holds no edge. A spreadsheet's `#N/A` or `#REF!` stands for a vertex.
fn is_comment(word: &str) -> bool {
    let is_lost_value = word == "#N/A" || (word.ends_with(['!', '?']) && !word.contains(char::is_lowercase));
    ["c", "sep="].contains(&word) || (word.starts_with(['#', '%', '`']) && !is_lost_value)
}

/// A line without the attributes in braces that NetworkX writes after an edge. If more follows them, it is all kept.
fn without_attributes(line: &str) -> &str {
    let Some((data, attributes)) = line.split_once('{') else { return line };
    let mut depth = 1;
    let closing = attributes.char_indices().find(|&(_, c)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    let is_last =
        |(at, _): (usize, char)| words(before_comment(&attributes[at + 1..], |_| false)).next().is_none();
    if closing.is_some_and(is_last) { data } else { line }
}

/// What one line of a file says.
pub enum Line {
    Nothing,
    /// Two words, such as `source,target`.
    Headings,
    /// DIMACS's `p edge VERTICES EDGES`.
    Counts([u64; 2]),
    /// One number alone.
    Number(u64),
    /// Two bare numbers, which are an edge unless they are counts.
    Numbers([u64; 2]),
    /// DIMACS's `e 1 2`, or pairs such as `1-2 2-3`.
    Edges(Vec<[u64; 2]>),
}

impl Line {
    pub fn read(line: &str, may_be_headings: bool) -> Result<Self> {
        let data = before_comment(without_attributes(line), |_| false);
        let mut each = words(data);
        let is_name = |word: &str| may_be_headings && word.starts_with(char::is_alphabetic);
        Ok(match [(); 5].map(|()| each.next()) {
            [None, ..] if !line.starts_with('{') => Self::Nothing,
            [Some(first), ..] if is_comment(first) => Self::Nothing,
            [Some("p"), Some(_), Some(vertices), Some(edges), None] => {
                Self::Counts([whole_number(vertices)?, whole_number(edges)?])
            }
            [Some("e"), Some(one), Some(other), None, _] => Self::Edges(vec![[vertex(one)?, vertex(other)?]]),
            [Some(one), Some(other), None, ..] if is_name(one) && is_name(other) => Self::Headings,
            [Some(first), ..] if first.trim_start_matches(DASHES).contains(DASHES) => {
                Self::Edges(words(data).map(pair).collect::<Result<_>>()?)
            }
            [Some(number), None, ..] => Self::Number(vertex(number)?),
            [Some(one), Some(other), None, ..] => Self::Numbers([vertex(one)?, vertex(other)?]),
            _ => {
                return Err(Error::input(format_args!("{} is not two vertex numbers", quoted(line.trim())))
                    .with(Remedy::Advice("give each edge a line of its own, with no weight")));
            }
        })
    }
}
