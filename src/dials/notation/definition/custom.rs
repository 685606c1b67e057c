//! Puzzles that are made from their moves alone, with no file.

use super::changes::{Changes, record_positions};
use super::moves::{self, WrittenMove};
use crate::dials::notation::counting::Counting;
use crate::dials::rules::spec::checked_positions;
use crate::dials::rules::{Amounts, Definition, Moves, Size, Spec, check_size};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::{BuildArgs, Remedy};
use crate::text::joined;

/// The name of a puzzle that is made from its moves alone.
pub const CUSTOM: &str = "custom";

/// What each move turns, in a puzzle of so many dials.
#[derive(PartialEq, Eq)]
struct MoveList {
    dials: usize,
    turns: Vec<Amounts>,
}

impl Definition {
    /// A puzzle whose moves, named 1, 2, ..., add these amounts to the dials. Its dials have two
    /// positions, unless `changes` gives positions or symbols.
    pub(crate) fn from_moves(turns: Vec<Vec<i64>>, changes: &Changes) -> Result<Self> {
        let dials = turns.first().map(Vec::len);
        let written = Vec::from_iter(turns.into_iter().map(WrittenMove::Amounts));
        check_size(written.len(), limits::CELLS, "moves")?;
        Self::from_list(resolve(&written, Counting::FromOne, dials)?, changes)
    }

    fn from_list(MoveList { dials, turns }: MoveList, changes: &Changes) -> Result<Self> {
        let positions = checked_positions(&positions_of(changes)?, dials)?;
        let mut build_args = BuildArgs::new(CUSTOM);
        // A large puzzle has no table to build.
        if !(Size { dials, moves: turns.len() }).is_large() {
            // With its sign, a lone amount of 10 is not read as the two amounts 1 and 0.
            let typed = |amounts| {
                joined(moves::for_every_dial(amounts, dials).iter().map(|turn| format!("{turn:+}")), ",")
            };
            build_args.set("moves", Some(joined(turns.iter().map(typed), " ")));
        }
        record_positions(&positions, &mut build_args);

        let names = (1..=turns.len()).map(|number| number.to_string()).collect();
        let mut definition =
            Self::new(Spec::new(CUSTOM.into(), positions, Moves::Listed { names, turns }), build_args)?;
        definition.stated.turns = true;
        definition.changed(changes)
    }

    /// A puzzle from moves as typed, set apart by spaces: letters (`ABD`), amounts (`1101`, `1,0,-2`), or
    /// lists in brackets (`(0,3)`). It has so many `dials`, or else as many as the moves reach.
    pub(crate) fn custom(text: &str, dials: Option<usize>, changes: &Changes) -> Result<Self> {
        let read = |moves: &[WrittenMove]| {
            check_size(moves.len(), limits::CELLS, "moves")?;
            if dials != Some(1) {
                check_is_no_matrix(text, moves)?;
            }
            turns_of(moves, dials, changes)
        };
        let turns = match moves::parse_as_amounts_in_brackets(text) {
            // Text such as `[10 11]` could also be the dial numbers of one move, so that reading is tried next.
            Some(amounts) => read(&amounts).or_else(|error| read(&moves::parse(text)?).or(Err(error))),
            None => read(&moves::parse(text)?),
        };
        Self::from_list(turns?, changes)
    }
}

/// Refuses moves of one dial that look like a matrix with spaces in its rows: they stand in several lines, or
/// one of them would turn nothing.
fn check_is_no_matrix(text: &str, moves: &[WrittenMove]) -> Result<()> {
    let are_single = moves.len() > 1
        && moves.iter().all(|written| matches!(written, WrittenMove::Amounts(one) if one.len() == 1));
    let rows = text.split(['\n', ';']).filter(|row| row.split_whitespace().count() > 1).count();
    if are_single && !text.contains('+') && (rows > 1 || text.split_whitespace().any(|word| word == "0")) {
        return Err(Error::input(
            "spaces separate moves, so each of these numbers would be a whole move; write a move's amounts with no spaces, as in 101 or 1,0,1. If there is only one dial, give each amount a sign, as in +1 +2",
        ));
    }
    Ok(())
}

/// What each move adds to each dial. Lists in brackets are dial numbers or amounts, whichever they fit.
fn turns_of(moves: &[WrittenMove], dials: Option<usize>, changes: &Changes) -> Result<MoveList> {
    if moves::dial_numbers(moves).next().is_none() {
        return resolve(moves, Counting::FromOne, dials);
    }
    // With no state, the highest number is the last dial, unless another kind of move reaches further.
    let reach = dials.unwrap_or_else(|| reach(moves, Counting::FromOne));
    let shown = moves::usual_counting(moves);
    let as_amounts = resolve(&Vec::from_iter(moves.iter().map(WrittenMove::as_amounts)), shown, dials);
    match (resolve(moves, shown, dials), as_amounts) {
        (Err(_), Ok(amounts)) => return Ok(amounts),
        (Ok(numbered), Ok(amounts)) if numbered != amounts => check_are_no_amounts(&amounts, dials, changes)?,
        _ => {}
    }
    let counting = moves::counting(moves, reach, changes.count_from).ok_or_else(|| {
        Error::input(format_args!(
            "no move names dial 0 or dial {reach}, so the dials could count from 0 or from 1"
        ))
        .with(Remedy::NameCounting)
    })?;
    resolve(moves, counting, dials)
}

/// Refuses lists that fit as dial numbers, and also as these `amounts`.
fn check_are_no_amounts(amounts: &MoveList, dials: Option<usize>, changes: &Changes) -> Result<()> {
    let error = Error::input(
        "the lists in brackets could be the dials that each move turns, or an amount for every dial",
    )
    .with(Remedy::Advice(
        "for amounts leave out the brackets, as in 1,2,0 0,1,2; for dials write letters, as in AB BC",
    ));
    if dials.is_some() {
        return Err(error);
    }
    // With no state to count the dials by, any lists of one length would do, so the amounts must be plausible.
    let positions = positions_of(changes)?.into_iter().max().unwrap_or(0);
    let are_plausible = amounts.turns.iter().flatten().all(|(_, amount)| amount.unsigned_abs() < positions);
    match are_plausible && amounts.dials > 1 && changes.count_from.is_none() {
        true => Err(error.with(Remedy::NameCounting)),
        false => Ok(()),
    }
}

/// The positions that `changes` give the dials, or else as many as there are symbols, or else two.
fn positions_of(changes: &Changes) -> Result<Vec<u64>> {
    let symbols = changes.symbols()?.map_or(2, |symbols| symbols.all().len() as u64);
    Ok(changes.positions.clone().unwrap_or_else(|| vec![symbols]))
}

fn reach(moves: &[WrittenMove], counting: Counting) -> usize {
    moves.iter().map(|written| written.dials_needed(counting)).max().unwrap_or(0)
}

/// What each move adds to each dial, where lists are dial numbers. An error names the move.
fn resolve(moves: &[WrittenMove], counting: Counting, dials: Option<usize>) -> Result<MoveList> {
    let dials = dials.unwrap_or_else(|| reach(moves, counting));
    check_size(dials, limits::CELLS, "dials")?;
    let turns = |(number, written): (usize, &WrittenMove)| {
        written.turns(counting, dials).map_err(|error| error.at(format_args!("move {number}")))
    };
    Ok(MoveList { dials, turns: (1..).zip(moves).map(turns).collect::<Result<_>>()? })
}
