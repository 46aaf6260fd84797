//! Completes a model of the formula to a plan.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use search_core::{Limit, Meter};

use super::encoding::Encoding;
use crate::sum_of_costs::problem::{Problem, Route};
use crate::sum_of_costs::search::{MAX_COLLISIONS, Preferences, Query, Search};
use crate::sum_of_costs::table::Table;
use crate::sum_of_costs::tuning;
use crate::upper_bound::Rng;

pub(super) enum Routing {
    Complete(Vec<Route>),
    /// Unconstrained agents that must be encoded. There is at least one.
    Failed(Vec<usize>),
}

/// Routes the unconstrained agents within their delays in the model. One that finds no free route
/// displaces others, which are routed again.
pub(super) fn complete_model(
    problem: &Problem,
    encoding: &Encoding,
    delays: &[usize],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Routing, Limit> {
    let agents = 0..problem.trips.len();
    let routes: Vec<_> =
        agents.clone().map(|agent| encoding.read_route(problem, agent, delays[agent])).collect();
    let get_cutoff = |agent: usize| problem.trips[agent].distance + delays[agent];
    let (encoded, mut unconstrained): (Vec<_>, Vec<_>) =
        agents.clone().partition(|&agent| routes[agent].is_some());
    let routes = (routes.into_iter().zip(&problem.trips))
        .map(|(route, trip)| route.unwrap_or_else(|| vec![trip.start]));
    let max_time = agents.clone().map(get_cutoff).max().unwrap_or(0);
    let mut table = Table::new(problem, routes.collect(), max_time)?;
    for agent in encoded {
        table.reserve(problem, agent);
    }
    unconstrained.shuffle(rng);
    unconstrained.sort_by_key(|&agent| delays[agent]);

    let (mut search, preferences) = (Search::new(&problem.tiling), Preferences::default());
    let mut attempt_counts = vec![0; agents.len()];
    let (mut queue, mut is_complete) = (VecDeque::from(unconstrained.clone()), true);
    while let Some(agent) = queue.pop_front() {
        let query = Query::without_collisions(agent, get_cutoff(agent));
        let displacing_query = Query {
            max_collisions: MAX_COLLISIONS,
            collision_cost: max_time as f32,
            can_cross_parked: true,
            ..query
        };
        attempt_counts[agent] += 1;
        if attempt_counts[agent] <= tuning::MAX_ROUTING_ATTEMPTS
            && [query, displacing_query]
                .into_iter()
                .any(|query| search.find_route(problem, &table, query, &preferences, rng))
        {
            for collider in &search.colliders {
                if table.get_release_time(collider.agent).is_none() {
                    table.release(problem, collider.agent, 0);
                    queue.push_back(collider.agent);
                }
            }
            table.swap_route(agent, &mut search.route);
            table.reserve(problem, agent);
        } else {
            attempt_counts[agent] = tuning::MAX_ROUTING_ATTEMPTS;
            is_complete = false;
        }
        let work = search.take_work(meter);
        meter.add_work(work)?;
        if table.is_full() {
            return Err(Limit::States);
        }
    }
    if is_complete {
        return Ok(Routing::Complete(table.into_routes()));
    }
    // An encoded agent fails only when displaced, so the agents that were routed most are the cause.
    let max_count = unconstrained.iter().map(|&agent| attempt_counts[agent]).max().unwrap_or(0);
    unconstrained.retain(|&agent| attempt_counts[agent] == max_count);
    Ok(Routing::Failed(unconstrained))
}
