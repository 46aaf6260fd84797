//! The cost types of the standard library.

use std::time::Duration;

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

macro_rules! impl_float_cost {
    ($float:ty, tolerance: $tolerance:expr) => {
        impl CostValue for $float {
            type Total = Self;

            #[inline]
            fn zero() -> Self {
                0.0
            }

            #[inline]
            fn infinity() -> Self {
                Self::INFINITY
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum < Self::INFINITY)
            }

            #[inline]
            fn saturating_sub(self, other: Self) -> Self {
                (self - other).max(0.0)
            }

            #[inline]
            fn is_close(self, other: Self) -> bool {
                (self - other).abs() <= $tolerance * self.min(other)
            }
        }

        impl NumericCost for $float {
            const IS_INTEGER: bool = false;

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    };
}
impl_float_cost!(f32, tolerance: 1.0 / 65_536.0);
impl_float_cost!(f64, tolerance: 1.0 / (1_u64 << 36) as f64);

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
