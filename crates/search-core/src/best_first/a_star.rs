//! A* (Hart, Nilsson and Raphael, 1968).

use std::marker::PhantomData;

use super::optimal_paths::{OptimalPaths, find_optimal_paths};
use super::searcher::Searcher;
use crate::cost::{Cost, CostValue, add_heuristic};
use crate::limits::SearchLimits;
use crate::observer::Observer;
use crate::outcome::{PathOf, Report};
use crate::problem::{Indexed, Problem};
use crate::storage::{Dense, Hashed, Storage};

/// Expands states in order of f-value. With a heuristic of zero it is Dijkstra's algorithm.
///
/// The solution is optimal if the heuristic is admissible, even if it is inconsistent. Equal
/// f-values go to the larger g-value, and then to the node that was generated first. The search
/// ends as soon as it generates a goal whose cost is at most the largest f-value expanded.
///
/// For many queries, or to resume one, use a
/// [`Searcher`], of which this is one query.
///
/// # Panics
///
/// The searches panic with a [`CostError`](crate::CostError) message if a move cost is negative or
/// NaN, or a heuristic value is NaN.
///
/// # Complexity
///
/// It stores every state that it generates. With a consistent heuristic it expands each at most
/// once, and none whose f-value exceeds the optimal cost.
///
/// # Examples
///
/// ```
/// use search_core::{AStar, from_fn};
///
/// let roads = [vec![(1, 7), (2, 2)], vec![(3, 1)], vec![(1, 3), (3, 8)], vec![]];
/// let trip = from_fn(|&town: &usize| roads[town].iter().copied(), |_| 0, |&town| town == 3);
///
/// let path = AStar::new(&trip).solve(0).outcome.solved().unwrap();
/// assert_eq!((path.moves, path.cost), (vec![2, 1, 3], 6));
/// ```
#[derive(Debug)]
pub struct AStar<'p, P, S = Hashed, C = Cost> {
    problem: &'p P,
    initial_lower_bound: C,
    storage: PhantomData<S>,
}

impl<'p, P: Problem<C>, C: CostValue> AStar<'p, P, Hashed, C> {
    /// Creates a search of `problem` that detects duplicate states by hash.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, initial_lower_bound: C::zero(), storage: PhantomData }
    }

    /// Detects duplicates by index, in an array of 4 bytes per index that each search allocates.
    pub fn dense(self) -> AStar<'p, P, Dense, C>
    where
        P: Indexed<C>,
    {
        let Self { problem, initial_lower_bound, .. } = self;
        AStar { problem, initial_lower_bound, storage: PhantomData }
    }
}

impl<P: Problem<C>, S: Storage<P, C>, C: CostValue> AStar<'_, P, S, C> {
    /// Assumes that no solution costs less than `bound`, so the first path of cost at most `bound`
    /// ends the search. Nodes whose f-value is at most `bound` tie, and are expanded depth first.
    pub fn initial_lower_bound(self, bound: C) -> Self {
        Self { initial_lower_bound: bound, ..self }
    }

    /// Returns `limits` with a state limit at which this search uses about `max_bytes`, unless
    /// theirs is lower. Each state owns `heap_bytes` beyond its own size.
    pub fn limit_memory<'a>(
        &self,
        limits: &SearchLimits<'a, C>,
        max_bytes: usize,
        heap_bytes: usize,
    ) -> SearchLimits<'a, C> {
        /// The parent link, the hash, the table slots and the open-list entry of a node.
        const OVERHEAD_BYTES: usize = 40;
        let node_bytes = size_of::<(P::State, P::Move, [C; 2])>() + OVERHEAD_BYTES + heap_bytes;
        let max_states = limits.states.unwrap_or(usize::MAX).min(max_bytes / node_bytes);
        SearchLimits { states: Some(max_states), ..*limits }
    }

    /// Finds an optimal path from `start` to a goal.
    pub fn solve(&self, start: P::State) -> Report<PathOf<P, C>, C> {
        self.solve_within(start, &SearchLimits::NONE)
    }

    /// Finds an optimal path from `start` to a goal, or stops at one of the `limits`.
    pub fn solve_within(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> Report<PathOf<P, C>, C> {
        self.solve_observed(start, limits, &mut ())
    }

    /// [`solve_within`](Self::solve_within) that passes each event to `observer`.
    pub fn solve_observed(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
        observer: &mut impl Observer<P::State, P::Move, C>,
    ) -> Report<PathOf<P, C>, C> {
        let mut searcher = Searcher::<_, _, C, S>::default();
        let max_cost = limits.cost.unwrap_or(C::infinity());
        searcher.start_bounded(self.problem, [start], self.initial_lower_bound, max_cost, observer);
        searcher
            .resume_observed(self.problem, limits, observer)
            .unwrap_or_else(|error| error.panic())
    }

    /// Finds every optimal path from `start` to a goal, or stops at one of the `limits`.
    ///
    /// It expands every state whose f-value is at most the optimal cost, goals included, and
    /// ignores [`initial_lower_bound`](Self::initial_lower_bound).
    ///
    /// ```
    /// use search_core::{AStar, Limits, from_fn};
    ///
    /// let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
    /// let lattice = from_fn(steps, |_| 0, |&cell| cell == (20, 20));
    /// let report = AStar::new(&lattice).find_optimal_paths((0, 0), &Limits::NONE);
    ///
    /// let optimal = report.outcome.solved().unwrap();
    /// assert_eq!((optimal.cost(), optimal.states().len()), (40, 21 * 21));
    /// assert_eq!(optimal.count_paths(), Some(137_846_528_820));
    /// assert_eq!(optimal.paths().next().unwrap().moves.len(), 40);
    /// ```
    #[doc(alias = "astar_bag")]
    pub fn find_optimal_paths(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> Report<OptimalPaths<P::State, P::Move, C>, C> {
        let problem = self.problem;
        let compute_f = |state: &_, g| match problem.estimate(state) {
            h if h == C::infinity() => Ok(None),
            h => add_heuristic(g, h),
        };
        find_optimal_paths::<P, S, C>(
            problem,
            start,
            compute_f,
            |state| problem.is_goal(state),
            true,
            limits,
        )
        .0
    }
}
