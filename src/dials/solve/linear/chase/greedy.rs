//! A sequence of the moves that leaves few of them free, for a puzzle with no rows to follow.
//!
//! Each move is taken as soon as a dial forces it. When none is forced, a move is taken from the dial that has
//! the fewest undecided, since that comes nearest to forcing one. Among such dials the latest is chosen, so the
//! chase stays at one front.

use crate::dials::rules::Rules;
use crate::dials::solve::linear::modular::inverse;

/// Dials with this many undecided moves, or more, are not told apart.
const MANY: usize = 16;

pub fn sequence(rules: &Rules) -> Vec<usize> {
    let turns = &rules.turns;
    let moves_of = turns.by_dial(rules.positions.len());
    let mut undecided = Vec::from_iter((0..rules.positions.len()).map(|dial| moves_of.get(dial).len()));
    // How many of each dial's first moves are known to be decided.
    let mut passed = vec![0; undecided.len()];
    // The dials by how many moves they have undecided. One that has fewer by now is passed over.
    let mut waiting = [const { Vec::new() }; MANY + 1];
    undecided.iter().enumerate().rev().for_each(|(dial, &count)| waiting[count.min(MANY)].push(dial as u32));

    let mut is_decided = vec![false; turns.len()];
    let mut sequence = Vec::with_capacity(turns.len());
    while let Some((count, dial)) = (1..=MANY).find_map(|count| Some((count, waiting[count].pop()? as usize)))
    {
        if undecided[dial].min(MANY) != count {
            continue;
        }
        let moves = moves_of.get(dial);
        passed[dial] += moves[passed[dial]..].iter().take_while(|&&known| is_decided[known as usize]).count();
        let move_index = moves[passed[dial]] as usize;
        if count == 1
            && inverse(turns.amount(move_index, dial) as u32, rules.positions[dial].into()).is_none()
        {
            continue;
        }
        is_decided[move_index] = true;
        sequence.push(move_index);
        for dial in turns.dials(move_index) {
            undecided[dial] -= 1;
            waiting[undecided[dial].min(MANY)].push(dial as u32);
        }
    }
    // No dial can force what is left.
    sequence.extend((0..turns.len()).filter(|&move_index| !is_decided[move_index]));
    sequence
}
