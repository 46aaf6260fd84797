//! Prioritized planning (Erdmann and Lozano-Pérez, 1987): each agent in turn avoids the agents
//! planned before it.

mod interval_search;
mod partial_plan;
mod reservations;
mod tile_map;

use std::cmp::Reverse;

use search_core::{Limit, Meter};

pub(crate) use self::partial_plan::PartialPlan;
use crate::graph::Path;
use crate::model::Model;
use crate::pool::map_in_pool;
use crate::tuning::{CELLS_PER_BATCH_MEMBER, MAX_BATCH_SIZE, MAX_BATCH_STEP_COUNT};

/// The agents in descending order of distance, so that those with the least slack choose first.
pub(crate) fn sort_by_slack(model: &Model) -> Vec<usize> {
    let mut order: Vec<_> = (0..model.agents.len()).collect();
    order.sort_by_key(|&agent| Reverse(model.distances[agent]));
    order
}

/// Plans the agents in `order`, the first of which keep the conflict-free `fixed_paths`. One that
/// finds no path within `horizon` gets an empty path. If all succeed, each has a shortest path unless
/// the agents before it leave none. `None` if the reservations exceed `max_bytes`.
///
/// The agents of a batch search in parallel, and one whose path conflicts with an earlier member's
/// searches again. The batches depend only on the map and `horizon`, so the plan is the same on any
/// number of threads.
pub(crate) fn plan_prioritized(
    model: &Model,
    order: &[usize],
    fixed_paths: Vec<Path>,
    horizon: u32,
    max_bytes: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Path>>, Limit> {
    let batch_size = (model.graph.vertex_count() / CELLS_PER_BATCH_MEMBER)
        .min(MAX_BATCH_STEP_COUNT / (horizon as usize + 1))
        .clamp(1, MAX_BATCH_SIZE);
    let mut plan = PartialPlan::new(model, horizon);
    let mut has_failure = false;
    let (fixed_agents, order) = order.split_at(fixed_paths.len());
    for (&agent, path) in fixed_agents.iter().zip(fixed_paths) {
        plan.insert(agent, path);
    }
    for batch in order.chunks(batch_size) {
        if plan.byte_count() > max_bytes {
            return Ok(None);
        }
        // After a failure the plan only seeds negotiation, so shortest paths are not worth a search.
        let skipped_count = usize::from(has_failure);
        let search = |plan: &PartialPlan, agent: usize| {
            plan.search(agent, [model.distances[agent], horizon].into_iter().skip(skipped_count))
        };
        let results = map_in_pool(model.job_count, batch, |&agent| search(&plan, agent));
        for (&agent, result) in batch.iter().zip(results) {
            let mut path = result.record(meter)?;
            if agent != batch[0] && path.as_ref().is_some_and(|path| !plan.is_free(path)) {
                path = search(&plan, agent).record(meter)?;
            }
            match path {
                Some(path) => plan.insert(agent, path),
                None => has_failure = true,
            }
        }
    }
    Ok(Some(plan.into_paths()))
}
