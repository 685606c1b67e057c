//! Breaks ties between stops: of the shortest answers, finds the one with the fewest *runs* (stretches of one
//! play repeated), and then the first in dictionary order.
//!
//! This is dynamic programming on the shortest-path DAG, which the table's distances give. The DAG is listed
//! from the start, layer by layer, and then each of its states gets its fewest runs, from the goal back.
//!
//! A layer is kept as one 64-bit mask for each block of the table that it meets. So nothing is hashed, and
//! the working set stays in the cache. A state's *place* is the number of states listed before it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::distances::{BAD_DISTANCE, BLOCK_STATES, Descent, ones};
use crate::dials::rules::Play;
use crate::limits;
use crate::store::Fault;

/// A layer's states in one block of the table.
#[derive(Clone, Copy)]
struct Cluster {
    block: u32,
    states: u64,
    first_place: u32,
}

impl Cluster {
    fn each_state(self) -> impl Iterator<Item = u32> {
        ones(self.states).map(move |bit| self.block * BLOCK_STATES as u32 + bit)
    }

    fn place_of(self, state: u32) -> usize {
        (self.first_place + (self.states & (bit_of(state) - 1)).count_ones()) as usize
    }
}

fn block_of(state: u32) -> usize {
    state as usize / BLOCK_STATES
}

fn bit_of(state: u32) -> u64 {
    1 << (state as usize % BLOCK_STATES)
}

/// A block that the layer being listed may meet.
struct Opened {
    block: u32,
    /// The block's states that are at that layer's distance.
    at_distance: u64,
    /// The states of `at_distance` that a play from the layer before leads to.
    reached: u64,
}

/// The DAG of all the shortest answers from one state.
pub struct ShortestAnswers<'a> {
    descent: &'a Descent<'a>,
    /// Layer after layer, from the start's, and in each layer by block.
    clusters: Vec<Cluster>,
    layers: Vec<Range<usize>>,
    places: usize,
    /// For each block of the table, its index plus 1, or else 0: among the opened blocks while a layer is
    /// listed, and among the `clusters` while runs are counted.
    directory: Vec<u32>,
    /// By place: a bit for each edge that leads nearer. Counting runs leaves only those that begin an answer
    /// with the fewest.
    edge_bits: Vec<u64>,
    words_a_state: usize,
    /// By place: the fewest runs from the state to the goal.
    fewest_runs: Vec<u32>,
}

impl<'a> ShortestAnswers<'a> {
    /// The DAG from `start`, a state at this `distance`. `None` if it has more than [`limits::TIE_STATES`].
    pub fn from(start: u32, distance: u32, descent: &'a Descent<'a>) -> Result<Option<Self>, Fault> {
        let mut answers = Self {
            descent,
            clusters: Vec::new(),
            layers: Vec::new(),
            places: 0,
            directory: vec![0; block_of(descent.graph.space.states()) + 1],
            edge_bits: Vec::new(),
            words_a_state: descent.edges.len().div_ceil(64),
            fewest_runs: Vec::new(),
        };
        let mut opened =
            vec![Opened { block: block_of(start) as u32, at_distance: 0, reached: bit_of(start) }];
        answers.add_layer(&mut opened);
        for nearer in (0..distance).rev() {
            answers.reach_nearer(nearer, &mut opened)?;
            answers.add_layer(&mut opened);
            if answers.places > limits::TIE_STATES {
                return Ok(None);
            }
        }
        answers.edge_bits.resize(answers.places * answers.words_a_state, 0);
        answers.fewest_runs = vec![0; answers.places];
        (0..distance as usize).rev().for_each(|layer| answers.count_runs(layer));
        Ok(Some(answers))
    }

    /// Follows every edge from the last layer, and marks those that lead to this `distance`.
    fn reach_nearer(&mut self, distance: u32, opened: &mut Vec<Opened>) -> Result<(), Fault> {
        let Descent { distances, reader, edges, .. } = *self.descent;
        let last_layer = self.layers.last().cloned().unwrap_or_default();
        for state in self.clusters[last_layer].iter().flat_map(|cluster| cluster.each_state()) {
            for edges in edges.chunks(64) {
                let mut leading_nearer = 0;
                for (number, edge) in edges.iter().enumerate() {
                    // A play that meets a stop stays where it is, which is no nearer.
                    let next = edge.follow(state).unwrap_or(state);
                    let slot = &mut self.directory[block_of(next)];
                    if *slot == 0 {
                        let at_distance = distances.states_at(reader, block_of(next), distance)?;
                        opened.push(Opened { block: block_of(next) as u32, at_distance, reached: 0 });
                        *slot = opened.len() as u32;
                    }
                    let block = &mut opened[*slot as usize - 1];
                    let reached = block.at_distance & bit_of(next);
                    block.reached |= reached;
                    leading_nearer |= u64::from(reached != 0) << number;
                }
                self.edge_bits.push(leading_nearer);
            }
        }
        Ok(())
    }

    /// Makes a layer of the states that have been reached, and leaves no block opened.
    fn add_layer(&mut self, opened: &mut Vec<Opened>) {
        opened.iter().for_each(|opened| self.directory[opened.block as usize] = 0);
        opened.retain(|opened| opened.reached != 0);
        opened.sort_unstable_by_key(|opened| opened.block);
        let first = self.clusters.len();
        for Opened { block, reached, .. } in opened.drain(..) {
            self.clusters.push(Cluster { block, states: reached, first_place: self.places as u32 });
            self.places += reached.count_ones() as usize;
        }
        self.layers.push(first..self.clusters.len());
    }

    /// The fewest runs of the answers that begin with an edge, which leads to this place.
    fn runs_by(&self, edge: usize, place: usize) -> u32 {
        let goes_on = self.edge_bits[place * self.words_a_state + edge / 64] >> (edge % 64) & 1;
        self.fewest_runs[place] + 1 - goes_on as u32
    }

    /// Finds a layer's fewest runs, once the next layer has its own.
    fn count_runs(&mut self, layer: usize) {
        for nearer in self.layers[layer + 1].clone() {
            self.directory[self.clusters[nearer].block as usize] = nearer as u32 + 1;
        }
        for own in self.layers[layer].clone() {
            let cluster = self.clusters[own];
            for (place, state) in (cluster.first_place as usize..).zip(cluster.each_state()) {
                self.keep_best_edges(state, place);
            }
        }
    }

    fn keep_best_edges(&mut self, state: u32, place: usize) {
        let first_word = place * self.words_a_state;
        // A state with no edge that leads nearer, which only a damaged table has, keeps this highest cost.
        let mut fewest = limits::ANSWER_MOVES;
        for word in 0..self.words_a_state {
            let before = fewest;
            let mut best = 0;
            for bit in ones(self.edge_bits[first_word + word]) {
                let edge = 64 * word + bit as usize;
                let next = self.descent.edges[edge].follow_unhindered(state);
                let runs = self
                    .runs_by(edge, self.clusters[self.directory[block_of(next)] as usize - 1].place_of(next));
                best = select_unpredictable(runs < fewest, 0, best) | u64::from(runs <= fewest) << bit;
                fewest = fewest.min(runs);
            }
            if word > 0 && fewest < before {
                self.edge_bits[first_word..first_word + word].fill(0);
            }
            self.edge_bits[first_word + word] = best;
        }
        self.fewest_runs[place] = fewest;
    }

    /// The answer that wins the tie, as single plays. `state` must be the DAG's start.
    pub fn best(&self, mut state: u32) -> Result<Vec<Play>, Fault> {
        let mut last_edge = None;
        let mut plays = Vec::new();
        for layer in &self.layers[1..] {
            let clusters = &self.clusters[layer.clone()];
            let runs_to_come = |edge: usize| {
                let next = self.descent.edges[edge].follow(state)?;
                let cluster = clusters[clusters
                    .binary_search_by_key(&block_of(next), |cluster| cluster.block as usize)
                    .ok()?];
                let is_nearer = cluster.states & bit_of(next) != 0;
                is_nearer
                    .then(|| self.runs_by(edge, cluster.place_of(next)) - u32::from(last_edge == Some(edge)))
            };
            let choices = (0..self.descent.edges.len()).filter_map(|edge| Some((runs_to_come(edge)?, edge)));
            let (_, edge) = choices.min().ok_or(BAD_DISTANCE)?;
            plays.push(self.descent.edges[edge].play);
            state = self.descent.edges[edge].follow_unhindered(state);
            last_edge = Some(edge);
        }
        Ok(plays)
    }
}
