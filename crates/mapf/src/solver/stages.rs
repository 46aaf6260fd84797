//! When each planner and lower bound runs, and with what input. Negotiation is in
//! [`horizon`](super::horizon).

use std::mem;

use rand::SeedableRng;
use search_core::{Cost, Limit};

use super::schedule::{Schedule, Stage, Stop};
use crate::graph::Path;
use crate::lower_bound::agent_subset::{SubsetResult, search_subsets};
use crate::lower_bound::bottlenecks::Bottlenecks;
use crate::lower_bound::passing;
use crate::model::Model;
use crate::tuning;
use crate::upper_bound::Rng;
use crate::upper_bound::lacam::{Lacam, LacamResult};
use crate::upper_bound::prioritized::{plan_prioritized, sort_by_slack};

/// Tries other priority orders, if the horizon is too long for negotiation.
pub(super) struct PrioritizedStage {
    order: Vec<usize>,
    /// What the last pass added to the lower bound.
    slack: Cost,
    /// The memory limit of the next pass. `None` once a pass has exceeded it.
    max_bytes: Option<usize>,
}

impl PrioritizedStage {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            order: sort_by_slack(model),
            slack: 1,
            max_bytes: Some(tuning::MAX_FIRST_RESERVATION_BYTES),
        }
    }

    /// Plans within `horizon`, around the paths of a solved subset, and moves the agents that failed to
    /// the front of the order. Returns the paths, which are empty if they became the incumbent.
    pub(super) fn plan_agents(
        &mut self,
        schedule: &mut Schedule,
        horizon: Cost,
    ) -> Result<Vec<Path>, Stop> {
        let Schedule { model, meter, subset_paths, .. } = schedule;
        if let Some(max_bytes) = self.max_bytes.take()
            && let Some(paths) = plan_prioritized(
                model,
                &self.order,
                mem::take(subset_paths),
                horizon,
                max_bytes,
                meter,
            )?
        {
            self.max_bytes = Some(tuning::MAX_RESERVATION_BYTES);
            if paths.iter().any(Vec::is_empty) {
                self.order.sort_by_key(|&agent| !paths[agent].is_empty());
                return Ok(paths);
            }
            schedule.submit_plan(paths)?;
        }
        Ok(vec![Path::new(); self.order.len()])
    }
}

impl Stage<'_> for PrioritizedStage {
    fn run_slice(&mut self, schedule: &mut Schedule, _: u64) -> Result<(), Stop> {
        let lower_bound = schedule.meter.lower_bound();
        if !schedule.is_negotiating && self.max_bytes.is_some() {
            self.plan_agents(schedule, lower_bound)?;
            let half_gap = schedule.get_upper_bound().map(|cost| (cost - lower_bound) / 2);
            self.slack = half_gap.unwrap_or((2 * self.slack).min(lower_bound));
            self.plan_agents(schedule, lower_bound + self.slack)?;
            schedule.ranking = Some(self.order.clone());
        }
        Ok(())
    }
}

/// Tests once whether the agents lack the room to pass each other.
#[derive(Default)]
pub(super) struct PassingStage {
    is_done: bool,
}

impl Stage<'_> for PassingStage {
    fn run_slice(&mut self, schedule: &mut Schedule, _: u64) -> Result<(), Stop> {
        let delay = tuning::PASSING_DELAY_FACTOR
            * passing::VERTEX_WORK
            * schedule.model.graph.vertex_count();
        let is_due = schedule.get_upper_bound().is_none() && schedule.meter.work() > delay as u64;
        if is_due
            && !mem::replace(&mut self.is_done, true)
            && passing::is_unsolvable(schedule.model, schedule.meter)?
        {
            return Err(Stop::Unsolvable);
        }
        Ok(())
    }
}

impl Stage<'_> for Bottlenecks {
    fn run_slice(&mut self, schedule: &mut Schedule, _: u64) -> Result<(), Stop> {
        let (cells, lower_bound) =
            (mem::take(&mut schedule.congested_cells), schedule.meter.lower_bound());
        Ok(self.raise_lower_bound(schedule.model, &cells, lower_bound, schedule.meter)?)
    }
}

pub(super) struct SubsetStage;

impl Stage<'_> for SubsetStage {
    fn compute_quota(&self, schedule: &Schedule) -> Option<u64> {
        let (min_count, max_count) = tuning::SUBSET_SHARE_RANGE;
        let agent_count = (schedule.model.agents.len() as u64).clamp(min_count, max_count);
        Some(schedule.get_primary_work() * tuning::SUBSET_SHARE_AGENT_COUNT / agent_count)
    }

    fn run_slice(&mut self, schedule: &mut Schedule, _: u64) -> Result<(), Stop> {
        let Some(ranking) = schedule.ranking.take() else { return Ok(()) };
        let budget = self.compute_quota(schedule).unwrap_or(0) / tuning::SUBSET_BUDGET_DIVISOR;
        let horizons =
            schedule.meter.lower_bound()..schedule.get_upper_bound().unwrap_or(Cost::MAX);
        match search_subsets(schedule.model, &ranking, horizons, budget, schedule.meter)? {
            SubsetResult::Solved(paths) => schedule.submit_plan(paths)?,
            SubsetResult::Partial(paths) if !schedule.is_negotiating => {
                schedule.subset_paths = paths;
            }
            SubsetResult::Unsolvable => return Err(Stop::Unsolvable),
            SubsetResult::Partial(_) | SubsetResult::Open => {}
        }
        Ok(())
    }
}

/// Searches for a first plan.
pub(super) struct LacamStage<'a> {
    /// The primary work at which it starts.
    start_work: u64,
    lacam: Option<Lacam<'a>>,
    rng: Rng,
}

impl LacamStage<'_> {
    pub(super) fn new(schedule: &Schedule) -> Self {
        let initial_work = schedule.meter.work();
        let delay = tuning::LACAM_DELAY_FACTOR * initial_work + tuning::MIN_LACAM_DELAY;
        let start_work = initial_work + delay.min(tuning::MAX_LACAM_DELAY);
        Self { start_work, lacam: None, rng: schedule.create_rng() }
    }
}

impl<'a> Stage<'a> for LacamStage<'a> {
    fn compute_quota(&self, schedule: &Schedule) -> Option<u64> {
        let work = schedule.get_primary_work();
        Some(if schedule.is_primary_idle {
            u64::MAX
        } else if schedule.accepts_any_plan {
            work * tuning::FIRST_PLAN_LACAM_FACTOR
        } else {
            work * u64::from(work > self.start_work)
        })
    }

    fn run_slice(&mut self, schedule: &mut Schedule<'a, '_>, unused_work: u64) -> Result<(), Stop> {
        let lacam = self.lacam.take();
        if schedule.get_upper_bound().is_some() || (lacam.is_none() && unused_work == 0) {
            return Ok(());
        }
        let mut lacam = match lacam {
            Some(lacam) => lacam,
            None => Lacam::new(schedule.model, Rng::from_rng(&mut self.rng), schedule.meter)?,
        };
        match lacam.run(unused_work, schedule.meter)? {
            LacamResult::Solved(paths) => schedule.submit_plan(paths)?,
            LacamResult::Unsolvable => return Err(Stop::Unsolvable),
            LacamResult::Suspended => self.lacam = Some(lacam),
            LacamResult::OutOfMemory if schedule.is_primary_idle => {
                return Err(Limit::States.into());
            }
            // The next slice starts again, with other random choices.
            LacamResult::OutOfMemory => {}
        }
        Ok(())
    }
}
