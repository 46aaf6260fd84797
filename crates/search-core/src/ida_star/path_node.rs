//! The current path of IDA*, as a linked list on the call stack.

use std::iter;
use std::ops::ControlFlow;

use crate::cost::CostValue;
use crate::outcome::{Path, PathOf};
use crate::problem::Problem;

/// The last state of a path.
#[allow(missing_debug_implementations, reason = "public only to sealed traits")]
pub struct PathNode<'t, P: Problem<C>, C: CostValue> {
    pub state: &'t P::State,
    pub g: C,
    pub depth: usize,
    /// The move into `state`, and the node before it.
    pub parent: Option<(&'t P::Move, &'t Self)>,
}

impl<P: Problem<C>, C: CostValue> PathNode<'_, P, C> {
    /// Iterates from this node up to the start, inclusive.
    pub fn iter_ancestors(&self) -> impl Iterator<Item = &PathNode<'_, P, C>> {
        iter::successors(Some(self), |node| node.parent.map(|(_, parent)| parent))
    }
}

pub(super) fn build_path<P: Problem<C>, C: CostValue>(goal: &PathNode<P, C>) -> PathOf<P, C> {
    let mut moves = Vec::with_capacity(goal.depth);
    moves.extend(goal.iter_ancestors().filter_map(|node| node.parent).map(|(mv, _)| mv.clone()));
    moves.reverse();
    Path { moves, cost: goal.g, goal: goal.state.clone() }
}

pub(super) fn break_with_path<P: Problem<C>, C: CostValue>(
    goal: &PathNode<P, C>,
) -> ControlFlow<PathOf<P, C>> {
    ControlFlow::Break(build_path(goal))
}
