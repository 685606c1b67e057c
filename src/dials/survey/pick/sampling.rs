//! Picks from a survey by bottom-k sampling: every state gets a seeded random rank, and the lowest ranks of
//! each bucket are taken.

use std::ops::RangeInclusive;

use super::selection::Selection;
use crate::dials::rules::State;
use crate::dials::survey::every_state::Survey;
use crate::dials::table::dial_reader::DialReader;
use crate::error::Result;
use crate::survey::{Picked, Pool, Sampled, Sampler};

/// If the draw's conditions reject too much of a bucket's sample, it is redrawn `GROWTH` times larger, up to
/// `MOST_SAMPLED` states.
const GROWTH: usize = 1 << 11;
const MOST_SAMPLED: usize = 1 << 22;

pub fn draw(survey: Survey, selection: Selection) -> Result<Vec<Picked<State>>> {
    let rules = selection.solver.definition().rules();
    let draw = selection.draw;
    let mut picking = SampledPick {
        index_reader: DialReader::new(rules, &survey.graph, &Vec::from_iter(survey.graph.index.dials())),
        dial_reader: survey.dial_reader(),
        survey: &survey,
        selection,
    };
    let room = if draw.has_conditions() { 4 * draw.count } else { draw.count };
    let sample = picking.sample(draw.buckets(), room)?;
    for of_one_bucket in sample.chunk_by(|one, next| one.bucket == next.bucket) {
        picking.fill_bucket(of_one_bucket, room)?;
    }
    Ok(picking.selection.picked)
}

struct SampledPick<'a, 'b> {
    selection: Selection<'b>,
    survey: &'a Survey,
    /// Reads only the dials that the index numbers a state by, whereas `dial_reader` reads them all.
    index_reader: DialReader,
    dial_reader: DialReader,
}

impl SampledPick<'_, '_> {
    /// Samples up to `room` states for each of these buckets, sorted by bucket and then by rank.
    fn sample(&self, buckets: RangeInclusive<u64>, room: usize) -> Result<Vec<Sampled>> {
        let Self { survey, ref index_reader, .. } = *self;
        let draw = self.selection.draw;
        let enter = |sampler: &mut Sampler, entry: u32, length: Option<u64>| {
            let Some(bucket) = draw.bucket(length).filter(|bucket| buckets.contains(bucket)) else { return };
            // A rank depends on the state's number in the index, which no change to the tables can alter.
            let number = survey.graph.index.number(index_reader.of(entry).iter().copied());
            for (number, name) in survey.names(number).zip(survey.names(entry)) {
                sampler.enter(bucket, number, name);
            }
        };
        let blank = Sampler::new(self.selection.draw.seed, room);
        Ok(survey.tally(&blank, &mut self.selection.solver.handle.meter(), enter)?.into_sample().collect())
    }

    /// Fills one bucket from its first sample, of up to `room` states, and from larger samples if need be.
    fn fill_bucket(&mut self, first_sample: &[Sampled], mut room: usize) -> Result<()> {
        let bucket = first_sample[0].bucket;
        self.selection.begin_bucket();
        self.offer(first_sample)?;
        let mut offered = first_sample.len();
        while !self.selection.is_bucket_full() && offered == room {
            if room >= MOST_SAMPLED {
                return Err(self.selection.too_few());
            }
            room = MOST_SAMPLED.min(room.saturating_mul(GROWTH));
            let sample = self.sample(bucket..=bucket, room)?;
            self.offer(&sample[offered..])?;
            offered = sample.len();
        }
        Ok(())
    }

    fn offer(&mut self, sample: &[Sampled]) -> Result<()> {
        for &Sampled { bucket, name } in sample {
            if self.selection.is_bucket_full() {
                break;
            }
            if !self.selection.spend(0) {
                return Err(self.selection.too_few());
            }
            let state = self.survey.state(&self.dial_reader, name);
            let length = match self.selection.draw.pool {
                Pool::Solvable => self.selection.pool_length_of(&state)?,
                _ => bucket,
            };
            self.selection.offer(state, length, true)?;
        }
        Ok(())
    }
}
