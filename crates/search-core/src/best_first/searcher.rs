//! A* that keeps its memory between queries, and can be resumed and stepped.

use super::BestFirst;
use super::branch_and_bound::{BranchAndBound, LowestF};
use super::strategy::Interrupt;
use crate::collections::state_table::NodeId;
use crate::cost::{Cost, CostError, CostValue};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::observer::Observer;
use crate::outcome::{Path, Report};
use crate::problem::Problem;
use crate::stats::Stats;
use crate::storage::{Dense, Hashed, Storage};

/// A reusable [`AStar`](crate::AStar) over states `S`, moves `M` and costs `C`.
///
/// It keeps its buffers between queries, and a new query costs nothing in proportion to the state
/// space. It does not borrow the problem, so each query can have its own goal. Every call for one
/// query must pass the same problem.
///
/// # Examples
///
/// Many queries:
///
/// ```
/// use search_core::{Searcher, from_fn};
///
/// let mut searcher = Searcher::new();
/// for goal in 1..100 {
///     let stairs = from_fn(|&n: &u32| [(n + 1, 1), (n + 2, 1)], |_| 0, |&n| n == goal);
///     let path = searcher.solve(&stairs, [0])?.outcome.solved().unwrap();
///     assert_eq!(path.cost, goal.div_ceil(2));
/// }
/// # Ok::<(), search_core::CostError>(())
/// ```
///
/// One query, spread over the frames of a game:
///
/// ```
/// use std::time::Duration;
/// use search_core::{Limit, Limits, Outcome, Searcher, from_fn};
///
/// let line = from_fn(|&n: &u32| [(n + 1, 1)], |&n| 500_000 - n, |&n| n == 500_000);
/// let frame = Limits { time: Some(Duration::from_millis(1)), ..Limits::NONE };
///
/// let mut searcher = Searcher::new();
/// searcher.start(&line, [0])?;
/// while let Outcome::Stopped { by: Limit::Time, .. } = searcher.resume(&line, &frame)?.outcome {
///     let partial_path = searcher.find_nearest_path(&line).unwrap();
///     assert!(partial_path.goal <= 500_000);
/// }
/// # Ok::<(), search_core::CostError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Searcher<S, M, C = Cost, T = Hashed> {
    search: BestFirst<S, M, C, T>,
    strategy: BranchAndBound<LowestF<C>, C>,
    lower_bound: C,
    stats: Stats,
    /// An interrupt that can have left a node unopened, so that the query cannot continue.
    error: Option<Interrupt<C>>,
    /// The node of minimum heuristic value among the first `scanned_count` nodes, and that value.
    nearest: Option<(NodeId, C)>,
    scanned_count: NodeId,
}

/// One expansion, as [`Searcher::step`] reports it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion<S, C = Cost> {
    /// The expanded state.
    pub state: S,
    /// The previous state on its path, or `None` for a start.
    pub parent: Option<S>,
    /// The cost of that path.
    pub g: C,
    /// The heuristic value of `state`.
    pub h: C,
}

impl<S: Clone, M: Clone, C: CostValue> Searcher<S, M, C> {
    /// Creates a searcher that detects duplicate states by hash.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Clone, M: Clone, C: CostValue> Searcher<S, M, C, Dense> {
    /// Creates a searcher for [`Indexed`](crate::Indexed) problems, with an array of 4 bytes per
    /// index. It reallocates the array only when the state count changes.
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<S: Clone, M: Clone, C: CostValue, T> Default for Searcher<S, M, C, T> {
    fn default() -> Self {
        Self {
            search: BestFirst::new(),
            strategy: BranchAndBound::new(LowestF { min_f: C::zero() }, C::infinity()),
            lower_bound: C::zero(),
            stats: Stats::default(),
            error: None,
            nearest: None,
            scanned_count: 0,
        }
    }
}

type SearchResult<S, M, C> = Result<Report<Path<S, M, C>, C>, CostError<C>>;

impl<S: Clone, M: Clone, C: CostValue, T> Searcher<S, M, C, T> {
    /// Finds an optimal path from any of `starts` to a goal of `problem`.
    ///
    /// # Errors
    ///
    /// As for [`resume`](Self::resume).
    #[inline]
    pub fn solve<P>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = S>,
    ) -> SearchResult<S, M, C>
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        self.start(problem, starts)?;
        self.resume(problem, &SearchLimits::NONE)
    }

    /// Discards the previous query and begins one from `starts`, without expanding a state.
    ///
    /// # Errors
    ///
    /// [`CostError::InvalidHeuristic`] if the heuristic value of a start is NaN.
    ///
    /// # Panics
    ///
    /// If there are 2³¹ distinct starts or more.
    pub fn start<P>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = S>,
    ) -> Result<(), CostError<C>>
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        // Nothing is pruned by a cost limit, because a later call may raise it.
        self.start_bounded(problem, starts, C::zero(), C::infinity(), &mut ());
        match self.error {
            None => Ok(()),
            Some(Interrupt::InvalidCost(error)) => Err(error),
            Some(_) => panic!("the number of starts must be below 2^31"),
        }
    }

    /// [`start`](Self::start) for a query that raises f-values to `min_f`, and prunes those above
    /// `max_cost`.
    pub(crate) fn start_bounded<P: Problem<C, State = S, Move = M>>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = S>,
        min_f: C,
        max_cost: C,
        observer: &mut impl Observer<S, M, C>,
    ) where
        T: Storage<P, C>,
    {
        self.strategy = BranchAndBound::new(LowestF { min_f }, max_cost);
        (self.lower_bound, self.stats) = (C::zero(), Stats::default());
        (self.nearest, self.scanned_count) = (None, 0);
        let limits = SearchLimits::NONE;
        let result = self.search.restart(
            problem,
            starts,
            &mut self.strategy,
            &mut Meter::start(&limits),
            observer,
        );
        self.error = result.err();
    }

    /// Continues the current query until it ends or reaches one of the `limits`.
    ///
    /// The time and node limits count from this call. The state and cost limits, and the counts of
    /// the report, are those of the whole query. A query that is run in slices gives the same path
    /// as one that is run at once.
    ///
    /// # Errors
    ///
    /// A move cost that is negative or NaN, or a heuristic value that is NaN. Later calls for the
    /// same query return the same error. An overflow is not an error: it stops the search with
    /// [`Limit::Cost`].
    pub fn resume<P>(&mut self, problem: &P, limits: &SearchLimits<C>) -> SearchResult<S, M, C>
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        self.resume_observed(problem, limits, &mut ())
    }

    pub(crate) fn resume_observed<P: Problem<C, State = S, Move = M>>(
        &mut self,
        problem: &P,
        limits: &SearchLimits<C>,
        observer: &mut impl Observer<S, M, C>,
    ) -> SearchResult<S, M, C>
    where
        T: Storage<P, C>,
    {
        let (result, mut meter) = self.run(problem, limits, observer);
        let report = self.strategy.build_report(&self.search, problem, result, &mut meter)?;
        Ok(Report { stats: self.stats, ..report })
    }

    /// Performs one expansion of the current query. Returns `None` if the query has ended;
    /// [`resume`](Self::resume) then gives its report.
    ///
    /// # Errors
    ///
    /// As for [`resume`](Self::resume).
    pub fn step<P>(&mut self, problem: &P) -> Result<Option<Expansion<S, C>>, CostError<C>>
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        // A limit of zero expansions selects the next node.
        let can_expand = self.expand_nodes(problem, 0)?;
        let Some(entry) = self.search.selected.filter(|_| can_expand) else { return Ok(None) };
        let arena = &self.search.arena;
        let node = &arena[entry.id];
        let parent = arena.get_parent(entry.id).map(|parent| arena[parent].state.clone());
        let h = problem.estimate(&node.state);
        let expansion = Expansion { state: node.state.clone(), parent, g: node.g, h };
        self.expand_nodes(problem, 1)?;
        Ok(Some(expansion))
    }

    /// Returns the incumbent if there is one, and otherwise the path to the first generated state of
    /// minimum heuristic value. Returns `None` if the query has no start.
    ///
    /// It evaluates the heuristic of the states generated since the previous call.
    pub fn find_nearest_path(
        &mut self,
        problem: &impl Problem<C, State = S>,
    ) -> Option<Path<S, M, C>> {
        let arena = &self.search.arena;
        for id in self.scanned_count..arena.next_id() {
            let h = problem.estimate(&arena[id].state);
            if self.nearest.is_none_or(|(_, min_h)| h < min_h) {
                self.nearest = Some((id, h));
            }
        }
        self.scanned_count = arena.next_id();
        let nearest = self.strategy.incumbent.or(self.nearest.map(|(id, _)| id))?;
        Some(self.search.build_path(nearest))
    }

    /// The start from which the cheapest known path to `state` begins, if the current query has generated it.
    pub fn find_start<P>(&self, problem: &P, state: &S) -> Option<&S>
    where
        P: Problem<C, State = S>,
        T: Storage<P, C>,
    {
        let arena = &self.search.arena;
        if arena.nodes().is_empty() {
            return None;
        }
        let id = arena.find(problem, state).ok()?;
        arena.iter_ancestors(id).last().map(|root| &arena[root].state)
    }

    /// Expands at most `count` nodes, and returns whether the query needs more expansions.
    fn expand_nodes<P>(&mut self, problem: &P, count: u64) -> Result<bool, CostError<C>>
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        match self
            .run(problem, &SearchLimits { nodes: Some(count), ..SearchLimits::NONE }, &mut ())
            .0
        {
            Err(Interrupt::InvalidCost(error)) => Err(error),
            result => Ok(matches!(result, Err(Interrupt::Limit(Limit::Nodes)))),
        }
    }

    fn run<'a, P>(
        &mut self,
        problem: &P,
        limits: &'a SearchLimits<C>,
        observer: &mut impl Observer<S, M, C>,
    ) -> (Result<(), Interrupt<C>>, Meter<'a, C>)
    where
        P: Problem<C, State = S, Move = M>,
        T: Storage<P, C>,
    {
        let mut meter = Meter::start(limits);
        if let Some(error) = self.error {
            return (Err(error), meter);
        }
        meter.raise_lower_bound(self.lower_bound);
        if let Some(cost) = self.strategy.get_incumbent_cost() {
            meter.found_solution(cost);
        }
        self.search.arena.set_max_len(meter.max_states());
        let result = self.search.run(problem, &mut self.strategy, &mut meter, observer);
        self.lower_bound = meter.lower_bound();
        self.stats += meter.stats();
        self.error = result.err().filter(|error| matches!(error, Interrupt::InvalidCost(_)));
        (result, meter)
    }
}
