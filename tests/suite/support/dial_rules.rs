//! Dial puzzles solved the obvious ways: by a queue, and by trying every count of every move.

use std::collections::{HashMap, VecDeque};

use puztab::dials::Definition;

#[derive(Clone, Debug)]
pub struct Plain {
    pub positions: Vec<u16>,
    pub moves: Vec<Vec<i32>>,
    pub reversible: bool,
}

impl Plain {
    pub fn clocks() -> Self {
        let turns = |dials: &str| ('A'..='I').map(|dial| dials.contains(dial).into()).collect();
        Self {
            positions: vec![4; 9],
            moves: "ABDE ABC BCEF ADG BDEFH CFI DEGH GHI EFHI".split(' ').map(turns).collect(),
            reversible: false,
        }
    }

    /// The lock of Puzzling Stack Exchange question 2056.
    pub fn geared_lock() -> Self {
        let moves = vec![vec![1, 2, 2, 2], vec![-2, 1, 2, 2], vec![-2, -2, 1, 2], vec![-2, -2, -2, 1]];
        Self { positions: vec![5, 7, 8, 11], moves, reversible: true }
    }

    /// A lock of which each run of neighbouring wheels can be turned together.
    pub fn runs_of_wheels(wheels: usize) -> Self {
        let run = |first, last| (0..wheels).map(|wheel| (first..=last).contains(&wheel).into()).collect();
        let runs = (0..wheels).flat_map(|first| (first..wheels).map(move |last| run(first, last)));
        Self { positions: vec![10; wheels], moves: runs.collect(), reversible: true }
    }

    pub fn lights_out(side: i32, positions: u16) -> Self {
        let press = |at: i32| {
            (0..side * side)
                .map(|cell| ((cell / side - at / side).abs() + (cell % side - at % side).abs() <= 1).into())
                .collect()
        };
        Self {
            positions: vec![positions; (side * side) as usize],
            moves: (0..side * side).map(press).collect(),
            reversible: false,
        }
    }

    pub fn toml(&self) -> String {
        let Self { positions, reversible, .. } = self;
        let moves = (1..)
            .zip(&self.moves)
            .map(|(name, turns)| format!("[[move]]\nname = \"{name}\"\nturns = {turns:?}\n"));
        format!(
            "name = \"own\"\ndials = {}\npositions = {positions:?}\nreversible = {reversible}\n{}",
            positions.len(),
            String::from_iter(moves)
        )
    }

    pub fn definition(&self) -> Definition {
        Definition::from_toml(&self.toml(), "own.toml").unwrap()
    }

    pub fn play(&self, state: &[u16], counts: &[i32]) -> Vec<u16> {
        let turned = |dial: usize| {
            self.moves.iter().zip(counts).map(|(turns, count)| turns[dial] * count).sum::<i32>()
        };
        (0..state.len())
            .map(|dial| {
                (i32::from(state[dial]) + turned(dial)).rem_euclid(self.positions[dial].into()) as u16
            })
            .collect()
    }

    pub fn states(&self) -> Vec<Vec<u16>> {
        every_choice(self.positions.iter().map(|&positions| (0..positions).collect()))
    }

    /// The fewest moves from each solvable state to the nearest goal, by breadth-first search.
    pub fn distances(&self, goals: &[Vec<u16>]) -> HashMap<Vec<u16>, u64> {
        let mut distances: HashMap<_, _> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut queue = VecDeque::from(goals.to_vec());
        while let Some(state) = queue.pop_front() {
            let distance = distances[&state] + 1;
            for (number, sign) in (0..self.moves.len())
                .flat_map(|number| [(number, -1), (number, if self.reversible { 1 } else { -1 })])
            {
                let mut counts = vec![0; number];
                counts.push(sign);
                distances.entry(self.play(&state, &counts)).or_insert_with_key(|before| {
                    queue.push_back(before.clone());
                    distance
                });
            }
        }
        distances
    }

    /// The same for the goal of all zeros and millions of states: each state's distance, by its number in mixed radix.
    pub fn dense_distances(&self) -> Vec<Option<u32>> {
        let mut distances =
            vec![None; self.positions.iter().map(|&positions| usize::from(positions)).product()];
        let mut queue = VecDeque::from([vec![0; self.positions.len()]]);
        distances[0] = Some(0);
        while let Some(state) = queue.pop_front() {
            let distance = distances[self.number(state.iter().copied())].map(|distance| distance + 1);
            for (turns, sign) in self.moves.iter().flat_map(|turns| {
                [(turns, -1), (turns, 1)].into_iter().take(1 + usize::from(self.reversible))
            }) {
                let before = || {
                    (0..state.len()).map(|dial| {
                        (i32::from(state[dial]) + sign * turns[dial]).rem_euclid(self.positions[dial].into())
                            as u16
                    })
                };
                let known = &mut distances[self.number(before())];
                if known.is_none() {
                    *known = distance;
                    queue.push_back(before().collect());
                }
            }
        }
        distances
    }

    pub fn number(&self, state: impl Iterator<Item = u16>) -> usize {
        state
            .zip(&self.positions)
            .fold(0, |number, (value, &positions)| number * usize::from(positions) + usize::from(value))
    }

    /// The same where no dial may pass either end.
    pub fn distances_within_stops(&self, goals: &[Vec<u16>]) -> HashMap<Vec<u16>, u64> {
        let mut distances: HashMap<_, _> = goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut queue = VecDeque::from(goals.to_vec());
        while let Some(state) = queue.pop_front() {
            let distance = distances[&state] + 1;
            let signs = if self.reversible { &[-1, 1][..] } else { &[-1] };
            for before in (0..self.moves.len())
                .flat_map(|of| signs.iter().map(move |&sign| (of, sign)))
                .filter_map(|(of, sign)| self.step(&state, of, sign))
            {
                distances.entry(before).or_insert_with_key(|before| {
                    queue.push_back(before.clone());
                    distance
                });
            }
        }
        distances
    }

    pub fn step(&self, state: &[u16], move_index: usize, sign: i32) -> Option<Vec<u16>> {
        let after = |dial: usize| {
            u16::try_from(i32::from(state[dial]) + sign * self.moves[move_index][dial])
                .ok()
                .filter(|&after| after < self.positions[dial])
        };
        (0..state.len()).map(after).collect()
    }

    /// Every different way to play the moves, each the shorter way round, by the state that it solves.
    pub fn solutions(&self) -> HashMap<Vec<u16>, Vec<Vec<i32>>> {
        let zeros = vec![0; self.positions.len()];
        let mut solutions = HashMap::<_, Vec<_>>::new();
        let counts_of = |number: usize| {
            let returns = |times: &i32| {
                self.moves[number]
                    .iter()
                    .zip(&self.positions)
                    .all(|(turn, &positions)| turn * times % i32::from(positions) == 0)
            };
            let order = (1..).find(returns).unwrap();
            (if self.reversible { -(order - 1) / 2..order / 2 + 1 } else { 0..order }).collect()
        };
        for counts in every_choice((0..self.moves.len()).map(counts_of)) {
            solutions
                .entry(self.play(&zeros, &Vec::from_iter(counts.iter().map(|count: &i32| -count))))
                .or_default()
                .push(counts);
        }
        solutions
    }

    /// Each solvable state's answer under the documented tie rule, for the goal of all zeros.
    pub fn brute_force(&self) -> HashMap<Vec<u16>, Vec<i32>> {
        let spelled = |counts: &Vec<i32>| {
            let plays = Vec::from_iter(
                (0..counts.len())
                    .flat_map(|of| vec![(of, counts[of] < 0); counts[of].unsigned_abs() as usize]),
            );
            (plays.len(), plays)
        };
        self.solutions()
            .into_iter()
            .map(|(state, solutions)| (state, solutions.into_iter().min_by_key(spelled).unwrap()))
            .collect()
    }
}

fn every_choice<T: Copy>(options: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    options.fold(vec![Vec::new()], |starts, options| {
        starts
            .iter()
            .flat_map(|start| options.iter().map(move |&option| [start, &[option][..]].concat()))
            .collect()
    })
}

pub fn histogram(lengths: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut histogram = Vec::new();
    for length in lengths {
        histogram.resize(histogram.len().max(length as usize + 1), 0);
        histogram[length as usize] += 1;
    }
    histogram
}
