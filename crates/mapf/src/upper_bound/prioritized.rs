//! Prioritized planning (Erdmann and Lozano-Pérez, 1987): each agent in turn avoids the agents
//! planned before it.

mod interval_search;
mod reservations;
mod tile_map;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Mutex;

use search_core::{Limit, Meter};

use self::interval_search::IntervalSearch;
use self::reservations::ReservationTable;
use crate::graph::Path;
use crate::model::Model;
use crate::pool::map_in_pool;
use crate::tuning;

/// The work units of one node.
const NODE_WORK: usize = 8;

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
    let batch_size = (model.graph.vertex_count() / tuning::CELLS_PER_BATCH_MEMBER)
        .min(tuning::MAX_BATCH_STEP_COUNT / (horizon as usize + 1))
        .clamp(1, tuning::MAX_BATCH_SIZE);
    let max_node_count = tuning::MAX_NODE_COUNT
        .min(tuning::BASE_NODE_COUNT + tuning::NODES_PER_STEP * horizon as usize);
    let mut table = ReservationTable::new(&model.graph, horizon);
    let mut paths = vec![Path::new(); model.agents.len()];
    let (fixed_agents, order) = order.split_at(fixed_paths.len());
    for (&agent, path) in fixed_agents.iter().zip(fixed_paths) {
        table.reserve(&path);
        paths[agent] = path;
    }
    let idle_searches = Mutex::new(Vec::new());
    let lock_searches = || idle_searches.lock().expect("no thread panics with this lock");
    let mut has_failure = false;
    for batch in order.chunks(batch_size) {
        if table.byte_count() > max_bytes {
            return Ok(None);
        }
        // After a failure the plan only seeds negotiation, so shortest paths are not worth a search.
        let skipped_count = usize::from(has_failure);
        // Returns the path, and the nodes and other work that have yet to be metered.
        let find_path = |table: &ReservationTable, agent: usize| {
            let (field, idle_search) = (model.get_field(agent), lock_searches().pop());
            let mut search =
                idle_search.unwrap_or_else(|| IntervalSearch::new(&model.graph, table));
            let mut node_count = 0;
            let path =
                [model.distances[agent], horizon][skipped_count..].iter().find_map(|&deadline| {
                    let path =
                        search.find_path(&model.graph, table, &field, deadline, max_node_count);
                    node_count += search.node_count();
                    path
                });
            lock_searches().push(search);
            (path, node_count, if let Cow::Owned(field) = &field { field.work() } else { 0 })
        };
        let mut record = |(path, node_count, field_work): (Option<Path>, usize, usize)| {
            meter.expand()?;
            meter.generate(node_count as u64);
            meter.add_work(node_count * NODE_WORK + field_work).map(|()| path)
        };
        let results = map_in_pool(model.job_count, batch, |&agent| find_path(&table, agent));
        for (&agent, result) in batch.iter().zip(results) {
            let mut path = record(result)?;
            if agent != batch[0] && path.as_ref().is_some_and(|path| !table.is_free(path)) {
                path = record(find_path(&table, agent))?;
            }
            has_failure |= path.is_none();
            paths[agent] = path.inspect(|path| table.reserve(path)).unwrap_or_default();
        }
    }
    Ok(Some(paths))
}
