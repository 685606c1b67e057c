//! The additions that price every choice of some rows' multiples. They depend on the rows alone.
//!
//! The multiples are chosen one row at a time. Moves that the rows still to come play alike, or in proportion,
//! form a *bundle*. Whatever those rows do shifts all of its counts by one amount, so the bundle needs only a
//! *table*, with its moves' total price for each shift. As rows are used up, bundles merge, and a merged table
//! is a sum of shifted tables. After the last row one entry is left, which is the price of a solution.

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::dials::solve::linear::echelon::Pivot;
use crate::dials::solve::linear::modular::inverse;
use crate::dials::solve::linear::null_space::size_of;

/// The most entries in the tables that a circuit starts from, and the most terms in all its sums.
const MOST_ENTRIES: usize = 1 << 20;
const MOST_TERMS: usize = 1 << 23;
/// A stage takes rows until they have this many choices. Two rows of two choices then need half the stores.
const FEWEST_CHOICES: u64 = 3;
/// A node with up to this many solutions is a *twig*. Its tables' least entries bound their prices so closely
/// that most twigs can be passed over. The others are run with each stage in one go.
const TWIG_SOLUTIONS: u64 = 27;

/// A shift, as a multiple of some bundle's shift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Share {
    pub bundle: u32,
    pub times: u32,
}

/// A bundle, as the rows from one row on play it. Its shift is `own` times that row's multiple, plus its
/// share of the shift that the later rows give a bundle of theirs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bundle {
    /// How many shifts there are, and so entries in the table.
    shifts: u32,
    own: u32,
    later: Share,
}

impl Bundle {
    /// The bundle of all moves, once no row is left.
    const LAST: Self = Self { shifts: 1, own: 0, later: Share { bundle: 0, times: 0 } };

    /// The bundle of a move of this `order`, which the row plays `own` times, and the multiple of the bundle's
    /// shift that the move gets. Of the proportional ways to write a bundle, the least is taken.
    fn of_move(order: u32, own: u32, later: Share) -> (Self, u32) {
        let common = order.gcd(&own.gcd(&later.times));
        let shifts = order / common;
        let scaled = |unit: u32| {
            [later.times, own]
                .map(|count| (u64::from(count / common) * u64::from(unit) % u64::from(shifts)) as u32)
        };
        let units = (1..shifts).filter(|unit| unit.gcd(&shifts) == 1);
        let unit = units.min_by_key(|&unit| scaled(unit)).unwrap_or(0);
        let [times, own] = scaled(unit);
        let share = common * inverse(unit, shifts).unwrap_or(0);
        (Self { shifts, own, later: Share { times, ..later } }, share)
    }
}

/// Sums that all have the same number of terms.
pub struct Sums {
    pub terms: usize,
    /// For each sum, its place in the stage's output, and then each term's place in the input.
    pub places: Vec<u32>,
}

/// Chooses the multiples of one row or a few. A *node* is the tables for one choice of all earlier multiples.
pub struct Stage {
    /// How many nodes the stage takes in one go, and how many goes its input makes.
    pub nodes: usize,
    pub goes: usize,
    /// How many nodes the stage makes of each that it takes.
    pub choices: usize,
    /// The number of entries that one go reads, and that it writes.
    pub inputs: usize,
    pub outputs: usize,
    pub sums: Vec<Sums>,
}

/// Where a move's prices go in the first node.
pub struct Entries {
    pub table: std::ops::Range<usize>,
    /// How far the move's count goes on from one entry to the next.
    pub step: u32,
}

pub struct Circuit {
    pub of_moves: Vec<Entries>,
    /// The number of entries in the first node.
    pub entries: usize,
    pub stages: Vec<Stage>,
    /// The stage that takes a twig, and where each of a twig's tables begins, and the last one ends.
    pub twig_stage: usize,
    pub twig_tables: Vec<usize>,
}

impl Circuit {
    /// The circuit of some `rows`, for moves of these `orders`. `None` if it would be too large.
    pub fn new(orders: &[u32], rows: &[Pivot]) -> Option<Self> {
        if orders.iter().map(|&order| order as usize).sum::<usize>() > MOST_TERMS / rows.len().max(1) {
            return None;
        }
        let (bundles, shares) = bundles(orders, rows);
        let starts = table_starts(&bundles[0]);
        let entries = starts[bundles[0].len()];
        let entries_of = |Share { bundle, times }| Entries {
            table: starts[bundle as usize]..starts[bundle as usize + 1],
            step: times,
        };

        // The last rows do most of the work, so any odd row goes in the first stage.
        let mut cuts = vec![rows.len()];
        for row in (0..rows.len()).rev() {
            if row == 0 || size_of(&rows[row..cuts[0]]) >= FEWEST_CHOICES {
                cuts.insert(0, row);
            }
        }
        let mut stages = Vec::new();
        let mut nodes = 1;
        let mut room = MOST_TERMS;
        let twig_stage = cuts.partition_point(|&cut| size_of(&rows[cut..]) > TWIG_SOLUTIONS);
        for cut in cuts.windows(2) {
            let (together, goes) = if stages.len() > twig_stage { (nodes, 1) } else { (1, nodes) };
            let stage =
                Stage::new(&rows[cut[0]..cut[1]], &bundles[cut[0]..=cut[1]], [together, goes], &mut room)?;
            nodes = stage.nodes * stage.choices;
            stages.push(stage);
        }
        let held = entries + stages.iter().map(|stage| stage.outputs).sum::<usize>();
        (held <= MOST_ENTRIES).then(|| Self {
            of_moves: shares.into_iter().map(entries_of).collect(),
            entries,
            stages,
            twig_stage,
            twig_tables: table_starts(&bundles[cuts[twig_stage]]),
        })
    }

    /// The additions and stores of one run.
    pub fn additions(&self) -> u64 {
        self.stages.iter().rev().fold(0, |later, stage| {
            let own: usize = stage.sums.iter().map(|sums| sums.places.len()).sum();
            (own as u64 + later).saturating_mul(stage.goes as u64)
        })
    }
}

/// The bundles that there are before each of the `rows` and after the last, and each move's share at first.
fn bundles(orders: &[u32], rows: &[Pivot]) -> (Vec<Vec<Bundle>>, Vec<Share>) {
    let mut before_row = vec![vec![Bundle::LAST]];
    let mut shares = vec![Bundle::LAST.later; orders.len()];
    let mut numbers = FxHashMap::default();
    // Working a bundle out takes divisions, and few moves differ in what those depend on.
    let mut worked_out = FxHashMap::default();
    for pivot in rows.iter().rev() {
        let mut bundles = Vec::new();
        numbers.clear();
        for ((share, &order), &own) in shares.iter_mut().zip(orders).zip(&pivot.row) {
            let key = (order, own, share.times);
            let (mut bundle, times) =
                *worked_out.entry(key).or_insert_with(|| Bundle::of_move(order, own, *share));
            bundle.later.bundle = share.bundle;
            let number = numbers.entry(bundle).or_insert_with(|| {
                bundles.push(bundle);
                bundles.len() as u32 - 1
            });
            *share = Share { bundle: *number, times };
        }
        before_row.push(bundles);
    }
    before_row.reverse();
    (before_row, shares)
}

/// Where each bundle's table begins in a node, and where the last one ends.
fn table_starts(bundles: &[Bundle]) -> Vec<usize> {
    let ends = bundles.iter().scan(0, |end, bundle| {
        *end += bundle.shifts as usize;
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}

/// A bundle before a stage, as a term of the sums of a bundle after it.
struct Term {
    start: usize,
    shifts: u32,
    /// The shift that each choice of the stage gives it, and the shift that each of the later bundle's gives.
    by_choice: Vec<u32>,
    step: u32,
}

impl Term {
    /// Follows a bundle through the stage's `rows`, and gives the bundle that it ends in.
    fn new(first: u32, start: usize, rows: &[Pivot], bundles: &[Vec<Bundle>]) -> (usize, Self) {
        let shifts = bundles[0][first as usize].shifts;
        let product = |one: u32, other: u32| (u64::from(one) * u64::from(other) % u64::from(shifts)) as u32;
        let mut share = Share { bundle: first, times: 1 };
        let mut by_choice = vec![0];
        for (pivot, bundles) in rows.iter().zip(bundles) {
            let Bundle { own, later, .. } = bundles[share.bundle as usize];
            let step = product(share.times, own);
            by_choice = by_choice
                .into_iter()
                .flat_map(|shift| steps(shift, step, shifts).take(pivot.radix as usize))
                .collect();
            share = Share { times: product(share.times, later.times), ..later };
        }
        (share.bundle as usize, Self { start, shifts, by_choice, step: share.times })
    }
}

/// `first`, and then each `step` further, under the `modulus`, which both are below.
#[inline(always)]
pub fn steps(first: u32, step: u32, modulus: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), move |value| {
        Some((value + step).min((value + step).wrapping_sub(modulus)))
    })
}

impl Stage {
    /// The stage of some `rows`, with the `bundles` before each and after the last, which takes so many
    /// `nodes` in each of so many `goes`. Its terms are taken from `room`. `None` if they do not fit.
    fn new(
        rows: &[Pivot],
        bundles: &[Vec<Bundle>],
        [nodes, goes]: [usize; 2],
        room: &mut usize,
    ) -> Option<Self> {
        let (before, after) = (&bundles[0], &bundles[rows.len()]);
        let (from, to) = (table_starts(before), table_starts(after));
        let (inputs, outputs) = (from[before.len()], to[after.len()]);
        let choices = usize::try_from(size_of(rows)).ok()?;

        let mut terms_of = Vec::from_iter(after.iter().map(|_| Vec::new()));
        for (bundle, &start) in (0..before.len() as u32).zip(&from) {
            *room = room.checked_sub(choices)?;
            let (later, term) = Term::new(bundle, start, rows, bundles);
            *room = room.checked_sub((nodes * choices).checked_mul(after[later].shifts as usize)?)?;
            terms_of[later].push(term);
        }
        // The sums of one bundle are kept together, since they read the same entries.
        let mut places_by_terms = BTreeMap::<usize, Vec<u32>>::new();
        for (node, (later, terms)) in
            (0..nodes).flat_map(|node| terms_of.iter().enumerate().map(move |each| (node, each)))
        {
            let places = places_by_terms.entry(terms.len()).or_default();
            for choice in 0..choices {
                let first = places.len();
                let width = terms.len() + 1;
                places.resize(first + width * after[later].shifts as usize, 0);
                let table = (node * choices + choice) * outputs + to[later];
                places[first..]
                    .iter_mut()
                    .step_by(width)
                    .zip(table..)
                    .for_each(|(place, entry)| *place = entry as u32);
                for (number, term) in (1..).zip(terms) {
                    let table = (node * inputs + term.start) as u32;
                    let shifts = steps(term.by_choice[choice], term.step, term.shifts);
                    places[first + number..]
                        .iter_mut()
                        .step_by(width)
                        .zip(shifts)
                        .for_each(|(place, shift)| *place = table + shift);
                }
            }
        }
        let sums = places_by_terms.into_iter().map(|(terms, places)| Sums { terms, places }).collect();
        Some(Self { nodes, goes, choices, inputs: nodes * inputs, outputs: nodes * choices * outputs, sums })
    }
}
