//! The classic solution: IDA* over all transpositions, with the breakpoint heuristic.
//!
//! A move changes three pairs of adjacent books, so it removes at most three
//! [breakpoints](Shelf::breakpoints). A sorted shelf has none, so a third of their number, rounded
//! up, never exceeds the number of moves: the heuristic is admissible, and also consistent.

use search_core::{
    AStar, Algorithm, Cost, Flow, IdaStar, Limit, Limits, Meter, Observer, Problem, Report,
    SearchOptions, Uninformed, Visitor,
};

use crate::{Move, Shelf, Solution};

/// The maximum number of books that this module searches.
///
/// A shelf of n books has about n³/6 successors, and limits are checked only between expansions.
/// So a longer unsorted shelf stops at once with [`Limit::States`], and its heuristic value is the
/// lower bound.
pub const MAX_BOOKS: usize = 64;

/// The memory at which A* stops with [`Limit::States`].
const MAX_A_STAR_BYTES: usize = 256 << 20;

/// The puzzle as a [`Problem`].
#[derive(Debug, Clone, Copy)]
pub struct Booksort;

impl Problem for Booksort {
    type State = Shelf;
    type Move = Move;

    #[inline]
    fn is_goal(&self, shelf: &Shelf) -> bool {
        shelf.breakpoints() == 0
    }

    #[inline]
    fn estimate(&self, shelf: &Shelf) -> Cost {
        shelf.breakpoints().div_ceil(3) as Cost
    }

    fn expand(&self, shelf: &Shelf, visitor: &mut impl Visitor<Self>) -> Flow {
        Move::enumerate_all(shelf.book_count() + 1)
            .filter_map(|mv| Some((mv, shelf.exchange(mv)?)))
            .try_for_each(|(mv, successor)| visitor.visit(mv, 1, successor))
    }
}

/// Solves `shelf` by IDA*, or stops at one of the `limits`.
pub fn solve(shelf: &Shelf, limits: &Limits) -> Report<Solution> {
    run_search(&Booksort, shelf, Algorithm::IdaStar, limits, &mut ())
}

/// Solves `shelf` by iterative deepening with no heuristic, or stops at one of the `limits`.
pub fn solve_uninformed(shelf: &Shelf, limits: &Limits) -> Report<Solution> {
    run_search(&Uninformed(Booksort), shelf, Algorithm::IdaStar, limits, &mut ())
}

/// Solves `shelf` by the search that `options` select, and passes each event to `observer`. A* stops
/// with [`Limit::States`] at about 256 MB.
pub fn solve_observed(
    shelf: &Shelf,
    options: SearchOptions,
    limits: &Limits,
    observer: &mut impl Observer<Shelf, Move>,
) -> Report<Solution> {
    if options.is_informed {
        run_search(&Booksort, shelf, options.algorithm, limits, observer)
    } else {
        run_search(&Uninformed(Booksort), shelf, options.algorithm, limits, observer)
    }
}

#[inline]
fn run_search(
    problem: &impl Problem<State = Shelf, Move = Move>,
    shelf: &Shelf,
    algorithm: Algorithm,
    limits: &Limits,
    observer: &mut impl Observer<Shelf, Move>,
) -> Report<Solution> {
    if shelf.book_count() > MAX_BOOKS && !problem.is_goal(shelf) {
        let mut meter = Meter::start(limits);
        let cost_limit = meter.raise_lower_bound_checked(problem.estimate(shelf)).err();
        return meter.stopped(cost_limit.unwrap_or(Limit::States), None);
    }
    let report = match algorithm {
        Algorithm::AStar => {
            let search = AStar::new(problem);
            // A long shelf has a heap allocation, which this bounds.
            let limits = search.limit_memory(limits, MAX_A_STAR_BYTES, 4 * shelf.book_count());
            search.solve_observed(shelf.clone(), &limits, observer)
        }
        // Every shelf is solvable and every move costs 1, so IDA* terminates without a cycle check.
        Algorithm::IdaStar => IdaStar::new(problem).without_cycle_check().solve_observed(
            shelf.clone(),
            limits,
            observer,
        ),
    };
    report.map(|path| path.moves.into())
}
