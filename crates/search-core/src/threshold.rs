//! The f-value bound of a search.

use crate::cost::{CheckedSum, CostError, CostValue, add_heuristic, min};

/// An inclusive bound on f-values, which records the smallest f-value that it pruned.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Threshold<C> {
    bound: C,
    min_pruned_f: C,
    has_pruned: bool,
}

impl<C: CostValue> Threshold<C> {
    pub(crate) fn new(bound: C) -> Self {
        Self { bound, min_pruned_f: C::infinity(), has_pruned: false }
    }

    #[inline]
    pub(crate) fn bound(&self) -> C {
        self.bound
    }

    /// The bound minus `g`.
    pub(crate) fn compute_budget(&self, g: C) -> C {
        self.bound.saturating_sub(g)
    }

    /// Whether `f` is within the bound. If not, it is recorded as pruned.
    pub(crate) fn check(&mut self, f: C) -> bool {
        let is_pruned = self.bound < f;
        if is_pruned {
            self.record_pruned(f);
        }
        !is_pruned
    }

    /// Returns the value of `sum`, or `None` if it is infinite or overflows. An overflow is
    /// recorded as pruned at the largest cost.
    ///
    /// Panics if an operand was invalid.
    pub(crate) fn resolve_sum(&mut self, sum: CheckedSum<C>) -> Option<C> {
        match sum {
            Ok(sum) => sum,
            Err(CostError::Overflow(..)) => {
                self.record_pruned(C::infinity());
                None
            }
            Err(error) => error.panic(),
        }
    }

    /// [`check`](Self::check) for `g + h`.
    pub(crate) fn check_sum(&mut self, g: C, h: C) -> bool {
        self.resolve_sum(add_heuristic(g, h)).is_some_and(|f| self.check(f))
    }

    pub(crate) fn record_pruned(&mut self, f: C) {
        self.min_pruned_f = min(self.min_pruned_f, f);
        self.has_pruned = true;
    }

    /// The smallest pruned f-value, if any. Once every node within the bound has failed, it is a
    /// lower bound on any solution, and `None` means that there is no solution.
    #[inline]
    pub(crate) fn min_pruned_f(&self) -> Option<C> {
        self.has_pruned.then_some(self.min_pruned_f)
    }
}
