//! An instance with the precomputed data that the stages of the solver share.

use std::borrow::Cow;

use search_core::{Limit, Meter};

use crate::distance::DistanceField;
use crate::graph::{Graph, Path};
use crate::pool::map_in_pool;
use crate::tuning::{DEFAULT_DETOUR, FIELD_BATCH_BYTES, FIELD_CACHE_BYTES};
use crate::{Agent, Instance};

pub(crate) struct Model<'a> {
    pub(crate) graph: Graph,
    pub(crate) agents: &'a [Agent],
    /// The length of each agent's shortest path.
    pub(crate) distances: Vec<u32>,
    /// The work units that [`new`](Self::new) added to its meter.
    pub(crate) work: usize,
    /// The maximum number of threads that a stage may use, through [`map_in_pool`].
    pub(crate) job_count: usize,
    /// The fields of the first agents.
    cached_fields: Vec<DistanceField>,
}

impl<'a> Model<'a> {
    /// Computes each agent's distance, and raises the lower bound of `meter` to the largest: no agent
    /// arrives sooner than it would alone. `None` if some goal is unreachable.
    pub(crate) fn new(
        instance: &'a Instance,
        job_count: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        let (graph, agents) = (Graph::new(instance.grid()), instance.agents());
        let field_size = DistanceField::compute_size(&graph);
        let (mut distances, mut cached_fields, mut work) = (Vec::new(), Vec::new(), 0);
        let mut byte_count = 0;
        for batch in agents.chunks(FIELD_BATCH_BYTES.div_ceil(field_size)) {
            for field in map_in_pool(job_count, batch, |&agent| {
                DistanceField::new(&graph, agent, DEFAULT_DETOUR)
            }) {
                let Some(field) = field else { return Ok(None) };
                meter.raise_lower_bound(field.distance());
                meter.add_work(field.work())?;
                work += field.work();
                distances.push(field.distance());
                byte_count += field.byte_count();
                if byte_count <= FIELD_CACHE_BYTES {
                    cached_fields.push(field);
                }
            }
        }
        Ok(Some(Self { graph, agents, distances, work, job_count, cached_fields }))
    }

    /// A field of `agent` that covers a small detour.
    pub(crate) fn get_field(&self, agent: usize) -> Cow<'_, DistanceField> {
        let compute_field = || {
            let field = DistanceField::new(&self.graph, self.agents[agent], DEFAULT_DETOUR);
            Cow::Owned(field.expect("`Model::new` checks that every goal is reachable"))
        };
        self.cached_fields.get(agent).map_or_else(compute_field, Cow::Borrowed)
    }

    pub(crate) fn build_shortest_path(&self, agent: usize) -> Path {
        self.get_field(agent).build_shortest_path(&self.graph)
    }
}
