//! One copy of the plan, and changes to it that can be rolled back.

use std::sync::{Arc, Mutex, MutexGuard};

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

/// The new routes of an accepted move, each with its agent.
type Edit = Arc<[(usize, Route)]>;

/// The accepted moves of all workers, in the order in which each of them applies them.
pub(super) type EditLog = Mutex<Vec<Edit>>;

fn lock_log(log: &EditLog) -> MutexGuard<'_, Vec<Edit>> {
    log.lock().expect("no thread panics with this lock")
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
    /// The number of entries of the log that `table` includes.
    pub(super) edit_count: usize,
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
            edit_count: 0,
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

    /// Ends a move that has reserved every route again. With a `log`, the move must also fit after
    /// those that other workers have accepted meanwhile, or else it is rolled back.
    pub(super) fn commit(&mut self, problem: &Problem, log: Option<&EditLog>) {
        let Some(log) = log else { return self.keep_changes() };
        let copy = |change: &Change| (change.agent, self.table.routes()[change.agent].clone());
        let (edit, max_loss): (Edit, _) =
            (self.changes.iter().map(copy).collect(), self.loss.max(0));
        loop {
            let mut edits = lock_log(log);
            if edits.len() == self.edit_count {
                edits.push(edit);
                self.edit_count += 1;
                return self.keep_changes();
            }
            drop(edits);
            self.roll_back(problem);
            self.apply_log(problem, log);
            if !self.install_routes(problem, &edit) || self.loss > max_loss {
                return self.roll_back(problem);
            }
        }
    }

    /// Applies the moves that other workers have accepted.
    pub(super) fn apply_log(&mut self, problem: &Problem, log: &EditLog) {
        let edits = lock_log(log)[self.edit_count..].to_vec();
        for edit in edits {
            assert!(self.install_routes(problem, &edit), "the edit was made on the same plan");
            self.keep_changes();
            self.edit_count += 1;
        }
    }

    fn keep_changes(&mut self) {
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

    /// Starts a move that consists of `routes`. Returns whether they are free of collisions.
    pub(super) fn install_routes(&mut self, problem: &Problem, routes: &[(usize, Route)]) -> bool {
        for (agent, route) in routes {
            let old_route = &self.table.routes()[*agent];
            let common_steps = old_route.iter().zip(route).take_while(|(old, new)| old == new);
            self.release(problem, *agent, common_steps.count() - 1);
            self.search.route.clone_from(route);
            self.replace_route(*agent);
        }
        routes.iter().all(|&(agent, _)| {
            let is_free = self.table.is_free(agent);
            if is_free {
                self.table.reserve(problem, agent);
            }
            is_free
        })
    }
}
