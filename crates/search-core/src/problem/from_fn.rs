//! A problem defined by closures.

use std::fmt;
use std::marker::PhantomData;

use super::{Flow, Indexed, Problem, Visitor};
use crate::cost::{Cost, CostValue};

/// Creates a problem with `u32` costs from a `successors` function, a heuristic `estimate` and the
/// goal test `is_goal`.
///
/// Each move of a solution is the state that it reaches. Pass `|_| 0` if there is no heuristic.
///
/// ```
/// use search_core::{AStar, from_fn};
///
/// let stairs = from_fn(|&n: &u32| [(n + 1, 2), (n + 3, 5)], |_| 0, |&n| n == 6);
/// assert_eq!(AStar::new(&stairs).solve(0).outcome.solved().unwrap().moves, [3, 6]);
/// ```
pub fn from_fn<S, I, N, E, G>(successors: N, estimate: E, is_goal: G) -> FromFn<S, N, E, G>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, Cost)>,
    E: Fn(&S) -> Cost,
    G: Fn(&S) -> bool,
{
    FromFn::new(successors, estimate, is_goal)
}

/// A problem defined by closures. See [`from_fn`].
#[derive(Clone, Copy)]
pub struct FromFn<S, N, E, G, X = ()> {
    successors: N,
    estimate: E,
    is_goal: G,
    /// The state count and the index function, once [`indexed`](Self::indexed) has set them.
    indexer: X,
    state: PhantomData<fn(&S)>,
}

impl<S, N, E, G> FromFn<S, N, E, G> {
    /// [`from_fn`] for any cost type, which is inferred from `successors` and `estimate`.
    ///
    /// ```
    /// use search_core::{AStar, FromFn};
    ///
    /// let stairs = FromFn::new(|&n: &u32| [(n + 1, 0.5), (n + 3, 1.25)], |_| 0.0, |&n| n == 6);
    /// assert_eq!(AStar::new(&stairs).solve(0).outcome.solved().unwrap().cost, 2.5);
    /// ```
    pub fn new<I, C>(successors: N, estimate: E, is_goal: G) -> Self
    where
        N: Fn(&S) -> I,
        I: IntoIterator<Item = (S, C)>,
        E: Fn(&S) -> C,
        G: Fn(&S) -> bool,
    {
        Self { successors, estimate, is_goal, indexer: (), state: PhantomData }
    }

    /// Makes the problem [`Indexed`], for dense searches and [`Landmarks`](crate::Landmarks). `index`
    /// must map states to distinct numbers below `state_count`.
    ///
    /// ```
    /// use search_core::{AStar, Landmarks, from_fn};
    ///
    /// let roads = [vec![(1, 7), (2, 2)], vec![(3, 1)], vec![(1, 3), (3, 8)], vec![(0, 4)]];
    /// let successors = |&town: &usize| roads[town].iter().copied();
    /// let map = from_fn(successors, |_| 0, |_| false).indexed(roads.len(), |&town| town);
    /// let landmarks = Landmarks::build(&map, 0..roads.len(), 4)?;
    ///
    /// let trip = from_fn(successors, |&town| landmarks.lower_bound(town, 3), |&town| town == 3);
    /// let report = AStar::new(&trip.indexed(roads.len(), |&town| town)).dense().solve(0);
    /// assert_eq!(report.outcome.solved().unwrap().cost, 6);
    /// # Ok::<(), search_core::CostError>(())
    /// ```
    pub fn indexed<X: Fn(&S) -> usize>(
        self,
        state_count: usize,
        index: X,
    ) -> FromFn<S, N, E, G, (usize, X)> {
        let Self { successors, estimate, is_goal, state, .. } = self;
        FromFn { successors, estimate, is_goal, indexer: (state_count, index), state }
    }
}

impl<S, I, N, E, G, X, C> Problem<C> for FromFn<S, N, E, G, X>
where
    S: Clone,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    E: Fn(&S) -> C,
    G: Fn(&S) -> bool,
    C: CostValue,
{
    type State = S;
    type Move = S;

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }

    fn expand(&self, state: &S, search: &mut impl Visitor<Self, C>) -> Flow {
        (self.successors)(state)
            .into_iter()
            .try_for_each(|(next, cost)| search.visit(next.clone(), cost, next))
    }
}

impl<S, N, E, G, X: Fn(&S) -> usize, C: CostValue> Indexed<C> for FromFn<S, N, E, G, (usize, X)>
where
    Self: Problem<C, State = S>,
{
    fn state_count(&self) -> usize {
        self.indexer.0
    }

    fn index(&self, state: &S) -> usize {
        self.indexer.1(state)
    }
}

impl<S, N, E, G, X> fmt::Debug for FromFn<S, N, E, G, X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
