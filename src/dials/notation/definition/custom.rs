//! Puzzles that are made from their moves alone, with no file.

use std::sync::Arc;

use super::changes::{Changes, record_positions};
use super::moves::{self, DialNumbering, WrittenMove};
use crate::dials::notation::state::StateText;
use crate::dials::rules::spec::checked_positions;
use crate::dials::rules::{Definition, Moves, Spec, check_size};
use crate::error::Result;
use crate::limits;
use crate::remedy::{BuildArgs, Remedy};
use crate::text::joined;

/// The name of a puzzle that is made from its moves alone.
pub const CUSTOM: &str = "custom";

impl Definition {
    /// A puzzle whose moves, named 1, 2, ..., add these amounts to the dials. Its dials have two
    /// positions, unless `changes` gives positions or symbols.
    pub(crate) fn from_moves(turns: Vec<Vec<i64>>, changes: &Changes) -> Result<Self> {
        check_size(turns.len(), limits::MOVES, "moves")?;
        let dials = turns[0].len();
        check_size(dials, limits::DIALS, "dials")?;
        let symbols = changes.symbols()?.map_or(2, |symbols| symbols.all().len() as u64);
        let positions = checked_positions(changes.positions.as_deref().unwrap_or(&[symbols]), dials)?;
        let mut build_args = BuildArgs::new(CUSTOM);
        // With its sign, a lone amount of 10 is not read as the two amounts 1 and 0.
        let typed = |turns: &Vec<i64>| joined(turns.iter().map(|turn| format!("{turn:+}")), ",");
        build_args.set("moves", Some(joined(turns.iter().map(typed), " ")));
        record_positions(&positions, &mut build_args);

        let names = (1..=turns.len()).map(|number| number.to_string()).collect();
        let written: Vec<WrittenMove> = turns.into_iter().map(WrittenMove::Amounts).collect();
        let spec =
            Spec::new(CUSTOM.into(), positions, Moves::Listed { names, turns: resolve(&written, dials)? });
        Self::new(spec, build_args)?.changed(&Changes { positions: None, ..changes.clone() })
    }

    /// A puzzle from moves as typed, set apart by spaces: letters (`ABD`), amounts (`1101`, `1,0,-2`) or dial
    /// numbers in brackets (`(0,3)`). It has as many dials as `state` has values, or else as the moves reach.
    pub(crate) fn custom(moves: &str, state: Option<&str>, changes: &Changes) -> Result<Self> {
        let Some(amounts) = moves::parse_as_amounts_in_brackets(moves) else {
            return Self::of_written(moves::parse(moves)?, state, changes);
        };
        // Text such as `[10 11]` could also be the dial numbers of one move, so that reading is tried next.
        Self::of_written(amounts, state, changes).or_else(|error| {
            moves::parse(moves).and_then(|one| Self::of_written(one, state, changes)).or(Err(error))
        })
    }

    fn of_written(moves: Vec<WrittenMove>, state: Option<&str>, changes: &Changes) -> Result<Self> {
        check_size(moves.len(), limits::MOVES, "moves")?;
        let numbering = DialNumbering::of(&moves);
        let mut dials = moves.iter().map(|written| numbering.dials_needed(written)).max().unwrap_or(0);
        if let Some(state) = state {
            let format = Changes {
                positions: changes.positions.clone(),
                symbols: changes.symbols.clone(),
                ..Changes::default()
            };
            // Counting a state's values needs a puzzle, so a stand-in with the same symbols is made for it.
            let stand_in = Self::from_moves(vec![vec![0; dials.clamp(1, limits::DIALS)]], &format)?;
            if let values @ 1.. = StateText::new(&stand_in, None)?.count(state) {
                dials = values;
            }
        }
        check_size(dials, limits::DIALS, "dials")?;
        let may_be_amounts = moves::are_lists_of(&moves, dials);
        let may_be_a_matrix = moves::may_be_a_matrix(&moves);
        let turns = resolve(&moves, dials).map_err(|error| match moves::are_lists_of_one_length(&moves) {
            true => error.with(Remedy::Advice(moves::HOW_TO_TYPE_AMOUNTS)),
            false if may_be_a_matrix => error.with(Remedy::Advice(moves::HOW_MOVES_ARE_SET_APART)),
            false => error,
        })?;
        let definition = Self::from_moves(turns, changes)?;
        let text = StateText::new(&definition, None)?;
        let is_confirmed = state.is_some_and(|state| text.read_typed_alone(state).is_ok());
        let mut spec = Arc::unwrap_or_clone(definition.spec);
        let of_amounts = || {
            format!(
                "the numbers in brackets are read as the dials that a move turns; {}",
                moves::HOW_TO_TYPE_AMOUNTS
            )
        };
        let of_matrix = || format!("these are read as moves of one dial; {}", moves::HOW_MOVES_ARE_SET_APART);
        let note = may_be_amounts.then(of_amounts).or((may_be_a_matrix && !is_confirmed).then(of_matrix));
        note.or(numbering.note(dials)).into_iter().for_each(|note| spec.add_note(note));
        Ok(Self::of_checked(spec, definition.build_args))
    }
}

/// What each move adds to each dial. An error names the move.
fn resolve(moves: &[WrittenMove], dials: usize) -> Result<Vec<Vec<i64>>> {
    let numbering = DialNumbering::of(moves);
    (1..)
        .zip(moves)
        .map(|(number, written): (usize, _)| {
            numbering.turns(written, dials).map_err(|error| error.at(format_args!("move {number}")))
        })
        .collect()
}
