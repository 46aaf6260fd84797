//! An instance in the coordinates of the tiling, with the data that all threads share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::seq::IteratorRandom;

use super::goal_distances::GoalDistances;
use super::tiling::{TILE_AREA, Tiling, Vertex};
use super::tuning;
use crate::Solution;
use crate::graph::Path;
use crate::model::Model;
use crate::upper_bound::Rng;

/// An agent's vertex at each time from 0 to its last arrival on its goal.
pub(super) type Route = Vec<Vertex>;

#[inline]
pub(super) fn get_position(route: &[Vertex], time: usize) -> Vertex {
    route[time.min(route.len() - 1)]
}

/// The sum of costs.
pub(super) fn compute_cost(routes: &[Route]) -> u64 {
    routes.iter().map(|route| route.len() as u64 - 1).sum()
}

pub(super) fn compute_makespan(routes: &[Route]) -> usize {
    routes.iter().map(|route| route.len() - 1).max().unwrap_or(0)
}

#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) start: Vertex,
    pub(super) goal: Vertex,
    /// The length of a shortest path. An agent's delay is its cost minus this.
    pub(super) distance: usize,
}

pub(super) struct Problem {
    pub(super) tiling: Tiling,
    pub(super) vertex_count: usize,
    pub(super) trips: Vec<Trip>,
    /// For each vertex, one more than the agent whose goal it is, or 0.
    goal_numbers: Vec<u16>,
    distances: Vec<OnceLock<GoalDistances>>,
    distance_bytes: AtomicUsize,
    distance_work: AtomicUsize,
}

impl Problem {
    pub(super) fn new(model: &Model) -> Self {
        let tiling = Tiling::new(&model.graph);
        let trips: Vec<_> = (model.agents.iter().zip(&model.distances))
            .map(|(agent, &distance)| Trip {
                start: tiling.to_vertex(agent.start),
                goal: tiling.to_vertex(agent.goal),
                distance: distance as usize,
            })
            .collect();
        let mut goal_numbers = vec![0; tiling.tile_count() * TILE_AREA];
        for (trip, number) in trips.iter().zip(1..) {
            goal_numbers[trip.goal.index()] = number;
        }
        Self {
            distances: trips.iter().map(|_| OnceLock::new()).collect(),
            distance_bytes: AtomicUsize::new(0),
            distance_work: AtomicUsize::new(0),
            vertex_count: model.graph.vertex_count(),
            tiling,
            trips,
            goal_numbers,
        }
    }

    /// One more than the agent whose goal is `vertex`, or 0.
    #[inline]
    pub(super) fn get_goal_number(&self, vertex: Vertex) -> usize {
        self.goal_numbers[vertex.index()].into()
    }

    #[inline]
    pub(super) fn get_goal_owner(&self, vertex: Vertex) -> Option<usize> {
        self.get_goal_number(vertex).checked_sub(1)
    }

    /// Computes the distances of `agent` on first use, since many agents never need them.
    #[inline]
    pub(super) fn get_distances(&self, agent: usize) -> &GoalDistances {
        self.distances[agent].get_or_init(|| {
            let Trip { goal, distance, .. } = self.trips[agent];
            let distances =
                GoalDistances::new(&self.tiling, goal, distance as u32 + tuning::DISTANCE_MARGIN);
            self.distance_bytes.fetch_add(distances.byte_count(), Ordering::Relaxed);
            self.distance_work.fetch_add(distances.work, Ordering::Relaxed);
            distances
        })
    }

    /// Drops the stored distances if they exceed their memory limit. Returns the work of those that
    /// were computed since the last call, which does not depend on the order of the threads.
    pub(super) fn trim_distances(&mut self) -> usize {
        if *self.distance_bytes.get_mut() > tuning::MAX_DISTANCE_BYTES {
            self.distances.fill_with(OnceLock::new);
            *self.distance_bytes.get_mut() = 0;
        }
        std::mem::take(self.distance_work.get_mut())
    }

    /// A random shortest route of `agent`.
    pub(super) fn sample_shortest_route(&self, agent: usize, rng: &mut Rng) -> Route {
        let distances = self.get_distances(agent);
        let choose_step = |&from: &Vertex| {
            let is_progress = |&to: &Vertex| distances.get_step_delay(from, to) == 0;
            self.tiling.successors(from).filter(is_progress).choose(rng)
        };
        std::iter::successors(Some(self.trips[agent].start), choose_step).collect()
    }

    pub(super) fn to_routes(&self, plan: &Solution) -> Vec<Route> {
        let convert = |path: &Path| path.iter().map(|&cell| self.tiling.to_vertex(cell)).collect();
        plan.paths().iter().map(convert).collect()
    }

    pub(super) fn to_solution(&self, routes: &[Route]) -> Solution {
        let convert = |route: &Route| route.iter().map(|&at| self.tiling.to_cell(at)).collect();
        Solution::from_paths(routes.iter().map(convert).collect())
    }
}
