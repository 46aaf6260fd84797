//! The types that a search can use for costs.

mod primitives;

use std::error::Error;
use std::fmt;

/// The default cost type of a move or a path.
pub type Cost = u32;

/// The heuristic value of a state from which no goal is reachable. For other cost types, use
/// [`CostValue::infinity`].
#[doc(alias = "infinity")]
pub const DEAD_END: Cost = Cost::MAX;

/// A type that can be the cost of a move or a path.
///
/// It is implemented for the primitive integers, `f32`, `f64` and `Duration`, and with the
/// `ordered-float` feature for `OrderedFloat` and `NotNan`. The order must be total on non-negative
/// values, and addition must preserve it.
///
/// # Floating-point costs
///
/// Searches compare sums exactly, as they are rounded. Two paths tie only if their sums are equal,
/// so scale costs to integers if rounding must not separate them. A move of infinite cost is
/// ignored.
///
/// Only an [`audit()`](crate::audit()) has a tolerance: a relative difference of up to 2⁻³⁶ in
/// `f64`, or 2⁻¹⁶ in `f32`, is not a violation.
///
/// # Examples
///
/// ```
/// use search_core::{CostValue, prelude::dijkstra};
///
/// #[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl CostValue for Cents {
///     type Total = Self;
///
///     fn zero() -> Self {
///         Self(0)
///     }
///
///     fn infinity() -> Self {
///         Self(u64::MAX)
///     }
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Self)
///     }
///
///     fn saturating_sub(self, other: Self) -> Self {
///         Self(self.0.saturating_sub(other.0))
///     }
/// }
///
/// let fares = |&stop: &u8| [(stop + 1, Cents(100)), (stop + 2, Cents(250))];
/// assert_eq!(dijkstra(&0, fares, |&stop| stop == 2), Some((vec![0, 1, 2], Cents(200))));
/// ```
pub trait CostValue: Copy + PartialOrd + fmt::Debug + 'static {
    /// The type in which [`audit()`](crate::audit()) sums costs: `Self`, or a wider type.
    type Total: CostValue + From<Self>;

    /// The cost of the empty path.
    fn zero() -> Self;

    /// The largest value. As the heuristic value of a [`Problem`](crate::Problem), it means that
    /// no goal is reachable.
    fn infinity() -> Self;

    /// `self + other`, or `None` if the sum overflows or is not finite.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// `self - other`, or zero if `other` is larger.
    fn saturating_sub(self, other: Self) -> Self;

    /// Rounds a value to the precision of the default [`is_close`](Self::is_close).
    #[inline]
    fn quantize(self) -> Self {
        self
    }

    /// Whether `self` and `other` differ by no more than rounding error. Only an
    /// [`audit()`](crate::audit()) calls it.
    #[inline]
    fn is_close(self, other: Self) -> bool {
        self.quantize() == other.quantize()
    }
}

/// A cost that can be scaled, as [`WeightedAStar`](crate::WeightedAStar) and
/// [`Landmarks`](crate::Landmarks) require.
pub trait NumericCost: CostValue {
    /// Whether every value is an integer, so that a fractional lower bound can be rounded up.
    const IS_INTEGER: bool;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// Converts a non-negative `value`. An integer type rounds down and saturates.
    fn from_f64(value: f64) -> Self;
}

/// A cost that a search cannot use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CostError<C = Cost> {
    /// A move cost is negative or NaN.
    InvalidMoveCost(C),
    /// A heuristic value is NaN. A negative one is valid.
    InvalidHeuristic(C),
    /// The sum of these values does not fit in `C`.
    Overflow(C, C),
}

impl<C: fmt::Debug> fmt::Display for CostError<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidMoveCost(cost) => {
                write!(f, "a move cost must be a non-negative number, but is {cost:?}")
            }
            Self::InvalidHeuristic(value) => {
                write!(f, "a heuristic value must be a number, but is {value:?}")
            }
            Self::Overflow(left, right) => {
                write!(f, "path cost {left:?} + {right:?} overflows {}", std::any::type_name::<C>())
            }
        }
    }
}

impl<C: fmt::Debug> Error for CostError<C> {}

impl<C: fmt::Debug> CostError<C> {
    /// Reports the error from a function whose return type cannot hold it.
    #[cold]
    pub(crate) fn panic(self) -> ! {
        panic!("{self}")
    }
}

/// A checked sum. It is `Ok(None)` if the second operand is a floating-point infinity.
pub(crate) type CheckedSum<C> = Result<Option<C>, CostError<C>>;

/// Computes the g-value after a move of `cost` from a node with g-value `g`.
pub(crate) fn add_move_cost<C: CostValue>(g: C, cost: C) -> CheckedSum<C> {
    match g.checked_add(cost) {
        Some(sum) if cost >= C::zero() => Ok(Some(sum)),
        _ if (C::zero()..=C::infinity()).contains(&cost) => classify_overflow(g, cost),
        _ => Err(CostError::InvalidMoveCost(cost)),
    }
}

/// Computes the f-value `g + h`. A negative `h` counts as zero.
pub(crate) fn add_heuristic<C: CostValue>(g: C, h: C) -> CheckedSum<C> {
    match g.checked_add(h) {
        Some(sum) if h >= C::zero() => Ok(Some(sum)),
        _ if h < C::zero() => Ok(Some(g)),
        _ if h <= C::infinity() => classify_overflow(g, h),
        _ => Err(CostError::InvalidHeuristic(h)),
    }
}

/// Computes the f-value `g + h` as the [`prelude`](crate::prelude) does. A negative `h` is added,
/// and a sum that overflows saturates, unless the largest `h` marks a dead end.
pub(crate) fn add_signed_heuristic<C: CostValue>(g: C, h: C) -> CheckedSum<C> {
    match g.checked_add(h) {
        Some(sum) => Ok(Some(sum)),
        None if h <= C::infinity() => Ok((h < C::infinity()).then(C::infinity)),
        None => Err(CostError::InvalidHeuristic(h)),
    }
}

fn classify_overflow<C: CostValue>(left: C, right: C) -> CheckedSum<C> {
    std::hint::cold_path();
    if is_infinite(right) { Ok(None) } else { Err(CostError::Overflow(left, right)) }
}

/// Whether `value` is a floating-point infinity. The largest integer is not.
#[inline]
pub(crate) fn is_infinite<C: CostValue>(value: C) -> bool {
    value == C::infinity() && C::zero().checked_add(value).is_none()
}

pub(crate) fn saturating_add<C: CostValue>(left: C, right: C) -> C {
    left.checked_add(right).unwrap_or(C::infinity())
}

pub(crate) fn min<C: CostValue>(left: C, right: C) -> C {
    if right < left { right } else { left }
}

pub(crate) fn max<C: CostValue>(left: C, right: C) -> C {
    if right > left { right } else { left }
}

/// Orders two costs that are not NaN.
#[inline]
pub(crate) fn compare<C: CostValue>(left: &C, right: &C) -> std::cmp::Ordering {
    left.partial_cmp(right).unwrap_or(std::cmp::Ordering::Equal)
}
