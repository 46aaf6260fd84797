//! The explicit graph of the states that are reachable in a problem.

use crate::collections::node_arena::NodeArena;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue, add_move_cost};
use crate::limits::Limit;
use crate::meter::Meter;
use crate::problem::{Problem, successors};
use crate::storage::Storage;

/// A move between two nodes of a [`StateGraph`].
pub(super) struct Edge<M, C> {
    pub(super) source: NodeId,
    pub(super) target: NodeId,
    pub(super) cost: C,
    pub(super) mv: M,
}

/// The states in breadth-first order, and the edges of finite cost in order of their source.
pub(super) struct StateGraph<S, M, C, T> {
    pub(super) arena: NodeArena<S, M, (), T>,
    pub(super) edges: Vec<Edge<M, C>>,
    pub(super) stopped_by: Option<Limit>,
}

impl<S: Clone, M: Clone, C: CostValue, T> StateGraph<S, M, C, T> {
    /// Enumerates the states that are reachable from `starts`, until a limit of `meter` is reached.
    pub(super) fn enumerate<P: Problem<C, State = S, Move = M>>(
        problem: &P,
        starts: impl IntoIterator<Item = S>,
        meter: &mut Meter<C>,
    ) -> Result<Self, CostError<C>>
    where
        T: Storage<P, C>,
    {
        let (mut arena, mut edges, mut invalid_cost) = (NodeArena::new(), Vec::new(), None);
        arena.reset(T::count_indices(problem));
        arena.set_max_len(meter.max_states());
        let find_or_add = |arena: &mut NodeArena<S, M, (), T>, state, edge| {
            arena.find(problem, &state).or_else(|vacancy| {
                arena.push(state, (), edge).inspect(|_| arena.index_last(problem, vacancy))
            })
        };
        let expand_all = || {
            for start in starts {
                find_or_add(&mut arena, start, None)?;
            }
            let mut source = 0;
            while source < arena.next_id() && invalid_cost.is_none() {
                meter.expand()?;
                for next in successors(problem, &arena[source].state) {
                    let checked_cost = add_move_cost(C::zero(), next.cost);
                    invalid_cost = invalid_cost.or(checked_cost.err());
                    let Ok(Some(cost)) = checked_cost else { continue };
                    let target =
                        find_or_add(&mut arena, next.state, Some((source, next.mv.clone())))?;
                    edges.push(Edge { source, target, cost, mv: next.mv });
                }
                source += 1;
            }
            Ok(())
        };
        let stopped_by = expand_all().err();
        invalid_cost.map_or(Ok(Self { arena, edges, stopped_by }), Err)
    }

    pub(super) fn iter_states(&self) -> impl Iterator<Item = (NodeId, &S)> {
        (0..).zip(self.arena.nodes().iter().map(|node| &node.state))
    }
}
