//! Lowers the sum of costs of a valid plan, and proves a lower bound on it.
//!
//! Read in this order: [`tiling`] and [`table`] hold the plan as bit planes, [`search`] replans one
//! agent, [`anneal`] chains such searches into moves, and [`proof`] raises the bound. This file
//! alternates between the last two. Without a time limit it counts work and never reads the clock.

#![expect(clippy::similar_names, reason = "`tile` and `time` are the two axes of the table")]

mod anneal;
mod budget;
mod goal_distances;
mod incumbent;
mod problem;
mod proof;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod tuning;

use rand::SeedableRng;
use search_core::{Limit, Meter};

use self::anneal::{Annealer, Cycle};
use self::budget::Budget;
use self::incumbent::Incumbent;
pub(crate) use self::incumbent::saturate_cost;

use self::problem::Problem;
use self::proof::Proof;
use crate::model::Model;
use crate::upper_bound::Rng;
use crate::{Options, Solution};

/// Holds the best plan and bound, which stay valid when a limit stops any of its methods.
pub(crate) struct Optimizer<'a> {
    problem: Problem,
    incumbent: Incumbent<'a>,
    job_count: usize,
    rng: Rng,
}

impl<'a> Optimizer<'a> {
    /// Starts from a valid `plan`. Each better one goes to the callback of `options`.
    pub(crate) fn new(model: &Model, plan: &Solution, options: &'a Options) -> Self {
        let problem = Problem::new(model);
        let incumbent = Incumbent::new(&problem, plan, options);
        Self {
            problem,
            incumbent,
            job_count: model.job_count,
            rng: Rng::seed_from_u64(options.seed),
        }
    }

    pub(crate) fn lower_bound(&self) -> u64 {
        self.incumbent.lower_bound
    }

    pub(crate) fn to_solution(&self) -> Solution {
        self.problem.to_solution(&self.incumbent.routes)
    }

    /// Returns once the plan is proved optimal.
    pub(crate) fn minimize(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        if self.incumbent.is_optimal() {
            return Ok(());
        }
        let time_limit = meter.remaining().time;
        let [warm_up, proof_phase] = [tuning::WARM_UP_SHARE, tuning::PROOF_SHARE]
            .map(|share| Budget::NONE.with_time(time_limit.map(|time| time.mul_f64(share))));
        let mut annealer = self.create_annealer(usize::MAX, meter)?;
        let mut proof = Some(Proof::new(&self.problem, self.rng.clone()));
        let mut work = tuning::FIRST_CYCLE_WORK_PER_STEP * self.incumbent.cost;
        self.run_greedy_cycle(&mut annealer, work, meter)?;
        while !self.incumbent.is_optimal() {
            let is_proving = proof.is_some() && self.is_provable();
            let phase = if is_proving { &proof_phase } else { &warm_up };
            if !phase.is_left(meter) {
                return self.run_last_cycle(&mut annealer, meter);
            }
            self.run_cycle(&mut annealer, 1, &phase.with_work(meter, work), meter)?;
            if let Some(running) = proof.as_mut().filter(|_| self.is_provable()) {
                let budget = proof_phase.with_work(meter, tuning::PROOF_WORK_FACTOR * work);
                match running.run(&mut self.problem, &budget, &mut self.incumbent, meter) {
                    // The formula is too large, but the plan can still improve.
                    Err(Limit::States) => proof = None,
                    result => result?,
                }
            }
            work *= 2;
        }
        Ok(())
    }

    /// Improves the plan within its makespan, until it has no delay or several cycles gain nothing.
    pub(crate) fn refine(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let time_limit = meter.remaining().time;
        let warm_up =
            Budget::NONE.with_time(time_limit.map(|time| time.mul_f64(tuning::WARM_UP_SHARE)));
        let mut annealer = self.create_annealer(self.incumbent.compute_makespan(), meter)?;
        let mut work = tuning::FIRST_CYCLE_WORK_PER_STEP * self.incumbent.cost;
        self.run_greedy_cycle(&mut annealer, work, meter)?;
        let (max_work, mut failure_count) = (tuning::MAX_REFINEMENT_GROWTH * work, 0);
        while failure_count < tuning::MAX_FAILED_CYCLES && !self.incumbent.is_optimal() {
            if failure_count == 0 && !warm_up.is_left(meter) {
                return self.run_last_cycle(&mut annealer, meter);
            }
            let cost = self.incumbent.cost;
            self.run_cycle(&mut annealer, 1, &Budget::NONE.with_work(meter, work), meter)?;
            failure_count = if self.incumbent.cost < cost { 0 } else { failure_count + 1 };
            work = max_work.min(2 * work);
        }
        Ok(())
    }

    /// Improves the plan within its makespan, in work proportional to the `search_work` that found it.
    pub(crate) fn polish(&mut self, search_work: u64, meter: &mut Meter) -> Result<(), Limit> {
        let mut annealer = self.create_annealer(self.incumbent.compute_makespan(), meter)?;
        let work =
            tuning::MIN_POLISH_WORK + (search_work as f64 * tuning::POLISH_WORK_SHARE) as u64;
        let max_work = tuning::MAX_POLISH_WORK_PER_DELAY * self.incumbent.delay();
        self.run_greedy_cycle(&mut annealer, work.min(max_work), meter)
    }

    fn is_provable(&self) -> bool {
        self.incumbent.delay() <= tuning::MAX_PROVABLE_DELAY
            || self.problem.trips.len() <= tuning::MAX_FEW_AGENTS
    }

    fn create_annealer(
        &mut self,
        max_makespan: usize,
        meter: &mut Meter,
    ) -> Result<Annealer, Limit> {
        let (routes, rng) = (self.incumbent.routes.clone(), Rng::from_rng(&mut self.rng));
        Annealer::new(&self.problem, routes, max_makespan, rng, meter)
    }

    /// A short cooling that removes the largest delays.
    fn run_greedy_cycle(
        &mut self,
        annealer: &mut Annealer,
        work: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let cycle = Cycle {
            first_temperature: tuning::GREEDY_TEMPERATURE,
            mix: tuning::GREEDY_MOVES,
            job_count: 1,
        };
        let budget = Budget::NONE.with_work(meter, work);
        annealer.cool(&mut self.problem, cycle, &budget, &mut self.incumbent, meter)
    }

    /// One cooling, from a temperature that suits the incumbent's delay.
    fn run_cycle(
        &mut self,
        annealer: &mut Annealer,
        job_count: usize,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mean_delay = self.incumbent.delay() as f64 / self.problem.trips.len() as f64;
        let first_temperature = (tuning::TEMPERATURE_SCALE * mean_delay.sqrt())
            .clamp(*tuning::FIRST_TEMPERATURES.start(), *tuning::FIRST_TEMPERATURES.end());
        let cycle = Cycle { first_temperature, mix: tuning::THOROUGH_MOVES, job_count };
        annealer.cool(&mut self.problem, cycle, budget, &mut self.incumbent, meter)
    }

    /// One cooling that ends at the time limit. Only this one uses several threads, since its result
    /// depends on the clock anyway.
    fn run_last_cycle(&mut self, annealer: &mut Annealer, meter: &mut Meter) -> Result<(), Limit> {
        let budget = Budget::NONE.with_time(meter.remaining().time);
        self.run_cycle(annealer, self.job_count, &budget, meter)?;
        if self.incumbent.is_optimal() { Ok(()) } else { Err(Limit::Time) }
    }
}
