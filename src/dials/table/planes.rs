//! The layout of format 1, which is only read. `docs/format.md` describes it.
//!
//! Each bit of an answer stands for one move played 1, 2, 4, ... times. The bits are cut into groups, and a
//! *plane* holds one group for every state. A lookup reads the planes from last to first, each time at the
//! state that the moves so far lead to.

use super::axes::Axes;
use super::distances::bit_length;
use crate::dials::rules::{Play, Rules};
use crate::dials::solve::graph::Numbering;
use crate::dials::solve::graph::index::Index;
use crate::dials::solve::graph::space::MOST_STATES;
use crate::dials::solve::linear::group::Group;
use crate::store::{Fault, Reader};

/// Room after the last plane, so that any entry can be read as one 64-bit word.
const PADDING: u64 = 8;

/// The numbering that surveys of a format 1 table use; `None` if the states are too many for a table. It
/// matches format 2's, so that `stats` names the same hardest states from either. Lookups do not use it.
pub fn numbering(rules: &Rules, group: &Group) -> Option<Numbering> {
    let states = Some(group.size()).filter(|&states| states <= MOST_STATES)?;
    let index = Index::new(group);
    Some(if states <= crate::limits::WHOLE_ANSWER_STATES && index.is_plain() {
        Numbering::Dials
    } else {
        Axes::new(rules, &index).numbering
    })
}

#[derive(Debug)]
struct Plane {
    /// The play that each bit of an entry stands for.
    bits: Vec<Play>,
    /// Where the plane lies in the table's body.
    start: u64,
}

#[derive(Debug)]
pub struct Planes {
    planes: Vec<Plane>,
    pub body_bytes: u64,
}

impl Planes {
    pub fn new(orders: &[u32], reversible: bool, states: u32) -> Self {
        let mut bits = Vec::new();
        for (move_index, &order) in orders.iter().enumerate() {
            let forwards = if reversible { order / 2 } else { order - 1 };
            let backwards = order - 1 - forwards;
            for (most, sign) in [(forwards, 1), (backwards, -1)] {
                bits.extend((0..bit_length(most)).map(|power| Play { move_index, times: sign << power }));
            }
        }
        let longest = bits.iter().map(|bit| bit.times.unsigned_abs()).sum::<u32>().min(states);
        let mut end = 0;
        let plane = |bits: &[Play]| {
            let start = end;
            end += (u64::from(states) * bits.len() as u64).div_ceil(8);
            Plane { bits: bits.to_vec(), start }
        };
        let planes = bits.chunks((u32::BITS - bit_length(longest + 1)) as usize).map(plane).collect();
        Self { planes, body_bytes: end + PADDING }
    }

    /// Adds to `counts` the answer to `offset`, a state less its goal. An unsolvable state gets the answer of
    /// the solvable one that shares its number.
    pub fn read(
        &self,
        reader: &Reader,
        rules: &Rules,
        index: &Index,
        offset: &[u16],
        counts: &mut [i32],
    ) -> Result<(), Fault> {
        let mut number = index.of_state(offset);
        for Plane { bits, start } in self.planes.iter().rev() {
            let first = u64::from(number) * bits.len() as u64;
            let entry = u64::from_le_bytes(reader.read_array(start + first / 8)?) >> (first % 8);
            bits.iter()
                .enumerate()
                .for_each(|(place, bit)| counts[bit.move_index] += bit.times * (entry >> place & 1) as i32);
            // The first plane, which is read last, leaves nothing more to look up.
            if *start > 0 {
                let mut rest = offset.to_vec();
                rules.play(&mut rest, counts);
                number = index.of_state(&rest);
            }
        }
        Ok(())
    }
}
