//! The expansion loop of breadth-first search. The node arena is also the queue.

use bitvec::vec::BitVec;

use crate::collections::node_arena::NodeArena;
use crate::collections::state_table::NodeId;
use crate::cost::CostValue;
use crate::limits::Limit;
use crate::problem::{Flow, Halt, Problem, Visitor};
use crate::storage::{Hashed, Storage};

/// The generated states in breadth-first order, and the position of the next to expand.
#[derive(Debug, Clone)]
pub(crate) struct Traversal<S, M, T = Hashed> {
    pub(crate) arena: NodeArena<S, M, (), T>,
    /// One bit for each index of a dense problem. It replaces the table of the arena.
    visited: BitVec,
    pub(crate) next_to_expand: NodeId,
}

/// The new node that passed a goal test, if any.
pub(crate) type GoalResult = Result<Option<NodeId>, Limit>;

impl<S: Clone, M: Clone, T> Traversal<S, M, T> {
    /// `index_count` is that of [`Storage::count_indices`].
    #[inline]
    pub(crate) fn new(index_count: Option<usize>) -> Self {
        let visited = index_count.map_or_default(|count| BitVec::repeat(false, count));
        Self { arena: NodeArena::new(), visited, next_to_expand: 0 }
    }

    /// The number of states that are generated and not yet expanded.
    #[inline]
    pub(crate) fn queue_len(&self) -> usize {
        (self.arena.next_id() - self.next_to_expand) as usize
    }

    /// Enqueues `state` and tests it with `is_goal`, unless it is a duplicate. `edge` is its parent
    /// and move, or `None` for a start.
    #[inline(always)]
    pub(crate) fn enqueue<P: Problem<C, State = S>, C: CostValue>(
        &mut self,
        problem: &P,
        state: S,
        edge: Option<(NodeId, M)>,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> GoalResult
    where
        T: Storage<P, C>,
    {
        if T::IS_DENSE {
            let index = T::compute_key(problem, &state) as usize;
            if self.visited[index] {
                return Ok(None);
            }
            self.visited.set(index, true);
            return Ok(is_goal(&state).then_some(self.arena.push(state, (), edge)?));
        }
        let Err(vacancy) = self.arena.find(problem, &state) else { return Ok(None) };
        let id = self.arena.push(state, (), edge)?;
        self.arena.index_last(problem, vacancy);
        Ok(is_goal(&self.arena[id].state).then_some(id))
    }

    /// Expands the first state of the queue, which must not be empty, up to the first goal. Also
    /// returns the number of successors generated.
    #[inline(always)]
    pub(crate) fn expand_next<P: Problem<C, State = S, Move = M>, C: CostValue>(
        &mut self,
        problem: &P,
        is_goal: &mut impl FnMut(&S) -> bool,
    ) -> (GoalResult, u64)
    where
        T: Storage<P, C>,
    {
        let parent = self.next_to_expand;
        self.next_to_expand += 1;
        let mut expansion = Expansion {
            traversal: self,
            problem,
            is_goal,
            parent,
            generated_count: 0,
            result: Ok(None),
        };
        let _ = problem.expand_stored(&mut expansion, |this| &this.traversal.arena[parent].state);
        (expansion.result, expansion.generated_count)
    }
}

struct Expansion<'a, P, Q, G> {
    traversal: &'a mut Q,
    problem: &'a P,
    is_goal: &'a mut G,
    parent: NodeId,
    generated_count: u64,
    result: GoalResult,
}

impl<P: Problem<C>, C: CostValue, T: Storage<P, C>, G: FnMut(&P::State) -> bool> Visitor<P, C>
    for Expansion<'_, P, Traversal<P::State, P::Move, T>, G>
{
    #[inline(always)]
    fn visit(&mut self, mv: P::Move, _: C, next: P::State) -> Flow {
        self.generated_count += 1;
        let result =
            self.traversal.enqueue(self.problem, next, Some((self.parent, mv)), self.is_goal);
        if result == Ok(None) {
            return Flow::Continue(());
        }
        self.result = result;
        Flow::Break(Halt(()))
    }
}
