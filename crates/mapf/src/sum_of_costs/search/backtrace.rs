//! Builds a route from the history of a search, backward from its endpoint.

use rand::RngExt;
use search_core::set_bits;

use super::{Endpoint, Scope, Search};
use crate::graph::trim_final_waits;
use crate::sum_of_costs::problem::get_position;
use crate::sum_of_costs::tiling::{CellSet, Vertex};
use crate::sum_of_costs::tuning;
use crate::upper_bound::Rng;

/// The work units of one step of the backtrace, with its later reservation.
const STEP_WORK: usize = 8;

/// An agent that a route collides with, and the time of the collision.
#[derive(Clone, Copy)]
pub(in crate::sum_of_costs) struct Collider {
    pub(in crate::sum_of_costs) agent: usize,
    pub(in crate::sum_of_costs) time: usize,
}

/// What a route should avoid when it has a choice.
#[derive(Default)]
pub(in crate::sum_of_costs) struct Preferences<'a> {
    /// A penalty for each vertex, or none.
    pub(in crate::sum_of_costs) traffic: &'a [u16],
    /// Released agents, whose old routes may still suit them.
    pub(in crate::sum_of_costs) pending_agents: &'a [usize],
}

impl Search {
    /// Writes `route` and `colliders`.
    pub(super) fn trace_route<const LEVELS: usize>(
        &mut self,
        scope: &Scope,
        Endpoint { mut vertex, time: end_time, mut level }: Endpoint,
        preferences: &Preferences,
        rng: &mut Rng,
    ) {
        let Scope { problem, table, query, start_time, .. } = *scope;
        let goal = problem.trips[query.agent].goal;
        self.work += STEP_WORK * (end_time - start_time);
        self.colliders.clear();
        self.route.clone_from(&table.routes()[query.agent]);
        if vertex == goal {
            self.route.resize(end_time + 1, goal);
            self.route[end_time] = goal;
            for &time in scope.goal_visits.iter().filter(|&&time| time > end_time) {
                self.add_collider(scope, goal, time);
            }
        }
        for time in (start_time..end_time).rev() {
            let is_occupied = LEVELS > 1 && table.is_occupied(vertex, time + 1);
            let exit = table.get_exit(vertex, time).unwrap_or(usize::MAX);
            let options = problem.tiling.get_adjacent(vertex);
            let levels_here = self.get_levels::<LEVELS>(vertex.tile(), time);
            let mut option_mask = 0;
            for (index, &option) in options.iter().enumerate() {
                let levels = if option.tile() == vertex.tile() {
                    levels_here
                } else {
                    self.get_levels(option.tile(), time)
                };
                let cost = usize::from(is_occupied || index == exit);
                let is_reachable =
                    (cost <= level) & levels[level.saturating_sub(cost) % LEVELS].contains(option);
                option_mask |= u64::from(is_reachable) << index;
            }
            let index = if option_mask.is_power_of_two() {
                option_mask.trailing_zeros() as usize
            } else {
                choose_option(scope, &options, option_mask, time, preferences, rng)
            };
            if is_occupied {
                self.add_collider(scope, vertex, time + 1);
            }
            if index == exit {
                self.add_collider(scope, vertex, time);
            }
            level -= usize::from(is_occupied || index == exit);
            vertex = options[index];
            self.route[time] = vertex;
        }
        trim_final_waits(&mut self.route);
    }

    #[inline]
    fn get_levels<const LEVELS: usize>(&self, tile: usize, time: usize) -> &[CellSet; LEVELS] {
        let history = &self.tile_histories[tile];
        if history.times.contains(&time) {
            &self.history.as_chunks().0[history.offset + time - history.times.start]
        } else {
            &[CellSet::EMPTY; LEVELS]
        }
    }

    fn add_collider(&mut self, scope: &Scope, vertex: Vertex, time: usize) {
        let occupant = scope.table.find_occupant(scope.problem, vertex, time);
        self.colliders.push(Collider { agent: occupant.expect("the vertex is reserved"), time });
    }
}

/// The index of the vertex at `time` among the `options` in `option_mask`, by noise and penalties.
/// The last option is the vertex at the next time.
#[inline]
fn choose_option(
    &Scope { problem, table, distances, query, .. }: &Scope,
    options: &[Vertex; 5],
    option_mask: u64,
    time: usize,
    preferences: &Preferences,
    rng: &mut Rng,
) -> usize {
    let noise = rng.random::<u64>().to_le_bytes();
    let old_vertex = get_position(&table.routes()[query.agent], time);
    let mut penalties = [0; 5];
    for &agent in preferences.pending_agents {
        let position = get_position(&table.routes()[agent], time);
        for (penalty, &option) in penalties.iter_mut().zip(options) {
            *penalty += u32::from(option == position) * tuning::PENDING_PENALTY;
        }
    }
    let compute_key = |index: usize| {
        let option = options[index];
        let is_late_on_goal = (problem.get_goal_owner(option))
            .is_some_and(|owner| owner != query.agent && time >= problem.trips[owner].distance);
        let penalty = penalties[index]
            + u32::from(noise[index])
            + preferences.traffic.get(option.index()).map_or(0, |&traffic| traffic.into())
            + u32::from(is_late_on_goal) * tuning::GOAL_PENALTY
            + u32::from(option == old_vertex) * tuning::OLD_ROUTE_PENALTY
            + distances.get_step_delay(option, options[4]) as u32 * tuning::LATE_DELAY_PENALTY;
        penalty << 3 | index as u32
    };
    set_bits(option_mask).map(compute_key).min().expect("a reachable node has a predecessor")
        as usize
        & 7
}
