//! Reads a graph's edges: as pairs such as `1-2 2-3`, or from a file such as NetworkX and DIMACS write.

use crate::dials::notation::counting::{Counting, Readings, decide};
use crate::dials::rules::{Graph, check_size};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::Remedy;
use crate::text::{before_comment, counted, is_space, quoted, whole_number};

/// What joins the two vertices of a pair, once word processors have had their way.
const DASHES: [char; 3] = ['-', '–', '−'];
const EXAMPLE: &str = "1-2 2-3 3-1";

/// A graph's edges as they were written. How many vertices there are, and what they count from, may depend on
/// a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EdgeList {
    pairs: Vec<[u32; 2]>,
    /// The file that the edges are from, for messages.
    file: Option<String>,
    /// The number of vertices, if the file states it.
    count: Option<Mention>,
    /// The first mentions of the highest vertex, and of vertex 0.
    highest: Option<Mention>,
    zero: Option<Mention>,
    /// The line of the first edge, if that is two bare numbers, and so may have been meant as the graph's size.
    bare_first_line: Option<usize>,
}

/// A number, and the line of a file that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mention {
    number: usize,
    line: usize,
}

impl std::str::FromStr for EdgeList {
    type Err = Error;

    /// Reads pairs such as `1-2 2-3`.
    fn from_str(text: &str) -> Result<Self> {
        let mut list = Self::default();
        words(text).try_for_each(|word| list.push(pair(word)?, 0)).map(|()| list)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| is_space(c) || matches!(c, ',' | ';' | '"' | '(' | ')' | '[' | ']'))
        .filter(|word| !word.is_empty())
}

/// Reads a word such as `1-2`.
fn pair(word: &str) -> Result<[u64; 2]> {
    let ends = word.split_once(DASHES).filter(|(one, other)| !one.is_empty() && !other.is_empty());
    let unreadable = || Error::input(format_args!("{} is not an edge", quoted(word))).with_example(EXAMPLE);
    let (one, other) = ends.ok_or_else(unreadable)?;
    Ok([vertex(one)?, vertex(other)?])
}

fn vertex(word: &str) -> Result<u64> {
    whole_number(word).map_err(|error| error.with(Remedy::Advice("number the vertices from 0 or from 1")))
}

/// Whether a line that begins with this `word` holds no edge. A spreadsheet's `#N/A` or `#REF!` stands for a vertex.
fn is_comment(word: &str) -> bool {
    let is_lost_value = word == "#N/A" || (word.ends_with(['!', '?']) && !word.contains(char::is_lowercase));
    ["c", "sep="].contains(&word) || (word.starts_with(['#', '%', '`']) && !is_lost_value)
}

/// What one line of a file says.
enum Line {
    Nothing,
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
    fn read(line: &str, is_first: bool) -> Result<Self> {
        // NetworkX writes an edge's attributes in braces.
        let data = before_comment(line.split_once('{').map_or(line, |(data, _)| data), |_| false);
        let mut each = words(data);
        let is_name = |word: &str| !word.contains(|c: char| c.is_numeric());
        Ok(match [(); 5].map(|()| each.next()) {
            [None, ..] if !line.contains('{') => Self::Nothing,
            [Some(first), ..] if is_comment(first) => Self::Nothing,
            [Some("p"), Some(_), Some(vertices), Some(edges), None] => {
                Self::Counts([whole_number(vertices)?, whole_number(edges)?])
            }
            [Some("e"), Some(one), Some(other), None, _] => Self::Edges(vec![[vertex(one)?, vertex(other)?]]),
            // Headings, such as `source,target`.
            [Some(one), Some(other), None, ..] if is_first && is_name(one) && is_name(other) => Self::Nothing,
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

impl EdgeList {
    /// The size of the longest file that is read.
    pub const MOST_BYTES: usize = limits::EDGE_LIST_BYTES;

    /// Whether `text` is meant as pairs, however faulty, and so is not the name of a file.
    pub fn is_typed(text: &str) -> bool {
        let has_pairs = text.contains(DASHES) || text.split_whitespace().count() != 1;
        has_pairs && words(text).flat_map(str::chars).all(|c| c.is_numeric() || DASHES.contains(&c))
    }

    /// The edges that join these pairs of vertices.
    pub fn of_pairs(pairs: &[[u64; 2]]) -> Result<Self> {
        let mut list = Self::default();
        pairs.iter().try_for_each(|&pair| list.push(pair, 0)).map(|()| list)
    }

    /// Reads the text of a `file`, which has two vertex numbers a line. If it `has_size_line`, its first line is
    /// `VERTICES EDGES` or `VERTICES`.
    pub fn from_file(text: &str, file: &str, has_size_line: bool) -> Result<Self> {
        if text.len() > limits::EDGE_LIST_BYTES {
            let most = limits::EDGE_LIST_BYTES >> 20;
            return Err(Error::limit(format_args!("the edge list is past the limit of {most} MiB")).at(file));
        }
        let mut list = Self { file: Some(file.into()), ..Self::default() };
        let mut stated_edges = None;
        for (line, text) in (1..).zip(text.lines()) {
            let stated =
                list.read_line(text, line, has_size_line).map_err(|error| list.place(line, error))?;
            stated_edges = stated_edges.or(stated.map(|edges| (edges, line)));
        }
        if has_size_line && list.count.is_none() {
            return Err(Error::input("there is no line with the number of vertices above the edges").at(file));
        }
        if let Some((stated, line)) = stated_edges {
            list.check_edge_count(stated).map_err(|error| list.place(line, error))?;
        }
        Ok(list)
    }

    /// Takes in one line of a file, and returns the number of edges if it states that.
    fn read_line(&mut self, text: &str, line: usize, has_size_line: bool) -> Result<Option<u64>> {
        let is_first = self.pairs.is_empty() && self.count.is_none();
        let (vertices, edges) = match Line::read(text, is_first)? {
            Line::Counts([vertices, edges]) if is_first => (vertices, Some(edges)),
            Line::Numbers([vertices, edges]) if is_first && has_size_line => (vertices, Some(edges)),
            Line::Number(vertices) if is_first && has_size_line => (vertices, None),
            Line::Counts(_) => return Err(Error::input("the counts must come once, above the edges")),
            Line::Number(_) => {
                let error = Error::input(format_args!("{} is not two vertex numbers", quoted(text.trim())));
                return Err(if is_first { error.with(Remedy::SizeLine) } else { error });
            }
            Line::Numbers(pair) => {
                self.bare_first_line = self.bare_first_line.or(is_first.then_some(line));
                return self.push(pair, line).map(|()| None);
            }
            Line::Edges(pairs) => {
                return pairs.into_iter().try_for_each(|pair| self.push(pair, line)).map(|()| None);
            }
            Line::Nothing => return Ok(None),
        };
        let number = vertices.try_into().unwrap_or(usize::MAX);
        check_size(number, limits::CELLS, "vertices")?;
        self.count = Some(Mention { number, line });
        Ok(edges)
    }

    fn push(&mut self, pair: [u64; 2], line: usize) -> Result<()> {
        let higher = pair[0].max(pair[1]);
        if higher > limits::CELLS as u64 {
            let cause = format!("vertex {higher} is past the limit of {} vertices", limits::CELLS);
            return Err(Error::limit(cause)
                .with(Remedy::Advice("number the vertices from 0 or from 1, with no gaps")));
        }
        check_size(self.pairs.len() + 1, limits::EDGES, "edges")?;
        if self.highest.is_none_or(|highest| higher as usize > highest.number) {
            self.highest = Some(Mention { number: higher as usize, line });
        }
        if pair.contains(&0) {
            self.zero.get_or_insert(Mention { number: 0, line });
        }
        self.pairs.push(pair.map(|vertex| vertex as u32));
        Ok(())
    }

    /// Refuses a file that seems to have been cut short, or added to. Some files list each edge in both
    /// directions, and count it once.
    fn check_edge_count(&self, stated: u64) -> Result<()> {
        let listed = self.pairs.len() as u64;
        if stated == listed {
            return Ok(());
        }
        let mut sorted =
            Vec::from_iter(self.pairs.iter().map(|&[one, other]| [one.min(other), one.max(other)]));
        sorted.sort_unstable();
        sorted.dedup();
        if stated == sorted.len() as u64 {
            return Ok(());
        }
        Err(Error::input(format_args!("the file states {}, but has {listed}", counted(stated, "edge"))))
    }

    /// The line of the first edge, if its numbers would also do as those of the `vertices` and of the other edges.
    fn line_in_doubt(&self, vertices: Option<usize>) -> Option<usize> {
        let (&[count, edges], rest) = self.pairs.split_first()?;
        let fits = count > 0
            && vertices.is_none_or(|vertices| vertices == count as usize)
            && edges as usize == rest.len();
        self.bare_first_line.filter(|_| fits && rest.iter().flatten().all(|&vertex| vertex <= count))
    }

    /// Adds the file and its line to an error, if the edges are from a file.
    fn place(&self, line: usize, error: Error) -> Error {
        match &self.file {
            Some(file) => error.at(format_args!("{file}, line {line}")),
            None => error,
        }
    }

    /// The graph that has so many `vertices`, if a state or a definition tells that, and else as many as the
    /// list needs. The user may have `named` what they count from.
    pub(crate) fn graph(&self, vertices: Option<usize>, named: Option<Counting>) -> Result<Graph> {
        let highest = self.highest.map_or(0, |highest| highest.number);
        if let Some(line) = self.line_in_doubt(vertices) {
            let error = Error::input("this could be an edge, or the numbers of vertices and of edges")
                .with(Remedy::SizeLine)
                .with(Remedy::Advice("if it is an edge, join its numbers with a dash"));
            return Err(self.place(line, error));
        }
        if let Some((count, values)) =
            self.count.zip(vertices).filter(|(count, values)| count.number != *values)
        {
            let cause = format!(
                "the graph has {}, but the state has {}",
                counted(count.number, "vertex"),
                counted(values, "value")
            );
            return Err(self.place(count.line, Error::input(cause)));
        }
        let readings = Readings {
            other: Counting::FromOne,
            fits_from_zero: self.zero.is_some() || vertices.is_some_and(|vertices| highest < vertices),
            fits_other: self.zero.is_none(),
        };
        let counting = decide(readings, named, &[]).ok_or_else(|| {
            let last = vertices.unwrap_or(highest);
            let cause = format!("no edge has vertex 0 or vertex {last}, so the state's {last} vertices could count from 0 or from 1");
            Error::input(cause).with(Remedy::NameCounting)
        })?;
        let first = usize::from(counting == Counting::FromOne);
        let needed = if self.pairs.is_empty() { 0 } else { highest + 1 - first };
        let vertices = vertices.or(self.count.map(|count| count.number)).unwrap_or(needed);
        let stray = self.zero.filter(|_| first == 1).or(self.highest.filter(|_| needed > vertices));
        if let Some(Mention { number, line }) = stray {
            let last = (vertices + first).saturating_sub(1);
            let error =
                Error::input(format_args!("there is no vertex {number}; the vertices are {first} to {last}"));
            let may_be_counts = self.bare_first_line == Some(line);
            return Err(self.place(line, if may_be_counts { error.with(Remedy::SizeLine) } else { error }));
        }
        check_size(vertices, limits::CELLS, "vertices")?;
        Ok(Graph::new(vertices, first as u32, &self.pairs))
    }
}
