//! Runs the [stages](super::stages) in rounds, until the planners and the lower bounds meet.
//!
//! Every decision depends on work counts and none on the clock, so a run that is not stopped by a
//! limit always returns the same plan.

use std::convert::Infallible;

use rand::SeedableRng;
use search_core::{Cost, Limit, Meter, Outcome, Report};

use super::Options;
use super::horizon::NegotiationStage;
use super::stages::{LacamStage, PassingStage, PrioritizedStage, SubsetStage};
use crate::graph::Path;
use crate::lower_bound::bottlenecks::Bottlenecks;
use crate::model::Model;
use crate::tuning::{self, MAX_PLAN_CELL_COUNT};
use crate::upper_bound::Rng;
use crate::{Cell, Solution};

/// A planner or a lower bound that works in slices.
pub(super) trait Stage<'a> {
    /// The work that this stage may have used in all, given that of the primary stages. `None` for a
    /// primary stage, which runs in every round and sizes its own slices.
    fn compute_quota(&self, _schedule: &Schedule) -> Option<u64> {
        None
    }

    /// Runs one slice. `unused_work` is what is left of the quota.
    fn run_slice(&mut self, schedule: &mut Schedule<'a, '_>, unused_work: u64) -> Result<(), Stop>;
}

/// Why a solve ends. The stages return it as an error, so that `?` ends them.
pub(super) enum Stop {
    /// The incumbent meets the lower bound, or any plan will do.
    Solved,
    Unsolvable,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The first plan that any stage finds, or `None` if there is no plan. The lower bound of `meter`
/// must hold for the makespan, and is raised.
pub(crate) fn find_first_plan(
    model: &Model,
    seed: u64,
    meter: &mut Meter,
) -> Result<Option<Vec<Path>>, Limit> {
    let options = Options { seed, ..Options::default() };
    let schedule = Schedule { accepts_any_plan: true, ..Schedule::new(model, &options, meter) };
    match schedule.run().outcome {
        Outcome::Stopped { by, .. } => Err(by),
        outcome => Ok(outcome.solved().map(Solution::into_paths)),
    }
}

/// What the stages share. The lower bound is in `meter`.
pub(super) struct Schedule<'a, 'limits> {
    pub(super) model: &'a Model<'a>,
    pub(super) meter: &'a mut Meter<'limits>,
    /// A planner's request to bound the bottlenecks at these cells, the most congested first.
    pub(super) congested_cells: Vec<Cell>,
    /// A planner's request to search subsets of these agents, the most constrained first.
    pub(super) ranking: Option<Vec<usize>>,
    /// The paths that the search found for a prefix of the ranking of prioritized planning.
    pub(super) subset_paths: Vec<Path>,
    /// Whether the lower bound is a horizon for which negotiation has the memory.
    pub(super) is_negotiating: bool,
    /// Whether the primary stages did nothing in the last round, for lack of memory.
    pub(super) is_primary_idle: bool,
    pub(super) accepts_any_plan: bool,
    options: &'a Options<'a>,
    incumbent: Option<Solution>,
    /// The work of the stages that have a quota.
    secondary_work: u64,
}

impl<'a, 'limits> Schedule<'a, 'limits> {
    pub(super) fn new(
        model: &'a Model<'a>,
        options: &'a Options<'a>,
        meter: &'a mut Meter<'limits>,
    ) -> Self {
        let congested_cells = Vec::new();
        Self {
            model,
            meter,
            congested_cells,
            ranking: None,
            subset_paths: Vec::new(),
            is_negotiating: true,
            is_primary_idle: false,
            accepts_any_plan: false,
            options,
            incumbent: None,
            secondary_work: 0,
        }
    }

    pub(super) fn run(mut self) -> Report<Solution> {
        let Err(stop) = self.run_stages();
        match stop {
            Stop::Solved => self.meter.solved(self.incumbent.expect("a plan was submitted")),
            Stop::Unsolvable => self.meter.unsolvable(),
            Stop::Limit(limit) => self.meter.stopped(limit, self.incumbent),
        }
    }

    fn run_stages(&mut self) -> Result<Infallible, Stop> {
        let distance_bound = self.model.distances.iter().copied().max().unwrap_or(0);
        self.meter.raise_lower_bound_checked(distance_bound)?;
        if self.model.distances.iter().map(|&distance| u64::from(distance) + 1).sum::<u64>()
            > MAX_PLAN_CELL_COUNT as u64
        {
            return Err(Limit::States.into());
        }
        let agent_count = self.model.agents.len();
        let max_vertex_count = agent_count * tuning::CROWDED_CELLS_PER_AGENT;
        if agent_count >= tuning::MIN_CROWDED_AGENT_COUNT
            && self.model.graph.vertex_count() <= max_vertex_count
        {
            let step_count = agent_count as u64 * u64::from(distance_bound);
            LacamStage::new(self).run_slice(self, tuning::CROWDED_WORK_PER_STEP * step_count)?;
        }
        let mut prioritized = PrioritizedStage::new(self.model);
        let partial_plan = prioritized.plan_agents(self, distance_bound)?;
        let mut stages: [(&mut dyn Stage, u64); _] = [
            (&mut NegotiationStage::new(self, partial_plan), 0),
            (&mut prioritized, 0),
            (&mut PassingStage::default(), 0),
            (&mut Bottlenecks::default(), 0),
            (&mut SubsetStage, 0),
            (&mut LacamStage::new(self), 0),
        ];
        loop {
            let (round_work, primary_work) = (self.meter.work(), self.get_primary_work());
            for (stage, used_work) in &mut stages {
                let (quota, initial_work) = (stage.compute_quota(self), self.meter.work());
                if let Some(unused_work) = quota.unwrap_or(0).checked_sub(*used_work) {
                    stage.run_slice(self, unused_work)?;
                    self.check_solved()?;
                }
                if quota.is_some() {
                    *used_work += self.meter.work() - initial_work;
                    self.secondary_work += self.meter.work() - initial_work;
                }
            }
            if self.is_primary_idle && self.meter.work() == round_work {
                return Err(Limit::States.into());
            }
            (self.ranking, self.is_primary_idle) = (None, self.get_primary_work() == primary_work);
        }
    }

    pub(super) fn get_upper_bound(&self) -> Option<Cost> {
        self.incumbent.as_ref().map(Solution::cost)
    }

    pub(super) fn get_primary_work(&self) -> u64 {
        self.meter.work() - self.secondary_work
    }

    pub(super) fn create_rng(&self) -> Rng {
        Rng::seed_from_u64(self.options.seed)
    }

    fn check_solved(&self) -> Result<(), Stop> {
        let is_sufficient = |cost| self.accepts_any_plan || cost == self.meter.lower_bound();
        if self.get_upper_bound().is_some_and(is_sufficient) { Err(Stop::Solved) } else { Ok(()) }
    }

    /// Makes the valid plan `paths` the incumbent, if it has a lower makespan.
    pub(super) fn submit_plan(&mut self, paths: Vec<Path>) -> Result<(), Stop> {
        let plan = Solution::from_paths(paths);
        if self.get_upper_bound().is_none_or(|cost| plan.cost() < cost) {
            self.meter.found_solution(plan.cost());
            self.options.report_plan(self.incumbent.insert(plan));
        }
        self.check_solved()
    }
}
