//! The moves of the annealer. Each replans a few agents, and is rolled back if it loses too much.

use std::cmp::max_by_key;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::worker::{EditLog, Worker};
use crate::graph::trim_final_waits;
use crate::sum_of_costs::problem::Problem;
use crate::sum_of_costs::search::{Collider, MAX_COLLISIONS, Query};
use crate::sum_of_costs::tuning::{self, MoveMix};

/// What the moves of one round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) problem: &'a Problem,
    pub(super) traffic: &'a [u16],
    pub(super) max_makespan: usize,
    pub(super) mix: MoveMix,
    /// `None` if there is one worker.
    pub(super) log: Option<&'a EditLog>,
}

/// How the pending agents of a move are replanned.
struct Replanning {
    /// The most by which the move may raise the sum of costs.
    max_loss: i64,
    /// The number of further collisions that the new routes may have in total.
    collision_budget: usize,
    /// The most that each pending agent is expected to gain.
    expected_gain: usize,
    can_rejoin: bool,
}

impl Worker {
    /// Tries one random move. Some agent must be delayed.
    pub(super) fn try_move(&mut self, round: Round, temperature: f64) {
        // The Metropolis rule, with the threshold drawn first so that it can prune the searches.
        let max_loss = (-temperature * (1.0 - self.rng.random::<f64>()).ln()) as i64;
        let is_accepted = if self.rng.random_bool(round.mix.group_probability) {
            self.try_group(round, max_loss)
        } else {
            self.try_chain(round, max_loss)
        };
        if is_accepted {
            self.commit(round.problem, round.log);
        } else {
            self.roll_back(round.problem);
        }
    }

    /// Makes `agent` wait wherever it leaves a cell that stays free until it comes back.
    pub(super) fn remove_loops(&mut self, problem: &Problem, log: Option<&EditLog>, agent: usize) {
        let max_length = self.get_delay(problem, agent).min(tuning::MAX_LOOP_LENGTH);
        let mut route = self.table.routes()[agent].clone();
        for time in 1..route.len() {
            let (vertex, steps) = (route[time - 1], &mut route[time..]);
            if let Some(length) = steps.iter().take(max_length).position(|&later| later == vertex)
                && !(time..time + length).any(|time| self.table.is_occupied(vertex, time))
            {
                steps[..length].fill(vertex);
            }
        }
        if route != self.table.routes()[agent] {
            trim_final_waits(&mut route);
            if self.install_routes(problem, &[(agent, route)]) {
                self.commit(problem, log);
            } else {
                self.roll_back(problem);
            }
        }
    }

    /// An ejection chain: a delayed agent takes an earlier route with some collisions, and its
    /// colliders are replanned, with collisions of their own.
    fn try_chain(&mut self, round: Round, max_loss: i64) -> bool {
        let problem = round.problem;
        let mut agent = self.choose_agent(problem, 0.0);
        for _ in 1..round.mix.tournament_size {
            let other = self.choose_agent(problem, 0.0);
            agent = max_by_key(other, agent, |&agent| self.get_delay(problem, agent));
        }
        let time = self.choose_release_time(problem, agent);
        self.release(problem, agent, time);
        let max_collisions = self.rng.random_range(1..=MAX_COLLISIONS);
        let prefix_delay =
            problem.get_distances(agent).compute_delay(&self.table.routes()[agent][..=time]);
        let earliest_arrival = (problem.trips[agent].distance + prefix_delay)
            .max(self.table.list_goal_visits(agent).nth(max_collisions).unwrap_or(0));
        let cutoff =
            (self.table.get_cost(agent) - 1).min(earliest_arrival + round.mix.max_first_slack);
        let query = Query {
            max_collisions,
            collision_cost: self.rng.random_range(tuning::FIRST_COLLISION_COSTS),
            can_cross_parked: self.rng.random_bool(tuning::CROSS_PARKED_PROBABILITY),
            ..Query::without_collisions(agent, cutoff)
        };
        if !self.try_query(round, query) {
            return false;
        }
        self.pending_agents.shuffle(&mut self.rng);
        let replanning = Replanning {
            max_loss,
            collision_budget: round
                .mix
                .max_chain_collisions
                .saturating_sub(self.pending_agents.len()),
            expected_gain: tuning::EXPECTED_CHAIN_GAIN,
            can_rejoin: self.rng.random_bool(tuning::REJOIN_PROBABILITY),
        };
        self.replan_pending(round, replanning)
    }

    /// Replans an agent and some that obstruct it, in random order and without collisions.
    fn try_group(&mut self, round: Round, max_loss: i64) -> bool {
        let first = self.choose_agent(round.problem, tuning::UNDELAYED_PROBABILITY);
        let (size, time) = (
            self.rng.random_range(tuning::GROUP_SIZES),
            self.choose_release_time(round.problem, first),
        );
        self.eject(round.problem, first, time);
        for _ in 0..tuning::MAX_GROUP_WALKS {
            if self.pending_agents.len() < size {
                let agent = *self.pending_agents.choose(&mut self.rng).expect("one is pending");
                self.eject_obstructions(round.problem, agent, size);
            }
        }
        // Half of the time the first agent stays at the front, and is replanned last.
        let fixed_count = self.rng.random_range(0..=1);
        self.pending_agents[fixed_count..].shuffle(&mut self.rng);
        let replanning = Replanning {
            max_loss,
            collision_budget: 0,
            expected_gain: tuning::EXPECTED_GROUP_GAIN,
            can_rejoin: false,
        };
        self.replan_pending(round, replanning)
    }

    /// Ejects the agents that `agent` meets on a random walk that could still arrive earlier, until
    /// `size` agents are pending.
    fn eject_obstructions(&mut self, problem: &Problem, agent: usize, size: usize) {
        let (delay, goal) = (self.get_delay(problem, agent), problem.trips[agent].goal);
        if delay == 0 {
            return;
        }
        let last_visit = self.table.list_goal_visits(agent).next();
        if let Some(time) = last_visit.filter(|time| time + 1 >= self.table.get_cost(agent))
            && let Some(other) = self.table.find_occupant(problem, goal, time)
        {
            self.eject_collider(problem, Collider { agent: other, time });
        }
        let mut time = self.choose_branch_time(problem, agent);
        self.release(problem, agent, time);
        let (distances, route) = (problem.get_distances(agent), &self.table.routes()[agent]);
        let mut vertex = route[time];
        let mut spare_delay = delay - distances.compute_delay(&route[..=time]);
        while vertex != goal && self.pending_agents.len() < size {
            let is_early = |&next: &_| distances.get_step_delay(vertex, next) < spare_delay;
            let steps = problem.tiling.successors(vertex).filter(is_early);
            let Some(next) = steps.choose(&mut self.rng) else { return };
            if let Some(time) = self.table.find_collision(vertex, next, time)
                && let Some(other) = self.table.find_occupant(problem, next, time)
            {
                self.eject_collider(problem, Collider { agent: other, time });
            }
            spare_delay -= distances.get_step_delay(vertex, next);
            (vertex, time) = (next, time + 1);
            self.search.work += tuning::WALK_STEP_WORK;
        }
    }

    /// Replans the pending agents, last first. Returns whether all of them found a route.
    fn replan_pending(&mut self, round: Round, mut replanning: Replanning) -> bool {
        let problem = round.problem;
        while let Some(agent) = self.pending_agents.pop() {
            // Another agent may have taken the cell at which the prefix ends.
            while let Some(time @ 1..) = self.table.get_release_time(agent)
                && self.table.is_occupied(self.table.routes()[agent][time], time)
            {
                self.release(problem, agent, time.saturating_sub(tuning::PREFIX_BACKOFF));
            }
            let get_gain =
                |&other: &_| self.get_delay(problem, other).min(replanning.expected_gain);
            let expected_gain: usize = self.pending_agents.iter().map(get_gain).sum();
            let margin = replanning.max_loss - self.loss + expected_gain as i64;
            let Some(cutoff) = self.table.get_cost(agent).checked_add_signed(margin as isize)
            else {
                return false;
            };
            let rejoin_time = (replanning.can_rejoin && margin >= 0)
                .then(|| self.table.find_rejoin_time(agent))
                .flatten()
                .filter(|&time| Some(time) != self.table.get_release_time(agent));
            let query = Query {
                max_collisions: replanning.collision_budget.min(tuning::MAX_LATER_COLLISIONS),
                collision_cost: self.rng.random_range(tuning::LATER_COLLISION_COSTS),
                rejoin_time: rejoin_time.unwrap_or(usize::MAX),
                ..Query::without_collisions(agent, cutoff.min(round.max_makespan))
            };
            if !self.try_query(round, query) {
                return false;
            }
            replanning.collision_budget =
                replanning.collision_budget.saturating_sub(self.search.colliders.len());
        }
        true
    }

    /// If `query` has a route, ejects its colliders and reserves it.
    fn try_query(&mut self, round: Round, query: Query) -> bool {
        if !self.find_route(round.problem, round.traffic, query) {
            return false;
        }
        for index in 0..self.search.colliders.len() {
            self.eject_collider(round.problem, self.search.colliders[index]);
        }
        self.replace_route(query.agent);
        self.table.reserve(round.problem, query.agent);
        true
    }

    fn eject_collider(&mut self, problem: &Problem, Collider { agent, time }: Collider) {
        let lookback = self.rng.random_range(tuning::LOOKBACK_STEPS);
        self.eject(problem, agent, time.saturating_sub(lookback));
    }

    /// A random agent. One without a delay is kept with `undelayed_probability`.
    fn choose_agent(&mut self, problem: &Problem, undelayed_probability: f64) -> usize {
        loop {
            let agent = self.rng.random_range(0..problem.trips.len());
            self.search.work += 1;
            if self.get_delay(problem, agent) > 0 || self.rng.random_bool(undelayed_probability) {
                return agent;
            }
        }
    }

    fn choose_release_time(&mut self, problem: &Problem, agent: usize) -> usize {
        if self.rng.random_bool(tuning::SUFFIX_PROBABILITY) {
            self.choose_branch_time(problem, agent)
        } else {
            0
        }
    }

    /// A random time from which `agent` could still arrive earlier, or else 0.
    fn choose_branch_time(&mut self, problem: &Problem, agent: usize) -> usize {
        let distances = problem.get_distances(agent);
        let mut steps = self.table.routes()[agent].array_windows();
        let last_delay = steps.rposition(|&[from, to]| distances.get_step_delay(from, to) > 0);
        self.rng.random_range(0..=last_delay.unwrap_or(0))
    }
}
