//! Lazy iterators over the reachable nodes.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use super::successor_fn::{SuccessorFn, create_unweighted};
use super::{panic_at_capacity, run_unlimited};
use crate::best_first::BestFirst;
use crate::best_first::strategy::Interrupt;
use crate::best_first::textbook::order_by_g;
use crate::breadth_first::traversal::Traversal;
use crate::cost::CostValue;

/// Iterates over the nodes that are reachable from `start`, in breadth-first order. `successors`
/// returns the neighbors of a node.
///
/// ```
/// use search_core::prelude::bfs_reach;
///
/// assert!(bfs_reach(1, |&n| [n * 2, n * 3]).take(6).eq([1, 2, 3, 4, 6, 9]));
/// ```
pub fn bfs_reach<N, FN, IN>(start: N, mut successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut traversal = Traversal::new(None);
    let _ = traversal.enqueue(&create_unweighted(&mut successors), start, None, &mut |_| false);
    BfsReachable { traversal, successors }
}

/// The iterator that [`bfs_reach`] returns.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct BfsReachable<N, FN> {
    traversal: Traversal<N, ()>,
    successors: FN,
}

impl<N: Clone, FN> BfsReachable<N, FN> {
    /// The number of nodes that are generated and not yet returned.
    pub fn remaining_nodes_low_bound(&self) -> usize {
        self.traversal.queue_len()
    }
}

impl<N, FN, IN> Iterator for BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        let id = self.traversal.next_to_expand;
        let node = self.traversal.arena.nodes().get(id as usize)?.state.clone();
        let problem = &create_unweighted(&mut self.successors);
        self.traversal
            .expand_next(problem, &mut |_| false)
            .0
            .unwrap_or_else(|_| panic_at_capacity());
        Some(node)
    }
}

impl<N: Clone, FN> FusedIterator for BfsReachable<N, FN> where Self: Iterator {}

impl<N, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BfsReachable").finish_non_exhaustive()
    }
}

/// Iterates over the nodes that are reachable from `start`, in order of distance. `successors` is
/// as for [`astar`](super::astar).
///
/// ```
/// use search_core::prelude::dijkstra_reach;
///
/// let reachable = dijkstra_reach(&0, |&n| [(n + 1, 3), (n + 10, 4)]);
/// assert!(reachable.take(4).map(|item| item.node).eq([0, 1, 10, 2]));
/// ```
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, mut successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let search = BestFirst::with_start(&SuccessorFn::new(&mut successors), start.clone());
    DijkstraReachable { search, successors }
}

/// The iterator that [`dijkstra_reach`] returns.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct DijkstraReachable<N, C, FN> {
    search: BestFirst<N, (), C>,
    successors: FN,
}

/// An item of [`dijkstra_reach`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The node.
    pub node: N,
    /// The previous node on an optimal path, or `None` for the start.
    pub parent: Option<N>,
    /// The distance from the start.
    pub total_cost: C,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // Expand the node that the previous call returned, and stop at the next one.
        let previous = self.search.selected.map(|entry| entry.id);
        let strategy =
            order_by_g(
                |id, _, _| if Some(id) == previous { Ok(()) } else { Err(Interrupt::Terminated) },
            );
        let id =
            run_unlimited(&mut self.search, &SuccessorFn::new(&mut self.successors), strategy)?;
        let arena = &self.search.arena;
        let parent = arena.get_parent(id).map(|parent| arena[parent].state.clone());
        Some(DijkstraReachableItem {
            node: arena[id].state.clone(),
            parent,
            total_cost: arena[id].g,
        })
    }
}

impl<N, C, FN> fmt::Debug for DijkstraReachable<N, C, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DijkstraReachable").finish_non_exhaustive()
    }
}
