//! Conflict-free paths for some of the agents, and searches for the others.

use std::borrow::Cow;
use std::sync::Mutex;

use search_core::{Limit, Meter};

use super::interval_search::IntervalSearch;
use super::reservations::ReservationTable;
use crate::Cell;
use crate::graph::Path;
use crate::model::Model;
use crate::tuning::{BASE_NODE_COUNT, MAX_NODE_COUNT, NODES_PER_STEP};

/// The work units of one node.
const NODE_WORK: usize = 8;

pub(crate) struct PartialPlan<'a> {
    model: &'a Model<'a>,
    horizon: u32,
    /// An agent that is not planned has an empty path.
    paths: Vec<Path>,
    table: ReservationTable,
    /// Search buffers that no thread is using.
    idle_searches: Mutex<Vec<IntervalSearch>>,
}

/// The path that a search found, and the work that has yet to be metered.
#[must_use]
pub(crate) struct SearchResult {
    path: Option<Path>,
    node_count: usize,
    field_work: usize,
}

impl SearchResult {
    /// Adds the work to `meter`, and returns the path.
    pub(crate) fn record(self, meter: &mut Meter) -> Result<Option<Path>, Limit> {
        meter.expand()?;
        meter.generate(self.node_count as u64);
        meter.add_work(self.node_count * NODE_WORK + self.field_work)?;
        Ok(self.path)
    }
}

impl<'a> PartialPlan<'a> {
    /// A plan without paths, in which agents must arrive by `horizon`.
    pub(crate) fn new(model: &'a Model<'a>, horizon: u32) -> Self {
        Self {
            model,
            horizon,
            paths: vec![Path::new(); model.agents.len()],
            table: ReservationTable::new(&model.graph, horizon),
            idle_searches: Mutex::default(),
        }
    }

    pub(crate) fn into_paths(self) -> Vec<Path> {
        self.paths
    }

    /// The size of the reservation table.
    pub(crate) fn byte_count(&self) -> usize {
        self.table.byte_count()
    }

    /// Whether `path` conflicts with none of the plan's.
    pub(crate) fn is_free(&self, path: &[Cell]) -> bool {
        self.table.is_free(path)
    }

    /// Gives `agent`, which has no path, a `path` that [is free](Self::is_free).
    pub(crate) fn insert(&mut self, agent: usize, path: Path) {
        self.table.toggle(&path);
        self.paths[agent] = path;
    }

    /// Searches for a free path of `agent`, which has none, with each of `deadlines` in turn. They
    /// are at most the horizon.
    pub(crate) fn search(
        &self,
        agent: usize,
        deadlines: impl IntoIterator<Item = u32>,
    ) -> SearchResult {
        let (graph, field) = (&self.model.graph, self.model.get_field(agent));
        let field_work = if let Cow::Owned(field) = &field { field.work() } else { 0 };
        let lock_searches = || self.idle_searches.lock().expect("no thread panics with this lock");
        let idle_search = lock_searches().pop();
        let mut search = idle_search.unwrap_or_else(|| IntervalSearch::new(graph, &self.table));
        let max_node_count =
            MAX_NODE_COUNT.min(BASE_NODE_COUNT + NODES_PER_STEP * self.horizon as usize);
        let mut node_count = 0;
        let path = deadlines.into_iter().find_map(|deadline| {
            let path = search.find_path(graph, &self.table, &field, deadline, max_node_count);
            node_count += search.node_count();
            path
        });
        lock_searches().push(search);
        SearchResult { path, node_count, field_work }
    }
}
