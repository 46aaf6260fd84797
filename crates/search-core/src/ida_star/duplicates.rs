//! Duplicate detection in IDA*.

use std::hash::Hash;

use super::path_node::PathNode;
use crate::collections::failure_table::FailureTable;
use crate::collections::path_set::PathSet;
use crate::cost::{Cost, CostValue};
use crate::problem::Problem;

/// How an [`IdaStar`](crate::IdaStar) detects duplicate states: [`CycleCheck`], [`NoCycleCheck`],
/// or either [`WithFailures`]. It is sealed.
pub trait DuplicatePolicy<P: Problem<C>, C: CostValue = Cost> {
    /// Other crates cannot name the detector's trait, so they cannot implement this one.
    #[doc(hidden)]
    fn create_detector(&self) -> impl DuplicateDetector<P, C>;
}

/// A [`DuplicatePolicy`] that never prunes one path because of another: [`CycleCheck`] or
/// [`NoCycleCheck`].
pub trait PathLocal<P: Problem<C>, C: CostValue = Cost>: DuplicatePolicy<P, C> {}

/// The duplicate detection state of one iteration.
pub trait DuplicateDetector<P: Problem<C>, C: CostValue> {
    /// Whether a state can be pruned because of another path to it. The last move is then
    /// hidden from the problem, because a move pruned on one path would be lost to the other.
    const MERGES_PATHS: bool = false;

    /// Whether to expand `node`, whose g-value is `budget` below the threshold.
    fn enter(&mut self, node: &PathNode<P, C>, budget: C) -> bool;

    /// Called when the subtree of an entered `node` is exhausted.
    fn leave(&mut self, _node: &PathNode<P, C>, _budget: C) {}
}

/// Selects an [`IdaStar`](crate::IdaStar) without duplicate detection.
#[derive(Debug, Clone, Copy)]
pub struct NoCycleCheck;

impl<P: Problem<C>, C: CostValue> PathLocal<P, C> for NoCycleCheck {}

impl<P: Problem<C>, C: CostValue> DuplicatePolicy<P, C> for NoCycleCheck {
    fn create_detector(&self) -> impl DuplicateDetector<P, C> {
        Self
    }
}

impl<P: Problem<C>, C: CostValue> DuplicateDetector<P, C> for NoCycleCheck {
    #[inline]
    fn enter(&mut self, _: &PathNode<P, C>, _: C) -> bool {
        true
    }
}

/// Selects an [`IdaStar`](crate::IdaStar) that prunes a state that is already on its path.
#[derive(Debug, Clone, Copy)]
pub struct CycleCheck;

impl<P: Problem<C, State: Eq + Hash>, C: CostValue> PathLocal<P, C> for CycleCheck {}

impl<P: Problem<C, State: Eq + Hash>, C: CostValue> DuplicatePolicy<P, C> for CycleCheck {
    fn create_detector(&self) -> impl DuplicateDetector<P, C> {
        PathSet::new()
    }
}

impl<P: Problem<C, State: Eq + Hash>, C: CostValue> DuplicateDetector<P, C> for PathSet {
    #[inline]
    fn enter(&mut self, node: &PathNode<P, C>, _: C) -> bool {
        let get_ancestor = |depth| node.iter_ancestors().nth(node.depth - depth);
        self.push(node.state, |depth| {
            get_ancestor(depth).is_some_and(|other| other.state == node.state)
        })
    }

    fn leave(&mut self, node: &PathNode<P, C>, _: C) {
        self.truncate(node.depth);
    }
}

/// Selects an [`IdaStar`](crate::IdaStar) that adds a transposition table, a [`FailureTable`], to
/// the policy `R`.
///
/// The table lasts for one iteration, so a state is pruned only if that iteration has entered it
/// with no greater g-value. The last state of an optimal path to be entered at its optimal g-value
/// is therefore expanded, and leads to the goal or to a pruned f-value that bounds the next
/// iteration.
#[derive(Debug, Clone, Copy)]
pub struct WithFailures<R> {
    pub(super) path_policy: R,
    pub(super) capacity: usize,
}

impl<P: Problem<C, State: Eq + Hash>, R: PathLocal<P, C>, C: CostValue> DuplicatePolicy<P, C>
    for WithFailures<R>
{
    fn create_detector(&self) -> impl DuplicateDetector<P, C> {
        (self.path_policy.create_detector(), FailureTable::with_max_keys(self.capacity))
    }
}

impl<P: Problem<C, State: Eq + Hash>, D: DuplicateDetector<P, C>, C: CostValue>
    DuplicateDetector<P, C> for (D, FailureTable<P::State, C>)
{
    const MERGES_PATHS: bool = true;

    #[inline]
    fn enter(&mut self, node: &PathNode<P, C>, budget: C) -> bool {
        let (path_detector, failures) = self;
        !failures.rules_out(node.state, budget) && path_detector.enter(node, budget)
    }

    #[inline]
    fn leave(&mut self, node: &PathNode<P, C>, budget: C) {
        let (path_detector, failures) = self;
        path_detector.leave(node, budget);
        failures.record(node.state.clone(), budget);
    }
}
