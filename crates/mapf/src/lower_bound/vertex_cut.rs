//! The vertex cut bound: a set `K` of cells holds at most `|K|` agents at a time.
//!
//! Proof. Let `T` be the horizon. An agent whose distance avoiding `K` exceeds `T` must be on `K` at
//! some time, which is at least `d(start, K)` and at most `T - d(K, goal)`. Choosing one such time
//! for each of these agents schedules unit jobs with release times and deadlines on `|K|` machines.
//! Earliest deadline first finds such a schedule whenever one exists (Horn, 1974). If it fails, no
//! plan has makespan `T`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::{Limit, Meter};

use super::find_unrefuted_horizon;
use super::subgraph::Subgraph;
use crate::Cell;
use crate::distance::{DistanceMap, UNREACHABLE};
use crate::model::Model;

/// An agent with a shortest path through the cut.
struct Job {
    agent: usize,
    release_time: u32,
    /// The distance from the cut to the goal.
    tail: u32,
    /// The distance avoiding the cut.
    detour: u32,
}

/// A lower bound on the makespan, of at least `lower_bound`, from the distinct cells of `cut`.
pub(super) fn compute_bound(
    model: &Model,
    cut: &[Cell],
    lower_bound: u32,
    meter: &mut Meter,
) -> Result<u32, Limit> {
    let from_cut = DistanceMap::new(&model.graph, cut);
    meter.add_work(2 * model.graph.vertex_count())?;
    let create_job = |agent: usize| {
        let release_time = from_cut.get(model.agents[agent].start);
        let tail = from_cut.get(model.agents[agent].goal);
        let job = Job { agent, release_time, tail, detour: UNREACHABLE };
        (release_time + tail <= model.distances[agent]).then_some(job)
    };
    let mut jobs: Vec<_> = (0..model.agents.len()).filter_map(create_job).collect();
    jobs.sort_by_key(|job| job.release_time);
    // Detours are expensive to compute, and can only weaken the bound.
    if is_schedulable(&jobs, cut.len(), lower_bound) {
        return Ok(lower_bound);
    }

    let graph = Subgraph::new(&model.graph, cut);
    for job in &mut jobs {
        job.detour = graph.compute_distance(model.agents[job.agent], meter)?;
    }
    find_unrefuted_horizon(lower_bound, |horizon| {
        meter.add_work(4 * jobs.len())?;
        Ok(!is_schedulable(&jobs, cut.len(), horizon))
    })
}

/// Earliest deadline first, on `jobs` in order of release. `horizon` is at least every distance.
fn is_schedulable(jobs: &[Job], capacity: usize, horizon: u32) -> bool {
    let mut unreleased = jobs.iter().filter(|job| job.detour > horizon).peekable();
    let mut deadlines = BinaryHeap::new();
    let mut time = 0;
    loop {
        if deadlines.is_empty() {
            let Some(job) = unreleased.peek() else { return true };
            time = job.release_time;
        }
        while let Some(job) = unreleased.next_if(|job| job.release_time <= time) {
            deadlines.push(Reverse(horizon - job.tail));
        }
        for _ in 0..capacity {
            deadlines.pop();
        }
        time += 1;
        if deadlines.peek().is_some_and(|&Reverse(deadline)| deadline < time) {
            return false;
        }
    }
}
