//! The [`Problem`] of a successor function.

use std::cell::RefCell;
use std::marker::PhantomData;

use crate::cost::{CostValue, is_infinite};
use crate::problem::{Flow, Problem, Visitor};

/// A problem without goals, whose closure returns the `(node, cost)` pairs that follow a node.
pub(super) struct SuccessorFn<N, F>(RefCell<F>, PhantomData<fn(&N)>);

impl<N, F> SuccessorFn<N, F> {
    pub(super) fn new<I>(successors: F) -> Self
    where
        F: FnMut(&N) -> I,
    {
        Self(RefCell::new(successors), PhantomData)
    }
}

/// Creates the problem of a closure that returns the nodes that follow a node. Each move costs 1.
pub(super) fn create_unweighted<N: Clone, I: IntoIterator<Item = N>>(
    mut successors: impl FnMut(&N) -> I,
) -> impl Problem<State = N, Move = ()> {
    SuccessorFn::new(move |node: &N| successors(node).into_iter().map(|next| (next, 1)))
}

impl<N: Clone, F: FnMut(&N) -> I, I: IntoIterator<Item = (N, C)>, C: CostValue> Problem<C>
    for SuccessorFn<N, F>
{
    type State = N;
    type Move = ();

    fn is_goal(&self, _: &N) -> bool {
        false
    }

    fn expand(&self, node: &N, search: &mut impl Visitor<Self, C>) -> Flow {
        let successors = self.0.borrow_mut()(node);
        successors.into_iter().try_for_each(|(next, cost)| search.visit((), cost, next))
    }

    #[inline(always)]
    fn expand_stored<V: Visitor<Self, C>>(
        &self,
        search: &mut V,
        get_node: impl Fn(&V) -> &N,
    ) -> Flow {
        let successors = self.0.borrow_mut()(get_node(search));
        // Internal iteration lets the compiler unroll arrays and fuse adapters.
        successors.into_iter().try_for_each(
            #[inline(always)]
            |(next, cost)| search.visit((), cost, next),
        )
    }

    fn get_overflow_cost() -> Option<C> {
        Some(C::infinity()).filter(|&cost| is_infinite(cost))
    }
}
