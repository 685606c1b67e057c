//! The search with each layer as a list of states. It touches only the queue and one bit for each
//! state; what it finds is put in the states' order apart from that, by all threads.

use std::io;

use rayon::prelude::*;

use crate::dials::definition::rules::Play;
use crate::dials::table::graph::Graph;
use crate::progress::Meter;
use crate::store::Zeroed;

/// The states that are tried together.
const BATCH: usize = 1 << 10;
/// Finished layers leave the queue once they hold this many states, so that it stays in the cache.
const WINDOW: usize = 1 << 20;

/// Finished layers, as they leave the queue.
pub struct Layers<'a> {
    states: &'a [u32],
    /// The place of the first state, among all in the order found.
    first_place: usize,
    first_distance: u32,
    /// Where each layer ends.
    ends: &'a [usize],
}

/// What the search finds, in the order found.
pub trait Findings {
    /// Some states have joined the queue. `play` is the first that leads from them nearer the goal,
    /// and `nearer` holds for each the place that it leads to.
    fn joined(&mut self, _play: Play, _nearer: &[u32]) {}

    fn left(&mut self, layers: Layers);
}

/// The most that the search takes, if the queue must hold every state at once.
pub fn memory(states: u64) -> u64 {
    4 * states + states / 8
}

/// Searches outwards from the `goals`, and gives the greatest distance.
///
/// Where moves `commute`, an answer can be played in the order of `plays`. So it is enough to put
/// each play before the answers that begin no earlier, and few states are tried twice.
pub fn search(
    graph: &Graph,
    plays: &[Play],
    goals: &[u32],
    commute: bool,
    meter: &mut Meter,
    findings: &mut impl Findings,
) -> io::Result<u32> {
    let (states, edges) = (graph.space.states() as usize, graph.edges(plays.iter().copied(), -1));
    let (mut queue, mut seen) = (Zeroed::<u32>::new(states + 1)?, Zeroed::<u64>::new(states.div_ceil(64))?);
    let (queue, seen, mut nearer) = (&mut queue[..], &mut seen[..], [0; BATCH]);
    let mut is_new = |state: u32| {
        let (word, bit) = (&mut seen[state as usize / 64], 1 << (state % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    queue[..goals.len()].copy_from_slice(goals);
    goals.iter().for_each(|&goal| _ = is_new(goal));

    // For each play, how far into the last layer its answers begin with that play or a later one.
    let mut firsts = vec![0; edges.len()];
    let (mut layer, mut ends, mut first_place, mut first_distance) = (0..goals.len(), Vec::new(), 0, 0);
    while !layer.is_empty() {
        let mut end = layer.end;
        for (edge, first) in edges.iter().zip(&mut firsts) {
            let mut next = layer.start + if commute { std::mem::replace(first, end - layer.end) } else { 0 };
            while next < layer.end && first_place + end < states {
                let (batch, (known, fresh), mut added) =
                    (next..layer.end.min(next + BATCH), queue.split_at_mut(end), 0);
                next = batch.end;
                // Every state is written, and kept only if it is new, since a branch on that would be mispredicted.
                for (place, &from) in ((first_place + batch.start) as u32..).zip(&known[batch]) {
                    let state = edge.follow(from).unwrap_or(from);
                    (fresh[added], nearer[added % BATCH]) = (state, place);
                    added += usize::from(is_new(state));
                }
                findings.joined(edge.play, &nearer[..added]);
                end += added;
            }
        }
        ends.push(layer.end);
        layer = layer.end..end;
        if layer.start >= WINDOW || layer.is_empty() {
            findings.left(Layers { states: queue, first_place, first_distance, ends: &ends });
            meter.advance(layer.start as u64)?;
            queue.copy_within(layer.clone(), 0);
            (first_place, first_distance) =
                (first_place + layer.start, first_distance + ends.drain(..).len() as u32);
            layer = 0..layer.len();
        }
    }
    Ok(first_distance - 1)
}

impl Layers<'_> {
    /// Sets each of these states' `entries` from its place and its distance.
    pub fn scatter<T: Default + Send>(&self, entries: &mut [T], entry: impl Fn(usize, u32) -> T + Sync) {
        let share = entries.len().div_ceil(rayon::current_num_threads().min(8));
        entries.par_chunks_mut(share).enumerate().for_each(|(part, entries)| {
            let (mut start, mut elsewhere) = (0, T::default());
            for (distance, &end) in (self.first_distance..).zip(self.ends) {
                for (place, &state) in (self.first_place + start..).zip(&self.states[start..end]) {
                    *entries.get_mut((state as usize).wrapping_sub(part * share)).unwrap_or(&mut elsewhere) =
                        entry(place, distance);
                }
                start = end;
            }
        });
    }
}
