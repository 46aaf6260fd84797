//! The interface between the expansion loop and the algorithms that are built on it.

use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue};
use crate::limits::Limit;
use crate::meter::Meter;
use crate::problem::Problem;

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

/// The expansion order and the termination test of a search of `P`.
pub(crate) trait Strategy<P: Problem<C>, C: CostValue> {
    type Key: Copy + PartialOrd;

    /// Whether to store the cost of each move, which the cost of a path needs if one of its nodes
    /// can still be reopened when the search ends.
    const TRACKS_MOVE_COSTS: bool = true;

    /// Computes the key of the node `id`, whose g-value has just become `g`. `Ok(None)` prunes it.
    fn evaluate(
        &mut self,
        problem: &P,
        id: NodeId,
        state: &P::State,
        g: C,
        meter: &mut Meter<C>,
    ) -> Result<Option<Self::Key>, CostError<C>>;

    /// Tests the open `node` of minimum key before its expansion. An error interrupts the search.
    fn select(
        &mut self,
        entry: OpenEntry<Self::Key>,
        node: &Node<P::State, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>>;

    /// Whether a solution can be of use if it costs `g` up to some node, and at least `h` after it.
    fn check_bound(&mut self, _g: C, _h: C) -> bool {
        true
    }

    /// The largest useful cost from a node with g-value `g` to a goal.
    fn compute_budget(&self, _g: C) -> C {
        C::infinity()
    }

    /// Receives each edge that is not in the search tree, but whose path ties with the tree's.
    fn observe_tie(&mut self, _tie: Tie<&P::Move, C>) {}
}

/// An edge, and the g-value of the path that ends with it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tie<M, C> {
    pub(crate) parent: NodeId,
    pub(crate) child: NodeId,
    pub(crate) mv: M,
    pub(crate) g: C,
}
