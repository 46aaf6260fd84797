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
use crate::collections::node_arena::{INITIAL_CAPACITY, NodeArena};
use crate::collections::open_list::{OpenEntry, OpenList};
use crate::collections::state_table::{NodeId, StateKey};
use crate::cost::{CostError, CostValue, add_move_cost, saturating_add};
use crate::graph::{EdgeVisitor, Graph};
use crate::meter::Meter;
use crate::outcome::Path;
use crate::problem::{Flow, Halt};

/// The nodes and the open list of a best-first search whose keys have type `K`.
#[derive(Debug, Clone)]
pub(crate) struct BestFirst<S, M, C, K = C> {
    pub(crate) arena: NodeArena<S, M, C>,
    open_list: OpenList<K, C>,
    /// The entry at which the search was interrupted, and from which it resumes.
    selected: Option<OpenEntry<K>>,
    /// The states that were skipped because their g-value or f-value overflowed.
    overflows: Vec<(S, CostError<C>)>,
    /// The cost of the move into each node after the roots, if the strategy tracks it.
    move_costs: Vec<C>,
}

impl<S: Clone, M: Clone, C: CostValue, K: Copy + PartialOrd> BestFirst<S, M, C, K> {
    /// Creates a search that must be [`restart`](Self::restart)ed before it runs.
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
    pub(crate) fn restart(
        &mut self,
        keys: &impl StateKey<S>,
        starts: impl IntoIterator<Item = S>,
        strategy: &mut impl Strategy<S, M, C, Key = K>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        self.reset(keys);
        self.arena.set_max_len(meter.max_states());
        for start in starts {
            if let Some(id) = self.arena.add_root(keys, start, C::zero())? {
                let key = strategy.evaluate(id, &self.arena[id].state, C::zero(), meter);
                self.open(id, C::zero(), key)?;
            }
        }
        Ok(())
    }

    fn reset(&mut self, keys: &impl StateKey<S>) {
        self.arena.reset(keys);
        self.open_list.clear();
        self.selected = None;
        self.overflows.clear();
        self.move_costs.clear();
    }

    /// Expands nodes in key order until the open list is empty. After an interrupt, another call
    /// continues the same search.
    #[inline]
    pub(crate) fn run<G: Graph<State = S, Move = M, Cost = C>>(
        &mut self,
        graph: &mut G,
        strategy: &mut impl Strategy<S, M, C, Key = K>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        let mut resumed = self.selected.take();
        while let Some(entry) = resumed.take().or_else(|| self.pop_open()) {
            if let Err(interrupt) = self.expand(entry, graph, strategy, meter) {
                self.selected = Some(entry);
                return Err(interrupt);
            }
        }
        Ok(())
    }

    /// Skips stale entries: those of a node that a newer entry, with a smaller key, has closed.
    #[inline(always)]
    fn pop_open(&mut self) -> Option<OpenEntry<K>> {
        loop {
            let entry = self.open_list.pop(|id| self.arena[id].g)?;
            if !self.arena[entry.id].is_closed() {
                return Some(entry);
            }
        }
    }

    #[inline(always)]
    fn expand<G: Graph<State = S, Move = M, Cost = C>>(
        &mut self,
        entry: OpenEntry<K>,
        graph: &mut G,
        strategy: &mut impl Strategy<S, M, C, Key = K>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        let node = &mut self.arena[entry.id];
        strategy.select(entry, node, meter)?;
        meter.expand()?;
        node.close();
        let (parent, parent_g, successors) = (entry.id, node.g, graph.get_successors(&node.state));
        let mut expansion = Expansion {
            search: self,
            keys: graph.get_keys(),
            strategy,
            meter,
            parent,
            parent_g,
            generated_count: 0,
            result: Ok(()),
        };
        let _ = G::visit_successors(successors, &mut expansion);
        expansion.meter.generate(expansion.generated_count);
        expansion.result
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

    /// An overflow matters only if no other path reaches `state`. Other errors interrupt at once.
    #[cold]
    fn defer_overflow(&mut self, state: S, error: CostError<C>) -> Result<(), Interrupt<C>> {
        let CostError::Overflow(..) = error else { return Err(Interrupt::InvalidCost(error)) };
        self.overflows.push((state, error));
        Ok(())
    }

    /// An overflow that left a state unexpanded. Without one, an empty open list proves that every
    /// reachable state was expanded or pruned by the strategy.
    pub(crate) fn find_overflow(&self, keys: &impl StateKey<S>) -> Option<CostError<C>> {
        let is_closed =
            |state| self.arena.find(keys, state).is_ok_and(|id| self.arena[id].is_closed());
        self.overflows.iter().find(|(state, _)| !is_closed(state)).map(|&(_, error)| error)
    }

    /// The open entry at which the last run was interrupted.
    pub(crate) fn selected(&self) -> Option<OpenEntry<K>> {
        self.selected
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

impl<S: Clone, M: Clone, C: CostValue> BestFirst<S, M, C> {
    /// Creates a search whose only open node is `start`, without evaluating it.
    #[inline]
    pub(crate) fn with_start(keys: &impl StateKey<S>, start: S) -> Self {
        let mut search = Self::new();
        search.arena.reset(keys);
        if let Ok(Some(id)) = search.arena.add_root(keys, start, C::zero()) {
            search.open_list.push(C::zero(), C::zero(), id);
        }
        search
    }
}

/// The expansion of the node `parent`.
struct Expansion<'a, 'm, G: Graph, X: Strategy<G::State, G::Move, G::Cost>> {
    search: &'a mut BestFirst<G::State, G::Move, G::Cost, X::Key>,
    keys: G::Keys,
    strategy: &'a mut X,
    meter: &'a mut Meter<'m, G::Cost>,
    parent: NodeId,
    parent_g: G::Cost,
    generated_count: u64,
    result: Result<(), Interrupt<G::Cost>>,
}

impl<G: Graph, X: Strategy<G::State, G::Move, G::Cost>> Expansion<'_, '_, G, X> {
    /// Opens `next` if this edge gives the cheapest path to it so far.
    #[inline(always)]
    fn relax(
        &mut self,
        mv: G::Move,
        cost: G::Cost,
        next: G::State,
    ) -> Result<(), Interrupt<G::Cost>> {
        let (search, parent) = (&mut *self.search, self.parent);
        let g = match add_move_cost(self.parent_g, cost) {
            Ok(Some(g)) => g,
            Ok(None) => return Ok(()),
            Err(CostError::Overflow(..)) if let Some(g) = G::get_overflow_cost() => g,
            Err(error) => return search.defer_overflow(next, error),
        };
        // `next` is evaluated before it is stored, because reading it back can stall the load.
        let (child, key) = match search.arena.find(&self.keys, &next) {
            Ok(child) => {
                let known_g = search.arena[child].g;
                if X::OBSERVES_TIES && g == known_g {
                    self.strategy.observe_tie(Tie { parent, child, mv: mv.clone(), g });
                }
                if g >= known_g || !self.strategy.check_bound(g) {
                    return Ok(());
                }
                if X::TRACKS_MOVE_COSTS
                    && let Some(index) = search.arena.get_move_index(child)
                {
                    search.move_costs[index] = cost;
                }
                let key = self.strategy.evaluate(child, &next, g, self.meter);
                search.arena.reparent(child, next, g, parent, mv);
                (child, key)
            }
            Err(_) if !self.strategy.check_bound(g) => return Ok(()),
            Err(vacancy) => {
                let child = search.arena.check_capacity()?;
                let key = self.strategy.evaluate(child, &next, g, self.meter);
                search.arena.push(next, g, Some((parent, mv)))?;
                search.arena.index_last(&self.keys, vacancy);
                if X::TRACKS_MOVE_COSTS {
                    search.move_costs.push(cost);
                }
                (child, key)
            }
        };
        search.open(child, g, key)
    }
}

impl<G: Graph, X: Strategy<G::State, G::Move, G::Cost>> EdgeVisitor<G> for Expansion<'_, '_, G, X> {
    #[inline(always)]
    fn visit_edge(&mut self, mv: G::Move, cost: G::Cost, next: G::State) -> Flow {
        self.generated_count += 1;
        let Err(interrupt) = self.relax(mv, cost, next) else { return Flow::Continue(()) };
        self.result = Err(interrupt);
        Flow::Break(Halt(()))
    }

    #[inline(always)]
    fn is_within_bound(&mut self, min_cost: G::Cost) -> bool {
        self.strategy.check_sum(self.parent_g, min_cost)
    }

    #[inline(always)]
    fn compute_budget(&self) -> G::Cost {
        self.strategy.compute_budget(self.parent_g)
    }
}
