//! The sand states of any glasses and the moves between them, discovered as a search needs them.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::budget::{OutOfWork, WorkBudget};
use crate::hourglass::rules::{Flip, sand};

/// The sand on top of each glass just after a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const EMPTY: Self = Self(0);
}

/// A flip, which may be of no glass, and a wait.
#[derive(Clone, Copy)]
pub struct Edge {
    pub flip: Flip,
    pub wait: u64,
    pub to: Node,
}

pub struct Graph<'a> {
    capacities: &'a [u64],
    /// The nodes' sand, one after another.
    sand: Vec<u64>,
    nodes: HashTable<Node>,
    /// Each node's range in `edges`; empty until the node's edges are first asked for.
    outgoing: Vec<Range<u32>>,
    edges: Vec<Edge>,
}

impl<'a> Graph<'a> {
    pub fn new(capacities: &'a [u64]) -> Self {
        let mut graph = Self {
            capacities,
            sand: Vec::new(),
            nodes: HashTable::new(),
            outgoing: Vec::new(),
            edges: Vec::new(),
        };
        graph.node(&vec![0; capacities.len()]);
        graph
    }

    /// Every edge from a node, in order of the flip as a binary number with A lowest.
    pub fn edges(&mut self, from: Node, budget: &mut WorkBudget) -> Result<&[Edge], OutOfWork> {
        if self.outgoing[from.0 as usize].is_empty() {
            self.discover(from, budget)?;
        }
        let Range { start, end } = self.outgoing[from.0 as usize];
        budget.spend((end - start).into())?;
        Ok(&self.edges[start as usize..end as usize])
    }

    /// An edge's flip, narrowed to the glass that is waited for, as the last flip of a plan is.
    pub fn last_flip(&self, from: Node, flip: Flip, wait: u64) -> Flip {
        let mut flipped = self.sand(from);
        flip.apply(self.capacities, &mut flipped);
        flip.awaited(&flipped, wait)
    }

    fn sand(&self, node: Node) -> SmallVec<[u64; 8]> {
        SmallVec::from_slice(&self.sand[node.0 as usize * self.capacities.len()..][..self.capacities.len()])
    }

    /// Builds a node's edges: every flip, with a wait for each glass that then runs.
    fn discover(&mut self, from: Node, budget: &mut WorkBudget) -> Result<(), OutOfWork> {
        let count = self.capacities.len();
        let first_edge = self.edges.len();
        let known_nodes = self.outgoing.len();
        let before = self.sand(from);
        for flip in (0..1 << count).map(Flip) {
            let mut flipped = before.clone();
            flip.apply(self.capacities, &mut flipped);
            for (glass, &wait) in flipped.iter().enumerate() {
                if wait > 0 && !flipped[..glass].contains(&wait) {
                    let mut after = flipped.clone();
                    sand::run(&mut after, wait);
                    let to = self.node(&after);
                    self.edges.push(Edge { flip, wait, to });
                }
            }
        }
        self.outgoing[from.0 as usize] = first_edge as u32..self.edges.len() as u32;
        budget.spend(
            (3 * (self.edges.len() - first_edge) + (2 + count) * (self.outgoing.len() - known_nodes)) as u64,
        )
    }

    /// The node with this sand, which is added if it is not yet known.
    fn node(&mut self, sand: &[u64]) -> Node {
        let sand_of = |node: &Node| &self.sand[node.0 as usize * sand.len()..][..sand.len()];
        let hash = |sand: &[u64]| FxBuildHasher.hash_one(sand);
        match self.nodes.entry(hash(sand), |node| sand_of(node) == sand, |node| hash(sand_of(node))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let node = *slot.insert(Node(self.outgoing.len() as u32)).get();
                self.sand.extend_from_slice(sand);
                self.outgoing.push(0..0);
                node
            }
        }
    }
}
