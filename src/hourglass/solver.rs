//! Answers hourglass queries: from the table, else by the sweep, else by the search.

use super::line::Reduction;
use super::route::{Front, Routes};
use super::sweep::Sweep;
use super::table::{self, MALFORMED, Range, Table};
use super::{Answer, Options, Puzzle, search};
use crate::error::Result;
use crate::probe::Probe;
use crate::{Notice, Source, Tables};

/// The side of the table that is suggested for any puzzle inside it.
const USUAL_MAX: u64 = 60;

/// Answers hourglass puzzles. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) probe: Probe<Table>,
    sweep: Sweep,
}

impl Solver {
    /// Opens the hourglass table of `tables`, if there is one, in constant time.
    pub fn new(tables: &Tables) -> Self {
        Self { probe: Probe::open(tables, table::FAMILY, table::FAMILY, Table::new), sweep: Sweep::default() }
    }

    /// The optimal answer under `options`. It is the same with and without a table.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Result<Answer> {
        let &[a, b] = puzzle.glasses().minutes() else {
            self.probe.miss(|_| None)?;
            return search(puzzle, options);
        };
        let reduction = Reduction::new(a, b);
        let Reduction { pair, divisor, .. } = reduction;
        let (target, measurable) = (puzzle.target() / divisor, puzzle.target().is_multiple_of(divisor));

        if let Some(table) = self.probe.table().filter(|table| table.range().covers(pair, target)) {
            if !measurable {
                return Ok(Answer::impossible(Source::Table));
            }
            let fault = match table.routes(pair, target) {
                Ok(routes) => match Front::decode(routes, reduction)
                    .and_then(|front| front.answer(target, options, Source::Table))
                {
                    Some(answer) => return Ok(answer),
                    None => MALFORMED,
                },
                Err(fault) => fault,
            };
            let arguments = table.range().build_arguments();
            self.probe.discard(&fault, &arguments);
        }

        self.miss(pair.y, target)?;
        if measurable && Sweep::can_solve(pair, target) {
            self.sweep(reduction, target, options)
        } else {
            search(puzzle, options)
        }
    }

    /// What the user may want to hear about the table. Each notice is given once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.probe.take_notice()
    }

    /// Notes that no table holds this glass and target, naming one that would also keep what the
    /// present table covers.
    pub(super) fn miss(&mut self, glass: u64, target: u64) -> Result<()> {
        self.probe.miss(|table| {
            let (max, max_target) = table.map_or((USUAL_MAX, USUAL_MAX), |table| {
                (table.range().max().into(), table.range().max_target().into())
            });
            Range::new(glass.max(max), target.max(max_target)).ok().map(Range::build_arguments)
        })
    }

    #[inline(never)]
    fn sweep(&mut self, reduction: Reduction, target: u64, options: &Options) -> Result<Answer> {
        let mut routes = Vec::new();
        self.sweep.solve(reduction.pair, target..=target);
        self.sweep.append_routes(target, &mut routes);
        let answer = Front::decode(Routes { bytes: &routes, surplus: 0 }, reduction)
            .and_then(|front| front.answer(target, options, Source::Search));
        Ok(answer.expect("the sweep writes sound routes"))
    }
}

fn search(puzzle: &Puzzle, options: &Options) -> Result<Answer> {
    if puzzle.target().is_multiple_of(puzzle.glasses().divisor()) {
        search::solve(puzzle, options)
    } else {
        Ok(Answer::impossible(Source::Search))
    }
}
