//! Breadth-first search.

use std::hash::Hash;

use super::node_refs::NodeRefs;
use super::panic_at_capacity;
use super::successor_fn::create_unweighted;
use crate::breadth_first::traversal::Traversal;
use crate::collections::state_table::NodeId;
use crate::problem::Problem;

/// Finds a path with the fewest moves. Returns its nodes, from a start to a goal inclusive, or
/// `None` if there is no path.
///
/// - `start` is `&node`, or a [`NodeRefs`] of several nodes.
/// - `successors` returns the neighbors of a node.
/// - `success` is the goal test. It is called once on each node, when the node is generated.
///
/// ```
/// use search_core::prelude::bfs;
///
/// assert_eq!(bfs(&3, |&n| [n + 1, n * 2], |&n| n == 13), Some(vec![3, 6, 12, 13]));
/// ```
#[must_use]
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let mut search = Direction::new(create_unweighted(successors));
    let mut goal = search.add_starts(start.into(), &mut success);
    while goal.is_none() && search.traversal.queue_len() > 0 {
        goal = search.expand_layer(&mut success);
    }
    Some(search.traversal.arena.collect_states(goal?))
}

/// Finds a path with the fewest moves by searching from both ends. Returns the same as [`bfs`].
///
/// - `start` and `end` are each `&node`, or a [`NodeRefs`] of several nodes.
/// - `successors` returns the nodes after a node, and `predecessors` those before it.
#[must_use]
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    successors: FNS,
    predecessors: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut forward = Direction::new(create_unweighted(successors));
    let mut backward = Direction::new(create_unweighted(predecessors));
    backward.add_starts(end.into(), &mut |_| false);
    let mut meeting =
        forward.add_starts(start.into(), &mut |node| backward.find_node(node).is_some());
    // Whole layers are expanded, so the first node that both directions generate is on an optimal
    // path.
    while meeting.is_none() {
        let (forward_len, backward_len) =
            (forward.traversal.queue_len(), backward.traversal.queue_len());
        meeting = match forward_len.min(backward_len) {
            0 => return None,
            len if len == forward_len => {
                forward.expand_layer(&mut |node| backward.find_node(node).is_some())
            }
            _ => backward
                .expand_layer(&mut |node| forward.find_node(node).is_some())
                .and_then(|id| forward.find_node(&backward.traversal.arena[id].state)),
        };
    }
    let mut path = forward.traversal.arena.collect_states(meeting?);
    let arena = &backward.traversal.arena;
    let suffix = arena.iter_ancestors(backward.find_node(path.last()?)?).skip(1);
    path.extend(suffix.map(|id| arena[id].state.clone()));
    Some(path)
}

/// A traversal without limits. Its methods return the first new node that passes `is_goal`.
struct Direction<P: Problem> {
    problem: P,
    traversal: Traversal<P::State, P::Move>,
}

impl<N: Eq + Hash + Clone, P: Problem<State = N>> Direction<P> {
    fn new(problem: P) -> Self {
        Self { traversal: Traversal::new(None), problem }
    }

    fn add_starts(
        &mut self,
        starts: NodeRefs<N>,
        is_goal: &mut impl FnMut(&N) -> bool,
    ) -> Option<NodeId> {
        starts.into_iter().find_map(|start| {
            let result = self.traversal.enqueue(&self.problem, start.clone(), None, is_goal);
            result.unwrap_or_else(|_| panic_at_capacity())
        })
    }

    #[inline]
    fn expand_layer(&mut self, is_goal: &mut impl FnMut(&N) -> bool) -> Option<NodeId> {
        (0..self.traversal.queue_len()).find_map(|_| {
            let (result, _) = self.traversal.expand_next(&self.problem, is_goal);
            result.unwrap_or_else(|_| panic_at_capacity())
        })
    }

    #[inline]
    fn find_node(&self, state: &N) -> Option<NodeId> {
        self.traversal.arena.find(&self.problem, state).ok()
    }
}
