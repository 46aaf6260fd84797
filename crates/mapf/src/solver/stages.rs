//! When each planner and lower bound runs, and with what input. Negotiation is in
//! [`horizon`](super::horizon).

use std::mem;

use search_core::Cost;

use super::schedule::{Schedule, Stage, Stop};
use crate::graph::Path;
use crate::lower_bound::agent_subset::{SubsetResult, search_subsets};
use crate::lower_bound::bottlenecks::Bottlenecks;
use crate::model::Model;
use crate::tuning;
use crate::upper_bound::lacam::{Lacam, LacamResult};
use crate::upper_bound::negotiation::compute_max_horizon;
use crate::upper_bound::prioritized::{plan_prioritized, sort_by_slack};

/// Tries other priority orders, if the horizon is too long for negotiation.
pub(super) struct PrioritizedStage {
    order: Vec<usize>,
    /// What the last pass added to the lower bound.
    slack: Cost,
    max_negotiated_horizon: Option<Cost>,
}

impl PrioritizedStage {
    pub(super) fn new(model: &Model) -> Self {
        Self { order: sort_by_slack(model), slack: 1, max_negotiated_horizon: None }
    }

    /// Plans within `horizon`, and moves the agents that failed to the front of the order. Returns
    /// the paths, unless they are a whole plan.
    pub(super) fn plan_agents(
        &mut self,
        schedule: &mut Schedule,
        horizon: Cost,
    ) -> Result<Vec<Path>, Stop> {
        let paths = plan_prioritized(schedule.model, &self.order, horizon, schedule.meter)?;
        if paths.iter().any(Vec::is_empty) {
            self.order.sort_by_key(|&agent| !paths[agent].is_empty());
            return Ok(paths);
        }
        schedule.submit_plan(paths).map(|()| Vec::new())
    }
}

impl Stage<'_> for PrioritizedStage {
    fn run_slice(&mut self, schedule: &mut Schedule, _: u64) -> Result<(), Stop> {
        let (graph, lower_bound) = (&schedule.model.graph, schedule.meter.lower_bound());
        if lower_bound
            > *self.max_negotiated_horizon.get_or_insert_with(|| compute_max_horizon(graph))
        {
            self.plan_agents(schedule, lower_bound)?;
            let half_gap = schedule.get_upper_bound().map(|cost| (cost - lower_bound) / 2);
            self.slack = half_gap.unwrap_or((2 * self.slack).min(lower_bound));
            self.plan_agents(schedule, lower_bound + self.slack)?;
            schedule.ranking = Some(self.order.clone());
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
            SubsetResult::Solved(paths) => schedule.submit_plan(paths),
            SubsetResult::Unsolvable => Err(Stop::Unsolvable),
            SubsetResult::Open => Ok(()),
        }
    }
}

/// Searches for a first plan.
pub(super) struct LacamStage<'a> {
    /// The primary work at which it starts. `None` once it has started.
    start_work: Option<u64>,
    lacam: Option<Lacam<'a>>,
}

impl LacamStage<'_> {
    pub(super) fn new(initial_work: u64) -> Self {
        let delay = tuning::LACAM_DELAY_FACTOR * initial_work + tuning::MIN_LACAM_DELAY;
        Self { start_work: Some(initial_work + delay.min(tuning::MAX_LACAM_DELAY)), lacam: None }
    }
}

impl<'a> Stage<'a> for LacamStage<'a> {
    fn compute_quota(&self, schedule: &Schedule) -> Option<u64> {
        Some(schedule.get_primary_work() / tuning::LACAM_SHARE_DIVISOR)
    }

    fn run_slice(&mut self, schedule: &mut Schedule<'a, '_>, unused_work: u64) -> Result<(), Stop> {
        if schedule.get_upper_bound().is_some() {
            self.lacam = None;
        } else if self.start_work.take_if(|work| *work < schedule.get_primary_work()).is_some() {
            self.lacam = Some(Lacam::new(schedule.model, schedule.create_rng(), schedule.meter)?);
        }
        let Some(lacam) = &mut self.lacam else { return Ok(()) };
        match lacam.run(unused_work, schedule.meter)? {
            LacamResult::Solved(paths) => schedule.submit_plan(paths)?,
            LacamResult::Unsolvable => return Err(Stop::Unsolvable),
            LacamResult::Suspended => {}
            LacamResult::OutOfMemory => self.lacam = None,
        }
        Ok(())
    }
}
