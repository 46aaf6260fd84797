//! Clauses over the delays of two agents, from exhaustive searches of their joint moves.
//!
//! Proof. If two agents alone cannot both arrive within delays `i` and `j`, then in every plan the
//! first has a delay above `i` or the second above `j`. The search omits a move only if an agent's
//! time plus a lower bound on its distance exceeds its deadline, or if the same two cells were
//! reached no later, from where both agents can wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use search_core::{Limit, Meter};

use crate::sum_of_costs::budget::Budget;
use crate::sum_of_costs::incumbent::Incumbent;
use crate::sum_of_costs::problem::{Problem, Route, get_position};
use crate::sum_of_costs::tiling::Vertex;
use crate::sum_of_costs::tuning;
use crate::upper_bound::Rng;

/// The work units of one joint state.
const STATE_WORK: usize = 30;

/// Two agents, each with a delay. At least one of them reaches its delay.
pub(super) type PairClause = [(usize, usize); 2];

/// An agent's vertex, and a lower bound on its distance to the goal.
type Position = (Vertex, u32);

/// Two agents that may obstruct each other.
struct Pair {
    agents: [usize; 2],
    /// Delays that the search could not refute. It need not try larger ones.
    unrefuted: Vec<[usize; 2]>,
}

#[derive(Default)]
pub(super) struct Pairs {
    pairs: Vec<Pair>,
    /// Some shortest routes of each agent that has been paired with all earlier ones.
    samples: Vec<[Route; tuning::PAIR_SAMPLE_COUNT]>,
}

impl Pairs {
    /// Pairs one more agent with the earlier ones. Returns `false` if all are paired.
    pub(super) fn pair_next_agent(
        &mut self,
        problem: &Problem,
        incumbent: &Incumbent,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let agent = self.samples.len();
        let Some(trip) = problem.trips.get(agent) else { return Ok(false) };
        let routes = std::array::from_fn(|_| problem.sample_shortest_route(agent, rng));
        let is_delayed =
            |agent: usize| incumbent.routes[agent].len() > problem.trips[agent].distance + 1;
        // Two agents are compatible if they have no delay in the incumbent, or in some sample.
        let mut others: Vec<_> =
            (0..agent).filter(|&other| is_delayed(agent) || is_delayed(other)).collect();
        meter.add_work(agent + trip.distance * (others.len() / 2 + 8 * routes.len()))?;
        others.retain(|&other| routes.iter().zip(&self.samples[other]).all(has_collision));
        let to_pair = |other| Pair { agents: [agent, other], unrefuted: Vec::new() };
        self.pairs.extend(others.into_iter().map(to_pair));
        self.samples.push(routes);
        Ok(true)
    }

    /// Clauses that the `delays` of the agents violate. They mention no delay above `max_delay + 1`.
    pub(super) fn find_clauses(
        &mut self,
        problem: &Problem,
        delays: &[usize],
        max_delay: usize,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Vec<PairClause>, Limit> {
        let mut clauses = Vec::new();
        for pair in &mut self.pairs {
            let delays = pair.agents.map(|agent| delays[agent]);
            if !pair.refute(problem, delays, &mut { tuning::MAX_FIRST_PAIR_STATES }, meter)? {
                continue;
            }
            for order in [[0, 1], [1, 0]] {
                let mut delays = delays;
                for index in order {
                    pair.raise_delay(problem, &mut delays, index, max_delay, meter)?;
                }
                clauses.push([0, 1].map(|index| (pair.agents[index], delays[index] + 1)));
            }
            if !budget.is_left(meter) {
                break;
            }
        }
        clauses.dedup();
        Ok(clauses)
    }
}

impl Pair {
    /// Raises one of the refuted `delays` as far as they stay refuted, by galloping search.
    fn raise_delay(
        &mut self,
        problem: &Problem,
        delays: &mut [usize; 2],
        index: usize,
        max_delay: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (mut step, mut state_budget) = (1, tuning::MAX_LATER_PAIR_STATES);
        while step > 0 && delays[index] < max_delay && state_budget > 0 {
            let mut raised = *delays;
            raised[index] = max_delay.min(delays[index] + step);
            if self.refute(problem, raised, &mut state_budget, meter)? {
                (*delays, step) = (raised, 2 * step);
            } else {
                step /= 2;
            }
        }
        Ok(())
    }

    /// Whether a search within `state_budget` shows that the agents cannot both keep to `delays`.
    fn refute(
        &mut self,
        problem: &Problem,
        delays: [usize; 2],
        state_budget: &mut usize,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        if self.unrefuted.iter().any(|known| known[0] <= delays[0] && known[1] <= delays[1]) {
            return Ok(false);
        }
        let trips = self.agents.map(|agent| problem.trips[agent]);
        let starts = trips.map(|trip| (trip.start, trip.distance as u32));
        let mut earliest_times = FxHashMap::default();
        // A* for the makespan, with ties to the state that is nearest to both goals.
        let mut open = BinaryHeap::from([Reverse((0, 0, 0u32, starts))]);
        while let Some(Reverse((_, _, time, positions))) = open.pop() {
            let vertices = positions.map(|(vertex, _)| vertex);
            if *state_budget == 0 || vertices == trips.map(|trip| trip.goal) {
                self.unrefuted.push(delays);
                return Ok(false);
            }
            *state_budget -= 1;
            meter.add_work(STATE_WORK)?;
            let time = time + 1;
            let [first_steps, second_steps] = [0, 1].map(|index| {
                let deadline = (trips[index].distance + delays[index]) as u32;
                list_steps(
                    problem,
                    self.agents[index],
                    positions[index],
                    deadline.saturating_sub(time),
                )
            });
            for &first in &first_steps {
                for &second in &second_steps {
                    if first.0 == second.0 || [second.0, first.0] == vertices {
                        continue;
                    }
                    let earliest = earliest_times.entry((first.0, second.0)).or_insert(u32::MAX);
                    if time < *earliest {
                        *earliest = time;
                        let makespan = time + first.1.max(second.1);
                        open.push(Reverse((makespan, first.1 + second.1, time, [first, second])));
                    }
                }
            }
        }
        Ok(true)
    }
}

/// The next positions of `agent` that are within `max_distance` of its goal.
fn list_steps(
    problem: &Problem,
    agent: usize,
    (vertex, distance): Position,
    max_distance: u32,
) -> ArrayVec<Position, 5> {
    let distances = problem.get_distances(agent);
    (problem.tiling.successors(vertex))
        .map(|next| (next, distance + distances.get_step_delay(vertex, next) as u32 - 1))
        .filter(|&(_, distance)| distance <= max_distance)
        .collect()
}

fn has_collision((first, second): (&Route, &Route)) -> bool {
    (0..first.len().max(second.len())).any(|time| {
        let get_step = |route| (get_position(route, time), get_position(route, time + 1));
        let ((first_from, first_to), (second_from, second_to)) =
            (get_step(first), get_step(second));
        first_to == second_to || (first_from, first_to) == (second_to, second_from)
    })
}
