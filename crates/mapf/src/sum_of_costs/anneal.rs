//! Simulated annealing over valid plans.
//!
//! On several threads, each has its own copy of the plan. After every round the first copy takes
//! those moves of the others that still fit, and the others take its routes. Rounds are measured in
//! work, so the result does not depend on the threads' timing.

mod moves;
mod worker;

use rand::SeedableRng;
use search_core::{Limit, Meter};

use self::moves::Round;
use self::worker::Worker;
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
    /// The routes in which the other workers may differ from the first.
    updates: Vec<(usize, Route)>,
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
        Ok(Self { workers, updates: Vec::new(), traffic, max_makespan })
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
            (0..problem.trips.len()).for_each(|agent| worker.remove_loops(problem, agent));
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
            first.edits = Some(Vec::new());
            let mut worker =
                Worker::new(problem, first.table.clone(), Rng::from_rng(&mut first.rng));
            worker.edits = Some(Vec::new());
            self.workers.push(worker);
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
        let work =
            if self.workers.len() == 1 { tuning::ROUND_WORK } else { tuning::PARALLEL_ROUND_WORK };
        let round = Round { problem, traffic: &self.traffic, max_makespan: self.max_makespan, mix };
        for_each_in_pool(&mut self.workers, |index, worker| {
            if index > 0 {
                worker.try_routes(round.problem, &self.updates, i64::MAX);
                worker.edits = Some(Vec::new());
            }
            while worker.search.work < work && worker.cost > lower_bound {
                worker.try_move(round, temperature);
            }
        });
        let work = self.workers.iter_mut().map(|worker| worker.search.take_effort(meter));
        let work = work.max().unwrap_or(0);
        self.merge_edits(problem);
        meter.add_work(work + problem.trim_distances())
    }

    fn merge_edits(&mut self, problem: &Problem) {
        let [first, others @ ..] = &mut self.workers[..] else { return };
        let Some(first_edits) = first.edits.take() else { return };
        let other_edits = || others.iter().flat_map(|worker| worker.edits.iter().flatten());
        for edit in other_edits() {
            first.try_routes(problem, &edit.routes, edit.loss.max(0));
        }
        let edits = first_edits.iter().chain(other_edits());
        let mut agents: Vec<_> =
            edits.flat_map(|edit| &edit.routes).map(|&(agent, _)| agent).collect();
        agents.sort_unstable();
        agents.dedup();
        self.updates =
            agents.into_iter().map(|agent| (agent, first.table.routes()[agent].clone())).collect();
        first.edits = Some(Vec::new());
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
