//! The float wrappers of the `ordered-float` crate, which behave as the floats that they wrap.

use ordered_float::{NotNan, OrderedFloat};

use super::{CostValue, NumericCost};

macro_rules! impl_wrapper_cost {
    ($wrapper:ident, $wrap:expr, $($float:ty),*) => {$(
        impl CostValue for $wrapper<$float> {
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
                CostValue::checked_add(*self, *other).map($wrap)
            }

            #[inline]
            fn saturating_sub(self, other: Self) -> Self {
                $wrap((*self).saturating_sub(*other))
            }

            #[inline]
            fn is_close(self, other: Self) -> bool {
                (*self).is_close(*other)
            }
        }

        impl NumericCost for $wrapper<$float> {
            const IS_INTEGER: bool = false;

            #[inline]
            fn to_f64(self) -> f64 {
                (*self).into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                $wrap(<$float>::from_f64(value))
            }
        }
    )*};
}
impl_wrapper_cost!(OrderedFloat, OrderedFloat, f32, f64);
impl_wrapper_cost!(NotNan, wrap_not_nan, f32, f64);

#[inline]
fn wrap_not_nan<F: ordered_float::FloatCore>(value: F) -> NotNan<F> {
    NotNan::new(value).expect("cost arithmetic on numbers never yields NaN")
}
