//! One copy of the plan, and changes to it that can be rolled back.

use crate::sum_of_costs::problem::{Problem, Route, compute_cost};
use crate::sum_of_costs::search::{Preferences, Query, Search};
use crate::sum_of_costs::table::Table;
use crate::upper_bound::Rng;

/// An agent that the current move has released.
struct Change {
    agent: usize,
    /// The earliest time from which it was released.
    time: usize,
    /// Its route before the move, once that is replaced.
    old_route: Option<Route>,
}

/// The new routes of an accepted move, and the amount by which they raised the sum of costs.
pub(super) struct Edit {
    pub(super) routes: Vec<(usize, Route)>,
    pub(super) loss: i64,
}

/// Between moves, every route is reserved and the plan is valid.
pub(super) struct Worker {
    pub(super) table: Table,
    pub(super) search: Search,
    pub(super) rng: Rng,
    /// The sum of costs before the current move.
    pub(super) cost: u64,
    /// The amount by which the current move has raised the sum of costs so far.
    pub(super) loss: i64,
    /// The released agents that the current move has yet to replan.
    pub(super) pending_agents: Vec<usize>,
    /// The accepted moves, if another worker needs them.
    pub(super) edits: Option<Vec<Edit>>,
    changes: Vec<Change>,
    spare_routes: Vec<Route>,
}

impl Worker {
    pub(super) fn new(problem: &Problem, table: Table, rng: Rng) -> Self {
        Self {
            cost: compute_cost(table.routes()),
            table,
            search: Search::new(&problem.tiling),
            rng,
            loss: 0,
            pending_agents: Vec::new(),
            edits: None,
            changes: Vec::new(),
            spare_routes: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn get_delay(&self, problem: &Problem, agent: usize) -> usize {
        self.table.get_cost(agent) - problem.trips[agent].distance
    }

    /// Releases the route of `agent` from `time` on, or from slightly earlier.
    pub(super) fn release(&mut self, problem: &Problem, agent: usize, time: usize) {
        // A prefix that ends on the goal could make the new route end before the release time.
        let prefix = &self.table.routes()[agent][..time.min(self.table.get_cost(agent))];
        let goal = problem.trips[agent].goal;
        let time = prefix.iter().rposition(|&vertex| vertex != goal).map_or(0, |last| last + 1);
        match self.changes.iter_mut().find(|change| change.agent == agent) {
            Some(change) => change.time = change.time.min(time),
            None => self.changes.push(Change { agent, time, old_route: None }),
        }
        self.table.release(problem, agent, time);
    }

    /// Releases `agent`, and makes it pending.
    pub(super) fn eject(&mut self, problem: &Problem, agent: usize, time: usize) {
        if self.table.get_release_time(agent).is_none() {
            self.pending_agents.push(agent);
        }
        self.release(problem, agent, time);
    }

    pub(super) fn find_route(&mut self, problem: &Problem, traffic: &[u16], query: Query) -> bool {
        let preferences = Preferences { traffic, pending_agents: &self.pending_agents };
        self.search.find_route(problem, &self.table, query, &preferences, &mut self.rng)
    }

    /// Gives the released `agent` the route of the last search, without reserving it.
    pub(super) fn replace_route(&mut self, agent: usize) {
        self.loss += self.search.route.len() as i64 - self.table.routes()[agent].len() as i64;
        self.table.swap_route(agent, &mut self.search.route);
        let change = self.changes.iter_mut().find(|change| change.agent == agent);
        change.expect("the agent was released").old_route.get_or_insert_with(|| {
            std::mem::replace(&mut self.search.route, self.spare_routes.pop().unwrap_or_default())
        });
    }

    /// Ends a move that has reserved every route again.
    pub(super) fn commit(&mut self) {
        if let Some(edits) = &mut self.edits {
            let copy = |change: &Change| (change.agent, self.table.routes()[change.agent].clone());
            edits.push(Edit { routes: self.changes.iter().map(copy).collect(), loss: self.loss });
        }
        self.cost = self.cost.strict_add_signed(std::mem::take(&mut self.loss));
        self.spare_routes.extend(self.changes.drain(..).filter_map(|change| change.old_route));
    }

    /// Ends a move by restoring the plan.
    pub(super) fn roll_back(&mut self, problem: &Problem) {
        for change in &mut self.changes {
            if let Some(mut route) = change.old_route.take() {
                self.table.release(problem, change.agent, change.time);
                self.table.swap_route(change.agent, &mut route);
                self.spare_routes.push(route);
            }
        }
        for change in self.changes.drain(..) {
            self.table.reserve(problem, change.agent);
        }
        self.pending_agents.clear();
        self.loss = 0;
    }

    /// Installs `routes` as one move, unless they collide or lose more than `max_loss`.
    pub(super) fn try_routes(
        &mut self,
        problem: &Problem,
        routes: &[(usize, Route)],
        max_loss: i64,
    ) {
        for (agent, route) in routes {
            let old_route = &self.table.routes()[*agent];
            let common_length = old_route.iter().zip(route).take_while(|(old, new)| old == new);
            self.release(problem, *agent, common_length.count() - 1);
            self.search.route.clone_from(route);
            self.replace_route(*agent);
        }
        for &(agent, _) in routes {
            if self.loss > max_loss
                || self.table.find_rejoin_time(agent) != self.table.get_release_time(agent)
            {
                return self.roll_back(problem);
            }
            self.table.reserve(problem, agent);
        }
        self.commit();
    }
}
