//! A* on the joint configurations of a few agents.
//!
//! The heuristic, the largest distance to a goal, is consistent: one step lowers no distance by more
//! than 1.

use std::ops::Range;

use search_core::{AStar, Cost, Flow, Limit, Limits, Meter, Outcome, Problem, Visitor};

use super::SubsetResult;
use crate::distance::DistanceMap;
use crate::graph::Graph;
use crate::model::Model;
use crate::tuning::MAX_STATE_COUNT;
use crate::{Agent, Cell};

/// The most agents in a subset. A configuration has up to 5 to that power successors.
const MAX_AGENT_COUNT: usize = 8;
/// The work units of generating one configuration.
const STATE_WORK: u64 = 6;

/// The cells of the agents as bit fields, the first agent's lowest.
type Configuration = u128;

struct JointProblem<'a> {
    graph: &'a Graph,
    to_goals: Vec<DistanceMap<'a>>,
    goal: Configuration,
    /// The width of a row or a column index in a configuration.
    coordinate_bits: u32,
}

/// The most agents that [`solve_subset`] takes on `graph`.
pub(crate) fn get_max_agent_count(graph: &Graph) -> usize {
    MAX_AGENT_COUNT.min((Configuration::BITS / (2 * get_coordinate_bits(graph))) as usize)
}

fn get_coordinate_bits(graph: &Graph) -> u32 {
    graph.width().max(graph.height()).max(2).next_power_of_two().ilog2()
}

/// Searches for a plan of `agents` alone with a makespan below `horizons.end`. A proper subset
/// accepts any plan within `horizons.start`.
pub(crate) fn solve_subset(
    model: &Model,
    agents: &[usize],
    horizons: Range<Cost>,
    work_budget: u64,
    meter: &mut Meter,
) -> Result<SubsetResult, Limit> {
    let graph = &model.graph;
    let endpoints = || agents.iter().map(|&agent| model.agents[agent]);
    let compute_distances =
        |agent: Agent| meter.poll().map(|()| DistanceMap::new(graph, &[agent.goal]));
    let mut problem = JointProblem {
        graph,
        to_goals: endpoints().map(compute_distances).collect::<Result<_, _>>()?,
        goal: 0,
        coordinate_bits: get_coordinate_bits(graph),
    };
    problem.goal = problem.pack(endpoints().map(|agent| agent.goal));
    let start = problem.pack(endpoints().map(|agent| agent.start));

    let caller_limits = meter.remaining();
    let state_budget = MAX_STATE_COUNT.min((work_budget / (8 * STATE_WORK)) as usize);
    let states = Some(state_budget.min(meter.max_states()));
    let limits = Limits {
        states,
        cost: (horizons.end < Cost::MAX).then(|| horizons.end - 1),
        ..caller_limits
    };
    let sufficient_cost = if agents.len() < model.agents.len() { horizons.start } else { 0 };
    let report =
        AStar::new(&problem).initial_lower_bound(sufficient_cost).solve_within(start, &limits);
    meter.add(report.stats);
    meter.add_work((report.stats.generated * STATE_WORK) as usize)?;
    match report.outcome {
        Outcome::Solved(path) => {
            let configurations = || std::iter::once(start).chain(path.moves.iter().copied());
            let extract_path =
                |index| configurations().map(|state| problem.get_cell(state, index)).collect();
            Ok(SubsetResult::Solved((0..agents.len()).map(extract_path).collect()))
        }
        Outcome::Unsolvable => Ok(SubsetResult::Unsolvable),
        Outcome::Stopped { by, lower_bound, .. } => {
            meter.raise_lower_bound_checked(lower_bound)?;
            let is_own_limit =
                by == Limit::Cost || (by == Limit::States && state_budget < meter.max_states());
            if is_own_limit { Ok(SubsetResult::Open) } else { Err(by) }
        }
    }
}

impl JointProblem<'_> {
    fn pack(&self, cells: impl DoubleEndedIterator<Item = Cell>) -> Configuration {
        cells.rfold(0, |configuration, cell| {
            (configuration << self.coordinate_bits | Configuration::from(cell.row))
                << self.coordinate_bits
                | Configuration::from(cell.column)
        })
    }

    #[inline]
    fn get_cell(&self, configuration: Configuration, index: usize) -> Cell {
        let bits = (configuration >> (2 * self.coordinate_bits as usize * index)) as u32;
        let mask = (1 << self.coordinate_bits) - 1;
        Cell { row: (bits >> self.coordinate_bits & mask) as u16, column: (bits & mask) as u16 }
    }

    /// Visits every completion of a step whose first `index` agents have their cells in `to`.
    fn extend_step(
        &self,
        from: &[Cell],
        to: &mut [Cell],
        index: usize,
        search: &mut impl Visitor<Self>,
    ) -> Flow {
        let Some(&cell) = from.get(index) else {
            let configuration = self.pack(to.iter().copied());
            return search.visit(configuration, 1, configuration);
        };
        for next in self.graph.successors(cell) {
            let conflicts =
                |other: usize| to[other] == next || (to[other], from[other]) == (cell, next);
            if !(0..index).any(conflicts) && search.affords(1 + self.to_goals[index].get(next)) {
                to[index] = next;
                self.extend_step(from, to, index + 1, search)?;
            }
        }
        Flow::Continue(())
    }
}

impl Problem for JointProblem<'_> {
    type State = Configuration;
    type Move = Configuration;

    fn is_goal(&self, &configuration: &Configuration) -> bool {
        configuration == self.goal
    }

    fn estimate(&self, &configuration: &Configuration) -> Cost {
        let distances = self.to_goals.iter().enumerate();
        distances
            .map(|(index, map)| map.get(self.get_cell(configuration, index)))
            .max()
            .unwrap_or(0)
    }

    fn expand(&self, &configuration: &Configuration, search: &mut impl Visitor<Self>) -> Flow {
        let agent_count = self.to_goals.len();
        let from: [Cell; MAX_AGENT_COUNT] =
            std::array::from_fn(|index| self.get_cell(configuration, index % agent_count));
        let mut to = from;
        self.extend_step(&from[..agent_count], &mut to[..agent_count], 0, search)
    }
}
