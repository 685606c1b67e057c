//! How many puzzles have each optimal length, in numbers of any size.

use num_bigint::BigUint;
use serde::Serialize;

use super::{HARDEST, Picked};
use crate::present::bars::bar_chart;
use crate::{Source, Status};

/// A family's solvable puzzles, or a sample of them, by optimal length. Its counts are decimal text, since
/// they may fit no integer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distribution<P> {
    pub(crate) histogram: Vec<BigUint>,
    /// Up to ten puzzles of the greatest length.
    pub hardest: Vec<P>,
    /// Whether a table gave the lengths.
    pub source: Source,
    /// The size of the sample, or `None` if every puzzle was counted.
    pub sample: Option<usize>,
}

/// The JSON object of a distribution.
#[derive(Serialize)]
struct Fields<'a, V, N> {
    status: Status,
    source: Source,
    histogram: Vec<N>,
    hardest: Vec<V>,
    solvable: N,
    puzzle: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
}

impl<P> Distribution<P> {
    pub(crate) fn of_sample(picked: Vec<Picked<P>>, source: Source) -> Self {
        let longest = picked.iter().map(|picked| picked.length).max().unwrap_or(0);
        let mut histogram = vec![BigUint::ZERO; longest as usize + 1];
        picked.iter().for_each(|picked| histogram[picked.length as usize] += 1u8);
        let sample = Some(picked.len());
        let of_longest = picked.into_iter().filter(|picked| picked.length == longest);
        let hardest = of_longest.map(|picked| picked.puzzle).take(HARDEST).collect();
        Self { histogram, hardest, source, sample }
    }

    /// How many puzzles have each length, from 0 to the greatest.
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = String> + ExactSizeIterator {
        self.histogram.iter().map(BigUint::to_string)
    }

    /// How many puzzles have been counted in all.
    pub fn total(&self) -> String {
        self.histogram.iter().sum::<BigUint>().to_string()
    }

    /// The counts as bars, for a terminal of 80 columns.
    pub fn sketch(&self) -> String {
        bar_chart(&self.histogram)
    }

    pub(crate) fn report_as<'a, V: Serialize, N: Serialize>(
        &self,
        puzzle: &'a str,
        values: fn(&P) -> V,
        number: fn(String) -> N,
    ) -> impl Serialize + use<'a, P, V, N> {
        Fields {
            status: Status::Solved,
            source: self.source,
            histogram: self.counts().map(number).collect(),
            hardest: self.hardest.iter().map(values).collect(),
            solvable: number(self.total()),
            puzzle,
            sample: self.sample,
        }
    }
}
