//! A *variant*: the command's puzzle under one set of rules, at one size.

use puztab::dials::{Counting, Definition, EdgeList, Given, Goal, Grid, Notation, Script, StateText};
use puztab::{Error, Remedy};

use super::DialFamily;
use super::rules::OwnRules;
use crate::common::console::note;
use crate::common::failure::Failure;
use crate::common::puzzle::{self, Positions, RuleFlags, Size};

/// Where a puzzle's size comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// Its rules.
    Fixed,
    /// Each state's rows, under `--grid auto`.
    ByRows,
    /// The number of each state's values, for `custom` or a graph.
    ByCount,
}

/// The size that a state gives its puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StateSize {
    #[default]
    None,
    /// Not yet known. Such a variant serves only to measure states, by its symbols.
    Unknown,
    Grid(Grid),
    Dials(usize),
}

/// All that tells one of a command's variants from another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub rules: OwnRules,
    pub size: StateSize,
    /// A goal that needs a solver of its own, as each does where there are stops.
    pub goal: Option<Goal>,
}

pub struct Variant {
    pub key: Key,
    pub definition: Definition,
    pub text: StateText,
    /// The definition's goal.
    pub goal: Goal,
    /// Why that is not the goal of `--goal`: that does not fit these rules, or needs a state beside it.
    pub goal_fault: Option<Error>,
}

impl Variant {
    /// `flags` give the goal, and how numbers count. All else has been applied to `definition`.
    fn new(
        key: Key,
        definition: Definition,
        flags: &RuleFlags,
        notation: Option<Notation>,
    ) -> Result<Self, Error> {
        let text = StateText::counting_from(&definition, notation, flags.count_from)?;
        let aimed = flags.goal.as_deref().filter(|_| key.size != StateSize::Unknown).map(|goal| {
            // Positions show no notation, so this is the goal whatever state stands beside it.
            let state = [definition.positions().iter().map(|_| 0).collect()];
            let (_, goal) = text.read_row(Given::Positions(&state), Some(Given::Text(goal)), &mut None)?;
            definition.clone().with_goal(goal.unwrap_or_else(|| definition.goal()))
        });
        let (definition, goal_fault) = match aimed.transpose() {
            Ok(aimed) => (aimed.unwrap_or(definition), None),
            Err(fault) => (definition, Some(fault)),
        };
        Ok(Self { key, goal: definition.goal(), definition, text, goal_fault })
    }

    /// The same rules with another goal, which is in the `key`.
    pub fn with_goal(&self, key: Key) -> Result<Self, Failure> {
        let goal = key.goal.clone().unwrap_or_else(|| self.goal.clone());
        let definition = self.definition.clone().with_goal(goal.clone())?;
        Ok(Self { key, definition, goal, text: self.text.clone(), goal_fault: None })
    }

    /// Roughly the memory of the definition and its key.
    pub fn memory_bytes(&self) -> usize {
        16 * (self.definition.positions().len() + self.key.rules.bytes())
    }
}

impl DialFamily {
    /// The puzzle for a command that reads no state.
    pub fn alone(puzzle: &str, flags: &RuleFlags, notation: Option<Notation>) -> Result<Self, Failure> {
        let base = Variant::new(
            Key::default(),
            flags.definition(puzzle, notation)?,
            &RuleFlags::default(),
            notation,
        )?;
        Ok(Self {
            named: None,
            flags: flags.clone(),
            notation,
            sizing: Sizing::Fixed,
            base,
            script: None,
            search: Default::default(),
        })
    }

    /// The puzzle for a command that reads one state, or a batch.
    pub fn new(
        puzzle: &str,
        flags: &RuleFlags,
        notation: Option<Notation>,
        is_batch: bool,
    ) -> Result<Self, Failure> {
        let (named, flags) = (puzzle::named(puzzle)?, &flags.with_edges_read()?);
        let make = |size| variant(named.as_ref(), flags, notation, Key { size, ..Key::default() });
        let (sizing, base) = match (&named, flags.grid) {
            (_, Some(Size::OfEachState)) => (Sizing::ByRows, make(StateSize::Unknown)?),
            (Some(_), _) if flags.edges.is_some() => (Sizing::ByCount, make(StateSize::Unknown)?),
            (Some(_), _) => (Sizing::Fixed, make(StateSize::None)?),
            (None, _) if flags.moves.is_none() && !is_batch => return Err(puzzle::no_moves()),
            // A batch has as many dials as the moves reach. If they do not settle that, its states do.
            (None, _) => match is_batch.then(|| make(StateSize::None)) {
                Some(Ok(base)) => (Sizing::Fixed, base),
                Some(Err(failure)) if flags.moves.is_some() && !is_only_in_doubt(flags) => {
                    return Err(failure);
                }
                _ => (Sizing::ByCount, make(StateSize::Unknown)?),
            },
        };
        base.definition.note().filter(|_| sizing == Sizing::Fixed).into_iter().for_each(note);
        Ok(Self {
            named,
            flags: flags.clone(),
            notation,
            sizing,
            base,
            script: None,
            search: Default::default(),
        })
    }

    pub(super) fn variant(&self, key: Key) -> Result<Variant, Failure> {
        variant(self.named.as_ref(), &self.flags, self.notation, key)
    }

    /// Refuses a script that cannot write the puzzle's answers, if the moves are known yet.
    pub fn check_suits(&self, script: Script) -> Result<(), Error> {
        if self.sizing == Sizing::ByCount { Ok(()) } else { script.check_suits(&self.base.definition) }
    }

    /// Refuses flags that make no puzzle by themselves.
    pub fn check_flags(&self) -> Result<(), Failure> {
        if self.named.is_none() && self.flags.moves.is_none() {
            return Err(puzzle::no_moves());
        }
        let fault = self.base.goal_fault.clone().filter(|fault| fault.remedies() != [Remedy::NameNotation]);
        fault.map_or(Ok(()), |fault| Err(fault.into()))
    }
}

/// Whether `--moves` would make a puzzle once it is known what its numbers count from.
fn is_only_in_doubt(flags: &RuleFlags) -> bool {
    let loads = |counting| {
        let mut counted = flags.clone();
        counted.count_from = Some(counting);
        counted.apply(None, None, None).is_ok()
    };
    flags.count_from.is_none() && [Counting::FromZero, Counting::FromOne].into_iter().any(loads)
}

/// The variant of the `named` puzzle that the command's `flags` and a row's `key` describe together.
fn variant(
    named: Option<&Definition>,
    flags: &RuleFlags,
    notation: Option<Notation>,
    key: Key,
) -> Result<Variant, Failure> {
    let load = |mut rules: RuleFlags| {
        rules.goal = None;
        let mut dials = None;
        match key.size {
            StateSize::Grid(grid) => rules.grid = Some(Size::Fixed(grid)),
            StateSize::Dials(count) => dials = Some(count).filter(|&count| count > 0),
            // A puzzle of one dial has the same symbols as one of any size.
            StateSize::Unknown if named.is_none() || rules.edges.is_some() => {
                match named {
                    Some(_) => {
                        (rules.edges, rules.count_from) = (Some(EdgeList::of_pairs(&[[0, 0]])?.into()), None)
                    }
                    None => rules.moves = Some("A".into()),
                }
                rules.positions =
                    rules.positions.map(|Positions(each)| Positions(Vec::from_iter(each.into_iter().max())));
            }
            StateSize::Unknown | StateSize::None => {}
        }
        let definition = rules.apply(named, dials, notation)?;
        if rules.grid == Some(Size::OfEachState) && (rules.board.is_some() || !definition.is_resizable()) {
            return Err(Failure::input(format_args!(
                "--grid auto is for a press pattern on a whole grid, and {} has a fixed board; leave it out",
                definition.name()
            )));
        }
        Ok(definition)
    };
    let definition = key.rules.load(flags, load)?;
    Ok(Variant::new(key, definition, flags, notation)?)
}
