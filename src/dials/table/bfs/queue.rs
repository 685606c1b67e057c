//! Breadth-first search with each layer as a list of states. The search touches only the queue and one bit
//! for each state. Its results are put in order of state number separately, by all threads.
//!
//! A textbook search tries every play on one state, and then takes the next state. This one tries one play on
//! a whole layer, and then takes the next play. So each state is found by the first play that leads from it
//! nearer the goal, which is the tie rule. A state's *place* is the number of states found before it.

use std::io;
use std::ops::Range;

use rayon::prelude::*;

use crate::dials::rules::Play;
use crate::dials::solve::graph::{Direction, Edge, Graph};
use crate::progress::Meter;
use crate::store::Zeroed;

/// How many states a play is tried on between two calls to the visitor.
const BATCH: usize = 1 << 10;
/// Finished layers leave the queue once they hold this many states, so that it stays in the cache.
const WINDOW: usize = 1 << 20;
/// The most threads of [`Layers::scatter`]. Each reads all the layers, so more would gain nothing.
const MOST_SCATTERERS: usize = 8;

/// Receives the states that the search finds, in the order found.
pub trait Visitor {
    /// Some states have joined the queue. `play` is the first that leads from them nearer the goal,
    /// and `nearer` holds for each the place that it leads to.
    fn joined(&mut self, _play: Play, _nearer: &[u32]) {}

    /// Some finished layers have left the queue.
    fn left(&mut self, layers: Layers);
}

/// The most bytes that the search takes, which is when the queue holds every state at once.
pub fn memory(states: u64) -> u64 {
    4 * states + states / 8
}

pub struct Search {
    /// The plays' edges reversed, since the search runs backwards from the goal.
    edges: Vec<Edge>,
    /// For each edge, how many states at the start of the layer it skips; always 0 between stops. Where moves
    /// commute, an answer can be sorted by edge. So a play need only be put before the answers that begin
    /// with it or with a later play, and few states are reached twice.
    skips: Vec<usize>,
    moves_commute: bool,
    states: usize,
    /// One bit for each state that has been found.
    seen: Zeroed<u64>,
    /// Finished layers, then the layer at hand, and then the next one as far as `end`.
    queue: Zeroed<u32>,
    /// Where each finished layer ends.
    finished: Vec<usize>,
    layer: Range<usize>,
    end: usize,
    /// The place and the distance of the first state that is still in the queue.
    first_place: usize,
    first_distance: u32,
}

impl Search {
    /// A search whose first layer is the `goals`.
    pub fn new(graph: &Graph, plays: &[Play], goals: &[u32]) -> io::Result<Self> {
        let states = graph.space.states() as usize;
        let edges = graph.edges(plays.iter().copied(), Direction::Undone);
        let mut seen = Zeroed::new(states.div_ceil(64))?;
        // A state is written before it is known to be new, so the queue has room for one more.
        let mut queue = Zeroed::new(states + 1)?;
        for (slot, &goal) in queue.iter_mut().zip(goals) {
            *slot = goal;
            mark(&mut seen, goal);
        }
        Ok(Self {
            skips: vec![0; edges.len()],
            edges,
            moves_commute: graph.wraps(),
            states,
            seen,
            queue,
            finished: Vec::new(),
            layer: 0..goals.len(),
            end: goals.len(),
            first_place: 0,
            first_distance: 0,
        })
    }

    /// Finds every state that can reach a goal, and returns the greatest distance.
    pub fn run(mut self, visitor: &mut impl Visitor, meter: &mut Meter) -> io::Result<u32> {
        while !self.layer.is_empty() {
            self.find_next_layer(visitor);
            self.finished.push(self.layer.end);
            self.layer = self.layer.end..self.end;
            if self.layer.start >= WINDOW || self.layer.is_empty() {
                meter.advance(self.layer.start as u64)?;
                self.hand_over_finished(visitor);
            }
        }
        Ok(self.first_distance - 1)
    }

    fn find_next_layer(&mut self, visitor: &mut impl Visitor) {
        let mut nearer = [0; BATCH];
        for edge in 0..self.edges.len() {
            let start = self.layer.start + self.skips[edge];
            if self.moves_commute {
                // The next layer's states so far all have answers that begin with an earlier play.
                self.skips[edge] = self.end - self.layer.end;
            }
            for first in (start..self.layer.end).step_by(BATCH) {
                if self.has_found_all() {
                    return;
                }
                let added = self.try_batch(edge, first..self.layer.end.min(first + BATCH), &mut nearer);
                visitor.joined(self.edges[edge].play, &nearer[..added]);
                self.end += added;
            }
        }
    }

    fn has_found_all(&self) -> bool {
        self.first_place + self.end == self.states
    }

    /// Follows one edge from a part of the layer. Writes the unseen states after the queue's end, and the
    /// places that they came from into `nearer`, and returns how many there are.
    fn try_batch(&mut self, edge: usize, batch: Range<usize>, nearer: &mut [u32; BATCH]) -> usize {
        let edge = &self.edges[edge];
        let seen = &mut self.seen[..];
        let (known, fresh) = self.queue.split_at_mut(self.end);
        let places = (self.first_place + batch.start) as u32..;
        let mut added = 0;
        for (place, &from) in places.zip(&known[batch]) {
            // Every state is written, and kept only if it is new, since a branch on that would be
            // mispredicted. A play that meets a stop stays where it is, which has been seen.
            let state = edge.follow(from).unwrap_or(from);
            fresh[added] = state;
            nearer[added % BATCH] = place;
            added += usize::from(mark(seen, state));
        }
        added
    }

    fn hand_over_finished(&mut self, visitor: &mut impl Visitor) {
        visitor.left(Layers {
            states: &self.queue,
            first_place: self.first_place,
            first_distance: self.first_distance,
            ends: &self.finished,
        });
        self.queue.copy_within(self.layer.clone(), 0);
        self.first_place += self.layer.start;
        self.first_distance += self.finished.len() as u32;
        self.finished.clear();
        self.layer = 0..self.layer.len();
        self.end = self.layer.end;
    }
}

/// Sets a state's bit, and says whether it was clear.
fn mark(seen: &mut [u64], state: u32) -> bool {
    let word = &mut seen[state as usize / 64];
    let bit = 1 << (state % 64);
    std::mem::replace(word, *word | bit) & bit == 0
}

/// Finished layers, as they leave the queue.
pub struct Layers<'a> {
    states: &'a [u32],
    first_place: usize,
    first_distance: u32,
    /// Where each layer ends.
    ends: &'a [usize],
}

impl Layers<'_> {
    /// Sets `entries[state]` to `entry(place, distance)` for each state of these layers. Each thread owns a
    /// range of the entries.
    pub fn scatter<T: Default + Send>(&self, entries: &mut [T], entry: impl Fn(usize, u32) -> T + Sync) {
        let part_length = entries.len().div_ceil(rayon::current_num_threads().min(MOST_SCATTERERS));
        entries.par_chunks_mut(part_length).enumerate().for_each(|(part, own)| {
            // A dummy slot for other threads' states, since a branch to skip them would be mispredicted.
            let mut elsewhere = T::default();
            let mut start = 0;
            for (distance, &end) in (self.first_distance..).zip(self.ends) {
                for (place, &state) in (self.first_place + start..).zip(&self.states[start..end]) {
                    let at = (state as usize).wrapping_sub(part * part_length);
                    *own.get_mut(at).unwrap_or(&mut elsewhere) = entry(place, distance);
                }
                start = end;
            }
        });
    }
}
