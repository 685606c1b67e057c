//! Answers hourglass queries: from the table, else by the sweep, else by the search.

use super::answer::Answer;
use super::rules::{Options, Plan, Puzzle};
use super::solve::pair::Sweep;
use super::solve::pair::front::{Front, Routes};
use super::solve::pair::line::{Pair, Reduction};
use super::solve::pair::period::Folded;
use super::solve::search;
use super::table::memory::Memory;
use super::table::{self, MALFORMED, Range, Table};
use crate::budget::WorkBudget;
use crate::error::{Error, Result};
use crate::tables::handle::TableHandle;
use crate::{Control, Progress, Source, Tables, limits};

/// The side of the table that is suggested for any puzzle inside it.
const USUAL_MAX: u64 = 60;
/// A sweep fills about so many cells in the time of one unit of the search's work.
const CELLS_A_SEARCH_UNIT: u64 = 256;

/// Answers hourglass puzzles. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) handle: TableHandle<Table>,
    memory: Memory,
    sweep: Sweep,
    /// What solving on the spot has taken so far, in the cells of a sweep.
    pub(super) work: u64,
}

impl Solver {
    /// Opens the hourglass table of `tables`, if there is one, in constant time.
    pub fn new(tables: &Tables) -> Self {
        let mut handle = TableHandle::new(tables);
        handle.open(table::FAMILY, Table::new, table::build_args);
        Self { handle, memory: Memory::default(), sweep: Sweep::default(), work: 0 }
    }

    /// Has `watcher` told how far each long job has come, which it may stop: a survey or a draw.
    pub fn watch<C: Into<Control>>(&mut self, watcher: impl Fn(Progress) -> C + Send + Sync + 'static) {
        self.handle.watch(watcher);
    }

    /// A solver that answers only from the table, and from what this one has come to hold in memory. Any other
    /// puzzle is an error. So many threads can have one, and still only this one takes memory for a search.
    pub fn for_lookups(&self) -> Self {
        Self {
            handle: self.handle.for_lookups(),
            memory: self.memory.for_lookups(),
            sweep: Sweep::default(),
            work: 0,
        }
    }

    /// The optimal answer under `options`. It is the same with and without a table.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Result<Answer> {
        let &[a, b] = puzzle.glasses().minutes() else {
            self.handle.miss(|_| None)?;
            return self.handle.search().and_then(|()| self.search(puzzle, options));
        };
        let reduction = Reduction::new(a, b);
        let Reduction { pair, divisor, .. } = reduction;
        let folded = pair.fold(puzzle.target() / divisor);
        let measurable = puzzle.target().is_multiple_of(divisor);
        if measurable && folded.runs > u64::MAX / 4 {
            self.check_steps(pair, folded)?;
        }

        if let Some(table) = self.handle.table().filter(|table| table.range().covers(pair, folded.target)) {
            if !measurable {
                return Ok(Answer::impossible(Source::Table));
            }
            let front = table.front(reduction, folded);
            let fault = match front.as_ref().map(|front| front.answer(options, Source::Table)) {
                Ok(Some(answer)) => return Ok(answer),
                _ => front.err().unwrap_or(MALFORMED),
            };
            let build_args = table.range().build_args();
            self.handle.discard(&fault, build_args);
        }

        self.miss(pair.y, folded.target)?;
        if !measurable {
            return Ok(Answer::impossible(Source::Search));
        }
        if let Some(routes) = self.memory.routes(pair, folded.target) {
            return answer_on_the_spot(routes, reduction, folded, options);
        }
        self.handle.search()?;
        if Sweep::can_solve(pair, folded.target) {
            self.sweep(reduction, folded, options)
        } else {
            self.search(puzzle, options)
        }
    }

    /// Why the solver has done without its table: the error that [`Tables::table_only`] would have
    /// made of it. It is given once.
    pub fn take_fallback(&mut self) -> Option<Error> {
        self.handle.take_fallback()
    }

    /// Notes that no table holds this glass and target, naming one that would also keep what the
    /// present table covers.
    pub(super) fn miss(&mut self, glass: u64, target: u64) -> Result<()> {
        self.handle.miss(|table| {
            let (max, max_target) = table.map_or((USUAL_MAX, USUAL_MAX), |table| {
                (table.range().max().into(), table.range().max_target().into())
            });
            Range::new(glass.max(max), target.max(max_target)).ok().map(Range::build_args)
        })
    }

    fn sweep(&mut self, reduction: Reduction, folded: Folded, options: &Options) -> Result<Answer> {
        let mut routes = Vec::new();
        self.work += Sweep::work(reduction.pair, folded.target);
        self.sweep.solve(reduction.pair, folded.target..=folded.target);
        self.sweep.append_routes(folded.target, &[], &mut routes);
        self.memory.miss(&mut self.sweep, reduction.pair, folded.target);
        answer_on_the_spot(Routes { bytes: &routes, surplus: 0 }, reduction, folded, options)
    }

    fn search(&mut self, puzzle: &Puzzle, options: &Options) -> Result<Answer> {
        if !puzzle.target().is_multiple_of(puzzle.glasses().divisor()) {
            return Ok(Answer::impossible(Source::Search));
        }
        let mut budget = WorkBudget(limits::HOURGLASS_SEARCH_WORK);
        let mut answer = search::solve(puzzle, options, &mut budget)?;
        self.work += CELLS_A_SEARCH_UNIT * (limits::HOURGLASS_SEARCH_WORK - budget.0);
        if let &[a, b] = puzzle.glasses().minutes()
            && let Some(perfect) = answer.plans.last_mut().filter(|plan| plan.setup().is_empty())
            && let Some(whole_runs) = Plan::of_whole_runs([a, b], puzzle.target(), perfect.cost().steps)
        {
            *perfect = whole_runs;
        }
        Ok(answer)
    }

    /// Refuses a target whose front has a plan of too many steps. Only the tiniest pairs come near that.
    fn check_steps(&mut self, pair: Pair, Folded { target, runs }: Folded) -> Result<()> {
        self.sweep.solve(pair, target..=target);
        let most = self.sweep.front(target).map(|point| point.steps).max().unwrap_or(0);
        let steps = u128::from(most) + 2 * u128::from(runs);
        if steps <= u64::MAX.into() { Ok(()) } else { Err(super::rules::plan::too_many_steps(steps)) }
    }
}

fn answer_on_the_spot(
    routes: Routes,
    reduction: Reduction,
    folded: Folded,
    options: &Options,
) -> Result<Answer> {
    let front = Front::decode(routes, reduction, folded);
    front.and_then(|front| front.answer(options, Source::Search)).ok_or_else(|| MALFORMED.in_memory())
}
