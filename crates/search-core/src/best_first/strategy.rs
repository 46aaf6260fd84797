//! The interface between the expansion loop and the algorithms that are built on it.

use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue};
use crate::limits::Limit;
use crate::meter::Meter;

/// Why the loop returned before the open list was empty.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Interrupt<C> {
    /// The termination test of the strategy passed.
    Terminated,
    Limit(Limit),
    InvalidCost(CostError<C>),
}

impl<C> From<Limit> for Interrupt<C> {
    #[inline]
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl<C: CostValue> Interrupt<C> {
    /// The limit that was reached, if any. Panics on an invalid cost.
    pub(crate) fn into_limit(self) -> Option<Limit> {
        match self {
            Self::Terminated => None,
            Self::Limit(limit) => Some(limit),
            Self::InvalidCost(error) => error.panic(),
        }
    }
}

/// The expansion order and the termination test of a search over states `S`, moves `M` and costs
/// `C`.
pub(crate) trait Strategy<S, M, C: CostValue> {
    type Key: Copy + PartialOrd;

    /// Whether to store the cost of each move, which the cost of a path needs if one of its nodes
    /// can still be reopened when the search ends.
    const TRACKS_MOVE_COSTS: bool = true;

    /// Computes the key of the node `id`, whose g-value has just become `g`. `Ok(None)` prunes it.
    fn evaluate(
        &mut self,
        id: NodeId,
        state: &S,
        g: C,
        meter: &mut Meter<C>,
    ) -> Result<Option<Self::Key>, CostError<C>>;

    /// Tests the open `node` of minimum key before its expansion. An error interrupts the search.
    fn select(
        &mut self,
        entry: OpenEntry<Self::Key>,
        node: &Node<S, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>>;

    /// Whether a solution that costs at least `min_cost` can still be of use.
    #[inline(always)]
    fn check_bound(&mut self, _min_cost: C) -> bool {
        true
    }

    /// [`check_bound`](Self::check_bound) for `g + min_cost`, which may overflow.
    #[inline(always)]
    fn check_sum(&mut self, _g: C, _min_cost: C) -> bool {
        true
    }

    /// The largest useful cost from a node with g-value `g` to a goal.
    #[inline(always)]
    fn compute_budget(&self, _g: C) -> C {
        C::infinity()
    }

    /// Whether to call [`observe_tie`](Self::observe_tie).
    const OBSERVES_TIES: bool = false;

    /// Receives each edge that is not in the search tree, but whose path ties with the tree's.
    fn observe_tie(&mut self, _tie: Tie<M, C>) {}
}

/// An edge, and the g-value of the path that ends with it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tie<M, C> {
    pub(crate) parent: NodeId,
    pub(crate) child: NodeId,
    pub(crate) mv: M,
    pub(crate) g: C,
}
