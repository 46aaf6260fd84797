//! The traits through which a search sees a state space.

pub(crate) mod from_fn;
pub(crate) mod uninformed;

use std::ops::ControlFlow;

use crate::cost::{Cost, CostValue};

/// Whether the search accepts more successors. Propagate it with `?`.
pub type Flow = ControlFlow<Halt>;

/// A search's request for an early exit from [`Problem::expand`]. Only a search can create one.
#[derive(Debug)]
pub struct Halt(pub(crate) ());

/// A state space with goals, and move costs of type `C`.
///
/// ```
/// use search_core::{Cost, Flow, IdaStar, Problem, Visitor};
///
/// /// Reach a target number by incrementing and doubling.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///
///     fn estimate(&self, &number: &u32) -> Cost {
///         (self.0 / number).checked_ilog2().unwrap_or(search_core::DEAD_END)
///     }
///
///     fn expand(&self, &number: &u32, search: &mut impl Visitor<Self>) -> Flow {
///         search.visit("double", 1, number * 2)?;
///         search.visit("add", 1, number + 1)
///     }
/// }
///
/// let path = IdaStar::new(&Reach(10)).solve(1).outcome.solved().unwrap();
/// assert_eq!(path.moves, ["double", "double", "add", "double"]);
/// ```
///
/// For another cost type, write `impl Problem<f64>` and `impl Visitor<Self, f64>`.
pub trait Problem<C: CostValue = Cost> {
    /// A vertex of the state space. Searches clone it often, so keep it small.
    type State: Clone;

    /// The label of an edge. A solution is a list of moves.
    type Move: Clone;

    /// Whether a solution may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The heuristic: a lower bound on the cost from `state` to a goal, or
    /// [`DEAD_END`](crate::DEAD_END) ([`CostValue::infinity`]) if no goal is reachable. For an
    /// integer type that is its maximum, so a heuristic that saturates must stop below it. A
    /// negative value counts as zero.
    ///
    /// Solutions are optimal if it is admissible; it need not be consistent.
    /// [`audit()`](crate::audit()) checks both properties.
    #[doc(alias = "heuristic")]
    fn estimate(&self, _state: &Self::State) -> C {
        C::zero()
    }

    /// Generates each successor of `state` by calling `search.visit(mv, cost, next)?`.
    #[doc(alias = "successors")]
    fn expand(&self, state: &Self::State, search: &mut impl Visitor<Self, C>) -> Flow;

    /// Expands the state that `get_state` borrows from `search`. Visiting a successor can move that
    /// state, so it is cloned, unless a problem does not need it by then.
    #[doc(hidden)]
    #[inline]
    fn expand_stored<V: Visitor<Self, C>>(
        &self,
        search: &mut V,
        get_state: impl Fn(&V) -> &Self::State,
    ) -> Flow {
        self.expand(&get_state(search).clone(), search)
    }

    /// The g-value of a path whose cost overflows, or `None` to skip the path.
    #[doc(hidden)]
    fn get_overflow_cost() -> Option<C> {
        None
    }
}

/// The interface of a search to [`Problem::expand`].
pub trait Visitor<P: Problem<C> + ?Sized, C: CostValue = Cost> {
    /// Receives the successor `next`, reached by the move `mv` of the given `cost`.
    fn visit(&mut self, mv: P::Move, cost: C, next: P::State) -> Flow;

    /// Whether a solution that costs `at_least` from the expanded state is within the current
    /// bound.
    ///
    /// Call it before generating a class of moves, and skip the class on `false`. The search
    /// records the pruned f-value, so its next bound stays valid.
    #[doc(alias = "is_within_bound")]
    fn affords(&mut self, _at_least: C) -> bool {
        true
    }

    /// The remaining budget: the current bound minus the g-value of the expanded state.
    ///
    /// It records nothing, so a problem that uses it to skip moves must also get `false` from
    /// [`affords`](Self::affords).
    #[doc(alias = "budget")]
    fn remaining(&self) -> C {
        C::infinity()
    }

    /// The move that reached the expanded state, so that a problem can prune its inverse.
    ///
    /// It is `None` at the start, and in every search that merges paths to one state.
    fn last_move(&self) -> Option<&P::Move> {
        None
    }
}

/// A problem whose states have small distinct indices, so that an array can replace a hash table.
pub trait Indexed<C: CostValue = Cost>: Problem<C> {
    /// One more than the largest index. Unused indices cost only memory.
    fn state_count(&self) -> usize;

    /// The index of `state`. Searches panic unless it is below [`state_count`](Self::state_count).
    fn index(&self, state: &Self::State) -> usize;
}

/// An outgoing edge of a state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Successor<S, M, C = Cost> {
    /// The move.
    pub mv: M,
    /// The cost of the move.
    pub cost: C,
    /// The state that the move reaches.
    pub state: S,
}

/// Lists the successors of `state`, in the order in which `problem` generates them.
pub fn successors<P: Problem<C>, C: CostValue>(
    problem: &P,
    state: &P::State,
) -> Vec<Successor<P::State, P::Move, C>> {
    struct Collector<S, M, C>(Vec<Successor<S, M, C>>);

    impl<P: Problem<C>, C: CostValue> Visitor<P, C> for Collector<P::State, P::Move, C> {
        fn visit(&mut self, mv: P::Move, cost: C, state: P::State) -> Flow {
            self.0.push(Successor { mv, cost, state });
            Flow::Continue(())
        }
    }

    let mut collector = Collector(Vec::new());
    let _ = problem.expand(state, &mut collector);
    collector.0
}
