//! Reads a graph's edges: as pairs such as `1-2 2-3`, or from a file such as NetworkX and DIMACS write. This file
//! gathers what each `line` says, and decides how many vertices there are and what they count from.

mod line;

use crate::dials::notation::counting::{Counting, Readings, decide};
use crate::dials::rules::{Definition, Graph, check_size};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::Remedy;
use crate::text::{counted, joined, quoted};
use line::{DASHES, Line, NUMBER_THEM, pair, vertex, words};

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
    headings_line: Option<usize>,
}

/// A number, and the line of a file that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mention {
    number: usize,
    line: usize,
}

impl std::str::FromStr for EdgeList {
    type Err = Error;

    /// Reads pairs such as `1-2 2-3`, or `[[1, 2], [2, 3]]`.
    fn from_str(text: &str) -> Result<Self> {
        let mut list = Self::default();
        for piece in text.split([']', ')']) {
            match (piece.contains(['[', '(']) && !piece.contains(DASHES), &Vec::from_iter(words(piece))[..]) {
                (true, &[one, other]) => list.push([vertex(one)?, vertex(other)?], 0)?,
                (_, words) => words.iter().try_for_each(|word| list.push(pair(word)?, 0))?,
            }
        }
        Ok(list)
    }
}

/// Whether the `pairs` are so many `edges`. Some files list each edge in both directions, and count it once.
fn has_edges(pairs: &[[u32; 2]], edges: u64) -> bool {
    let different = || {
        let mut sorted = Vec::from_iter(pairs.iter().map(|&[one, other]| [one.min(other), one.max(other)]));
        sorted.sort_unstable();
        sorted.dedup();
        sorted.len() as u64
    };
    edges == pairs.len() as u64 || edges == different()
}

impl EdgeList {
    /// The size of the longest file that is read.
    pub const MOST_BYTES: usize = limits::EDGE_LIST_BYTES;

    /// Whether `text` is meant as pairs, however faulty, and so is not the name of a file.
    pub fn is_typed(text: &str) -> bool {
        let has_pairs =
            text.contains(DASHES) || text.contains(['[', '(']) || text.split_whitespace().count() != 1;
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
        // Such words may be the only edge, of vertices that have names.
        if let Some(line) = list.headings_line.filter(|_| list.pairs.is_empty()) {
            return Err(list.place(line, Error::input("no edge follows these words").with(NUMBER_THEM)));
        }
        if has_size_line && list.count.is_none() {
            return Err(Error::input("there is no line with the number of vertices above the edges").at(file));
        }
        // The file may have been cut short, or added to.
        if let Some((stated, line)) = stated_edges.filter(|&(stated, _)| !has_edges(&list.pairs, stated)) {
            let cause = format!("the file states {}, but has {}", counted(stated, "edge"), list.pairs.len());
            return Err(list.place(line, Error::input(cause)));
        }
        Ok(list)
    }

    /// Takes in one line of a file, and returns the number of edges if it states that.
    fn read_line(&mut self, text: &str, line: usize, has_size_line: bool) -> Result<Option<u64>> {
        let is_first = self.pairs.is_empty() && self.count.is_none();
        let (vertices, edges) = match Line::read(text, is_first && self.headings_line.is_none())? {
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
            Line::Headings => {
                self.headings_line = Some(line);
                return Ok(None);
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

    /// The line of the first edge, if its numbers would also do as those of the `vertices` and of the other edges.
    fn line_in_doubt(&self, vertices: Option<usize>) -> Option<usize> {
        let (&[count, edges], rest) = self.pairs.split_first()?;
        let fits = count > 0 && vertices.is_none_or(|vertices| vertices == count as usize);
        let has_room = || rest.iter().flatten().all(|&vertex| vertex <= count);
        self.bare_first_line.filter(|_| fits && has_room() && has_edges(rest, edges.into()))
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
            let (last, values) = ((vertices + first).saturating_sub(1), counted(vertices, "value"));
            let cause = format!(
                "there is no vertex {number}: with {values} in a state, the vertices are {first} to {last}"
            );
            let error = Error::input(cause);
            let may_be_counts = self.bare_first_line == Some(line);
            return Err(self.place(line, if may_be_counts { error.with(Remedy::SizeLine) } else { error }));
        }
        check_size(vertices, limits::CELLS, "vertices")?;
        Ok(Graph::new(vertices, first as u32, &self.pairs))
    }
}

impl Definition {
    /// The edges of a graph, as pairs that read back as the same graph with no flag to say how it is counted.
    pub fn typed_edges(&self) -> Option<String> {
        self.spec.graph().map(Graph::typed)
    }
}

impl Graph {
    pub(crate) fn typed(&self) -> String {
        joined(self.pairs().map(|[one, other]| format!("{one}-{other}")), " ")
    }
}
