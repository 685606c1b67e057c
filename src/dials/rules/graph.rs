//! A graph as a puzzle's moves: a press on a vertex turns it and its neighbours.

use serde::{Deserialize, Serialize};

use super::Turns;
use super::lists::Lists;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graph {
    pub vertices: usize,
    /// The number that names the first vertex: 0 or 1.
    pub first: u32,
    /// Each edge once, with no loops, in rising order. Vertices count from 0 here, and the lower comes first.
    edges: Vec<[u32; 2]>,
}

impl Graph {
    /// The graph of some `pairs`, whose numbers must name one of so many `vertices`, counted from `first`.
    pub fn new(vertices: usize, first: u32, pairs: &[[u32; 2]]) -> Self {
        let ends = pairs.iter().filter(|[one, other]| one != other);
        let mut edges =
            Vec::from_iter(ends.map(|&[one, other]| [one.min(other) - first, one.max(other) - first]));
        edges.sort_unstable();
        edges.dedup();
        Self { vertices, first, edges }
    }

    /// The edges, by the vertices' own numbers.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.edges.iter().map(|edge| edge.map(|vertex| vertex + self.first))
    }

    /// Pairs that read back as this graph whether or not a state is beside them: the edges, and a loop at the
    /// last vertex or at vertex 0 if no edge names it.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let last = self.vertices as u32 - 1 + self.first;
        let mut ends = vec![last];
        ends.extend((self.first == 0 && last != 0).then_some(0));
        ends.retain(|end| !self.edges().any(|edge| edge.contains(end)));
        self.edges().chain(ends.into_iter().map(|end| [end, end]))
    }

    pub fn turns(&self) -> Turns {
        // A vertex's lower neighbours come first, then itself, and then the higher, so each list rises.
        let lower = self.edges.iter().map(|&[low, high]| [high, low]);
        let itself = (0..self.vertices as u32).map(|vertex| [vertex, vertex]);
        let turned = Lists::new(self.vertices, lower.chain(itself).chain(self.edges.iter().copied()));
        let mut turns = Turns::with_room(self.vertices);
        (0..self.vertices)
            .for_each(|vertex| _ = turns.push(turned.get(vertex).iter().map(|&dial| (dial as usize, 1))));
        turns
    }
}
