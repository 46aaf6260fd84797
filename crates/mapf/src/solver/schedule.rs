//! Alternates between the planners and the lower bounds until they meet.
//!
//! Every decision depends on work counts and none on the clock, so a run that is not stopped by a
//! limit always returns the same plan. A work unit takes about 5 ns.

use std::convert::Infallible;

use rand::SeedableRng;
use search_core::{Cost, Limit, Meter, Report};

use super::Options;
use super::horizon::{HorizonPolicy, MAX_RESIDUAL_COUNT};
use crate::Solution;
use crate::graph::Path;
use crate::lower_bound::agent_subset::{self, SubsetResult};
use crate::lower_bound::bottlenecks::Bottlenecks;
use crate::model::Model;
use crate::upper_bound::Rng;
use crate::upper_bound::lacam::{Lacam, LacamResult};
use crate::upper_bound::negotiation::{self, Negotiation};
use crate::upper_bound::prioritized::{plan_prioritized, sort_by_slack};

/// A slice of negotiation has at least this much work, and this much for each agent and step.
const MIN_SLICE_WORK: u64 = 20_000;
const SLICE_WORK_PER_STEP: u64 = 10;
/// Later slices are this fraction of all the negotiation before them.
const SLICE_DIVISOR: u64 = 24;
/// The most work by which LaCAM is postponed for negotiation to finish: about 0.1 s.
const MAX_FALLBACK_DELAY: u64 = 15_000_000;

/// Why a solve ends. The stages return it as an error, so that `?` ends them.
enum Stop {
    /// The incumbent meets the lower bound.
    Optimal,
    Unsolvable,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) struct Schedule<'a, 'limits> {
    model: &'a Model<'a>,
    options: &'a Options<'a>,
    meter: &'a mut Meter<'limits>,
    incumbent: Option<Solution>,
    /// `None` before its first slice, and after its last.
    lacam: Option<Lacam<'a>>,
    /// The work units that LaCAM has used.
    lacam_work: u64,
    /// The work units that the searches of agent subsets have used.
    subset_work: u64,
}

impl<'a, 'limits> Schedule<'a, 'limits> {
    pub(super) fn new(
        model: &'a Model<'a>,
        options: &'a Options<'a>,
        meter: &'a mut Meter<'limits>,
    ) -> Self {
        Self { model, options, meter, incumbent: None, lacam: None, lacam_work: 0, subset_work: 0 }
    }

    pub(super) fn run(mut self) -> Report<Solution> {
        let Err(stop) = self.run_stages();
        match stop {
            Stop::Optimal => self.meter.solved(self.incumbent.expect("it meets the lower bound")),
            Stop::Unsolvable => self.meter.unsolvable(),
            Stop::Limit(limit) => self.meter.stopped(limit, self.incumbent),
        }
    }

    fn run_stages(&mut self) -> Result<Infallible, Stop> {
        let distance_bound = self.model.distances.iter().copied().max().unwrap_or(0);
        self.meter.raise_lower_bound_checked(distance_bound)?;
        let mut order = sort_by_slack(self.model);
        let partial_plan = self.run_prioritized(&mut order, distance_bound)?;
        self.run_negotiation(&partial_plan)?;
        // The horizon is too long for negotiation, so plan again with other priority orders.
        let mut slack = 1;
        loop {
            let lower_bound = self.meter.lower_bound();
            self.run_prioritized(&mut order, lower_bound)?;
            let unbounded_slack = (2 * slack).min(lower_bound);
            slack = self.get_upper_bound().map_or(unbounded_slack, |cost| (cost - lower_bound) / 2);
            self.run_prioritized(&mut order, lower_bound + slack)?;
            self.search_subsets(&order)?;
            self.run_lacam()?;
        }
    }

    fn get_upper_bound(&self) -> Option<Cost> {
        self.incumbent.as_ref().map(Solution::cost)
    }

    /// The work of all stages but LaCAM and the subset searches, whose shares are fractions of it.
    fn get_primary_work(&self) -> u64 {
        self.meter.work() - self.lacam_work - self.subset_work
    }

    fn check_optimality(&self) -> Result<(), Stop> {
        let is_optimal = self.get_upper_bound() == Some(self.meter.lower_bound());
        if is_optimal { Err(Stop::Optimal) } else { Ok(()) }
    }

    /// Makes the valid plan `paths` the incumbent, if it has a lower makespan.
    fn submit_plan(&mut self, paths: Vec<Path>) -> Result<(), Stop> {
        let plan = Solution::from_paths(paths);
        if self.get_upper_bound().is_none_or(|cost| plan.cost() < cost) {
            self.meter.found_solution(plan.cost());
            self.options.report_plan(self.incumbent.insert(plan));
        }
        self.check_optimality()
    }

    /// Plans in `order`, within a `horizon` below the incumbent's makespan, and moves the agents that
    /// failed to the front of `order`. Returns the paths, unless they became the incumbent.
    fn run_prioritized(&mut self, order: &mut [usize], horizon: Cost) -> Result<Vec<Path>, Stop> {
        let paths = plan_prioritized(self.model, order, horizon, self.meter)?;
        if paths.iter().any(Vec::is_empty) {
            order.sort_by_key(|&agent| !paths[agent].is_empty());
            return Ok(paths);
        }
        self.submit_plan(paths).map(|()| Vec::new())
    }

    /// Negotiates from `partial_plan` in slices, with the other stages in between. Returns once the
    /// lower bound exceeds the largest horizon that fits in memory.
    fn run_negotiation(&mut self, partial_plan: &[Path]) -> Result<(), Stop> {
        let (model, agent_count, initial_work) =
            (self.model, partial_plan.len(), self.meter.work());
        let (mut horizon, max_horizon) =
            (self.meter.lower_bound(), negotiation::compute_max_horizon(&model.graph));
        if horizon > max_horizon {
            return Ok(());
        }
        let rng = Rng::seed_from_u64(self.options.seed);
        let mut negotiation = Negotiation::new(model, partial_plan, horizon, rng, self.meter)?;
        let (mut policy, mut bottlenecks) = (HorizonPolicy::default(), Bottlenecks::default());
        let min_slice =
            MIN_SLICE_WORK.max(SLICE_WORK_PER_STEP * agent_count as u64 * u64::from(horizon));
        // Most instances are solved by then, and need no fallback.
        let fallback_work =
            3 * initial_work + MAX_FALLBACK_DELAY.min(12 * initial_work + 5 * MIN_SLICE_WORK);
        let mut work = initial_work;
        loop {
            let slice = min_slice.max(work / SLICE_DIVISOR);
            work += slice;
            let conflict_count = negotiation.run(slice, self.meter)?;
            let lower_bound = self.meter.lower_bound();
            if conflict_count == 0 {
                self.submit_plan(negotiation.to_paths())?;
                horizon = policy.decrease(lower_bound, self.get_upper_bound().unwrap_or(horizon));
            } else if work > initial_work + min_slice {
                bottlenecks.raise_lower_bound(
                    model,
                    &negotiation.rank_congested_cells(),
                    self.meter,
                )?;
                self.check_optimality()?;
                if policy.detect_stall(conflict_count, work) {
                    if conflict_count.min(agent_count) <= MAX_RESIDUAL_COUNT {
                        self.search_subsets(&negotiation.rank_agents())?;
                    }
                    if lower_bound == self.meter.lower_bound() {
                        horizon = policy.increase(
                            horizon,
                            self.get_upper_bound(),
                            conflict_count,
                            agent_count,
                        );
                    }
                }
                if work > fallback_work {
                    self.run_lacam()?;
                }
            }

            let lower_bound = self.meter.lower_bound();
            if lower_bound > max_horizon {
                return Ok(());
            }
            let max_useful_horizon =
                self.get_upper_bound().map_or(4 * (lower_bound + 16), |cost| cost - 1);
            horizon = horizon.clamp(lower_bound, max_useful_horizon.min(max_horizon));
            if horizon != negotiation.horizon() {
                negotiation.set_horizon(horizon, self.meter)?;
                policy.restart();
            }
        }
    }

    /// Runs the exact searches if they are within their share of the work. `ranking` has the most
    /// constrained agents first.
    fn search_subsets(&mut self, ranking: &[usize]) -> Result<(), Stop> {
        // The fewer the agents, the likelier it is that exact search decides the instance.
        let share = self.get_primary_work() * 32 / (ranking.len() as u64).clamp(4, 256);
        if self.subset_work > share {
            return Ok(());
        }
        let (initial_work, max_cost) =
            (self.meter.work(), self.get_upper_bound().map(|cost| cost - 1));
        match agent_subset::search_subsets(self.model, ranking, max_cost, share / 3, self.meter)? {
            SubsetResult::Solved(paths) => self.submit_plan(paths)?,
            SubsetResult::Unsolvable => return Err(Stop::Unsolvable),
            SubsetResult::Open => self.check_optimality()?,
        }
        self.subset_work += self.meter.work() - initial_work;
        Ok(())
    }

    /// Gives LaCAM half as much work as the primary stages, while there is no plan.
    fn run_lacam(&mut self) -> Result<(), Stop> {
        let (initial_work, share) = (self.meter.work(), self.get_primary_work() / 2);
        if self.lacam_work == 0 && self.incumbent.is_none() {
            self.lacam = Lacam::new(self.model, Rng::seed_from_u64(self.options.seed), self.meter)?;
        }
        let Some(mut lacam) = self.lacam.take().filter(|_| self.incumbent.is_none()) else {
            return Ok(());
        };
        match lacam.run(share.saturating_sub(self.lacam_work), self.meter)? {
            LacamResult::Solved(paths) => self.submit_plan(paths)?,
            LacamResult::Unsolvable => return Err(Stop::Unsolvable),
            LacamResult::Suspended => self.lacam = Some(lacam),
            LacamResult::OutOfMemory => {}
        }
        self.lacam_work += self.meter.work() - initial_work;
        Ok(())
    }
}
