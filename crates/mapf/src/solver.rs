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
use crate::sum_of_costs::{Optimizer, saturate_cost};
use crate::{Instance, Solution};

/// The search leaves this fraction of a time limit for the polish of its plan.
const POLISH_TIME_DIVISOR: u32 = 40;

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
            Objective::SumOfCosts => solver.minimize_sum_of_costs(options),
        };
        let sum_of_costs_lower_bound = match (options.objective, &outcome) {
            (Objective::SumOfCosts, Outcome::Solved(plan)) => Some(plan.sum_of_costs()),
            (Objective::SumOfCosts, &Outcome::Stopped { lower_bound, .. }) => Some(lower_bound),
            _ => solver.sum_of_costs_lower_bound(),
        };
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
        let polish = |plan| polish_plan(model, plan, meter.work(), options, &mut total_meter);
        let outcome = match outcome.map(polish) {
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

    fn minimize_sum_of_costs(&mut self, options: &Options) -> Report<Solution, u64> {
        let mut meter = Meter::start(&options.limits);
        let (model, plan) = match self.find_first_plan(options, &mut meter) {
            Ok(Some(found)) => found,
            Ok(None) => return widen_bound(meter.unsolvable()),
            Err(limit) => return widen_bound(meter.stopped(limit, None)),
        };
        meter.found_solution(saturate_cost(plan.sum_of_costs()));
        options.report_plan(&plan);
        let mut optimizer = Optimizer::new(model, &plan, options);
        let result = optimizer.minimize(&mut meter);
        let (best, lower_bound) = (optimizer.to_solution(), optimizer.lower_bound());
        let outcome = match result {
            Err(by) if by == Limit::Cost || best.sum_of_costs() > lower_bound => {
                Outcome::Stopped { by, lower_bound, best: Some(best) }
            }
            _ => Outcome::Solved(best),
        };
        Report { outcome, stats: meter.stats() }
    }

    /// Any plan, and the sum of the distances as the bound of `meter`. `None` if there is no plan.
    fn find_first_plan(
        &mut self,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Option<(&Model<'a>, Solution)>, Limit> {
        let Some(model) = self.get_model(meter)? else { return Ok(None) };
        meter.raise_lower_bound_checked(saturate_cost(compute_distance_sum(model)))?;
        // The stages' bounds are on the makespan, so they get a meter of their own.
        let limits = meter.remaining();
        let mut stage_meter = Meter::start(&limits);
        let paths = schedule::find_first_plan(model, options.seed, &mut stage_meter);
        meter.add(stage_meter.stats());
        Ok(paths?.map(|paths| (model, Solution::from_paths(paths))))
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
        let options = Options::default();
        let mut optimizer = Optimizer::new(model, &solution, &options);
        // A limit is the usual way for refinement to end.
        let _ = optimizer.refine(&mut meter);
        optimizer.to_solution()
    }

    /// The sum of the agents' shortest distances. It is `None` until another method has computed
    /// them, which it has whenever it returned a plan.
    pub fn sum_of_costs_lower_bound(&self) -> Option<u64> {
        self.model.as_ref().map(compute_distance_sum)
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
fn polish_plan(
    model: &Model,
    plan: Solution,
    search_work: u64,
    options: &Options,
    meter: &mut Meter,
) -> Solution {
    if plan.sum_of_costs() == compute_distance_sum(model) {
        return plan;
    }
    let mut optimizer = Optimizer::new(model, &plan, options);
    if optimizer.polish(search_work, meter).is_ok() && !options.refine_time.is_zero() {
        let mut limits = meter.remaining();
        limits.time = Some(options.refine_time.min(limits.time.unwrap_or(Duration::MAX)));
        let mut refine_meter = Meter::start(&limits);
        let _ = optimizer.refine(&mut refine_meter);
        meter.add(refine_meter.stats());
    }
    optimizer.to_solution()
}

fn compute_distance_sum(model: &Model) -> u64 {
    model.distances.iter().copied().map(u64::from).sum()
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Solver").field("instance", self.instance).finish_non_exhaustive()
    }
}
