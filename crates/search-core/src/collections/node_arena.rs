//! The search tree: every generated state, with a link to its parent.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::{iter, mem};

use super::state_table::{MAX_NODE_COUNT, NodeId, StateTable, Vacancy};
use crate::cost::CostValue;
use crate::limits::Limit;
use crate::problem::Problem;
use crate::storage::{Hashed, Storage};

/// The node capacity of a new arena. Allocators serve blocks this small from a thread cache.
pub(crate) const INITIAL_CAPACITY: usize = 64;
/// The node capacity after the first growth.
const SECOND_CAPACITY: usize = 512;
const CLOSED_FLAG: u32 = 1 << 31;

/// A state, with a label `G` such as its g-value.
#[derive(Debug, Clone)]
pub(crate) struct Node<S, G> {
    pub(crate) state: S,
    pub(crate) g: G,
    /// The parent id, and [`CLOSED_FLAG`].
    link: u32,
}

impl<S, G> Node<S, G> {
    /// Whether the node has been expanded at its current g-value.
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED_FLAG != 0
    }

    pub(crate) fn close(&mut self) {
        self.link |= CLOSED_FLAG;
    }
}

/// Nodes in order of generation, roots first, and the table that finds them by state with the
/// [`Storage`] `T`.
#[derive(Debug, Clone)]
pub(crate) struct NodeArena<S, M, G, T = Hashed> {
    nodes: Vec<Node<S, G>>,
    /// The move into each node after the roots.
    moves: Vec<M>,
    /// The hash of each state, if [`Self::STORES_HASHES`].
    hashes: Vec<u64>,
    root_count: NodeId,
    table: StateTable,
    max_len: usize,
    storage: PhantomData<T>,
}

impl<S: Clone, M: Clone, G, T> NodeArena<S, M, G, T> {
    /// Whether a state is so costly to hash that growing the table should not hash it again.
    const STORES_HASHES: bool = size_of::<S>() > 16 || mem::needs_drop::<S>();

    /// Creates an arena that must be [`reset`](Self::reset) before a dense lookup.
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(INITIAL_CAPACITY),
            moves: Vec::with_capacity(INITIAL_CAPACITY),
            hashes: Vec::new(),
            root_count: 0,
            table: StateTable::new(),
            max_len: MAX_NODE_COUNT,
            storage: PhantomData,
        }
    }

    /// Removes every node, in time at most proportional to their number, and keeps the buffers.
    /// `index_count` is that of [`Storage::count_indices`].
    pub(crate) fn reset(&mut self, index_count: Option<usize>) {
        match index_count {
            Some(count) => self.table.reset_dense(self.nodes.len(), count),
            None => self.table.reset_hashed(self.nodes.len()),
        }
        self.nodes.clear();
        self.moves.clear();
        self.hashes.clear();
        self.root_count = 0;
        self.max_len = MAX_NODE_COUNT;
    }

    /// Sets the node count at which [`push`](Self::push) fails.
    #[inline]
    pub(crate) fn set_max_len(&mut self, max_len: usize) {
        self.max_len = max_len.min(MAX_NODE_COUNT);
    }

    pub(crate) fn nodes(&self) -> &[Node<S, G>] {
        &self.nodes
    }

    /// The id of the next node to be added.
    pub(crate) fn next_id(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline(always)]
    pub(crate) fn find<P: Problem<C, State = S>, C: CostValue>(
        &self,
        problem: &P,
        state: &S,
    ) -> Result<NodeId, Vacancy>
    where
        T: Storage<P, C>,
    {
        let key = T::compute_key(problem, state);
        if T::IS_DENSE {
            self.table.find_dense(key, self.nodes.len())
        } else {
            self.table.find_hashed(key, |id| {
                self.nodes.get(id as usize).is_some_and(|node| T::is_equal(&node.state, state))
            })
        }
    }

    /// Returns the id of the next node, or an error if the arena is full.
    pub(crate) fn check_capacity(&self) -> Result<NodeId, Limit> {
        if self.nodes.len() < self.max_len { Ok(self.next_id()) } else { Err(Limit::States) }
    }

    /// Appends a node without indexing it. `edge` is its parent and move, or `None` for a root.
    /// All roots must be added first.
    #[inline]
    pub(crate) fn push(
        &mut self,
        state: S,
        g: G,
        edge: Option<(NodeId, M)>,
    ) -> Result<NodeId, Limit> {
        let id = self.check_capacity()?;
        let link = if let Some((parent, mv)) = edge {
            self.moves.push(mv);
            parent
        } else {
            self.root_count += 1;
            id
        };
        self.nodes.push(Node { state, g, link });
        Ok(id)
    }

    /// Indexes the last node at the `vacancy` that [`find`](Self::find) returned for its state.
    #[inline]
    pub(crate) fn index_last<P: Problem<C, State = S>, C: CostValue>(
        &mut self,
        problem: &P,
        vacancy: Vacancy,
    ) where
        T: Storage<P, C>,
    {
        self.table.insert(vacancy, self.next_id() - 1);
        if !T::IS_DENSE && Self::STORES_HASHES {
            self.hashes.push(vacancy.key);
        }
        if !T::IS_DENSE && self.nodes.len() >= self.table.capacity() {
            self.grow_table(|state| T::compute_key(problem, state));
        }
    }

    /// Rebuilds the table from the nodes, so that two tables never exist at once.
    #[cold]
    fn grow_table(&mut self, compute_hash: impl Fn(&S) -> u64) {
        // Freeing the table first avoids copying it, and lets the nodes grow into its memory.
        self.drop_table();
        self.nodes.reserve(if self.nodes.len() == INITIAL_CAPACITY {
            SECOND_CAPACITY - INITIAL_CAPACITY
        } else {
            1
        });
        self.table.reset_hashed(self.nodes.len());
        for (id, node) in (0..).zip(&self.nodes) {
            let hash = if Self::STORES_HASHES {
                self.hashes[id as usize]
            } else {
                compute_hash(&node.state)
            };
            if let Err(vacancy) = self.table.find_hashed(hash, |_| false) {
                self.table.insert(vacancy, id);
            }
        }
    }

    /// Frees the table. No lookup may follow.
    pub(crate) fn drop_table(&mut self) {
        self.table = StateTable::new();
    }

    /// Replaces the non-root node `id` by an open one with an equal `state`.
    pub(crate) fn reparent(&mut self, id: NodeId, state: S, g: G, parent: NodeId, mv: M) {
        self.moves[(id - self.root_count) as usize] = mv;
        self[id] = Node { state, g, link: parent };
    }

    #[inline]
    pub(crate) fn get_parent(&self, id: NodeId) -> Option<NodeId> {
        (id >= self.root_count).then(|| self[id].link & !CLOSED_FLAG)
    }

    /// The position of `id` among the nodes that are not roots.
    #[inline]
    pub(crate) fn get_move_index(&self, id: NodeId) -> Option<usize> {
        id.checked_sub(self.root_count).map(|index| index as usize)
    }

    /// The parent of `id` and the move from it, unless `id` is a root.
    #[inline]
    pub(crate) fn get_edge(&self, id: NodeId) -> Option<(NodeId, &M)> {
        self.get_parent(id).map(|parent| (parent, &self.moves[(id - self.root_count) as usize]))
    }

    /// Iterates from `id` up to its root, inclusive.
    #[inline]
    pub(crate) fn iter_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self.get_parent(id))
    }

    /// The moves from the root to `id`.
    pub(crate) fn collect_moves(&self, id: NodeId) -> Vec<M> {
        let indices = self.iter_ancestors(id).map_while(|id| self.get_move_index(id));
        collect_reversed(indices.map(|index| self.moves[index].clone()))
    }

    /// The states from the root to `id`, inclusive.
    pub(crate) fn collect_states(&self, id: NodeId) -> Vec<S> {
        collect_reversed(self.iter_ancestors(id).map(|id| self[id].state.clone()))
    }
}

fn collect_reversed<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut list = Vec::with_capacity(32);
    list.extend(items);
    list.reverse();
    list
}

impl<S, M, G, T> Index<NodeId> for NodeArena<S, M, G, T> {
    type Output = Node<S, G>;

    fn index(&self, id: NodeId) -> &Node<S, G> {
        &self.nodes[id as usize]
    }
}

impl<S, M, G, T> IndexMut<NodeId> for NodeArena<S, M, G, T> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S, G> {
        &mut self.nodes[id as usize]
    }
}
