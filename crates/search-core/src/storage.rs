//! The two methods of duplicate detection: by hash and by index.

use std::hash::Hash;

use crate::collections::state_hasher::hash_state;
use crate::cost::{Cost, CostValue};
use crate::problem::{Indexed, Problem};

/// Selects duplicate detection by a hash table. States must be `Eq + Hash`.
///
/// The hash function is fast and unkeyed: it does not resist adversarial states.
#[derive(Debug, Clone, Copy)]
pub struct Hashed;

/// Selects duplicate detection by an array. The problem must be [`Indexed`].
#[derive(Debug, Clone, Copy)]
pub struct Dense;

/// A method of duplicate detection for the problem `P`: [`Hashed`] or [`Dense`]. It is sealed.
pub trait Storage<P: Problem<C>, C: CostValue = Cost>: Sealed {
    /// One more than the largest index, or `None` if keys are hashes.
    #[doc(hidden)]
    fn count_indices(problem: &P) -> Option<usize>;

    /// The index or the hash of `state`.
    #[doc(hidden)]
    fn compute_key(problem: &P, state: &P::State) -> u64;

    /// Whether two states whose keys match are the same state.
    #[doc(hidden)]
    fn is_equal(left: &P::State, right: &P::State) -> bool;
}

/// Other crates cannot name this trait, so they cannot implement [`Storage`].
pub trait Sealed {
    /// Whether keys are distinct indices, rather than hashes.
    const IS_DENSE: bool;
}

impl Sealed for Hashed {
    const IS_DENSE: bool = false;
}

impl Sealed for Dense {
    const IS_DENSE: bool = true;
}

impl<P: Problem<C, State: Eq + Hash>, C: CostValue> Storage<P, C> for Hashed {
    fn count_indices(_: &P) -> Option<usize> {
        None
    }

    #[inline]
    fn compute_key(_: &P, state: &P::State) -> u64 {
        hash_state(state)
    }

    #[inline]
    fn is_equal(left: &P::State, right: &P::State) -> bool {
        left == right
    }
}

impl<P: Indexed<C>, C: CostValue> Storage<P, C> for Dense {
    fn count_indices(problem: &P) -> Option<usize> {
        Some(problem.state_count())
    }

    #[inline]
    fn compute_key(problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    fn is_equal(_: &P::State, _: &P::State) -> bool {
        true
    }
}
