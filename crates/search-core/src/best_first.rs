//! The expansion loop of every best-first search, as a state that can be resumed and reset.
//!
//! A [`Strategy`] supplies the open-list keys and the termination test. A node that is reached more
//! cheaply is reopened, so until the search ends, some node of an optimal path is open with its
//! optimal g-value. Every lower bound follows from that invariant, which holds for inconsistent
//! heuristics too.

pub(crate) mod a_star;
pub(crate) mod bidirectional;
pub(crate) mod branch_and_bound;
pub(crate) mod dijkstra;
pub(crate) mod optimal_paths;
pub(crate) mod path_dag;
pub(crate) mod searcher;
pub(crate) mod strategy;
pub(crate) mod textbook;
pub(crate) mod weighted;

use self::strategy::{Interrupt, Strategy, Tie};
use self::textbook::order_by_g;
use crate::collections::node_arena::{INITIAL_CAPACITY, Node, NodeArena};
use crate::collections::open_list::{OpenEntry, OpenList};
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue, add_move_cost, saturating_add};
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::observer::{Event, GeneratedNode, NodeStatus, Observer, notify};
use crate::outcome::Path;
use crate::problem::{Flow, Halt, Problem, Visitor};
use crate::storage::{Hashed, Storage};

/// The nodes and the open list of a best-first search with the [`Storage`] `T` and keys of type `K`.
#[derive(Debug, Clone)]
pub(crate) struct BestFirst<S, M, C, T = Hashed, K = C> {
    pub(crate) arena: NodeArena<S, M, C, T>,
    open_list: OpenList<K, C>,
    /// The entry at which the search was interrupted, and from which it resumes.
    pub(crate) selected: Option<OpenEntry<K>>,
    /// The states that were skipped because their g-value or f-value overflowed.
    overflows: Vec<(S, CostError<C>)>,
    /// The cost of the move into each node after the roots, if the strategy tracks it.
    move_costs: Vec<C>,
}

impl<S: Clone, M: Clone, C: CostValue, T, K: Copy + PartialOrd> BestFirst<S, M, C, T, K> {
    /// Creates a search that must be [`restart`](Self::restart)ed before it runs.
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            arena: NodeArena::new(),
            open_list: OpenList::new(),
            selected: None,
            overflows: Vec::new(),
            move_costs: Vec::with_capacity(INITIAL_CAPACITY),
        }
    }

    /// Discards the previous search, and opens each of `starts` with a g-value of zero.
    #[inline]
    pub(crate) fn restart<P: Problem<C, State = S, Move = M>>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = S>,
        strategy: &mut impl Strategy<P, C, Key = K>,
        meter: &mut Meter<C>,
        observer: &mut impl Observer<S, M, C>,
    ) -> Result<(), Interrupt<C>>
    where
        T: Storage<P, C>,
    {
        self.arena.reset(T::count_indices(problem));
        self.arena.set_max_len(meter.max_states());
        self.open_list.clear();
        self.selected = None;
        self.overflows.clear();
        self.move_costs.clear();
        for start in starts {
            let Err(vacancy) = self.arena.find(problem, &start) else { continue };
            let id = self.arena.push(start, C::zero(), None)?;
            self.arena.index_last(problem, vacancy);
            let key = strategy.evaluate(problem, id, &self.arena[id].state, C::zero(), meter);
            self.open(id, C::zero(), key)?;
            notify(observer, || self.describe_node(problem, id, matches!(key, Ok(Some(_)))))?;
        }
        Ok(())
    }

    /// Expands nodes in key order until the open list is empty. After an interrupt, another call
    /// continues the same search.
    #[inline]
    pub(crate) fn run<P: Problem<C, State = S, Move = M>>(
        &mut self,
        problem: &P,
        strategy: &mut impl Strategy<P, C, Key = K>,
        meter: &mut Meter<C>,
        observer: &mut impl Observer<S, M, C>,
    ) -> Result<(), Interrupt<C>>
    where
        T: Storage<P, C>,
    {
        let mut resumed = self.selected.take();
        while let Some(entry) = resumed.take().or_else(|| self.pop_open()) {
            let node = &mut self.arena[entry.id];
            let mut result = strategy.select(entry, node, meter).and_then(|()| {
                meter.expand()?;
                Ok(notify(observer, || Event::Expanded { index: entry.id as usize })?)
            });
            if result.is_ok() {
                node.close();
                let (parent, parent_g) = (entry.id, node.g);
                let mut expansion = Expansion {
                    search: self,
                    problem,
                    strategy,
                    meter,
                    observer,
                    parent,
                    parent_g,
                    generated_count: 0,
                    result,
                };
                let _ =
                    problem.expand_stored(&mut expansion, |this| &this.search.arena[parent].state);
                expansion.meter.generate(expansion.generated_count);
                result = expansion.result;
            }
            if result.is_err() {
                self.selected = Some(entry);
                return result;
            }
        }
        Ok(())
    }

    /// Skips stale entries: those of a node that a newer entry, with a smaller key, has closed.
    #[inline]
    fn pop_open(&mut self) -> Option<OpenEntry<K>> {
        loop {
            let entry = self.open_list.pop(|id| self.arena[id].g)?;
            if !self.arena[entry.id].is_closed() {
                return Some(entry);
            }
        }
    }

    /// Adds `id` to the open list with the `key` from [`Strategy::evaluate`].
    #[inline(always)]
    fn open(
        &mut self,
        id: NodeId,
        g: C,
        key: Result<Option<K>, CostError<C>>,
    ) -> Result<(), Interrupt<C>> {
        match key {
            Ok(Some(key)) => self.open_list.push(key, g, id),
            Ok(None) => {}
            Err(error) => return self.defer_overflow(self.arena[id].state.clone(), error),
        }
        Ok(())
    }

    /// The event of storing the node `id`.
    fn describe_node(
        &self,
        problem: &impl Problem<C, State = S>,
        id: NodeId,
        is_open: bool,
    ) -> Event<'_, S, M, C> {
        let Node { state, g, .. } = &self.arena[id];
        let status = match is_open {
            true => NodeStatus::Open,
            false if problem.is_goal(state) => NodeStatus::Goal,
            false => NodeStatus::Pruned,
        };
        let parent = self.arena.get_edge(id).map(|(parent, mv)| (parent as usize, mv));
        let (h, index) = (problem.estimate(state), Some(id as usize));
        Event::Generated(GeneratedNode { state, parent, g: *g, h, status, index })
    }

    /// An overflow matters only if no other path reaches `state`. Other errors interrupt at once.
    #[cold]
    fn defer_overflow(&mut self, state: S, error: CostError<C>) -> Result<(), Interrupt<C>> {
        let CostError::Overflow(..) = error else { return Err(Interrupt::InvalidCost(error)) };
        self.overflows.push((state, error));
        Ok(())
    }

    /// An overflow that left a state unexpanded. Without one, an empty open list proves that every
    /// reachable state was expanded or pruned by the strategy.
    pub(crate) fn find_overflow<P: Problem<C, State = S>>(
        &self,
        problem: &P,
    ) -> Option<CostError<C>>
    where
        T: Storage<P, C>,
    {
        let is_closed =
            |state| self.arena.find(problem, state).is_ok_and(|id| self.arena[id].is_closed());
        self.overflows.iter().find(|(state, _)| !is_closed(state)).map(|&(_, error)| error)
    }

    /// The cost of the path to `id` in the tree. It is below the g-value of `id` if an ancestor was
    /// reopened and has not been expanded again.
    pub(crate) fn compute_path_cost(&self, id: NodeId) -> C {
        let mut ancestors = self.arena.iter_ancestors(id).skip(1);
        if ancestors.all(|id| self.arena[id].is_closed()) {
            return self.arena[id].g;
        }
        let indices = self.arena.iter_ancestors(id).map_while(|id| self.arena.get_move_index(id));
        let costs: Vec<C> = indices.map(|index| self.move_costs[index]).collect();
        costs.into_iter().rfold(C::zero(), saturating_add)
    }

    pub(crate) fn build_path(&self, id: NodeId) -> Path<S, M, C> {
        let goal = self.arena[id].state.clone();
        Path { moves: self.arena.collect_moves(id), cost: self.compute_path_cost(id), goal }
    }
}

impl<S: Clone, M: Clone, C: CostValue, T> BestFirst<S, M, C, T> {
    /// Creates a search whose only open node is `start`, with a key of zero.
    #[inline]
    pub(crate) fn with_start<P: Problem<C, State = S, Move = M>>(problem: &P, start: S) -> Self
    where
        T: Storage<P, C>,
    {
        let (mut search, limits) = (Self::new(), SearchLimits::NONE);
        let strategy = &mut order_by_g(|_, _, _| Ok(()));
        // Without limits or a heuristic, nothing can interrupt it.
        let _ = search.restart(problem, [start], strategy, &mut Meter::start(&limits), &mut ());
        search
    }
}

/// The expansion of the node `parent`.
struct Expansion<'a, 'm, P: Problem<C>, C: CostValue, T, X: Strategy<P, C>, O> {
    search: &'a mut BestFirst<P::State, P::Move, C, T, X::Key>,
    problem: &'a P,
    strategy: &'a mut X,
    meter: &'a mut Meter<'m, C>,
    observer: &'a mut O,
    parent: NodeId,
    parent_g: C,
    generated_count: u64,
    result: Result<(), Interrupt<C>>,
}

impl<
    P: Problem<C>,
    C: CostValue,
    T: Storage<P, C>,
    X: Strategy<P, C>,
    O: Observer<P::State, P::Move, C>,
> Expansion<'_, '_, P, C, T, X, O>
{
    /// Opens `next` if this edge gives the cheapest path to it so far.
    #[inline(always)]
    fn relax(&mut self, mv: P::Move, cost: C, next: P::State) -> Result<(), Interrupt<C>> {
        let (search, problem, parent) = (&mut *self.search, self.problem, self.parent);
        let g = match add_move_cost(self.parent_g, cost) {
            Ok(Some(g)) => g,
            Ok(None) => return Ok(()),
            Err(CostError::Overflow(..)) if let Some(g) = P::get_overflow_cost() => g,
            Err(error) => return search.defer_overflow(next, error),
        };
        let describe_skipped = |status| {
            let (parent, h) = (Some((parent as usize, &mv)), problem.estimate(&next));
            Event::Generated(GeneratedNode { state: &next, parent, g, h, status, index: None })
        };
        let found = search.arena.find(problem, &next);
        if let Ok(child) = found
            && g >= search.arena[child].g
        {
            if g == search.arena[child].g {
                self.strategy.observe_tie(Tie { parent, child, mv: &mv, g });
            }
            return Ok(notify(self.observer, || describe_skipped(NodeStatus::Duplicate))?);
        }
        if !self.strategy.check_bound(g, C::zero()) {
            return Ok(notify(self.observer, || describe_skipped(NodeStatus::Pruned))?);
        }
        let child = found.or_else(|_| search.arena.check_capacity())?;
        // `next` is evaluated before it is stored, because reading it back can stall the load.
        let key = self.strategy.evaluate(problem, child, &next, g, self.meter);
        if let Err(vacancy) = found {
            search.arena.push(next, g, Some((parent, mv)))?;
            search.arena.index_last(problem, vacancy);
            if X::TRACKS_MOVE_COSTS {
                search.move_costs.push(cost);
            }
        } else {
            search.arena.reparent(child, next, g, parent, mv);
            if X::TRACKS_MOVE_COSTS
                && let Some(index) = search.arena.get_move_index(child)
            {
                search.move_costs[index] = cost;
            }
        }
        search.open(child, g, key)?;
        Ok(notify(self.observer, || {
            search.describe_node(problem, child, matches!(key, Ok(Some(_))))
        })?)
    }
}

impl<
    P: Problem<C>,
    C: CostValue,
    T: Storage<P, C>,
    X: Strategy<P, C>,
    O: Observer<P::State, P::Move, C>,
> Visitor<P, C> for Expansion<'_, '_, P, C, T, X, O>
{
    #[inline(always)]
    fn visit(&mut self, mv: P::Move, cost: C, next: P::State) -> Flow {
        self.generated_count += 1;
        let Err(interrupt) = self.relax(mv, cost, next) else { return Flow::Continue(()) };
        self.result = Err(interrupt);
        Flow::Break(Halt(()))
    }

    #[inline]
    fn affords(&mut self, at_least: C) -> bool {
        self.strategy.check_bound(self.parent_g, at_least)
    }

    #[inline]
    fn remaining(&self) -> C {
        self.strategy.compute_budget(self.parent_g)
    }
}
