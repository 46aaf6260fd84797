//! The routes of each agent up to some delay, as clauses.
//!
//! A node is an agent on a vertex at a time, and its slack is the delay that any route through it
//! has by then. No step lowers the slack. An agent that is encoded up to delay `d` has a variable
//! for each node of slack at most `d`.
//!
//! Proof that every valid plan satisfies the clauses. Let a node be true if the plan has it, and a
//! delay literal if the agent's delay reaches it. An agent with a delay of at most `d` has only
//! encoded nodes up to its arrival. Each clause below states a rule of the problem, and each that
//! omits a node which is not encoded includes "the delay exceeds `d`" instead.

use arrayvec::ArrayVec;
use batsat::Lit;
use rustc_hash::FxHashMap;
use search_core::{Limit, Meter};

use super::sat::Sat;
use crate::graph::trim_final_waits;
use crate::sum_of_costs::problem::{Problem, Route};
use crate::sum_of_costs::tiling::Vertex;
use crate::sum_of_costs::tuning;

/// The work units of encoding one node.
const NODE_WORK: usize = 250;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node {
    time: u32,
    vertex: Vertex,
}

#[derive(Clone, Default)]
struct AgentEncoding {
    /// Entry `k` means that the delay exceeds `k`.
    delay_literals: Vec<Lit>,
    /// The nodes of each encoded slack.
    nodes_by_slack: Vec<Vec<(Node, Lit)>>,
}

pub(super) struct Encoding {
    pub(super) sat: Sat,
    agents: Vec<AgentEncoding>,
    /// The agents that have a variable for each vertex and time.
    variables: FxHashMap<Node, Vec<(u32, Lit)>>,
}

impl Encoding {
    pub(super) fn new(agent_count: usize) -> Self {
        let agents = vec![AgentEncoding::default(); agent_count];
        Self { sat: Sat::new(), agents, variables: FxHashMap::default() }
    }

    /// The literal "the delay of `agent` is at least `delay`", for a positive `delay`.
    pub(super) fn get_delay_literal(&mut self, agent: usize, delay: usize) -> Lit {
        let literals = &mut self.agents[agent].delay_literals;
        while literals.len() < delay {
            let literal = self.sat.create_literal();
            if let Some(&previous) = literals.last() {
                self.sat.add_clause([!literal, previous]);
            }
            literals.push(literal);
        }
        literals[delay - 1]
    }

    fn find_variable(&self, agent: usize, time: u32, vertex: Vertex) -> Option<Lit> {
        let variables = self.variables.get(&Node { time, vertex })?;
        variables.iter().find(|&&(owner, _)| owner as usize == agent).map(|&(_, literal)| literal)
    }

    /// Encodes the routes of `agent` up to `max_delay`.
    pub(super) fn extend_agent(
        &mut self,
        problem: &Problem,
        agent: usize,
        max_delay: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let first_slack = self.agents[agent].nodes_by_slack.len();
        for slack in first_slack..=max_delay {
            self.add_slack(problem, agent, slack, meter)?;
        }
        let escape = self.get_delay_literal(agent, max_delay + 1);
        let end_time = problem.trips[agent].distance + max_delay;
        let mut literals_by_time = vec![vec![escape]; end_time + 1];
        let nodes_by_slack = std::mem::take(&mut self.agents[agent].nodes_by_slack);
        for (slack, nodes) in nodes_by_slack.iter().enumerate() {
            // A step adds at most 2 to the slack, so earlier nodes have gained no successor.
            let has_new_successors = slack + 2 >= first_slack;
            for &(Node { time, vertex }, literal) in nodes {
                literals_by_time[time as usize].push(literal);
                if has_new_successors && (time as usize) < end_time {
                    // An agent on a node moves on to a successor.
                    let successors: ArrayVec<_, 5> = (problem.tiling.successors(vertex))
                        .map(|next| self.find_variable(agent, time + 1, next).unwrap_or(escape))
                        .collect();
                    self.sat.add_clause(successors.into_iter().chain([!literal]));
                }
            }
        }
        self.agents[agent].nodes_by_slack = nodes_by_slack;
        // The agent is somewhere at each time. This is implied, but propagates better.
        for literals in literals_by_time {
            self.sat.add_clause(literals);
        }
        Ok(())
    }

    /// Adds the nodes of `slack`, in order of time.
    fn add_slack(
        &mut self,
        problem: &Problem,
        agent: usize,
        slack: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (distances, trip) = (problem.get_distances(agent), problem.trips[agent]);
        let list_steps = |from: Vertex, delay: usize| {
            (problem.tiling.successors(from))
                .filter(move |&to| distances.get_step_delay(from, to) == delay)
        };
        let mut vertices_by_time = vec![Vec::new(); trip.distance + slack + 2];
        vertices_by_time[0].extend((slack == 0).then_some(trip.start));
        for (nodes, delay) in self.agents[agent].nodes_by_slack.iter().rev().zip(1..=2) {
            for (node, _) in nodes {
                vertices_by_time[node.time as usize + 1].extend(list_steps(node.vertex, delay));
            }
        }
        let mut nodes = Vec::new();
        for time in 0..=trip.distance + slack {
            let mut vertices = std::mem::take(&mut vertices_by_time[time]);
            vertices.sort_unstable();
            vertices.dedup();
            meter.add_work(NODE_WORK * vertices.len())?;
            if self.sat.variable_count() as usize
                > meter.max_states().min(tuning::MAX_VARIABLE_COUNT)
            {
                return Err(Limit::States);
            }
            for vertex in vertices {
                let node = Node { time: time as u32, vertex };
                nodes.push((node, self.add_node(problem, agent, slack, node)));
                vertices_by_time[time + 1].extend(list_steps(vertex, 0));
            }
        }
        self.agents[agent].nodes_by_slack.push(nodes);
        Ok(())
    }

    /// Adds the variable of `node`, whose predecessors are encoded, and its clauses with earlier ones.
    fn add_node(&mut self, problem: &Problem, agent: usize, slack: usize, node: Node) -> Lit {
        let (literal, time) = (self.sat.create_literal(), node.time as usize);
        let owner = problem.get_goal_owner(node.vertex);
        if owner == Some(agent) {
            // An agent that is off its goal arrives later.
            let is_later = self.get_delay_literal(agent, slack + 1);
            self.sat.add_clause([literal, is_later]);
        } else if slack > 0 {
            let is_delayed = self.get_delay_literal(agent, slack);
            self.sat.add_clause([!literal, is_delayed]);
        }
        // An agent whose goal is taken arrives later.
        if let Some(owner) = owner.filter(|&owner| owner != agent)
            && let Some(delay) = time.checked_sub(problem.trips[owner].distance)
        {
            let is_later = self.get_delay_literal(owner, delay + 1);
            self.sat.add_clause([!literal, is_later]);
        }
        let sharers = self.variables.entry(node).or_default();
        for &(_, other) in &*sharers {
            self.sat.add_clause([!literal, !other]);
        }
        sharers.push((agent as u32, literal));
        match node.time.checked_sub(1) {
            Some(previous_time) => self.add_entries(problem, agent, previous_time, node, literal),
            None => self.sat.add_clause([literal]),
        }
        literal
    }

    /// Adds that `agent` enters `node` from a predecessor at `time`, and not by a swap.
    fn add_entries(
        &mut self,
        problem: &Problem,
        agent: usize,
        time: u32,
        node: Node,
        literal: Lit,
    ) {
        let mut predecessors = ArrayVec::<_, 5>::new();
        for from in problem.tiling.successors(node.vertex) {
            let Some(predecessor) = self.find_variable(agent, time, from) else { continue };
            predecessors.push(predecessor);
            let leavers =
                self.variables.get(&Node { time, ..node }).filter(|_| from != node.vertex);
            for &(other, before) in leavers.into_iter().flatten() {
                if other as usize != agent
                    && let Some(after) = self.find_variable(other as usize, node.time, from)
                {
                    self.sat.add_clause([!literal, !predecessor, !before, !after]);
                }
            }
        }
        self.sat.add_clause(predecessors.into_iter().chain([!literal]));
    }

    /// The delay of each agent in the model.
    pub(super) fn read_delays(&self) -> Vec<usize> {
        let is_true = |&literal: &Lit| self.sat.is_true(literal);
        self.agents.iter().map(|agent| agent.delay_literals.partition_point(is_true)).collect()
    }

    /// The route of `agent` in the model, or `None` if it is unconstrained at its `delay`.
    pub(super) fn read_route(
        &self,
        problem: &Problem,
        agent: usize,
        delay: usize,
    ) -> Option<Route> {
        self.agents[agent].nodes_by_slack.get(delay)?;
        let trip = problem.trips[agent];
        let mut route = vec![trip.start];
        for time in 1..=(trip.distance + delay) as u32 {
            let is_true = |&next: &Vertex| {
                self.find_variable(agent, time, next).is_some_and(|node| self.sat.is_true(node))
            };
            let next = problem.tiling.successors(route[route.len() - 1]).find(is_true);
            route.push(next.expect("a true node has a true successor"));
        }
        trim_final_waits(&mut route);
        Some(route)
    }
}
