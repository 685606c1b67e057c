//! Answers an hourglass query by the quickest means that covers it: the table, the in-memory table, the
//! two-glass sweep, or the A* search.

use super::answer::Answer;
use super::rules::{Options, Plan, Puzzle};
use super::solve::pair::Sweep;
use super::solve::pair::front::{Front, Routes};
use super::solve::pair::line::{Pair, Reduction};
use super::solve::pair::period::Folded;
use super::solve::search;
use super::table::memory::SectionCache;
use super::table::{self, MALFORMED, Range, Table};
use crate::budget::WorkBudget;
use crate::error::{Error, Result};
use crate::tables::handle::TableHandle;
use crate::{Control, Progress, Source, Tables, limits};

/// The largest glass and target of the table that is suggested, unless the puzzle needs more.
const USUAL_MAX: u64 = 60;
/// About how many cells a sweep fills in the time of one unit of search work.
const CELLS_A_SEARCH_UNIT: u64 = 256;

/// Answers hourglass puzzles. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) handle: TableHandle<Table>,
    memory: SectionCache,
    sweep: Sweep,
    /// The work spent on sweeps and searches so far, in sweep cells.
    pub(super) work: u64,
}

impl Solver {
    /// Opens the hourglass table of `tables`, if there is one, in constant time.
    pub fn new(tables: &Tables) -> Self {
        let mut handle = TableHandle::new(tables);
        handle.open(table::FAMILY, Table::new, table::build_args);
        Self { handle, memory: SectionCache::default(), sweep: Sweep::default(), work: 0 }
    }

    /// Reports the progress of each survey or draw to `watcher`, which may stop it.
    pub fn watch<C: Into<Control>>(&mut self, watcher: impl Fn(Progress) -> C + Send + Sync + 'static) {
        self.handle.watch(watcher);
    }

    /// A solver that answers only from the table, from what this solver holds in memory, and for glasses and
    /// targets up to 127; any other puzzle is an error.
    /// With one on each thread, only the original solver takes memory for a search.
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
            return self.handle.check_may_search().and_then(|()| self.search(puzzle, options));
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
        // A fallback is left for the solver that may search, whose caller tells the user of it.
        let is_worker = !self.handle.may_search() && !self.handle.has_fallback();
        let small = is_worker.then(|| self.memory.small_routes(&mut self.sweep, pair, folded.target));
        if let Some(routes) = small.flatten().or_else(|| self.memory.routes(pair, folded.target)) {
            return answer_on_the_spot(routes, reduction, folded, options);
        }
        self.handle.check_may_search()?;
        if Sweep::can_solve(pair, folded.target) {
            self.sweep(reduction, folded, options)
        } else {
            self.search(puzzle, options)
        }
    }

    /// Why the solver has done without its table, as the error that [`Tables::table_only`] would have given.
    /// Taking it clears it.
    pub fn take_fallback(&mut self) -> Option<Error> {
        self.handle.take_fallback()
    }

    /// Records that no table covers this glass and target. The table that it suggests covers them as well as
    /// the present table's range.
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

    /// Solves by A*. With two glasses, a plan of whole runs wins a tie, as it does for the sweep.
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

    /// Refuses a target whose front has a plan of more than `u64::MAX` steps. Only the tiniest pairs come
    /// near that.
    fn check_steps(&mut self, pair: Pair, Folded { target, runs }: Folded) -> Result<()> {
        self.sweep.solve(pair, target..=target);
        let most = self.sweep.front(target).map(|point| point.steps).max().unwrap_or(0);
        let steps = u128::from(most) + 2 * u128::from(runs);
        if steps <= u64::MAX.into() { Ok(()) } else { Err(super::rules::plan::too_many_steps(steps)) }
    }
}

/// The answer from routes that a sweep has made, as opposed to routes read from the table.
fn answer_on_the_spot(
    routes: Routes,
    reduction: Reduction,
    folded: Folded,
    options: &Options,
) -> Result<Answer> {
    let front = Front::decode(routes, reduction, folded);
    front.and_then(|front| front.answer(options, Source::Search)).ok_or_else(|| MALFORMED.in_memory())
}
