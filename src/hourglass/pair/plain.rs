//! The kernel's job done plainly: one thread, one number at a time, and nothing assumed about the
//! line or about setup. It is the tests' oracle and the benchmark's baseline, and gives no plans.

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
    // After a wait one glass is empty, so the sand is numbered by the difference on top.
    let count = x + y + 1;
    let empty = y;
    let top = |sand: usize| (sand.saturating_sub(y), y.saturating_sub(sand));
    let edges_from = |sand| {
        let (a, b) = top(sand);
        let waits = |(a, b): (usize, usize)| {
            [a, b].map(|wait| Edge { to: y + a.saturating_sub(wait) - b.saturating_sub(wait), minutes: wait })
        };
        [(x - a, b), (a, y - b), (x - a, y - b)]
            .into_iter()
            .flat_map(waits)
            .filter(|edge| edge.minutes > 0)
            .collect()
    };
    let edges: Vec<Vec<Edge>> = (0..count).map(edges_from).collect();

    let mut steps = vec![0; (max_target + 1) * count];
    for minutes in 1..=max_target {
        for (sand, edges) in edges.iter().enumerate() {
            let mut best = NEVER;
            for edge in edges.iter().filter(|edge| edge.minutes <= minutes) {
                best = best.min(2 + steps[(minutes - edge.minutes) * count + edge.to]);
            }
            steps[minutes * count + sand] = best;
        }
    }

    let setups = setups(&edges, empty);
    let front = |target: usize| {
        let mut front: Vec<PlainCost> = Vec::new();
        for Setup { sand, cost } in &setups {
            let running = sand.abs_diff(empty);
            let coast = if (1..=target).contains(&running) {
                1 + steps[(target - running) * count + empty]
            } else {
                NEVER
            };
            let total = cost.steps + coast.min(steps[target * count + sand]);
            if total < front.last().map_or(NEVER, |last| last.steps) {
                front.pop_if(|last| last.setup == cost.setup);
                front.push(PlainCost { steps: total, ..*cost });
            }
        }
        front.reverse();
        front
    };
    (1..=max_target).map(front).collect()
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
