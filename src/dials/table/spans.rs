//! Finds, for every state, the least answer length among the states that some shifts take it to. `verify`
//! shifts by each play, and a survey by each other goal. No search uses this code, so it can check them.
//!
//! The work goes a *span* at a time: all the states that differ only along the first few axes. A shift takes
//! each span to another, and permutes the states inside every span alike.

use rayon::prelude::*;

use super::lengths::{Length, Lengths};
use crate::dials::solve::graph::Graph;
use crate::dials::solve::graph::space::{Shift, Space};
use crate::progress::Meter;
use crate::store::Fault;

/// The most states in a span of several axes. Permuting a span goes a state at a time, and the fewer axes it
/// has, the fewer shifts permute it.
const SPAN_STATES: u32 = 1 << 8;
/// The states that are taken between two reports of progress.
const WAVE_STATES: usize = 1 << 22;

/// A shift, as it takes one span to another.
struct SpanShift {
    /// Takes a span's number to that of the span that it lands on.
    across: Shift,
    /// For each state of a span, its position in the span that it lands on; `None` if no position changes. A
    /// state that meets a stop gets the position after the last.
    shuffle: Option<Vec<u16>>,
}

pub struct Spans<'a> {
    lengths: &'a Lengths,
    wraps: bool,
    span_states: usize,
    count: usize,
    span_shifts: Vec<SpanShift>,
}

/// One span's states.
pub struct Span<'a, L> {
    pub first: u32,
    pub lengths: &'a [L],
    /// For each state, the least length among the states that the shifts take it to.
    pub least_shifted: &'a [L],
}

/// One thread's buffers.
struct Buffers<L> {
    lengths: Vec<L>,
    least_shifted: Vec<L>,
    /// The lengths of the span that a shift lands on, and a final [`Length::NONE`] for states that meet a stop.
    other: Vec<L>,
}

impl<'a> Spans<'a> {
    /// Each of the `shifts` is an amount along each axis.
    pub fn new(graph: &Graph, lengths: &'a Lengths, shifts: impl Iterator<Item = Vec<i64>>) -> Self {
        let sizes = graph.space.sizes();
        let fits = |&axes: &usize| axes == 1 || sizes[..axes].iter().product::<u32>() <= SPAN_STATES;
        let axes = (1..=sizes.len()).take_while(fits).count();
        let inner = Space::new(sizes[..axes].into());
        let outer = Space::new(sizes[axes..].into());
        let wraps = graph.wraps();
        let span_shift = |amounts: Vec<i64>| {
            let (within, across) = amounts.split_at(axes);
            let across = across.iter().copied();
            SpanShift {
                across: if wraps { outer.shift(across) } else { outer.bounded_shift(across) },
                shuffle: within.iter().any(|&amount| amount != 0).then(|| shuffle(&inner, within, wraps)),
            }
        };
        Self {
            lengths,
            wraps,
            span_states: inner.states() as usize,
            count: outer.states() as usize,
            span_shifts: shifts.map(span_shift).collect(),
        }
    }

    /// Passes each span to one of the `visitors`, which run in parallel. The meter advances by 1 a state.
    pub fn visit<L: Length, V: Send>(
        &self,
        visitors: &mut [V],
        meter: &mut Meter,
        visit: impl Fn(&mut V, Span<L>) -> Result<(), Fault> + Sync,
    ) -> Result<(), Fault> {
        let wave_spans =
            (WAVE_STATES / self.span_states / self.span_shifts.len().div_ceil(32).max(1)).max(visitors.len());
        let threads = visitors.len();
        for first in (0..self.count).step_by(wave_spans) {
            let wave = first..self.count.min(first + wave_spans);
            visitors.par_iter_mut().enumerate().try_for_each(|(thread, visitor)| {
                let blank = |extra| vec![L::NONE; self.span_states + extra];
                let mut room = Buffers { lengths: blank(0), least_shifted: blank(0), other: blank(1) };
                let mut own = wave.start + wave.len() * thread / threads
                    ..wave.start + wave.len() * (thread + 1) / threads;
                own.try_for_each(|span| visit(visitor, self.read(span, &mut room)))
            })?;
            meter.advance((wave.len() * self.span_states) as u64)?;
        }
        Ok(())
    }

    fn read<'r, L: Length>(&self, span: usize, room: &'r mut Buffers<L>) -> Span<'r, L> {
        let first = span * self.span_states;
        self.lengths.read(first, &mut room.lengths);
        room.least_shifted.fill(L::NONE);
        for span_shift in self
            .span_shifts
            .iter()
            .filter(|span_shift| self.wraps || span_shift.across.stays_within(span as u32))
        {
            let other = &mut room.other[..self.span_states];
            match span_shift.across.apply(span as u32) as usize {
                same if same == span => other.copy_from_slice(&room.lengths),
                another => self.lengths.read(another * self.span_states, other),
            }
            let least = room.least_shifted.iter_mut();
            match &span_shift.shuffle {
                None => least.zip(&room.other).for_each(|(least, &other)| *least = other.min(*least)),
                Some(places) => least
                    .zip(places)
                    .for_each(|(least, &place)| *least = room.other[usize::from(place)].min(*least)),
            }
        }
        Span { first: first as u32, lengths: &room.lengths, least_shifted: &room.least_shifted }
    }
}

fn shuffle(span: &Space, amounts: &[i64], wraps: bool) -> Vec<u16> {
    let place = |state: u32| {
        let moved: Vec<i64> =
            span.point(state).iter().zip(amounts).map(|(&at, amount)| i64::from(at) + amount).collect();
        let is_inside = moved.iter().zip(span.sizes()).all(|(at, &size)| (0..size.into()).contains(at));
        (if wraps || is_inside { span.state(&moved) } else { span.states() }) as u16
    };
    (0..span.states()).map(place).collect()
}
