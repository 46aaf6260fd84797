//! The implicit graph that the best-first and breadth-first loops traverse.
//!
//! It hides whether successors come from a [`Problem`] or from a closure that returns an iterator.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::collections::state_hasher::hash_state;
use crate::collections::state_table::StateKey;
use crate::cost::{CostValue, is_infinite};
use crate::problem::{Flow, Problem, Visitor};
use crate::storage::Storage;

pub(crate) trait Graph: StateKey<Self::State> {
    type State: Clone;
    type Move: Clone;
    type Cost: CostValue;
    /// The successors of one state. It does not borrow the state, so that the arena that stores the
    /// state can grow during the expansion.
    type Successors;
    /// Computes the same keys as the graph. An expansion stores it by value, which saves a dependent
    /// load in each lookup.
    type Keys: StateKey<Self::State>;

    /// The g-value of a path whose cost overflows, or `None` to skip the path.
    fn get_overflow_cost() -> Option<Self::Cost> {
        None
    }

    fn get_keys(&self) -> Self::Keys;

    fn get_successors(&mut self, state: &Self::State) -> Self::Successors;

    fn visit_successors(successors: Self::Successors, visitor: &mut impl EdgeVisitor<Self>)
    -> Flow;
}

/// The counterpart of [`Visitor`] for a [`Graph`].
pub(crate) trait EdgeVisitor<G: Graph + ?Sized> {
    fn visit_edge(&mut self, mv: G::Move, cost: G::Cost, next: G::State) -> Flow;

    fn is_within_bound(&mut self, _min_cost: G::Cost) -> bool {
        true
    }

    fn compute_budget(&self) -> G::Cost {
        G::Cost::infinity()
    }
}

/// A [`Problem`] with the duplicate detection `T`.
#[derive(Debug)]
pub(crate) struct ProblemGraph<'p, P, T, C>(&'p P, PhantomData<fn() -> (T, C)>);

impl<'p, P, T, C> ProblemGraph<'p, P, T, C> {
    pub(crate) fn new(problem: &'p P) -> Self {
        Self(problem, PhantomData)
    }
}

impl<P: Problem<C>, T: Storage<P, C>, C: CostValue> StateKey<P::State>
    for ProblemGraph<'_, P, T, C>
{
    const IS_DENSE: bool = T::IS_DENSE;

    fn count_indices(&self) -> usize {
        T::count_indices(self.0)
    }

    #[inline(always)]
    fn compute_key(&self, state: &P::State) -> u64 {
        T::compute_key(self.0, state)
    }

    #[inline(always)]
    fn is_equal(left: &P::State, right: &P::State) -> bool {
        T::is_equal(left, right)
    }
}

impl<'p, P: Problem<C>, T: Storage<P, C>, C: CostValue> Graph for ProblemGraph<'p, P, T, C> {
    type State = P::State;
    type Move = P::Move;
    type Cost = C;
    type Successors = (&'p P, P::State);
    type Keys = Self;

    #[inline(always)]
    fn get_keys(&self) -> Self {
        Self::new(self.0)
    }

    #[inline(always)]
    fn get_successors(&mut self, state: &P::State) -> Self::Successors {
        (self.0, state.clone())
    }

    #[inline(always)]
    fn visit_successors(
        (problem, state): Self::Successors,
        visitor: &mut impl EdgeVisitor<Self>,
    ) -> Flow {
        problem.expand(&state, &mut VisitorAdapter(visitor, PhantomData::<Self>))
    }
}

struct VisitorAdapter<'v, V, G>(&'v mut V, PhantomData<G>);

impl<P, V, G> Visitor<P, G::Cost> for VisitorAdapter<'_, V, G>
where
    P: Problem<G::Cost, State = G::State, Move = G::Move>,
    V: EdgeVisitor<G>,
    G: Graph,
{
    #[inline(always)]
    fn visit(&mut self, mv: G::Move, cost: G::Cost, next: G::State) -> Flow {
        self.0.visit_edge(mv, cost, next)
    }

    #[inline(always)]
    fn affords(&mut self, at_least: G::Cost) -> bool {
        self.0.is_within_bound(at_least)
    }

    #[inline(always)]
    fn remaining(&self) -> G::Cost {
        self.0.compute_budget()
    }
}

/// A closure that returns the `(state, cost)` pairs that follow a state of type `S`.
pub(crate) struct ClosureGraph<F, S>(F, PhantomData<fn(&S)>);

impl<F, S> ClosureGraph<F, S> {
    pub(crate) fn new<I>(successors: F) -> Self
    where
        F: FnMut(&S) -> I,
    {
        Self(successors, PhantomData)
    }
}

impl<F, S: Eq + Hash> StateKey<S> for ClosureGraph<F, S> {
    const IS_DENSE: bool = false;

    fn count_indices(&self) -> usize {
        0
    }

    #[inline(always)]
    fn compute_key(&self, state: &S) -> u64 {
        hash_state(state)
    }

    #[inline(always)]
    fn is_equal(left: &S, right: &S) -> bool {
        left == right
    }
}

impl<F, S, I, C> Graph for ClosureGraph<F, S>
where
    F: FnMut(&S) -> I,
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, C)>,
    C: CostValue,
{
    type State = S;
    type Move = ();
    type Cost = C;
    type Successors = I;
    type Keys = ClosureGraph<(), S>;

    fn get_overflow_cost() -> Option<C> {
        Some(C::infinity()).filter(|&cost| is_infinite(cost))
    }

    #[inline(always)]
    fn get_keys(&self) -> Self::Keys {
        ClosureGraph((), PhantomData)
    }

    #[inline(always)]
    fn get_successors(&mut self, state: &S) -> I {
        self.0(state)
    }

    #[inline(always)]
    fn visit_successors(successors: I, visitor: &mut impl EdgeVisitor<Self>) -> Flow {
        // Internal iteration lets the compiler unroll arrays and fuse adapters.
        successors.into_iter().try_for_each(
            #[inline(always)]
            |(next, cost)| visitor.visit_edge((), cost, next),
        )
    }
}

/// Creates the graph of a closure that returns the states that follow a state. Each move costs 1.
#[inline]
pub(crate) fn create_unweighted_graph<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    mut successors: impl FnMut(&S) -> I,
) -> impl Graph<State = S, Move = ()> {
    ClosureGraph::new(move |state: &S| successors(state).into_iter().map(|next| (next, 1_u32)))
}
