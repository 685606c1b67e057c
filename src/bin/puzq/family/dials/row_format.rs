//! Reads a dial state with its rules: from a batch's row, or as a single query.

use std::sync::Arc;

use puztab::dials::{Definition, Given, Goal, Grid, LineShape, Typed};
use puztab::text::quoted;
use puztab::{Remedy, Status};
use smallvec::SmallVec;

use super::held::Held;
use super::rules::{OwnRules, RULES};
use super::variant::{Key, Sizing, StateSize, Variant};
use super::{DialFamily, Question, Workspace, columns};
use crate::common::console::note;
use crate::common::failure::Failure;
use crate::family::{differs, offering_rename};
use crate::input::{Cell, Layout, Record, RowFormat};

impl DialFamily {
    /// The text of `--goal`, if it must be read beside each state of `variant`.
    fn goal_beside(&self, variant: &Variant) -> Option<&str> {
        self.flags
            .goal
            .as_deref()
            .filter(|_| variant.goal_fault.is_some() || variant.definition.has_clock_notation())
    }

    /// The question that a state and its goal ask. A goal that needs a solver of its own gets a variant too.
    fn pose_with(
        &self,
        (typed, goal): (Typed, Option<Goal>),
        variant: Option<Arc<Variant>>,
        workspace: &mut Workspace,
    ) -> Result<Question, Failure> {
        let own = variant.as_deref().unwrap_or(&self.base);
        if goal.as_ref().is_none_or(|goal| own.definition.is_alike_with(goal)) {
            return Ok(Question { typed, variant, goal });
        }
        let aimed = workspace.variant(Key { goal, ..own.key.clone() }, |key| own.with_goal(key))?;
        Ok(Question { typed, variant: Some(aimed), goal: None })
    }

    /// Reads a single state, of the `size` that a line above it gave. If `may_resize`, a state whose rows do
    /// not fit the board gives the size itself.
    pub fn read_query(
        &self,
        text: &str,
        size: Option<Grid>,
        may_resize: bool,
        workspace: &mut Workspace,
    ) -> Result<Question, Failure> {
        self.check_is_one_state(text)?;
        let read = |variant: &Variant| variant.text.read_query(text, self.goal_beside(variant));
        let rules = OwnRules::new(Vec::from_iter(size.map(|size| ("grid", size.to_string()))));
        let mut variant = self.variant_for(&Held::Text(text.into()), rules, workspace)?;
        if may_resize
            && variant.is_none()
            && self.flags.grid.is_none()
            && self.flags.board.is_none()
            && let Err(error) = self.base.text.read_typed_alone(text)
            && error.remedies().iter().any(|remedy| matches!(remedy, Remedy::Resize(_)))
            && let Some(grid) = self.base.text.grid_in(text)?
        {
            variant = Some(self.variant(Key { size: StateSize::Grid(grid), ..Key::default() })?.into());
        }
        let own = variant.as_deref().unwrap_or(&self.base);
        own.definition.note().filter(|_| self.sizing == Sizing::ByCount).into_iter().for_each(note);
        let read = read(own)?;
        self.pose_with(read, variant, workspace)
    }

    /// Refuses several lines that would each do as a state of the graph. Taken as one, they would give it vertices
    /// that no edge has.
    fn check_is_one_state(&self, text: &str) -> Result<(), Failure> {
        let lines = text.lines().take_while(|_| self.flags.edges.is_some());
        let counts = Vec::from_iter(lines.map(|line| self.base.text.count(line)).filter(|&count| count > 0));
        let fits = |count| self.variant(Key { size: StateSize::Dials(count), ..Key::default() }).is_ok();
        match counts[..] {
            [first, _, ..] if counts.iter().all(|&count| count == first) && fits(first) => {
                Err(Failure::input(format_args!(
                    "there are {} states here, not one; read several with --batch, or write one on a single line",
                    counts.len()
                )))
            }
            _ => Ok(()),
        }
    }

    /// A row that has only a state and perhaps a goal, both in plain digits. Read as any other, a batch of
    /// Clocks with their own goals takes 1.4 times as long.
    #[inline(always)]
    fn read_plain_cells(&self, record: Record, workspace: &mut Workspace) -> Option<Question> {
        let header = record.header;
        let (&[state], None, None) = (&header.values[..], header.puzzle, &self.flags.goal) else {
            return None;
        };
        let digits = |column| record.cell(column).verbatim().as_bytes();
        let mut earlier = workspace.earlier;
        let goal = match header.rules[..] {
            [] => None,
            [("goal", goal)] => Some(Goal::State(self.base.text.read_plain(digits(goal), &mut earlier)?)),
            _ => return None,
        };
        let is_plain = self.sizing == Sizing::Fixed
            && goal.as_ref().is_none_or(|goal| self.base.definition.is_alike_with(goal));
        let typed = self.base.text.read_plain(digits(state), &mut earlier).filter(|_| is_plain)?.into();
        workspace.earlier = earlier;
        Some(Question { typed, variant: None, goal })
    }

    #[inline(never)]
    fn read_record(&self, record: Record, workspace: &mut Workspace) -> Result<Question, Failure> {
        let mut cells = record.values();
        let state = match (cells.len(), cells.next()) {
            (1, Some(whole)) => Held::in_cell(whole)?,
            _ => {
                let mut values = SmallVec::from_iter(record.values().map(Cell::text));
                // Under a header of many dials, a row with its own moves may use just the first few.
                while self.sizing == Sizing::ByCount && values.last() == Some(&"") {
                    values.pop();
                }
                Held::Values(values)
            }
        };
        let variant = self.variant_for(&state, OwnRules::of(record)?, workspace)?;
        let own = variant.as_deref().unwrap_or(&self.base);
        if matches!(state, Held::Values(_)) && own.definition.grid() != self.base.definition.grid() {
            return Err(Failure::input(
                "this row's board has another size than the one that the columns are named for",
            ));
        }
        let is_output = is_own_output(record);
        let own_goal = record
            .rules()
            .find(|(rule, _)| *rule == "goal")
            .map(|(_, cell)| Held::in_cell(cell))
            .transpose()?;
        let state = state.given(is_output);
        let goal =
            own_goal.as_ref().map(|goal| goal.given(is_output)).or(self.goal_beside(own).map(Given::Text));
        let read = own.text.read_row(state, goal, &mut workspace.earlier).map_err(Failure::in_file)?;
        if let Some(commanded) = self.flags.goal.as_deref().filter(|_| own_goal.is_some()) {
            let (_, commanded) =
                own.text.read_row(state, Some(Given::Text(commanded)), &mut workspace.earlier.clone())?;
            if commanded != read.1 {
                return Err(differs("goal", "--goal"));
            }
        }
        self.pose_with(read, variant, workspace)
    }

    /// Refuses a row that says that it is of another puzzle. In a user's file the column may be a mere label.
    fn check_puzzle(&self, record: Record) -> Result<(), Failure> {
        let Some(name) = record.label(record.header.puzzle) else { return Ok(()) };
        let own = self.base.definition.name();
        let is_built_in = || Definition::built_in_names().any(|built_in| built_in.eq_ignore_ascii_case(name));
        if name.eq_ignore_ascii_case(own) || !(is_own_output(record) || is_built_in()) {
            return Ok(());
        }
        Err(Failure::input(format_args!(
            "the row's puzzle is {}, and the command's is {own}; if the column is only a label, rename it with --rename puzzle=label",
            quoted(name)
        )))
    }
}

/// Whether a row is a line of JSON that `puzq` has written, whose lists are always positions from 0.
fn is_own_output(record: Record) -> bool {
    let statuses =
        [Status::Solved.as_str(), Status::Feasible.as_str(), Status::Impossible.as_str(), "limit", "error"];
    record.header.layout == Layout::Object
        && record.label(record.header.puzzle).is_some()
        && record.label(record.header.status).is_some_and(|status| statuses.contains(&status))
}

impl RowFormat for DialFamily {
    type Puzzle = Question;
    type Workspace = Workspace;
    const RULES: &[&str] = RULES;
    const COLUMN_NAMES: [&str; 2] = ["state, or A, B, ... or dial1, dial2, ...", "Lamps=state"];
    const MAY_BE_COUNTED: bool = true;

    fn value_columns(&self, names: &[String], _: &[String]) -> Result<Option<Vec<usize>>, Failure> {
        columns::find(names, &self.base, self.sizing)
    }

    fn check_is_complete(&self) -> Result<(), Failure> {
        self.check_flags()
    }

    #[inline]
    fn read(&self, record: Record, workspace: &mut Workspace) -> Result<Question, Failure> {
        if let Some(plain) = self.read_plain_cells(record, workspace) {
            return Ok(plain);
        }
        self.check_puzzle(record)?;
        self.read_record(record, workspace).map_err(|failure| offering_rename(failure, record))
    }

    #[inline(always)]
    fn read_plain(&self, line: &[u8], workspace: &mut Workspace) -> Option<Question> {
        if self.sizing != Sizing::Fixed || self.base.goal_fault.is_some() {
            return None;
        }
        self.base.text.read_plain(line, &mut workspace.earlier).map(Question::from)
    }

    fn shape_of(&self, line: &str, row: usize) -> LineShape {
        self.base.text.shape_of(line, (self.sizing == Sizing::Fixed).then_some(row))
    }

    fn is_symbol(&self, c: char) -> bool {
        self.base.text.is_symbol(c)
    }

    #[inline]
    fn width(&self) -> usize {
        self.base.definition.positions().len()
    }

    fn height(&self) -> usize {
        if self.sizing == Sizing::Fixed { self.base.text.height() } else { 1 }
    }
}
