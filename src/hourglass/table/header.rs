//! The header of the hourglass table, which is the same in formats 1 and 2. It is frozen, and so are
//! its bounds: the limits on a build may change without changing whether an old table opens.

use serde::{Deserialize, Serialize};

use crate::store::{self, Fault, Header, Label};

pub const FAMILY: &str = "hourglass";
/// The text that is hashed for the fingerprint. A change to the step rules must change it.
const RULES: &str = "two glasses; flip, wait, start; steps against setup";
/// Bounds on any table's range. They limit the memory that a forged header can ask of `verify`.
const MOST_GLASS: u32 = 2000;
const MOST_TARGET: u32 = 1_000_000;
const MOST_GLASS_TIMES_TARGET: u32 = 1 << 26;

pub fn label() -> Label {
    Label { family: FAMILY.into(), name: FAMILY.into(), fingerprint: store::fingerprint(&RULES) }
}

/// The header fields that only an hourglass table has: its range.
#[derive(Serialize, Deserialize)]
pub struct Details {
    pub max: u32,
    pub max_target: u32,
}

impl Details {
    pub fn read(header: &Header) -> Result<Self, Fault> {
        if header.label != label() {
            return Err(Fault::OtherPuzzle);
        }
        let details: Self = header.details()?;
        let is_within_bounds = (1..=MOST_GLASS).contains(&details.max)
            && (1..=MOST_TARGET).contains(&details.max_target)
            && details.max * details.max_target <= MOST_GLASS_TIMES_TARGET;
        if is_within_bounds { Ok(details) } else { Err(Fault::Malformed("header")) }
    }
}
