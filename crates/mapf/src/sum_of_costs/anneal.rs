//! Simulated annealing over valid plans.
//!
//! On several threads, each has its own copy of the plan, and a log of the accepted moves keeps the
//! copies equal. Most moves are rejected, and few accepted ones collide with a concurrent one. The
//! result then depends on the threads' timing.

mod moves;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use search_core::{Limit, Meter};

use self::moves::Round;
use self::worker::{EditLog, Worker};
use super::budget::Budget;
use super::incumbent::Incumbent;
use super::problem::{Problem, Route, compute_makespan};
use super::table::Table;
use super::tiling::TILE_AREA;
use super::tuning::{self, MoveMix};
use crate::pool::for_each_in_pool;
use crate::upper_bound::Rng;

/// The work units of reserving one step in a new table.
const RESERVATION_WORK: usize = 5;

/// The parameters of one cooling.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub(super) first_temperature: f64,
    pub(super) mix: MoveMix,
    pub(super) job_count: usize,
}

pub(super) struct Annealer {
    /// The first holds the current plan.
    workers: Vec<Worker>,
    /// `None` if there is one worker.
    log: Option<EditLog>,
    /// The tie-breaking penalty of each vertex.
    traffic: Vec<u16>,
    max_makespan: usize,
}

impl Annealer {
    /// Starts from the valid plan `routes`, whose makespan is at most `max_makespan`.
    pub(super) fn new(
        problem: &Problem,
        routes: Vec<Route>,
        max_makespan: usize,
        rng: Rng,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let max_time = max_makespan.min(compute_makespan(&routes) + tuning::INITIAL_SPARE_TIME);
        let mut table = Table::new(problem, routes, max_time)?;
        for agent in 0..problem.trips.len() {
            table.reserve(problem, agent);
            meter.add_work(RESERVATION_WORK * table.get_cost(agent))?;
            if table.is_full() {
                return Err(Limit::States);
            }
        }
        let traffic = compute_traffic(problem, table.routes());
        let workers = vec![Worker::new(problem, table, rng)];
        Ok(Self { workers, log: None, traffic, max_makespan })
    }

    /// Lowers the temperature linearly over `budget`. Ends early if the plan meets the lower bound.
    pub(super) fn cool(
        &mut self,
        problem: &mut Problem,
        cycle: Cycle,
        budget: &Budget,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Cycle { first_temperature, .. } = cycle;
        let mut checkpoint_work = 0;
        while let Some(progress) = budget.get_progress(meter)
            && self.workers[0].cost > incumbent.lower_bound
        {
            if meter.work() >= checkpoint_work || self.workers[0].table.is_full() {
                self.submit_plan(problem, incumbent, meter);
                self.fit_table(problem, meter)?;
                self.add_workers(problem, cycle.job_count);
                checkpoint_work = meter.work() + tuning::CHECKPOINT_WORK_PER_STEP * incumbent.cost;
            }
            let temperature =
                first_temperature + (tuning::LAST_TEMPERATURE - first_temperature) * progress;
            self.run_round(problem, cycle.mix, temperature, incumbent.lower_bound, meter)
                .inspect_err(|_| self.submit_plan(problem, incumbent, meter))?;
        }
        self.submit_plan(problem, incumbent, meter);
        Ok(())
    }

    fn submit_plan(&mut self, problem: &Problem, incumbent: &mut Incumbent, meter: &mut Meter) {
        let worker = &mut self.workers[0];
        if worker.cost < incumbent.cost {
            // The searches minimize arrival times alone, so a delayed agent may wander.
            (0..problem.trips.len())
                .for_each(|agent| worker.remove_loops(problem, self.log.as_ref(), agent));
            incumbent.submit(problem, worker.table.routes(), meter);
        }
    }

    /// Rebuilds the table if it is full or does not fit the makespan, which also updates the traffic.
    fn fit_table(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Limit> {
        let table = &self.workers[0].table;
        let spare_time = table.max_time() - compute_makespan(table.routes());
        let is_short =
            spare_time < *tuning::SPARE_TIMES.start() && table.max_time() < self.max_makespan;
        if is_short || spare_time > *tuning::SPARE_TIMES.end() || table.is_full() {
            self.workers.truncate(1);
            let Worker { table, rng, .. } = self.workers.remove(0);
            *self = Self::new(problem, table.into_routes(), self.max_makespan, rng, meter)?;
        }
        Ok(())
    }

    /// Adds a worker for each further job, as far as memory allows.
    fn add_workers(&mut self, problem: &Problem, job_count: usize) {
        let max_count = 1 + tuning::MAX_REPLICA_BYTES / self.workers[0].table.byte_count();
        while self.workers.len() < job_count.min(max_count).min(tuning::MAX_WORKER_COUNT) {
            let first = &mut self.workers[0];
            let mut worker =
                Worker::new(problem, first.table.clone(), Rng::from_rng(&mut first.rng));
            worker.edit_count = first.edit_count;
            self.workers.push(worker);
            self.log.get_or_insert_default();
        }
    }

    fn run_round(
        &mut self,
        problem: &mut Problem,
        mix: MoveMix,
        temperature: f64,
        lower_bound: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.expand()?;
        let (traffic, log) = (&self.traffic, self.log.as_ref());
        let round = Round { problem, traffic, max_makespan: self.max_makespan, mix, log };
        let work = if log.is_some() { tuning::PARALLEL_ROUND_WORK } else { tuning::ROUND_WORK };
        let is_finished = AtomicBool::new(false);
        for_each_in_pool(&mut self.workers, |worker| {
            while !is_finished.load(Ordering::Relaxed) {
                if let Some(log) = log {
                    worker.apply_log(round.problem, log);
                }
                if worker.search.work < work && worker.cost > lower_bound {
                    worker.try_move(round, temperature);
                } else {
                    is_finished.store(true, Ordering::Relaxed);
                }
            }
        });
        if let Some(log) = &mut self.log {
            for worker in &mut self.workers {
                worker.apply_log(problem, log);
                worker.edit_count = 0;
            }
            *log = EditLog::default();
        }
        let work = self.workers.iter_mut().map(|worker| worker.search.take_work(meter)).max();
        meter.add_work(work.unwrap_or(0) + problem.trim_distances())
    }
}

/// A penalty for each vertex that grows with the number of times that `routes` enter it.
fn compute_traffic(problem: &Problem, routes: &[Route]) -> Vec<u16> {
    let mut traffic = vec![0u16; problem.tiling.tile_count() * TILE_AREA];
    let mut move_count = 1;
    for &[from, to] in routes.iter().flat_map(|route| route.array_windows()) {
        traffic[to.index()] = traffic[to.index()].saturating_add((from != to).into());
        move_count += usize::from(from != to);
    }
    let scale = tuning::TRAFFIC_PENALTY.powi(2) * problem.vertex_count as f32 / move_count as f32;
    for value in &mut traffic {
        *value = (f32::from(*value) * scale).sqrt() as u16;
    }
    traffic
}
