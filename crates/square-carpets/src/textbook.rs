//! The textbook method: select the forced squares, then run IDA* over the other maximal squares.
//!
//! Some square must cover the first uncovered panel, so a state's moves are the squares over that
//! panel. The heuristic is the number of uncovered panels divided by the area of the largest
//! of those other squares, rounded up. It is admissible, because no move covers more than that
//! area.

use std::ops::ControlFlow;

use search_core::{
    AStar, Algorithm, Cost, Event, Flow, GeneratedNode, IdaStar, Limit, Limits, Meter, Observer,
    Outcome, Problem, Progress, Report, SearchOptions, Uninformed, Visitor,
};

use crate::bitset::grid::Grid;
use crate::preprocess::forcing::Forcing;
use crate::preprocess::greedy::GreedyFallback;
use crate::preprocess::maximal::find_maximal_squares;
use crate::puzzle::Floor;
use crate::rules::Square;
use crate::solution::Solution;

/// The maximum total size of the states that a search stores.
const MAX_STATE_BYTES: usize = 48 << 20;

/// Finds a minimum cover of `floor` by IDA*, within `limits`. Few floors much larger than 10x10
/// finish.
///
/// It stops with [`Limit::States`] before the states on its path would exceed 48 MB.
pub fn solve(floor: &Floor, limits: &Limits) -> Report<Solution> {
    solve_observed(
        floor,
        SearchOptions { algorithm: Algorithm::IdaStar, is_informed: true },
        limits,
        &mut (),
    )
}

/// Solves `floor` within `limits` like [`solve`], but with a heuristic of 0, as a baseline.
pub fn solve_uninformed(floor: &Floor, limits: &Limits) -> Report<Solution> {
    solve_observed(
        floor,
        SearchOptions { algorithm: Algorithm::IdaStar, is_informed: false },
        limits,
        &mut (),
    )
}

/// The problem of covering a set of panels with a minimum subset of `squares`.
pub(crate) struct CoverProblem {
    squares: Vec<Square>,
    max_area: usize,
}

impl CoverProblem {
    pub(crate) fn new(squares: Vec<Square>) -> Self {
        let max_side = squares.iter().map(|square| square.side).max().unwrap_or(1);
        Self { squares, max_area: usize::from(max_side).pow(2) }
    }
}

impl Problem for CoverProblem {
    /// The uncovered panels.
    type State = Grid;
    type Move = Square;

    fn is_goal(&self, uncovered: &Grid) -> bool {
        uncovered.is_empty()
    }

    fn estimate(&self, uncovered: &Grid) -> Cost {
        uncovered.len().div_ceil(self.max_area) as Cost
    }

    fn expand(&self, uncovered: &Grid, visitor: &mut impl Visitor<Self>) -> Flow {
        let Some(first_panel) = uncovered.panels().next() else { return Flow::Continue(()) };
        for &square in self.squares.iter().filter(|square| square.covers(first_panel)) {
            let mut successor = uncovered.clone();
            successor.remove(square);
            visitor.visit(square, 1, successor)?;
        }
        Flow::Continue(())
    }
}

/// Covers `floor` by the search that `options` select, and passes each event to `observer`. Its
/// g-values and thresholds include the forced squares.
///
/// It stops with [`Limit::States`] when its stored states reach about 48 MB.
pub fn solve_observed(
    floor: &Floor,
    options: SearchOptions,
    limits: &Limits,
    observer: &mut impl Observer<(), Square>,
) -> Report<Solution> {
    let meter = &mut Meter::start(limits);
    let (scratched, mut greedy) = (floor.to_grid(), GreedyFallback::default());
    let mut find_cover = || {
        let maximal = find_maximal_squares(&scratched, meter)?;
        greedy = GreedyFallback::new(&scratched, &maximal, limits, meter)?;
        let Forcing { mut forced, candidates, uncovered } =
            Forcing::new(&scratched, maximal, meter)?;
        let (problem, algorithm) = (CoverProblem::new(candidates), options.algorithm);
        forced.extend(if options.is_informed {
            run_search(&problem, uncovered, algorithm, limits, meter, observer)?
        } else {
            run_search(&Uninformed(problem), uncovered, algorithm, limits, meter, observer)?
        });
        Ok(forced)
    };
    match find_cover() {
        Ok(cover) => meter.solved(cover.into()),
        Err(limit) => meter.stopped(limit, greedy.into_cover(&scratched).map(Solution::from)),
    }
}

/// Covers `uncovered` within what remains of `limits`. On entry, the lower bound in `meter` must be
/// the number of forced squares.
fn run_search(
    problem: &impl Problem<State = Grid, Move = Square>,
    uncovered: Grid,
    algorithm: Algorithm,
    limits: &Limits,
    meter: &mut Meter,
    observer: &mut impl Observer<(), Square>,
) -> Result<Vec<Square>, Limit> {
    let forced_count = meter.lower_bound();
    let forward_progress = limits.progress.map(|callback| {
        move |inner: Progress| {
            callback(Progress { lower_bound: forced_count + inner.lower_bound, ..inner });
        }
    });
    let inner_limits = Limits {
        cost: limits.cost.map(|cost| cost - forced_count),
        progress: forward_progress.as_ref().map(|callback| callback as _),
        ..meter.remaining()
    };
    let grid_bytes = size_of_val(uncovered.words());
    let observer = &mut OffsetObserver { inner: observer, forced_count };
    let report = match algorithm {
        Algorithm::AStar => {
            let search = AStar::new(problem);
            let limits = search.limit_memory(&inner_limits, MAX_STATE_BYTES, grid_bytes);
            search.solve_observed(uncovered, &limits, observer)
        }
        Algorithm::IdaStar => {
            let states = Some(meter.max_states().min(MAX_STATE_BYTES / grid_bytes));
            // Every move covers a panel, so no state repeats on a path.
            let search = IdaStar::new(problem).without_cycle_check();
            search.solve_observed(uncovered, &Limits { states, ..inner_limits }, observer)
        }
    };
    meter.add(report.stats);
    match report.outcome {
        Outcome::Solved(path) => Ok(path.moves),
        Outcome::Stopped { by, lower_bound, .. } => {
            meter.raise_lower_bound(forced_count + lower_bound);
            Err(by)
        }
        Outcome::Unsolvable => unreachable!("the maximal squares cover every scratched panel"),
    }
}

/// Adds the forced squares to the costs in each event, and omits the state.
struct OffsetObserver<'a, O> {
    inner: &'a mut O,
    forced_count: Cost,
}

impl<O: Observer<(), Square>> Observer<Grid, Square> for OffsetObserver<'_, O> {
    const IS_ENABLED: bool = O::IS_ENABLED;

    fn observe(&mut self, event: Event<Grid, Square>) -> ControlFlow<()> {
        self.inner.observe(match event {
            Event::Iteration { threshold } => {
                Event::Iteration { threshold: self.forced_count + threshold }
            }
            Event::Generated(GeneratedNode { parent, g, h, status, index, .. }) => {
                let g = self.forced_count + g;
                Event::Generated(GeneratedNode { state: &(), parent, g, h, status, index })
            }
            Event::Expanded { index } => Event::Expanded { index },
        })
    }
}

#[cfg(test)]
mod tests {
    use search_core::audit;

    use super::*;

    #[test]
    fn the_heuristic_is_admissible_and_consistent() {
        for period in 5..20 {
            let floor = Floor::from_fn(8, 7, |row, column| (3 * row + column) % period != 0);
            let scratched = floor.unwrap().to_grid().into_owned();
            let maximal = find_maximal_squares(&scratched, &mut Meter::start(&Limits::NONE));
            let audit = audit(&CoverProblem::new(maximal.unwrap()), scratched, &Limits::NONE);
            assert!(audit.is_clean(), "{audit:?}");
        }
    }
}
