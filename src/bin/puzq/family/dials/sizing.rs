//! Chooses the variant that a state is read under, which may take its size from that very state.

use std::sync::Arc;

use puztab::dials::{Grid, StateText};

use super::held::Held;
use super::rules::OwnRules;
use super::variant::{Key, Sizing, StateSize, Variant};
use super::{DialFamily, Workspace};
use crate::common::failure::Failure;
use crate::common::puzzle::Size;

fn no_rows() -> Failure {
    Failure::input(
        "--grid auto cannot see where the state's rows end; put / between them, as in 110/011, or give --grid RxC",
    )
}

/// The grid that a typed state's rows make.
fn grid_of(text: &str, symbols: &StateText) -> Result<Grid, Failure> {
    symbols.grid_in(text)?.ok_or_else(|| {
        // A state in other symbols may not even show its rows, and then the symbols are what to speak of.
        let is_foreign =
            symbols.shape_of(text, None).positions.is_none() || text.trim_start().starts_with('#');
        let misread = symbols.read_typed_alone(text).err().filter(|_| is_foreign);
        misread.map_or_else(no_rows, Failure::from)
    })
}

impl DialFamily {
    /// Where the size comes from, for a row with these `rules`.
    fn sizing_with(&self, rules: &OwnRules) -> Sizing {
        match rules.get("grid") {
            _ if self.named.is_none() && rules.get("turns").is_some() => Sizing::ByCount,
            _ if rules.get("edges").is_some() => Sizing::ByCount,
            Some(grid) if grid.parse() == Ok(Size::OfEachState) => Sizing::ByRows,
            _ if self.sizing == Sizing::ByRows && rules.get("grid").or(rules.get("cells")).is_some() => {
                Sizing::Fixed
            }
            _ => self.sizing,
        }
    }

    /// The variant that a `state` and its row's `rules` call for, or `None` for the command's own puzzle.
    pub(super) fn variant_for(
        &self,
        state: &Held,
        rules: OwnRules,
        workspace: &mut Workspace,
    ) -> Result<Option<Arc<Variant>>, Failure> {
        let mut with_symbols = |measure: &dyn Fn(&StateText) -> Result<StateSize, Failure>| {
            let rules = rules.of_symbols();
            if rules.is_empty() {
                return measure(&self.base.text);
            }
            measure(
                &workspace
                    .variant(Key { rules, size: StateSize::Unknown, goal: None }, |key| self.variant(key))?
                    .text,
            )
        };
        let size = match (self.sizing_with(&rules), state) {
            (Sizing::Fixed, _) if rules.is_empty() => return Ok(None),
            (Sizing::Fixed, _) => StateSize::None,
            (Sizing::ByRows, Held::Text(text)) => {
                with_symbols(&|symbols| grid_of(text, symbols).map(StateSize::Grid))?
            }
            (Sizing::ByRows, Held::Numbers { rows, is_nested: true }) => {
                StateSize::Grid(Grid::of_rows(&Vec::from_iter(rows.iter().map(|row| row.len())))?)
            }
            (Sizing::ByRows, _) => return Err(no_rows()),
            (Sizing::ByCount, Held::Text(text)) => {
                with_symbols(&|symbols| Ok(StateSize::Dials(symbols.count(text))))?
            }
            (Sizing::ByCount, Held::Numbers { rows, .. }) => {
                StateSize::Dials(rows.iter().map(|row| row.len()).sum())
            }
            (Sizing::ByCount, Held::Values(values)) => StateSize::Dials(values.len()),
        };
        workspace.variant(Key { rules, size, goal: None }, |key| self.variant(key)).map(Some)
    }
}
