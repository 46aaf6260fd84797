//! The input and the result of [`solve_with`](super::solve_with).

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use search_core::{Limits, Outcome, Stats};

use crate::Solution;

/// The quantity to minimize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The time from which all agents are on their goals: [`Solution::cost`].
    #[default]
    Makespan,
    /// The sum over all agents of the time of their last arrival: [`Solution::sum_of_costs`].
    SumOfCosts,
}

impl Objective {
    /// The cost of `solution` in this objective's unit.
    pub fn compute_cost(self, solution: &Solution) -> u64 {
        match self {
            Self::Makespan => solution.cost().into(),
            Self::SumOfCosts => solution.sum_of_costs(),
        }
    }
}

/// The parameters of [`solve_with`](crate::solve_with).
///
/// Set the fields that you need, and take the rest from `Options::default()`.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The quantity to minimize.
    pub objective: Objective,
    /// The limits of the whole call, refinement included. The default is none.
    pub limits: Limits<'a>,
    /// The maximum time for lowering the sum of costs once the makespan is minimized. It takes at
    /// most half of [`Limits::time`] from the search. The default is zero.
    pub refine_time: Duration,
    /// The maximum number of threads, which is capped at the number of cores. The default is 1,
    /// which starts no thread. Other values need the `rayon` feature.
    pub job_count: NonZeroUsize,
    /// The seed of all random choices. The default is 0.
    pub seed: u64,
    /// A callback that receives each plan that is better than all earlier ones. The last one
    /// that it receives is the plan that is returned.
    pub on_plan: Option<&'a (dyn Fn(&Solution) + Sync)>,
}

impl Options<'_> {
    /// Passes `solution` to [`on_plan`](Self::on_plan).
    pub(crate) fn report_plan(&self, solution: &Solution) {
        if let Some(callback) = self.on_plan {
            callback(solution);
        }
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            objective: Objective::default(),
            limits: Limits::NONE,
            refine_time: Duration::ZERO,
            job_count: NonZeroUsize::MIN,
            seed: 0,
            on_plan: None,
        }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("objective", &self.objective)
            .field("limits", &self.limits)
            .field("refine_time", &self.refine_time)
            .field("job_count", &self.job_count)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// The result of [`solve_with`](crate::solve_with).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Summary {
    /// The quantity that was minimized.
    pub objective: Objective,
    /// What was proved. Its lower bound is in the unit of `objective`.
    pub outcome: Outcome<Solution, u64>,
    /// The node counts.
    pub stats: Stats,
    /// A lower bound on the sum of costs of any plan. `Some` whenever `outcome` has a plan.
    pub sum_of_costs_lower_bound: Option<u64>,
}

impl Summary {
    /// The optimal plan, or the best one that was found.
    pub fn solution(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable => None,
            Outcome::Stopped { best, .. } => best.as_ref(),
        }
    }

    /// The cost of the [`solution`](Self::solution), in the objective's unit.
    pub fn cost(&self) -> Option<u64> {
        self.solution().map(|solution| self.objective.compute_cost(solution))
    }

    /// The proved lower bound, in the objective's unit. `None` if the instance is unsolvable.
    pub fn lower_bound(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Stopped { lower_bound, .. } => Some(lower_bound),
            Outcome::Solved(_) | Outcome::Unsolvable => self.cost(),
        }
    }
}
