//! The solver's public interface.

mod horizon;
mod options;
pub(crate) mod schedule;
mod stages;
#[cfg(test)]
mod tests;

use std::time::Duration;

use search_core::{Limit, Limits, Meter, Outcome, Report};

pub use self::options::{Objective, Options, Summary};
use self::schedule::Schedule;
use crate::model::Model;
use crate::pool::run_in_pool;
use crate::upper_bound::refine;
use crate::{Instance, Solution};

/// The search leaves this fraction of a time limit for the polish of its plan.
const POLISH_TIME_DIVISOR: u32 = 20;

/// A plan of minimum makespan, or `None` if `instance` has no plan.
///
/// Some instances never finish. Use [`solve_within`] unless the agents are few.
pub fn solve(instance: &Instance) -> Option<Solution> {
    solve_within(instance, &Limits::NONE).outcome.solved()
}

/// Like [`solve`], but stops at `limits` with a proved lower bound and the best plan known.
///
/// [`Limits::nodes`] counts single-agent searches and expanded configurations. [`Limits::states`]
/// bounds what one stage stores: joint configurations, or pairs of a cell and a time.
pub fn solve_within(instance: &Instance, limits: &Limits) -> Report<Solution> {
    Solver::new(instance).solve_within(limits)
}

/// Like [`solve_within`], with a choice of objective, refinement, threads and seed.
///
/// ```
/// use mapf::{Agent, Cell, Grid, Instance, Options};
///
/// let agent = Agent { start: Cell { row: 0, column: 0 }, goal: Cell { row: 0, column: 2 } };
/// let instance = Instance::new(Grid::from_rows(["..."])?, [agent])?;
/// let summary = mapf::solve_with(&instance, &Options { seed: 7, ..Options::default() });
/// assert_eq!((summary.cost(), summary.lower_bound()), (Some(2), Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_with(instance: &Instance, options: &Options) -> Summary {
    run_in_pool(options.job_count, |job_count| {
        let mut solver = Solver { instance, job_count, model: None };
        let Report { outcome, stats } = match options.objective {
            Objective::Makespan => widen_bound(solver.minimize_makespan(options)),
        };
        let sum_of_costs_lower_bound = solver.sum_of_costs_lower_bound();
        Summary { objective: options.objective, outcome, stats, sum_of_costs_lower_bound }
    })
}

fn widen_bound(Report { outcome, stats }: Report<Solution>) -> Report<Solution, u64> {
    let outcome = match outcome {
        Outcome::Solved(solution) => Outcome::Solved(solution),
        Outcome::Unsolvable => Outcome::Unsolvable,
        Outcome::Stopped { by, lower_bound, best } => {
            Outcome::Stopped { by, lower_bound: lower_bound.into(), best }
        }
    };
    Report { outcome, stats }
}

/// Solves and refines one instance, and computes its distances only once.
pub struct Solver<'a> {
    instance: &'a Instance,
    job_count: usize,
    model: Option<Model<'a>>,
}

impl<'a> Solver<'a> {
    /// Does no work yet.
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, job_count: usize::MAX, model: None }
    }

    /// The same as the function [`solve_within`].
    pub fn solve_within(&mut self, limits: &Limits) -> Report<Solution> {
        self.minimize_makespan(&Options { limits: *limits, ..Options::default() })
    }

    fn minimize_makespan(&mut self, options: &Options) -> Report<Solution> {
        let mut total_meter = Meter::start(&options.limits);
        // A search that does not finish must leave time for the sum of costs.
        let get_search_time = |time: Duration| {
            time.saturating_sub(options.refine_time.clamp(time / POLISH_TIME_DIVISOR, time / 2))
        };
        let limits = Limits { time: options.limits.time.map(get_search_time), ..options.limits };
        let mut meter = Meter::start(&limits);
        let model = match self.get_model(&mut meter) {
            Ok(Some(model)) => model,
            Ok(None) => return meter.unsolvable(),
            Err(limit) => return meter.stopped(limit, None),
        };
        let Report { outcome, stats } = Schedule::new(model, options, &mut meter).run();
        total_meter.add(stats);
        let outcome = match outcome.map(|plan| polish_plan(model, plan, options, &mut total_meter))
        {
            // The polish can lower the makespan, and a limit can interrupt the stage that raised the bound.
            Outcome::Stopped { by, lower_bound, best: Some(best) }
                if best.cost() == lower_bound && by != Limit::Cost =>
            {
                Outcome::Solved(best)
            }
            outcome => outcome,
        };
        Report { outcome, stats: total_meter.stats() }
    }

    /// Lowers the sum of costs of `solution` without raising its makespan.
    ///
    /// Returns at a time, node or cancel limit in `limits`, when the sum reaches its
    /// [lower bound](Self::sum_of_costs_lower_bound), or when many attempts in a row have failed. A
    /// `solution` that does not [replay](Solution::replay) is returned unchanged.
    pub fn refine(&mut self, solution: Solution, limits: &Limits) -> Solution {
        let mut meter = Meter::start(limits);
        if solution.replay(self.instance).is_err() {
            return solution;
        }
        let Ok(Some(model)) = self.get_model(&mut meter) else { return solution };
        let mut paths = solution.into_paths();
        // A limit is the usual way for refinement to end, and leaves `paths` valid.
        let _ = refine::lower_sum_of_costs(model, &mut paths, &mut meter);
        Solution::from_paths(paths)
    }

    /// The sum of the agents' shortest distances. It is `None` until another method has computed
    /// them, which it has whenever it returned a plan.
    pub fn sum_of_costs_lower_bound(&self) -> Option<u64> {
        Some(self.model.as_ref()?.distances.iter().copied().map(u64::from).sum())
    }

    /// `None` if some goal is unreachable.
    fn get_model(&mut self, meter: &mut Meter) -> Result<Option<&Model<'a>>, Limit> {
        match &self.model {
            // The schedule depends on the work count, and every call must return the same plan.
            Some(model) => meter.add_work(model.work)?,
            None => self.model = Model::new(self.instance, self.job_count, meter)?,
        }
        Ok(self.model.as_ref())
    }
}

/// Lowers the sum of costs of the plan that is returned: briefly, then for `options.refine_time`.
/// A limit is a normal end of either step, and leaves the plan valid.
fn polish_plan(model: &Model, plan: Solution, options: &Options, meter: &mut Meter) -> Solution {
    let initial_sum = plan.sum_of_costs();
    let mut paths = plan.into_paths();
    if refine::straighten_paths(model, &mut paths, meter).is_ok() && !options.refine_time.is_zero()
    {
        let mut limits = meter.remaining();
        limits.time = Some(options.refine_time.min(limits.time.unwrap_or(Duration::MAX)));
        let mut refine_meter = Meter::start(&limits);
        let _ = refine::lower_sum_of_costs(model, &mut paths, &mut refine_meter);
        meter.add(refine_meter.stats());
    }
    let plan = Solution::from_paths(paths);
    if plan.sum_of_costs() < initial_sum {
        options.report_plan(&plan);
    }
    plan
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Solver").field("instance", self.instance).finish_non_exhaustive()
    }
}
