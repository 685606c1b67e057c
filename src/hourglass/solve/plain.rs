//! The reference solver for two glasses: scalar dynamic programming over (minutes, sand), which assumes
//! nothing about the number line or about setup. It shares no code with the sweep, so `verify` and the tests
//! take the optimum from it. It gives costs, but no plans.

/// A point of a front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainCost {
    pub steps: u32,
    pub setup: usize,
}

/// A flip and a wait.
struct Edge {
    to: usize,
    minutes: usize,
}

/// A way to set the glasses up, with the start of the timer counted.
struct Setup {
    sand: usize,
    cost: PlainCost,
}

const NEVER: u32 = u32::MAX / 2;

/// For each target from 1 to `max_target`, its front, fewest steps first.
pub fn fronts(x: usize, y: usize, max_target: usize) -> Vec<Vec<PlainCost>> {
    // After a wait one glass is empty, so a sand state is numbered `y + a - b`, where `a` and `b` are the
    // sand on top of each glass. State `y` is both empty.
    let edges: Vec<Vec<Edge>> = (0..=x + y).map(|sand| edges_from(sand, x, y)).collect();
    let setups = setups(&edges, y);
    let mut fewest = Fewest::new(&edges, x.max(y));
    let front = |target: usize| {
        fewest.find(target);
        fewest.front(target, &setups, y)
    };
    (1..=max_target).map(front).collect()
}

/// The edges from a sand state: each of the three flips, with a wait for either glass that then runs.
fn edges_from(sand: usize, x: usize, y: usize) -> Vec<Edge> {
    let a = sand.saturating_sub(y);
    let b = y.saturating_sub(sand);
    let waits = |[a, b]: [usize; 2]| {
        [a, b].map(|wait| Edge { to: y + a.saturating_sub(wait) - b.saturating_sub(wait), minutes: wait })
    };
    let flipped = [[x - a, b], [a, y - b], [x - a, y - b]];
    flipped.into_iter().flat_map(waits).filter(|edge| edge.minutes > 0).collect()
}

/// The fewest steps that spend exactly a given number of minutes from each sand state. A ring buffer holds
/// the minutes as far back as the longest wait, and reads as `NEVER` before minute 0.
struct Fewest {
    steps: Vec<u32>,
    sands: usize,
    /// For each sand state, how far back in the ring each of its edges leads.
    back_offsets: Vec<Vec<usize>>,
}

impl Fewest {
    fn new(edges: &[Vec<Edge>], longest_wait: usize) -> Self {
        let sands = edges.len();
        let mut steps = vec![NEVER; ((longest_wait + 1) * sands).next_power_of_two()];
        steps[..sands].fill(0);
        let back_offsets_from =
            |sand: usize| edges[sand].iter().map(|edge| edge.minutes * sands + sand - edge.to).collect();
        Self { steps, sands, back_offsets: (0..sands).map(back_offsets_from).collect() }
    }

    fn get(&self, minutes: usize, sand: usize) -> u32 {
        self.steps[(minutes * self.sands + sand) & (self.steps.len() - 1)]
    }

    /// Fills the ring for `minutes`. All earlier minutes must have been filled.
    fn find(&mut self, minutes: usize) {
        let ring = &mut self.steps[..];
        let last = ring.len() - 1;
        for (place, back_offsets) in (minutes * self.sands..).zip(&self.back_offsets) {
            let after = |offset: &usize| ring[place.wrapping_sub(*offset) & last];
            ring[place & last] = back_offsets.iter().map(after).fold(NEVER - 2, u32::min) + 2;
        }
    }

    fn front(&self, target: usize, setups: &[Setup], empty: usize) -> Vec<PlainCost> {
        let mut front: Vec<PlainCost> = Vec::new();
        for &Setup { sand, cost } in setups {
            // Straight after the start, the running glass may be waited for with no flip.
            let running = sand.abs_diff(empty);
            let coast =
                if (1..=target).contains(&running) { 1 + self.get(target - running, empty) } else { NEVER };
            let steps = cost.steps + coast.min(self.get(target, sand));
            if steps < front.last().map_or(NEVER, |last| last.steps) {
                front.pop_if(|last| last.setup == cost.setup);
                front.push(PlainCost { steps, ..cost });
            }
        }
        front.reverse();
        front
    }
}

/// Every setup that no other with the same sand beats on both counts, least setup first.
fn setups(edges: &[Vec<Edge>], empty: usize) -> Vec<Setup> {
    let mut found = vec![Setup { sand: empty, cost: PlainCost { steps: 0, setup: 0 } }];
    let mut soonest = vec![usize::MAX; edges.len()];
    soonest[empty] = 0;
    for next in 0.. {
        let Some(&Setup { sand, cost }) = found.get(next) else { break };
        for edge in &edges[sand] {
            let setup = cost.setup + edge.minutes;
            if setup < soonest[edge.to] {
                soonest[edge.to] = setup;
                found.push(Setup { sand: edge.to, cost: PlainCost { steps: cost.steps + 2, setup } });
            }
        }
    }
    found.sort_by_key(|setup| setup.cost.setup);
    found
}
