//! The expansion loop of breadth-first search. The node arena is also the queue.

use bitvec::vec::BitVec;

use crate::collections::node_arena::NodeArena;
use crate::collections::state_table::NodeId;
use crate::graph::{EdgeVisitor, Graph};
use crate::limits::Limit;
use crate::problem::{Flow, Halt};

/// The generated states in breadth-first order, and the position of the next to expand.
#[derive(Debug, Clone)]
pub(crate) struct Traversal<S, M> {
    pub(crate) arena: NodeArena<S, M, ()>,
    /// One bit for each index of a dense graph. It replaces the table of the arena.
    visited: BitVec,
    next_to_expand: NodeId,
    generated_count: u64,
}

/// The new node that passed a goal test, if any.
pub(crate) type GoalResult = Result<Option<NodeId>, Limit>;

impl<S: Clone, M: Clone> Traversal<S, M> {
    #[inline]
    pub(crate) fn new<G: Graph<State = S>>(graph: &G) -> Self {
        let visited = BitVec::repeat(false, graph.count_indices());
        Self { arena: NodeArena::new(), visited, next_to_expand: 0, generated_count: 0 }
    }

    /// The number of states that are generated and not yet expanded.
    #[inline]
    pub(crate) fn queue_len(&self) -> usize {
        (self.arena.next_id() - self.next_to_expand) as usize
    }

    #[inline]
    pub(crate) fn next_to_expand(&self) -> NodeId {
        self.next_to_expand
    }

    pub(crate) fn generated_count(&self) -> u64 {
        self.generated_count
    }

    /// Enqueues `state` and tests it with `is_goal`, unless it is a duplicate. `edge` is its parent
    /// and move, or `None` for a start.
    #[inline(always)]
    pub(crate) fn enqueue<G: Graph<State = S>>(
        &mut self,
        graph: &G,
        state: S,
        edge: Option<(NodeId, M)>,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> GoalResult {
        if G::IS_DENSE {
            let index = graph.compute_key(&state) as usize;
            if self.visited[index] {
                return Ok(None);
            }
            self.visited.set(index, true);
            return self.push_unindexed(state, edge, is_goal);
        }
        let Err(vacancy) = self.arena.find(graph, &state) else { return Ok(None) };
        let id = self.arena.push(state, (), edge)?;
        self.arena.index_last(graph, vacancy);
        Ok(is_goal(&self.arena[id].state).then_some(id))
    }

    /// Not always inlined, so that the bit test can be inlined at every move of a problem.
    #[inline]
    fn push_unindexed(
        &mut self,
        state: S,
        edge: Option<(NodeId, M)>,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> GoalResult {
        let is_found = is_goal(&state);
        Ok(is_found.then_some(self.arena.push(state, (), edge)?))
    }

    /// Expands the first state of the queue, which must not be empty, up to the first goal.
    #[inline(always)]
    pub(crate) fn expand_next<G: Graph<State = S, Move = M>>(
        &mut self,
        graph: &mut G,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> GoalResult {
        let parent = self.next_to_expand;
        self.next_to_expand += 1;
        let successors = graph.get_successors(&self.arena[parent].state);
        let mut expansion = Expansion { traversal: self, graph, is_goal, parent, result: Ok(None) };
        let _ = G::visit_successors(successors, &mut expansion);
        expansion.result
    }

    /// Expands every state that is in the queue now, up to the first goal. `before_expansion` can
    /// stop it.
    #[inline]
    pub(crate) fn expand_layer<G: Graph<State = S, Move = M>>(
        &mut self,
        graph: &mut G,
        is_goal: &mut impl FnMut(&S) -> bool,
        mut before_expansion: impl FnMut(u64) -> Result<(), Limit>,
    ) -> GoalResult {
        for _ in 0..self.queue_len() {
            before_expansion(self.generated_count)?;
            if let Some(goal) = self.expand_next(graph, is_goal)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }
}

struct Expansion<'a, G: Graph, T> {
    traversal: &'a mut Traversal<G::State, G::Move>,
    graph: &'a G,
    is_goal: &'a mut T,
    parent: NodeId,
    result: GoalResult,
}

impl<G: Graph, T: FnMut(&G::State) -> bool> EdgeVisitor<G> for Expansion<'_, G, T> {
    #[inline(always)]
    fn visit_edge(&mut self, mv: G::Move, _: G::Cost, next: G::State) -> Flow {
        self.traversal.generated_count += 1;
        let result =
            self.traversal.enqueue(self.graph, next, Some((self.parent, mv)), self.is_goal);
        if result == Ok(None) {
            return Flow::Continue(());
        }
        self.result = result;
        Flow::Break(Halt(()))
    }
}
