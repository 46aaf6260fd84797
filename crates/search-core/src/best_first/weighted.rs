//! Weighted A* (Pohl, 1970).

use std::marker::PhantomData;

use super::BestFirst;
use super::branch_and_bound::{BranchAndBound, Priority};
use crate::cost::{Cost, NumericCost};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::outcome::{Outcome, PathOf};
use crate::problem::{Indexed, Problem};
use crate::stats::Stats;
use crate::storage::{Dense, Hashed, Storage};

/// The suboptimality factor: the maximum ratio of the solution cost to the optimal cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight {
    /// In units of `1 / ONE`, so that the keys of `u32` costs are exact in `f64`.
    fixed_point: u64,
}

impl Weight {
    const ONE: u64 = 1024;

    /// Rounds `factor` down to a multiple of 1/1024. Returns `None` unless it is from 1 to
    /// 1,000,000.
    pub fn new(factor: f64) -> Option<Self> {
        (1.0..=1e6)
            .contains(&factor)
            .then_some(Self { fixed_point: (factor * Self::ONE as f64) as u64 })
    }

    /// The factor.
    pub fn get(self) -> f64 {
        self.fixed_point as f64 / Self::ONE as f64
    }
}

/// A* with the heuristic multiplied by a [`Weight`], which trades optimality for speed.
///
/// If the heuristic is admissible, the solution costs at most the weight times the optimal cost.
/// Keys are `f64`, so for integer costs above 2⁴³ that bound holds to within rounding error.
///
/// # Panics
///
/// On an invalid cost, as [`AStar`](crate::AStar) does.
///
/// # Complexity
///
/// It stores every state that it generates, and reopens a state when it finds a cheaper path to it.
///
/// # Examples
///
/// ```
/// use search_core::{Weight, WeightedAStar, WeightedOutcome, from_fn};
///
/// let stairs = from_fn(|&n: &u32| [(n + 1, 1), (n + 5, 7)], |&n| 20_u32.saturating_sub(n), |&n| n == 20);
/// let report = WeightedAStar::new(&stairs, Weight::new(2.0).unwrap()).solve(0);
///
/// let WeightedOutcome::Bounded { path, lower_bound } = report.outcome else { panic!() };
/// assert_eq!((lower_bound, path.cost), (20, 28));
/// ```
#[derive(Debug)]
pub struct WeightedAStar<'p, P, S = Hashed, C = Cost> {
    problem: &'p P,
    weight: Weight,
    storage: PhantomData<(S, C)>,
}

/// The outcome and the node counts of a [`WeightedAStar`] search.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct WeightedReport<S, C = Cost> {
    /// What the search proved.
    pub outcome: WeightedOutcome<S, C>,
    /// The node counts.
    pub stats: Stats,
}

/// What a [`WeightedAStar`] proved. Unlike an [`Outcome`], it never claims optimality.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub enum WeightedOutcome<S, C = Cost> {
    /// A solution that costs at most the weight times `lower_bound`.
    Bounded {
        /// The solution.
        path: S,
        /// A proved lower bound on the cost of any solution.
        lower_bound: C,
    },
    /// No solution exists.
    Unsolvable,
    /// A limit stopped the search.
    Stopped {
        /// The limit that was reached.
        by: Limit,
        /// A proved lower bound on the cost of any solution.
        lower_bound: C,
        /// The incumbent, which may not meet the suboptimality bound.
        best: Option<S>,
    },
}

impl<'p, P: Problem<C>, C: NumericCost> WeightedAStar<'p, P, Hashed, C> {
    /// Creates a search of `problem` with this `weight`, which detects duplicate states by hash.
    pub fn new(problem: &'p P, weight: Weight) -> Self {
        Self { problem, weight, storage: PhantomData }
    }

    /// Detects duplicates by index, in an array of 4 bytes per index that each search allocates.
    pub fn dense(self) -> WeightedAStar<'p, P, Dense, C>
    where
        P: Indexed<C>,
    {
        WeightedAStar { problem: self.problem, weight: self.weight, storage: PhantomData }
    }
}

impl<P: Problem<C>, S: Storage<P, C>, C: NumericCost> WeightedAStar<'_, P, S, C> {
    /// Finds a path from `start` to a goal that costs at most the weight times the optimal cost.
    pub fn solve(&self, start: P::State) -> WeightedReport<PathOf<P, C>, C> {
        self.solve_within(start, &SearchLimits::NONE)
    }

    /// Finds such a path, or stops at one of the `limits`.
    pub fn solve_within(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> WeightedReport<PathOf<P, C>, C> {
        let (problem, meter) = (self.problem, &mut Meter::start(limits));
        let mut strategy = BranchAndBound::new(WeightedF(self.weight.get()), meter.max_cost());
        let mut search = BestFirst::<_, _, C, S, f64>::new();
        let result = search
            .restart(problem, [start], &mut strategy, meter, &mut ())
            .and_then(|()| search.run(problem, &mut strategy, meter, &mut ()));
        let report = strategy.build_report(&search, problem, result, meter);
        let (report, lower_bound) =
            (report.unwrap_or_else(|error| error.panic()), meter.lower_bound());
        let outcome = match report.outcome {
            Outcome::Solved(path) => WeightedOutcome::Bounded { path, lower_bound },
            Outcome::Unsolvable => WeightedOutcome::Unsolvable,
            Outcome::Stopped { by, best, .. } => WeightedOutcome::Stopped { by, lower_bound, best },
        };
        WeightedReport { outcome, stats: report.stats }
    }
}

/// Orders nodes by `g + weight * h`. Some open node is on an optimal path, so the minimum key is at
/// most the weight times the optimal cost.
struct WeightedF(f64);

impl<C: NumericCost> Priority<C> for WeightedF {
    type Key = f64;

    fn compute_key(&self, g: C, h: C, _: C) -> f64 {
        (g.to_f64() + self.0 * h.to_f64().max(0.0)).min(f64::MAX)
    }

    fn compute_lower_bound(&self, min_key: f64) -> C {
        /// Integer costs give exact keys below this, since a weight has 10 fractional bits.
        const MAX_EXACT_KEY: f64 = (1_u64 << 43) as f64;
        let rounding_margin = if min_key < MAX_EXACT_KEY { 1.0 } else { 1.0 - 4.0 * f64::EPSILON };
        let bound = min_key / self.0 * rounding_margin;
        C::from_f64(if C::IS_INTEGER { bound.ceil() } else { bound })
    }

    fn is_acceptable(&self, cost: C, min_key: f64, _: C) -> bool {
        cost.to_f64() <= min_key
    }
}
