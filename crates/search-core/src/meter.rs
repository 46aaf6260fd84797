//! Node counting, bound tracking and limit enforcement.
//!
//! An expansion costs one comparison, against the count at which the next check is due. Without
//! limits that count is never reached.

mod deadline;

use std::sync::atomic::Ordering;

use self::deadline::{Deadline, MAX_POLL_INTERVAL};
use crate::cost::{Cost, CostValue, max};
use crate::limits::{Limit, Progress, SearchLimits};
use crate::outcome::{Outcome, Report};
use crate::stats::Stats;

/// Expansions between two calls of the progress callback.
const PROGRESS_INTERVAL: u64 = 4096;
/// Work units between two polls in [`Meter::add_work`].
const WORK_POLL_INTERVAL: u64 = 1 << 15;

/// Tracks the node counts and bounds of one search, and enforces its [`SearchLimits`].
///
/// Use it to give a custom search loop the same limits and reports as the built-in searches:
///
/// ```
/// use search_core::{Limit, Limits, Meter, Outcome};
///
/// fn find_root_above(square: u32, meter: &mut Meter) -> Result<u32, Limit> {
///     loop {
///         meter.expand()?;
///         let root = meter.lower_bound();
///         if root * root > square {
///             return Ok(root);
///         }
///         meter.raise_lower_bound(root + 1);
///     }
/// }
///
/// let limits = Limits { nodes: Some(5), ..Limits::NONE };
/// let mut meter = Meter::start(&limits);
/// let report = match find_root_above(99, &mut meter) {
///     Ok(root) => meter.solved(root),
///     Err(limit) => meter.stopped(limit, None),
/// };
/// assert_eq!(report.outcome, Outcome::Stopped { by: Limit::Nodes, lower_bound: 5, best: None });
/// ```
#[derive(Debug)]
pub struct Meter<'a, C = Cost> {
    limits: &'a SearchLimits<'a, C>,
    progress: Progress<C>,
    max_cost: C,
    check_due: u64,
    progress_due: u64,
    work: u64,
    work_poll_due: u64,
    deadline: Option<Deadline>,
}

impl<'a, C: CostValue> Meter<'a, C> {
    /// Creates a meter for `limits`. The time limit counts from this call.
    #[inline]
    pub fn start(limits: &'a SearchLimits<'a, C>) -> Self {
        let is_polled = limits.time.is_some() || limits.cancel.is_some();
        let progress_due = if limits.progress.is_some() { PROGRESS_INTERVAL } else { u64::MAX };
        Self {
            limits,
            progress: Progress {
                lower_bound: C::zero(),
                upper_bound: None,
                stats: Stats::default(),
            },
            check_due: if is_polled {
                0
            } else {
                progress_due.min(limits.nodes.unwrap_or(u64::MAX))
            },
            progress_due,
            max_cost: limits.cost.unwrap_or(C::infinity()),
            work: 0,
            work_poll_due: WORK_POLL_INTERVAL,
            deadline: limits.time.and_then(Deadline::after),
        }
    }

    /// Counts one expansion. Call it before expanding.
    ///
    /// # Errors
    ///
    /// [`Limit::Time`], [`Limit::Nodes`] or [`Limit::Cancel`]. The expansion is then not counted.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Limit> {
        if self.progress.stats.expanded >= self.check_due {
            self.check_limits()?;
        }
        self.progress.stats.expanded += 1;
        Ok(())
    }

    /// Adds `count` to the number of generated successors.
    #[inline]
    pub fn generate(&mut self, count: u64) {
        self.progress.stats.generated = self.progress.stats.generated.wrapping_add(count);
    }

    /// Checks the deadline and the cancel flag, and reports progress. Call it about once a
    /// millisecond in a long computation that expands few states.
    ///
    /// # Errors
    ///
    /// [`Limit::Time`] or [`Limit::Cancel`].
    pub fn poll(&mut self) -> Result<(), Limit> {
        self.report_progress();
        self.check_interrupt()
    }

    /// Counts `work` units of a loop that expands no states, and [polls](Self::poll) once every
    /// 32,768 units. A unit is one inner-loop step of a few nanoseconds.
    ///
    /// # Errors
    ///
    /// [`Limit::Time`] or [`Limit::Cancel`].
    #[inline]
    pub fn add_work(&mut self, work: usize) -> Result<(), Limit> {
        self.work += work as u64;
        if self.work < self.work_poll_due {
            return Ok(());
        }
        self.work_poll_due = self.work + WORK_POLL_INTERVAL;
        self.poll()
    }

    /// The total passed to [`add_work`](Self::add_work). It is the same on every run, so a solver
    /// that schedules its stages by it stays deterministic.
    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Limit> {
        let expanded = self.progress.stats.expanded;
        let max_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        if expanded >= max_nodes {
            return Err(Limit::Nodes);
        }
        if expanded >= self.progress_due {
            self.progress_due = expanded.saturating_add(PROGRESS_INTERVAL);
            self.report_progress();
        }
        self.check_interrupt()?;
        let interval =
            self.deadline.as_ref().map_or(MAX_POLL_INTERVAL, |deadline| deadline.poll_interval);
        self.check_due = expanded.saturating_add(interval).min(max_nodes);
        Ok(())
    }

    fn check_interrupt(&mut self) -> Result<(), Limit> {
        if self.limits.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Limit::Cancel)
        } else if self.deadline.as_mut().is_some_and(Deadline::is_expired) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn report_progress(&self) {
        if let Some(callback) = self.limits.progress {
            callback(self.progress);
        }
    }

    /// Records `bound` as a proved lower bound, if it exceeds the current one.
    #[inline]
    pub fn raise_lower_bound(&mut self, bound: C) {
        let previous = self.progress.lower_bound;
        self.progress.lower_bound = max(previous, bound);
        // Whether the bound rises is unpredictable, so it is tested only if there is a callback.
        if self.limits.progress.is_some() {
            std::hint::cold_path();
            if bound > previous {
                self.report_progress();
            }
        }
    }

    /// Calls [`raise_lower_bound`](Self::raise_lower_bound), then checks the cost limit.
    ///
    /// # Errors
    ///
    /// [`Limit::Cost`] if `bound` exceeds [`SearchLimits::cost`].
    #[inline]
    pub fn raise_lower_bound_checked(&mut self, bound: C) -> Result<(), Limit> {
        self.raise_lower_bound(bound);
        if self.max_cost() < bound { Err(Limit::Cost) } else { Ok(()) }
    }

    /// Records `cost` as the upper bound, if it is below the current one.
    #[doc(alias = "update_incumbent")]
    #[inline]
    pub fn found_solution(&mut self, cost: C) {
        if self.progress.upper_bound.is_none_or(|incumbent| cost < incumbent) {
            self.progress.upper_bound = Some(cost);
            self.report_progress();
        }
    }

    /// The largest lower bound recorded.
    #[inline]
    pub fn lower_bound(&self) -> C {
        self.progress.lower_bound
    }

    /// [`SearchLimits::cost`], or the largest cost if it is `None`.
    #[inline]
    pub fn max_cost(&self) -> C {
        self.max_cost
    }

    /// [`SearchLimits::states`], or `usize::MAX` if it is `None`.
    #[inline]
    pub fn max_states(&self) -> usize {
        self.limits.states.unwrap_or(usize::MAX)
    }

    /// The node counts so far.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    /// The unused part of the limits, for a nested search; [`add`](Self::add) its counts
    /// afterwards. The cost limit and the callback are omitted, because a nested search has its own
    /// bounds.
    #[inline]
    pub fn remaining(&self) -> SearchLimits<'a, C> {
        SearchLimits {
            time: self.deadline.as_ref().map(Deadline::remaining_time),
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_sub(self.stats().expanded)),
            cost: None,
            progress: None,
            ..*self.limits
        }
    }

    /// Adds the `stats` of a nested search.
    #[inline]
    pub fn add(&mut self, stats: Stats) {
        self.progress.stats += stats;
    }

    /// Reports that `solution` is optimal.
    #[inline]
    pub fn solved<S>(&self, solution: S) -> Report<S, C> {
        Report { outcome: Outcome::Solved(solution), stats: self.stats() }
    }

    /// Reports that no solution exists.
    #[inline]
    pub fn unsolvable<S>(&self) -> Report<S, C> {
        Report { outcome: Outcome::Unsolvable, stats: self.stats() }
    }

    /// Reports a stop `by` a limit, with the recorded lower bound and the incumbent `best`.
    #[inline]
    pub fn stopped<S>(&self, by: Limit, best: Option<S>) -> Report<S, C> {
        let outcome = Outcome::Stopped { by, lower_bound: self.lower_bound(), best };
        Report { outcome, stats: self.stats() }
    }
}
