//! Two glasses solved plainly: one number at a time, and nothing assumed about the line or about setup.
//! It shares no code with the sweep, so `verify` and the tests take the optimum from it. It gives no plans.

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
    // After a wait one glass is empty, so the sand is numbered by the difference on top, and `y` is none.
    let edges: Vec<Vec<Edge>> = (0..=x + y).map(|sand| edges_from(sand, x, y)).collect();
    let setups = setups(&edges, y);
    // No wait is longer than the larger glass, so no older row is needed.
    let rows = (x.max(y) + 1).next_power_of_two();
    let mut fewest = Fewest { steps: vec![0; rows * edges.len()], rows, sands: edges.len() };
    let front = |target: usize| {
        fewest.find(target, &edges);
        fewest.front(target, &setups, y)
    };
    (1..=max_target).map(front).collect()
}

fn edges_from(sand: usize, x: usize, y: usize) -> Vec<Edge> {
    let a = sand.saturating_sub(y);
    let b = y.saturating_sub(sand);
    let waits = |[a, b]: [usize; 2]| {
        [a, b].map(|wait| Edge { to: y + a.saturating_sub(wait) - b.saturating_sub(wait), minutes: wait })
    };
    let flipped = [[x - a, b], [a, y - b], [x - a, y - b]];
    flipped.into_iter().flat_map(waits).filter(|edge| edge.minutes > 0).collect()
}

/// For the latest few numbers of minutes, and each sand, the fewest steps that spend just those minutes from it.
struct Fewest {
    steps: Vec<u32>,
    rows: usize,
    sands: usize,
}

impl Fewest {
    fn place(&self, minutes: usize, sand: usize) -> usize {
        (minutes & (self.rows - 1)) * self.sands + sand
    }

    fn get(&self, minutes: usize, sand: usize) -> u32 {
        self.steps[self.place(minutes, sand)]
    }

    fn find(&mut self, minutes: usize, edges: &[Vec<Edge>]) {
        for (sand, edges) in edges.iter().enumerate() {
            let mut best = NEVER;
            for edge in edges.iter().filter(|edge| edge.minutes <= minutes) {
                best = best.min(2 + self.get(minutes - edge.minutes, edge.to));
            }
            let place = self.place(minutes, sand);
            self.steps[place] = best;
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
