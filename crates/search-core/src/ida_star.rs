//! Iterative-deepening A* (Korf, 1985).

pub(crate) mod duplicates;
mod iteration;
#[cfg(feature = "rayon")]
mod parallel;
pub(crate) mod path_node;

use std::ops::ControlFlow;

use self::duplicates::{CycleCheck, DuplicatePolicy, NoCycleCheck, PathLocal, WithFailures};
use self::iteration::{Iteration, IterationResult};
use self::path_node::{PathNode, break_with_path, build_path};
use crate::cost::{Cost, CostValue, add_heuristic, max};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::observer::{Event, Observer, notify};
use crate::outcome::{PathOf, Report};
use crate::problem::Problem;
use crate::threshold::Threshold;

/// Searches depth first within a threshold on f-values, and raises the threshold until it finds a
/// goal.
///
/// The solution is optimal if the heuristic is admissible. Among optimal solutions it is the first
/// in the order of [`Problem::expand`].
///
/// # Panics
///
/// On an invalid cost, as [`AStar`](crate::AStar) does.
///
/// # Complexity
///
/// It stores one path. In each iteration it expands a state once for each path to it, so it suits
/// problems with few distinct f-values and few short cycles.
///
/// The path is on the call stack, which the `stacker` feature grows as needed. Without that
/// feature, the search stops with [`Limit::States`] once it has used 512 KiB of stack.
///
/// # Examples
///
/// ```
/// use search_core::{IdaStar, from_fn};
///
/// // Sort a stack of pancakes by flipping its top.
/// let flips = |&stack: &[u8; 5]| {
///     (2..=5).map(move |count| {
///         let mut flipped = stack;
///         flipped[..count].reverse();
///         (flipped, 1)
///     })
/// };
/// let count_gaps = |stack: &[u8; 5]| stack.array_windows().filter(|&&[a, b]| a.abs_diff(b) > 1).count();
/// let pancakes = from_fn(flips, |stack| count_gaps(stack) as u32, |stack| stack.is_sorted());
///
/// let path = IdaStar::new(&pancakes).solve([2, 4, 1, 5, 3]).outcome.solved().unwrap();
/// assert_eq!(path.cost, 5);
/// ```
#[derive(Debug)]
pub struct IdaStar<'p, P, R = CycleCheck, C = Cost> {
    problem: &'p P,
    policy: R,
    initial_threshold: C,
}

impl<'p, P: Problem<C>, C: CostValue> IdaStar<'p, P, CycleCheck, C> {
    /// Creates a search of `problem` that prunes cycles. States must be `Eq + Hash`.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, policy: CycleCheck, initial_threshold: C::zero() }
    }

    /// Disables the cycle check, and its need for `Eq + Hash`. The search is faster, but does not
    /// terminate on a zero-cost cycle, or on an unsolvable problem that has any cycle.
    pub fn without_cycle_check(self) -> IdaStar<'p, P, NoCycleCheck, C> {
        let Self { problem, initial_threshold, .. } = self;
        IdaStar { problem, policy: NoCycleCheck, initial_threshold }
    }
}

impl<'p, P: Problem<C>, R: DuplicatePolicy<P, C>, C: CostValue> IdaStar<'p, P, R, C> {
    /// Skips the iterations below `bound`, which must be a lower bound on the cost of any solution.
    #[doc(alias = "initial_lower_bound")]
    pub fn starting_at(self, bound: C) -> Self {
        Self { initial_threshold: bound, ..self }
    }

    /// Adds a transposition table of up to `capacity` states, so that a state that has failed in
    /// an iteration is not searched again by another path. States must be `Eq + Hash`.
    #[doc(alias = "transposition_table")]
    pub fn with_failure_table(self, capacity: usize) -> IdaStar<'p, P, WithFailures<R>, C>
    where
        R: PathLocal<P, C>,
    {
        let Self { problem, policy, initial_threshold } = self;
        IdaStar {
            problem,
            policy: WithFailures { path_policy: policy, capacity },
            initial_threshold,
        }
    }

    /// Finds an optimal path from `start` to a goal.
    pub fn solve(&self, start: P::State) -> Report<PathOf<P, C>, C> {
        self.solve_within(start, &SearchLimits::NONE)
    }

    /// Finds an optimal path from `start` to a goal, or stops at one of the `limits`.
    #[inline]
    pub fn solve_within(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> Report<PathOf<P, C>, C> {
        self.solve_observed(start, limits, &mut ())
    }

    /// [`solve_within`](Self::solve_within) that passes each event to `observer`.
    #[inline]
    #[expect(clippy::needless_pass_by_value, reason = "every search takes its start by value")]
    pub fn solve_observed(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
        observer: &mut impl Observer<P::State, P::Move, C>,
    ) -> Report<PathOf<P, C>, C> {
        self.run_iterations(&start, limits, |threshold, meter| {
            if let Err(limit) =
                notify(observer, || Event::Iteration { threshold: threshold.bound() })
            {
                return IterationResult::Stopped(limit);
            }
            let (detector, on_goal) = (self.policy.create_detector(), &mut break_with_path);
            Iteration::new(self.problem, detector, threshold, meter, on_goal, observer)
                .search_from(&start)
        })
    }

    /// Calls `each` with every optimal solution, in the order of [`Problem::expand`], until it
    /// breaks. A solution ends at its first goal. The report contains the number of calls.
    ///
    /// If the states fit in memory, [`AStar::find_optimal_paths`](crate::AStar::find_optimal_paths)
    /// can be exponentially faster.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use search_core::{IdaStar, Limits, from_fn};
    ///
    /// let stairs = from_fn(|&n: &u32| [(n + 1, 1), (n + 2, 2)], |_| 0, |&n| n == 3);
    /// let mut solutions = Vec::new();
    /// let report = IdaStar::new(&stairs).for_each_solution(0, &Limits::NONE, |path| {
    ///     solutions.push(path.moves);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(report.outcome.solved(), Some(3));
    /// assert_eq!(solutions, [vec![1, 2, 3], vec![1, 3], vec![2, 3]]);
    /// ```
    #[expect(clippy::needless_pass_by_value, reason = "every search takes its start by value")]
    pub fn for_each_solution(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
        mut each: impl FnMut(PathOf<P, C>) -> ControlFlow<()>,
    ) -> Report<u64, C>
    where
        R: PathLocal<P, C>,
    {
        self.run_iterations(&start, limits, |threshold, meter| {
            let mut solution_count = 0;
            let on_goal = &mut |goal: &PathNode<P, C>| {
                solution_count += 1;
                each(build_path(goal))
            };
            let detector = self.policy.create_detector();
            match Iteration::new(self.problem, detector, threshold, meter, on_goal, &mut ())
                .search_from(&start)
            {
                IterationResult::Stopped(limit) => IterationResult::Stopped(limit),
                IterationResult::Exhausted(threshold) if solution_count == 0 => {
                    IterationResult::Exhausted(threshold)
                }
                _ => IterationResult::Found(solution_count),
            }
        })
    }

    /// Calls `run_iteration` with increasing thresholds. Each is the smallest f-value that the
    /// previous iteration pruned.
    #[inline]
    fn run_iterations<T>(
        &self,
        start: &P::State,
        limits: &SearchLimits<C>,
        mut run_iteration: impl FnMut(Threshold<C>, &mut Meter<C>) -> IterationResult<T, C>,
    ) -> Report<T, C> {
        let mut meter = Meter::start(limits);
        let start_f = add_heuristic(C::zero(), self.problem.estimate(start));
        let mut bound = match start_f.unwrap_or_else(|error| error.panic()) {
            Some(f) if f != C::infinity() => max(f, self.initial_threshold),
            _ => return meter.unsolvable(),
        };
        loop {
            if let Err(limit) = meter.raise_lower_bound_checked(bound) {
                return meter.stopped(limit, None);
            }
            match run_iteration(Threshold::new(bound), &mut meter) {
                IterationResult::Found(solution) => return meter.solved(solution),
                IterationResult::Stopped(limit) => return meter.stopped(limit, None),
                IterationResult::Exhausted(threshold) => match threshold.min_pruned_f() {
                    None => return meter.unsolvable(),
                    Some(_) if bound == C::infinity() => return meter.stopped(Limit::Cost, None),
                    Some(next_bound) => bound = next_bound,
                },
            }
        }
    }
}
