//! The subset bound: exact search over a few agents, without the rest.
//!
//! Proof. Dropping agents from a plan leaves a plan for the others, of no greater makespan. So a
//! lower bound for a subset holds for all agents, and an unsolvable subset makes the instance
//! unsolvable.
//!
//! Two exact methods complement each other. [Joint search](joint_search) suits two or three agents
//! and long plans, and proves unsolvability. [SAT](sat) suits many agents with a short horizon.

pub(super) mod joint_search;
pub(super) mod sat;

use std::ops::Range;

use search_core::{Cost, Limit, Meter};

use crate::graph::{Path, compute_makespan, trim_final_waits};
use crate::model::Model;
use crate::tuning::{
    FULL_SEARCH_FACTOR, MAX_EXHAUSTED_COUNT, MAX_SAT_AGENT_COUNT, MIN_SAT_AGENT_COUNT,
    SAT_GROWTH_FACTOR,
};

type Search = fn(&Model, &[usize], Range<Cost>, u64, &mut Meter) -> Result<SubsetResult, Limit>;

pub(crate) enum SubsetResult {
    /// One path for each agent searched. Their makespan is optimal or within the lower bound.
    Solved(Vec<Path>),
    /// The same for a proper prefix of the ranking, from [`search_subsets`].
    Partial(Vec<Path>),
    Unsolvable,
    /// No plan was found. The meter has the lower bound that the search proved.
    Open,
}

/// Searches ever longer prefixes of `ranking`, a permutation of the agents, for a makespan in
/// `horizons`, which starts at a proved lower bound, and raises the lower bound of `meter`. Each
/// search gets about `work_budget`.
///
/// A [`SubsetResult::Solved`] plan is one for all agents, in their own order.
pub(crate) fn search_subsets(
    model: &Model,
    ranking: &[usize],
    mut horizons: Range<Cost>,
    work_budget: u64,
    meter: &mut Meter,
) -> Result<SubsetResult, Limit> {
    let mut best = SubsetResult::Open;
    for (search, count, budget) in list_searches(model, work_budget) {
        let result = search(model, &ranking[..count], horizons.clone(), budget, meter)?;
        match result {
            SubsetResult::Unsolvable => return Ok(SubsetResult::Unsolvable),
            SubsetResult::Solved(mut paths) => {
                meter.raise_lower_bound_checked(compute_makespan(&paths))?;
                if count == ranking.len() {
                    let mut plan = vec![Path::new(); count];
                    for (&agent, path) in ranking.iter().zip(paths) {
                        plan[agent] = path;
                    }
                    return Ok(SubsetResult::Solved(plan));
                }
                paths.iter_mut().for_each(trim_final_waits);
                best = SubsetResult::Partial(paths);
            }
            SubsetResult::Open | SubsetResult::Partial(_) => {}
        }
        horizons.start = meter.lower_bound();
        if horizons.is_empty() {
            break;
        }
    }
    Ok(best)
}

/// Each search to run, with the size of its subset and its work budget.
fn list_searches(model: &Model, work_budget: u64) -> Vec<(Search, usize, u64)> {
    let (agent_count, vertex_count) = (model.agents.len(), model.graph.vertex_count());
    let is_few = agent_count <= joint_search::get_max_agent_count(&model.graph);
    let configuration_count =
        (0..agent_count).fold(1, |count, index| (vertex_count - index).saturating_mul(count));
    if is_few && configuration_count <= MAX_EXHAUSTED_COUNT {
        return vec![(joint_search::solve_subset, agent_count, u64::MAX)];
    }
    let mut searches: Vec<(Search, _, _)> = Vec::new();
    for count in 2..agent_count.min(MIN_SAT_AGENT_COUNT) {
        searches.push((joint_search::solve_subset, count, work_budget));
    }
    let mut count = MIN_SAT_AGENT_COUNT;
    while count < SAT_GROWTH_FACTOR * agent_count.min(MAX_SAT_AGENT_COUNT) {
        searches.push((sat::solve_subset, count.min(agent_count), work_budget));
        count *= SAT_GROWTH_FACTOR;
    }
    if is_few {
        searches.push((joint_search::solve_subset, agent_count, FULL_SEARCH_FACTOR * work_budget));
    }
    searches
}
