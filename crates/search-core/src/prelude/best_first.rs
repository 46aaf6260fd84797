//! A* and Dijkstra's algorithm.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::iter::{self, FusedIterator};

use super::successor_fn::SuccessorFn;
use super::{run_unlimited, unwrap_report};
use crate::best_first::BestFirst;
use crate::best_first::bidirectional::search_bidirectional;
use crate::best_first::optimal_paths::find_optimal_paths;
use crate::best_first::path_dag::{PathCursor, PathDag};
use crate::best_first::strategy::Interrupt;
use crate::best_first::textbook::{order_by_f, order_by_g};
use crate::collections::node_arena::Node;
use crate::collections::state_table::NodeId;
use crate::cost::{CostValue, add_signed_heuristic};
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::storage::Hashed;

/// Finds an optimal path by A*. Returns its nodes, from `start` to a goal inclusive, and its cost,
/// or `None` if there is no path.
///
/// - `successors` returns the neighbors of a node, each with the cost of the move to it.
/// - `heuristic` returns a lower bound on the cost from a node to a goal. It need not be consistent,
///   and may be [negative or the largest cost](super#heuristics).
/// - `success` is the goal test. It is called on each node just before its expansion.
///
/// Equal f-values go to the larger g-value, and then to the node that was generated first.
///
/// It [panics](super#panics) on an invalid cost.
///
/// ```
/// use search_core::prelude::astar;
///
/// let steps = |&(x, y): &(i32, i32)| [((x + 1, y), 1), ((x, y + 1), 1)];
/// let found = astar(&(0, 0), steps, |&(x, y)| x.abs_diff(2) + y.abs_diff(0), |&cell| cell == (2, 0));
/// assert_eq!(found, Some((vec![(0, 0), (1, 0), (2, 0)], 2)));
/// ```
#[must_use]
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let problem = &SuccessorFn::new(successors);
    let mut search = BestFirst::with_start(problem, start.clone());
    let goal = run_unlimited(&mut search, problem, order_by_f(heuristic, terminate_if(success)))?;
    Some((search.arena.collect_states(goal), search.compute_path_cost(goal)))
}

/// Finds an optimal path by Dijkstra's algorithm: [`astar`] without a heuristic.
#[must_use]
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let problem = &SuccessorFn::new(successors);
    let mut search = BestFirst::with_start(problem, start.clone());
    let goal = run_unlimited(&mut search, problem, order_by_g(terminate_if(success)))?;
    Some((search.arena.collect_states(goal), search.arena[goal].g))
}

/// Maps each node that is reachable from `start`, except `start`, to its parent on an optimal path
/// and its distance. `successors` is as for [`astar`], and [`build_path`] reads the result.
#[must_use]
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    dijkstra_partial(start, successors, |_| false).0
}

/// [`dijkstra_all`] that ends at the nearest node for which `stop` holds, and also returns that
/// node.
///
/// The map then includes the unexpanded nodes, whose paths may not be optimal.
#[must_use]
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let problem = &SuccessorFn::new(successors);
    let mut search = BestFirst::with_start(problem, start.clone());
    let last = run_unlimited(&mut search, problem, order_by_g(terminate_if(stop)));
    let arena = &mut search.arena;
    arena.drop_table();
    let mut parents = HashMap::with_capacity(arena.nodes().len() - 1);
    for (id, node) in (0..).zip(arena.nodes()) {
        if let Some(parent) = arena.get_parent(id) {
            parents.insert(node.state.clone(), (arena[parent].state.clone(), node.g));
        }
    }
    (parents, last.map(|id| arena[id].state.clone()))
}

/// Lists the nodes from the start to `target`, inclusive, in the `parents` map of [`dijkstra_all`]
/// or [`dijkstra_partial`]. If `target` has no parent, the result is `[target]`.
#[must_use]
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C), impl BuildHasher>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let ancestors = iter::successors(Some(target), |&node| Some(&parents.get(node)?.0));
    let mut path: Vec<N> = ancestors.cloned().collect();
    path.reverse();
    path
}

/// Finds an optimal path from `start` to `end` by searching from both. Returns the same as
/// [`astar`].
///
/// `successors` returns the nodes after a node and `predecessors` those before it, each with the
/// cost of the move between them.
#[must_use]
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    successors: FS,
    predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    let (problem, reverse) = (&SuccessorFn::new(successors), &SuccessorFn::new(predecessors));
    unwrap_report(search_bidirectional::<_, _, Hashed, C>(
        problem,
        reverse,
        start.clone(),
        end.clone(),
        &SearchLimits::NONE,
    ))
}

/// Finds every optimal path that repeats no node. Returns a lazy iterator over them, and their
/// cost, or `None` if there is no path. The parameters are those of [`astar`].
#[must_use]
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    mut heuristic: FH,
    success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    // As in `astar`, the heuristic is not called for the start, which is evaluated first.
    let mut is_start = true;
    let compute_f = |node: &N, g| {
        if std::mem::take(&mut is_start) {
            Ok(Some(g))
        } else {
            add_signed_heuristic(g, heuristic(node))
        }
    };
    let problem = &SuccessorFn::new(successors);
    let optimal = unwrap_report(find_optimal_paths::<_, Hashed, C>(
        problem,
        start.clone(),
        compute_f,
        success,
        false,
        &SearchLimits::NONE,
    ))?;
    let (cost, dag) = (optimal.cost(), optimal.dag);
    Some((AstarSolution { cursor: PathCursor::new(&dag), dag }, cost))
}

/// [`astar_bag`] with the paths collected. Their number can be exponential in the node count.
#[must_use]
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar_bag(start, successors, heuristic, success).map(|(paths, cost)| (paths.collect(), cost))
}

/// The iterator over optimal paths that [`astar_bag`] returns.
#[derive(Debug, Clone)]
#[must_use = "iterators are lazy"]
pub struct AstarSolution<N> {
    dag: PathDag<N, ()>,
    cursor: PathCursor,
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        self.cursor.advance(&self.dag)?;
        Some(self.cursor.collect_states(&self.dag))
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}

/// Adapts a goal test to a termination test for selected nodes.
#[inline]
fn terminate_if<N, C>(
    mut is_goal: impl FnMut(&N) -> bool,
) -> impl FnMut(NodeId, &Node<N, C>, &mut Meter<C>) -> Result<(), Interrupt<C>> {
    move |_, node, _| if is_goal(&node.state) { Err(Interrupt::Terminated) } else { Ok(()) }
}
