//! The cost types of the standard library and of `ordered-float`.

use std::time::Duration;

#[cfg(feature = "ordered-float")]
use ordered_float::{NotNan, OrderedFloat};

use super::{CostValue, NumericCost};

macro_rules! impl_integer_cost {
    ($total:ty: $($integer:ty),*) => {$(
        impl CostValue for $integer {
            type Total = $total;

            #[inline]
            fn zero() -> Self {
                0
            }

            #[inline]
            fn infinity() -> Self {
                Self::MAX
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn saturating_sub(self, other: Self) -> Self {
                self.saturating_sub(other).max(0)
            }
        }

        #[allow(clippy::cast_lossless, reason = "lossless for only some of the types")]
        impl NumericCost for $integer {
            const IS_INTEGER: bool = true;

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
impl_integer_cost!(u64: u8, u16, u32);
impl_integer_cost!(i64: i8, i16, i32);
impl_integer_cost!(Self: u64, u128, usize, i64, i128, isize);

/// Implements the traits for `$cost`, which `$wrap` makes from an `f32` and from an `f64`.
macro_rules! impl_float_cost {
    ($cost:ident, $wrap:expr) => {
        impl_float_cost!($cost<f32>, f32, $wrap, 1.0 / 65_536.0);
        impl_float_cost!($cost<f64>, f64, $wrap, 1.0 / (1_u64 << 36) as f64);
    };
    ($cost:ty, $float:ty, $wrap:expr, $tolerance:expr) => {
        impl CostValue for $cost {
            type Total = Self;

            #[inline]
            fn zero() -> Self {
                $wrap(0.0)
            }

            #[inline]
            fn infinity() -> Self {
                $wrap(<$float>::INFINITY)
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let sum = <$float>::from(self) + <$float>::from(other);
                (sum < <$float>::INFINITY).then(|| $wrap(sum))
            }

            #[inline]
            fn saturating_sub(self, other: Self) -> Self {
                $wrap((<$float>::from(self) - <$float>::from(other)).max(0.0))
            }

            fn is_close(self, other: Self) -> bool {
                let [left, right] = [self, other].map(<$float>::from);
                (left - right).abs() <= $tolerance * left.min(right)
            }
        }

        impl NumericCost for $cost {
            const IS_INTEGER: bool = false;

            #[inline]
            fn to_f64(self) -> f64 {
                <$float>::from(self).into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                $wrap(value as $float)
            }
        }
    };
}

type Unwrapped<F> = F;
impl_float_cost!(Unwrapped, std::convert::identity);
#[cfg(feature = "ordered-float")]
impl_float_cost!(OrderedFloat, OrderedFloat);
#[cfg(feature = "ordered-float")]
impl_float_cost!(NotNan, |value| NotNan::new(value).expect("cost arithmetic yields no NaN"));

impl CostValue for Duration {
    type Total = Self;

    #[inline]
    fn zero() -> Self {
        Self::ZERO
    }

    #[inline]
    fn infinity() -> Self {
        Self::MAX
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    #[inline]
    fn saturating_sub(self, other: Self) -> Self {
        self.saturating_sub(other)
    }
}
