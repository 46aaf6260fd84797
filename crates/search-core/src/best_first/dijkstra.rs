//! Dijkstra's algorithm (1959): single-source distances, and bidirectional search.

use std::marker::PhantomData;

use super::BestFirst;
use super::bidirectional::search_bidirectional;
use super::strategy::Interrupt;
use super::textbook::order_by_g;
use crate::collections::state_table::NodeId;
use crate::cost::{Cost, CostValue};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::outcome::{Path, PathOf, Report};
use crate::problem::{Indexed, Problem};
use crate::stats::Stats;
use crate::storage::{Dense, Hashed, Storage};

/// The searches that ignore the heuristic and the goal test of a problem.
///
/// # Panics
///
/// The searches panic with a [`CostError`](crate::CostError) message if a move cost is negative or
/// NaN.
///
/// # Complexity
///
/// They store every state that they generate, and expand each at most once in each direction.
#[derive(Debug)]
pub struct Dijkstra<'p, P, S = Hashed, C = Cost> {
    problem: &'p P,
    storage: PhantomData<(S, C)>,
}

impl<'p, P: Problem<C>, C: CostValue> Dijkstra<'p, P, Hashed, C> {
    /// Creates a search of `problem` that detects duplicate states by hash.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, storage: PhantomData }
    }

    /// Detects duplicates by index, in an array of 4 bytes per index that each search allocates.
    pub fn dense(self) -> Dijkstra<'p, P, Dense, C>
    where
        P: Indexed<C>,
    {
        Dijkstra { problem: self.problem, storage: PhantomData }
    }
}

impl<'p, P: Problem<C>, S: Storage<P, C>, C: CostValue> Dijkstra<'p, P, S, C> {
    /// Computes the distance and the parent of every state that is reachable from `starts`, nearest
    /// first, until one of the `limits` is reached.
    ///
    /// ```
    /// use search_core::{Dijkstra, Limits, from_fn};
    ///
    /// let clock = from_fn(|&n: &u32| [((n + 1) % 12, 1), ((n + 5) % 12, 2)], |_| 0, |_| false);
    /// let tree = Dijkstra::new(&clock).build_tree([0], &Limits::NONE);
    /// assert_eq!((tree.get_distance(&10), tree.get_parent(&10)), (Some(4), Some(&5)));
    /// assert_eq!(tree.iter().count(), 12);
    /// ```
    #[doc(alias = "dijkstra_all", alias = "single_source")]
    pub fn build_tree(
        &self,
        starts: impl IntoIterator<Item = P::State>,
        limits: &SearchLimits<C>,
    ) -> ShortestPathTree<'p, P, S, C> {
        let meter = &mut Meter::start(limits);
        let mut strategy =
            order_by_g(|_, node, meter| Ok(meter.raise_lower_bound_checked(node.g)?));
        let (mut search, problem) = (BestFirst::new(), self.problem);
        let result = search
            .restart(problem, starts, &mut strategy, meter, &mut ())
            .and_then(|()| search.run(problem, &mut strategy, meter, &mut ()));
        let stopped_by = result.err().and_then(Interrupt::into_limit);
        let stopped_by = stopped_by.or_else(|| search.find_overflow(problem).map(|_| Limit::Cost));
        ShortestPathTree { search, problem, stopped_by, stats: meter.stats() }
    }

    /// Finds an optimal path from `start` to `goal` by searching from both, or stops at one of the
    /// `limits`. Each move of the path is the state that it reaches.
    ///
    /// `backward` must generate the predecessors of a state, with the costs of the moves from them.
    /// For an undirected problem, pass the problem itself.
    ///
    /// ```
    /// use search_core::{Dijkstra, Limits, from_fn};
    ///
    /// let line = from_fn(|&n: &i32| [(n - 1, 2), (n + 1, 2), (n - 3, 5), (n + 3, 5)], |_| 0, |_| false);
    /// let report = Dijkstra::new(&line).solve_bidirectional(&line, 0, 6, &Limits::NONE);
    /// assert_eq!(report.outcome.solved().unwrap().moves, [3, 6]);
    /// ```
    pub fn solve_bidirectional<B>(
        &self,
        backward: &B,
        start: P::State,
        goal: P::State,
        limits: &SearchLimits<C>,
    ) -> Report<Path<P::State, P::State, C>, C>
    where
        B: Problem<C, State = P::State>,
        S: Storage<B, C>,
    {
        let (report, _) =
            search_bidirectional::<_, _, S, C>(self.problem, backward, start, goal.clone(), limits);
        report.map(|(mut states, cost)| {
            states.remove(0);
            Path { moves: states, cost, goal }
        })
    }
}

/// The distance and the parent of each state that [`Dijkstra::build_tree`] expanded.
pub struct ShortestPathTree<'p, P: Problem<C>, S = Hashed, C: CostValue = Cost> {
    search: BestFirst<P::State, P::Move, C, S>,
    problem: &'p P,
    stopped_by: Option<Limit>,
    stats: Stats,
}

impl<P: Problem<C>, S: Storage<P, C>, C: CostValue> ShortestPathTree<'_, P, S, C> {
    /// The distance from the nearest start to `state`, if it is in the tree.
    pub fn get_distance(&self, state: &P::State) -> Option<C> {
        self.find_node(state).map(|id| self.search.arena[id].g)
    }

    /// The state before `state` on an optimal path, unless it is a start or not in the tree.
    pub fn get_parent(&self, state: &P::State) -> Option<&P::State> {
        let arena = &self.search.arena;
        arena.get_parent(self.find_node(state)?).map(|parent| &arena[parent].state)
    }

    /// An optimal path from the nearest start to `state`, if it is in the tree.
    pub fn build_path(&self, state: &P::State) -> Option<PathOf<P, C>> {
        self.find_node(state).map(|id| self.search.build_path(id))
    }

    /// Iterates over the states of the tree with their distances, in order of generation.
    pub fn iter(&self) -> impl Iterator<Item = (&P::State, C)> {
        let closed = self.search.arena.nodes().iter().filter(|node| node.is_closed());
        closed.map(|node| (&node.state, node.g))
    }

    /// The limit that left the tree incomplete, if any. An overflow is [`Limit::Cost`].
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// The node counts of the search.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn find_node(&self, state: &P::State) -> Option<NodeId> {
        let arena = &self.search.arena;
        arena.find(self.problem, state).ok().filter(|&id| arena[id].is_closed())
    }
}

impl<P: Problem<C>, S, C: CostValue> std::fmt::Debug for ShortestPathTree<'_, P, S, C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ShortestPathTree")
            .field("stopped_by", &self.stopped_by)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
