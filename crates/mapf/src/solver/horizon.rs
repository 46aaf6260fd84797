//! Negotiation as a stage: chooses the horizon of each slice.
//!
//! The optimum is usually the lower bound, so negotiation starts there. When the conflict count
//! stalls the horizon grows, and after each plan it shrinks again. Even where the horizon was
//! feasible, that round trip tends to remove the last conflicts.
//!
//! A little slack is enough for a plan, and more does not make it come sooner. So the horizon stays
//! near the lower bound, however long the incumbent of another stage is.

use std::mem;

use search_core::Cost;

use super::schedule::{Schedule, Stage, Stop};
use crate::graph::Path;
use crate::tuning;
use crate::upper_bound::negotiation::{Negotiation, compute_max_horizon};

pub(super) struct NegotiationStage<'a> {
    /// The paths from which the first slice starts.
    partial_plan: Vec<Path>,
    negotiation: Option<Negotiation<'a>>,
    /// The largest horizon that fits in memory.
    max_horizon: Cost,
    policy: HorizonPolicy,
}

impl NegotiationStage<'_> {
    pub(super) fn new(schedule: &Schedule, partial_plan: Vec<Path>) -> Self {
        let work = schedule.meter.work();
        let overdue_work = Some(work + tuning::OVERDUE_WORK);
        let policy = HorizonPolicy { work, overdue_work, ..HorizonPolicy::default() };
        let max_horizon = compute_max_horizon(schedule.model);
        Self { partial_plan, negotiation: None, max_horizon, policy }
    }
}

impl<'a> Stage<'a> for NegotiationStage<'a> {
    fn run_slice(&mut self, schedule: &mut Schedule<'a, '_>, _: u64) -> Result<(), Stop> {
        let (model, lower_bound) = (schedule.model, schedule.meter.lower_bound());
        let (agent_count, partial_plan) = (model.agents.len(), mem::take(&mut self.partial_plan));
        if lower_bound > self.max_horizon {
            (self.negotiation, schedule.is_negotiating) = (None, false);
            return Ok(());
        }
        let policy = &mut self.policy;
        let horizon = policy
            .choose_horizon(lower_bound, schedule.get_upper_bound(), agent_count)
            .min(self.max_horizon);
        let is_first_slice = self.negotiation.is_none();
        let negotiation = match &mut self.negotiation {
            Some(negotiation) => negotiation,
            empty => empty.insert(Negotiation::new(
                model,
                &partial_plan,
                horizon,
                schedule.create_rng(),
                schedule.meter,
            )?),
        };
        if horizon != negotiation.horizon() {
            negotiation.set_horizon(horizon, schedule.meter)?;
            policy.progress = None;
        }
        let slice = tuning::MIN_SLICE_WORK
            .max(tuning::SLICE_WORK_PER_STEP * agent_count as u64 * u64::from(lower_bound))
            .max(policy.work / tuning::SLICE_DIVISOR);
        policy.work += slice;
        policy.horizon = horizon;
        policy.conflict_count = negotiation.run(slice, schedule.meter)?;
        if policy.conflict_count == 0 {
            schedule.submit_plan(negotiation.to_paths())?;
            policy.decrease(lower_bound, schedule.get_upper_bound().unwrap_or(horizon));
        } else if !is_first_slice {
            schedule.congested_cells = negotiation.rank_congested_cells();
            if policy.detect_stall() {
                policy.stalled_bound = Some(lower_bound);
                if policy.conflict_count.min(agent_count) <= tuning::MAX_RESIDUAL_COUNT {
                    schedule.ranking = Some(negotiation.rank_agents());
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct HorizonPolicy {
    horizon: Cost,
    /// The work up to the end of the last slice, without that of other stages after the first.
    work: u64,
    /// The least conflict count in the last slice.
    conflict_count: usize,
    /// The conflict count after the last progress at this horizon, and the work then.
    progress: Option<(usize, u64)>,
    /// The lower bound during the last slice, if that stalled. A higher bound explains the stall.
    stalled_bound: Option<Cost>,
    /// The work at which the first plan is overdue. `None` once the horizon was raised for that.
    overdue_work: Option<u64>,
    /// The increases since the last plan.
    increase_count: u32,
    /// The work at which negotiation found its first plan.
    plan_work: Option<u64>,
}

impl HorizonPolicy {
    fn choose_horizon(
        &mut self,
        lower_bound: Cost,
        upper_bound: Option<Cost>,
        agent_count: usize,
    ) -> Cost {
        let max_horizon = (tuning::HORIZON_FACTOR * lower_bound + tuning::HORIZON_MARGIN)
            .min(upper_bound.map_or(Cost::MAX, |cost| cost - 1));
        if self.stalled_bound.take() == Some(lower_bound) {
            if self.horizon < max_horizon || self.plan_work.is_some() {
                self.increase(max_horizon, agent_count);
            } else {
                // The earlier horizons stalled under smaller budgets than they will get now.
                (self.horizon, self.increase_count) = (lower_bound, 0);
            }
        }
        if self.plan_work.is_none()
            && !self.is_residual()
            && self.overdue_work.take_if(|work| *work < self.work).is_some()
            && upper_bound.is_none_or(|cost| {
                cost > lower_bound + lower_bound / tuning::ACCEPTABLE_GAP_DIVISOR
            })
        {
            self.horizon =
                self.horizon.max(lower_bound + lower_bound / tuning::OVERDUE_SLACK_DIVISOR);
        }
        self.horizon.clamp(lower_bound, max_horizon)
    }

    fn is_residual(&self) -> bool {
        self.conflict_count <= tuning::MAX_RESIDUAL_COUNT
    }

    fn detect_stall(&mut self) -> bool {
        match self.progress {
            Some((previous_count, previous_work))
                if 100 * self.conflict_count >= tuning::PROGRESS_PERCENT * previous_count =>
            {
                let work = self.work - self.plan_work.unwrap_or(0) / tuning::PLAN_WORK_DIVISOR;
                let stall_work = if self.is_residual() {
                    work * tuning::RESIDUAL_STALL_PERCENT / 100
                } else {
                    tuning::MIN_STALL_WORK.max(work * tuning::STALL_PERCENT / 100)
                };
                self.work - previous_work > stall_work
            }
            _ => {
                self.progress = Some((self.conflict_count, self.work));
                false
            }
        }
    }

    /// After a plan, closes most of the gap, or all of it if the lower bound is near.
    fn decrease(&mut self, lower_bound: Cost, upper_bound: Cost) {
        self.increase_count = 0;
        self.plan_work.get_or_insert(self.work);
        let gap = upper_bound - lower_bound;
        let is_near = gap <= lower_bound / tuning::NEAR_GAP_DIVISOR;
        self.horizon = lower_bound + if is_near { 0 } else { gap / tuning::GAP_DIVISOR };
    }

    /// The step doubles with each stall, and is larger with many conflicts or a wide gap.
    fn increase(&mut self, max_horizon: Cost, agent_count: usize) {
        let mut step = 1 << self.increase_count.min(tuning::MAX_DOUBLING_COUNT);
        if self.plan_work.is_some() && (self.increase_count > 0 || !self.is_residual()) {
            step = step.max(max_horizon.saturating_sub(self.horizon) / tuning::GAP_DIVISOR);
        }
        self.increase_count += 1;
        let proportional_step = self.horizon as usize * self.conflict_count.min(agent_count)
            / (tuning::GROWTH_DIVISOR * agent_count);
        self.horizon += step.max(proportional_step as Cost);
    }
}
