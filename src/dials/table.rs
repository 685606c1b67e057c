//! A dial puzzle's table: its name, its layout and lookups in it. The header holds the rules, and
//! the body holds each solvable state's answer, in the order of the [`Index`].

use std::sync::Arc;

use smallvec::SmallVec;

use super::Definition;
use super::definition_file::is_name;
use super::encoding::Encoding;
use super::group::Group;
use super::index::Index;
use super::rules::Rules;
use crate::store::{self, Fault, Label, Reader};

pub const FAMILY: &str = "dials";

/// One signed number a move.
pub type Counts = SmallVec<[i32; 16]>;

pub fn label(definition: &Definition) -> Label {
    Label {
        family: FAMILY.into(),
        name: definition.name().into(),
        fingerprint: store::fingerprint(definition.rules()),
    }
}

/// The file name, without its extension.
pub fn stem(label: &Label) -> String {
    format!("{}-{:016x}", label.name, label.fingerprint)
}

/// The puzzle's name in a [`stem`].
pub fn name_in(stem: &str) -> Option<&str> {
    let (name, fingerprint) = stem.rsplit_once('-')?;
    (is_name(name) && fingerprint.len() == 16 && fingerprint.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .then_some(name)
}

/// Where each answer lies. It follows from the rules alone.
#[derive(Debug)]
pub struct Layout {
    pub index: Index,
    pub encoding: Encoding,
}

impl Layout {
    /// `None` if the group is too large for a table.
    pub fn new(rules: &Rules, group: &Group) -> Option<Self> {
        let index = Index::new(rules, group)?;
        Some(Self { encoding: Encoding::new(group.orders(), rules.reversible, index.states()), index })
    }
}

#[derive(Clone)]
pub struct Table {
    reader: Reader,
    rules: Arc<Rules>,
    layout: Arc<Layout>,
}

impl Table {
    /// The table of whatever rules the header holds.
    pub fn new(reader: Reader) -> Result<Self, Fault> {
        let rules: Rules = reader.details()?;
        if rules.check().is_err() || reader.label().fingerprint != store::fingerprint(&rules) {
            return Err(Fault::Malformed("header"));
        }
        let group = Group::new(&rules);
        Self::with_layout(reader, rules, &group)
    }

    /// The table of `rules`, whose group is known already.
    pub fn of(reader: Reader, label: &Label, rules: &Rules, group: &Group) -> Result<Self, Fault> {
        let stored = (reader.label() == label).then(|| reader.details::<Rules>()).transpose()?;
        Self::with_layout(reader, stored.filter(|stored| stored == rules).ok_or(Fault::OtherPuzzle)?, group)
    }

    fn with_layout(reader: Reader, rules: Rules, group: &Group) -> Result<Self, Fault> {
        let layout =
            Layout::new(&rules, group).filter(|layout| layout.encoding.body_bytes == reader.body_bytes());
        Ok(Self { layout: layout.ok_or(Fault::Malformed("header"))?.into(), rules: rules.into(), reader })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn coverage(&self) -> String {
        format!("all {} solvable states", self.layout.index.states())
    }

    /// The answer of the state with this number.
    #[inline(always)]
    pub fn counts(&mut self, state: u32) -> Result<Counts, Fault> {
        let Layout { index, encoding } = &*self.layout;
        let mut answer = match self.rules.turns.len() {
            // A fixed size is cleared in place, with no call.
            moves @ ..=16 => Counts::from_buf_and_len([0; 16], moves),
            moves => Counts::from_elem(0, moves),
        };
        let (counts, mut rest) = (&mut answer[..], state);
        for plane in encoding.planes.iter().rev() {
            let bit = u64::from(rest) * plane.bits.len() as u64;
            let entry = u64::from_le_bytes(self.reader.read_array(plane.start + bit / 8)?) >> (bit % 8);
            plane.decode(entry as u32, counts);
            // The planes below answer the state that the moves so far lead to.
            if plane.start > 0 {
                rest = index.after(state, counts);
            }
        }
        Ok(answer)
    }
}
