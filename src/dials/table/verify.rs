//! Proves that a dial table's lengths are optimal, by checking the Bellman equation at every state.
//!
//! Lengths are the true distances if and only if the goal's is 0 and every other state's is 1 more than the
//! least of its neighbours'. So it does not matter how the lengths were found, as long as they agree with the
//! table. The check shares no code with a search.

use super::lengths::{Length, Lengths, wrong};
use super::spans::{Span, Spans};
use super::{Body, Contents, Table};
use crate::progress::Meter;
use crate::store::Fault;

pub fn verify(table: &Table, meter: &mut Meter) -> Result<(), Fault> {
    let contents = &*table.contents;
    let Contents { rules, graph, .. } = contents;
    meter.expect(2 * u64::from(graph.space.states()));
    check_numbering(contents)?;
    let lengths = Lengths::of_table(table, u32::MAX, meter)?;
    let edges = super::edges(rules, graph);
    let spans = Spans::new(graph, &lengths, edges.iter().map(|edge| graph.amounts(edge.play).collect()));
    if lengths.fit_bytes() {
        check_lengths::<u8>(contents, &spans, meter)
    } else {
        check_lengths::<u32>(contents, &spans, meter)
    }
}

/// Checks that sums of moves that change no dial change no state's number either. A valid numbering must also
/// reach every number, which the check of the lengths shows.
fn check_numbering(Contents { group, graph, .. }: &Contents) -> Result<(), Fault> {
    let mut quiet = group.null_space().iter().map(|pivot| pivot.row.clone()).chain(group.circles());
    let changes_number = |counts: Vec<u32>| graph.solved_by(counts.into_iter().map(i64::from)) != 0;
    if graph.is_by_dials() || !quiet.any(changes_number) { Ok(()) } else { Err(Fault::Malformed("header")) }
}

fn check_lengths<L: Length>(contents: &Contents, spans: &Spans, meter: &mut Meter) -> Result<(), Fault> {
    let Contents { rules, graph, body, .. } = contents;
    let goals = graph.goals(rules);
    let longest = if let Body::Distances(distances, _) = body { distances.longest } else { u32::NONE - 1 };
    let may_be_cut_off = !rules.moves_commute();
    let is_due = |length: L, nearest: L| {
        let is_allowed = if length == L::NONE { may_be_cut_off } else { length <= L::of(longest) };
        is_allowed & (length == L::of(nearest.into().saturating_add(1)))
    };
    spans.visit(&mut vec![(); rayon::current_num_threads()], meter, |(), span: Span<L>| {
        let pairs = || span.lengths.iter().copied().zip(span.least_shifted.iter().copied());
        let next_goal = goals.get(goals.partition_point(|&goal| goal < span.first));
        let has_goal = next_goal.is_some_and(|goal| ((goal - span.first) as usize) < span.lengths.len());
        // `fold` has no early exit, unlike `all`, so this loop is vectorised.
        if !has_goal && pairs().fold(true, |all, (length, nearest)| all & is_due(length, nearest)) {
            return Ok(());
        }
        (span.first..).zip(pairs()).try_for_each(|(state, (length, nearest))| {
            let holds = if goals.binary_search(&state).is_ok() {
                length == 0.into()
            } else {
                is_due(length, nearest)
            };
            if holds { Ok(()) } else { Err(wrong(state)) }
        })
    })
}
