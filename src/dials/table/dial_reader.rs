//! Turns a state's number in a table back into the positions of its dials.

use super::axes::generators;
use crate::dials::rules::{Rules, State};
use crate::dials::solve::graph::Graph;
use crate::dials::solve::linear::group::Group;
use crate::dials::solve::linear::modular::{add, multiple};

/// The most states in one chunk of axes, unless a single axis has more.
const CHUNK_STATES: u32 = 1 << 10;

/// Gives the positions of chosen dials in any state. The axes are grouped into chunks, each with a lookup
/// table, and a state's positions are the sum of one entry from each.
pub struct DialReader {
    positions: Vec<u32>,
    /// Each chunk's lookup table: the chosen dials' positions in each of its states, one state after another.
    chunks: Vec<Vec<u32>>,
}

impl DialReader {
    pub fn of_all_dials(rules: &Rules, graph: &Graph) -> Self {
        Self::new(rules, graph, &Vec::from_iter(0..rules.positions.len()))
    }

    pub fn new(rules: &Rules, graph: &Graph, dials: &[usize]) -> Self {
        let positions: Vec<u32> = dials.iter().map(|&dial| rules.positions[dial].into()).collect();
        let mut chunks = vec![vec![0; dials.len()]];
        let width = dials.len().max(1);
        for (unit, &size) in units(rules, graph).iter().zip(graph.space.sizes()) {
            let unit: Vec<u32> = dials.iter().map(|&dial| unit[dial].into()).collect();
            // The axis joins the last chunk if that has room, and otherwise begins one.
            let roomy = chunks.pop_if(|chunk| (chunk.len() / width) as u32 * size <= CHUNK_STATES);
            let lower = roomy.unwrap_or_else(|| vec![0; dials.len()]);
            let mut chunk = Vec::new();
            for shift in (0..size).map(|times| multiple(&unit, times, &positions)) {
                let start = chunk.len();
                chunk.extend_from_slice(&lower);
                chunk[start..].chunks_mut(width).for_each(|reading| add(reading, &shift, &positions));
            }
            chunks.push(chunk);
        }
        Self { positions, chunks }
    }

    /// The chosen dials' positions in the state of this number; less the goal's, where moves commute.
    pub fn of(&self, mut state: u32) -> State {
        let mut reading = smallvec::SmallVec::<[u32; 32]>::from_elem(0, self.positions.len());
        let width = self.positions.len();
        for chunk in self.chunks.iter().filter(|_| width > 0) {
            let states = (chunk.len() / width) as u32;
            add(&mut reading, &chunk[(state % states) as usize * width..][..width], &self.positions);
            state /= states;
        }
        reading.iter().map(|&position| position as u16).collect()
    }
}

/// For each axis, the dials' positions in the state that is one step along it from state 0.
fn units(rules: &Rules, graph: &Graph) -> Vec<Vec<u16>> {
    let dials = rules.positions.len();
    let axes = graph.space.sizes().len();
    if !rules.moves_commute() {
        return (0..dials).rev().map(|axis| (0..dials).map(|dial| (dial == axis).into()).collect()).collect();
    }
    // Treat the axes as the dials of a second puzzle with the same moves. Solving that puzzle tells which
    // moves make one step along each axis.
    let sizes: Vec<u16> = graph.space.sizes().iter().map(|&size| size as u16).collect();
    let steps: Vec<Vec<u16>> =
        graph.steps().iter().map(|step| step.iter().map(|&amount| amount as u16).collect()).collect();
    let chosen = generators(&sizes, &steps);
    let group =
        Group::new(&sizes, &chosen.iter().map(|generator| &steps[generator.move_index]).collect::<Vec<_>>());
    let unit = |axis: usize| {
        let mut counts = vec![0; steps.len()];
        let mut state = vec![0; dials];
        let solution = group.solve(&(0..axes).map(|other| (other == axis).into()).collect::<Vec<u16>>());
        chosen
            .iter()
            .zip(solution.unwrap_or_default())
            .for_each(|(generator, count)| counts[generator.move_index] = -(count as i32));
        rules.play(&mut state, &counts);
        state
    };
    (0..axes).map(unit).collect()
}
