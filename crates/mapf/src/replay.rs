//! The plan checker. It shares no code with the solver.

use crate::{Cell, Grid, Instance, Solution};

/// The first rule that a [`Solution`] violates. A move's `time` is the time step at which it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The number of paths differs from the number of agents.
    #[error("the path count is {path_count}, but the agent count is {agent_count}")]
    PathCount {
        /// The number of paths in the solution.
        path_count: usize,
        /// The number of agents in the instance.
        agent_count: usize,
    },
    /// A path is empty, or does not begin on its agent's start.
    #[error("{}", describe_wrong_start(*agent, *cell, *start))]
    WrongStart {
        /// The agent index.
        agent: usize,
        /// The first cell of the path.
        cell: Option<Cell>,
        /// The agent's start.
        start: Cell,
    },
    /// An agent moves to a cell that is not one of its four neighbors.
    #[error("time {time}: agent {agent} moves from {from} to the non-adjacent {to}")]
    NonAdjacentMove {
        /// The time step.
        time: usize,
        /// The agent index.
        agent: usize,
        /// The cell at `time - 1`.
        from: Cell,
        /// The cell at `time`.
        to: Cell,
    },
    /// An agent enters a cell that is blocked or outside the grid.
    #[error("time {time}: agent {agent} enters the blocked cell {cell}")]
    BlockedCell {
        /// The time step.
        time: usize,
        /// The agent index.
        agent: usize,
        /// The cell at `time`.
        cell: Cell,
    },
    /// Two agents occupy one cell.
    #[error("time {time}: vertex conflict: agents {} and {} occupy {cell}", agents[0], agents[1])]
    VertexConflict {
        /// The time step.
        time: usize,
        /// The agent indices, in ascending order.
        agents: [usize; 2],
        /// The shared cell.
        cell: Cell,
    },
    /// Two agents traverse one edge in opposite directions.
    #[error(
        "time {time}: swap conflict: agents {} and {} swap {} and {}",
        agents[0], agents[1], cells[0], cells[1]
    )]
    SwapConflict {
        /// The time step.
        time: usize,
        /// The agent indices, in ascending order.
        agents: [usize; 2],
        /// The cells of `agents` at `time - 1`.
        cells: [Cell; 2],
    },
    /// A path does not end on its agent's goal.
    #[error("agent {agent} ends at {cell}, but its goal is {goal}")]
    WrongGoal {
        /// The agent index.
        agent: usize,
        /// The last cell of the path.
        cell: Cell,
        /// The agent's goal.
        goal: Cell,
    },
}

fn describe_wrong_start(agent: usize, cell: Option<Cell>, start: Cell) -> String {
    match cell {
        Some(cell) => format!("time 0: agent {agent} is at {cell}, but its start is {start}"),
        None => format!("agent {agent} has an empty path"),
    }
}

impl Solution {
    /// Checks that the paths solve `instance`. Optimality is not checked.
    ///
    /// # Errors
    ///
    /// The violation with the earliest time step.
    ///
    /// # Complexity
    ///
    /// Linear in the grid's area plus the sum of costs.
    #[doc(alias = "validate")]
    pub fn replay(&self, instance: &Instance) -> Result<(), ReplayError> {
        let (paths, agents) = (self.paths(), instance.agents());
        if paths.len() != agents.len() {
            let (path_count, agent_count) = (paths.len(), agents.len());
            return Err(ReplayError::PathCount { path_count, agent_count });
        }
        for (agent, path) in paths.iter().enumerate() {
            let (cell, start) = (path.first().copied(), agents[agent].start);
            if cell != Some(start) {
                return Err(ReplayError::WrongStart { agent, cell, start });
            }
        }
        check_moves(instance.grid(), paths)?;
        for (agent, path) in paths.iter().enumerate() {
            let (cell, goal) = (path[path.len() - 1], agents[agent].goal);
            if cell != goal {
                return Err(ReplayError::WrongGoal { agent, cell, goal });
            }
        }
        Ok(())
    }
}

/// Simulates `paths`, which must begin on distinct cells of `grid`.
fn check_moves(grid: &Grid, paths: &[Vec<Cell>]) -> Result<(), ReplayError> {
    let mut occupants: Vec<Option<u16>> = vec![None; grid.width() * grid.height()];
    for (agent, path) in paths.iter().enumerate() {
        occupants[grid.index_of(path[0])] = Some(agent as u16);
    }
    let mut positions: Vec<_> = paths.iter().map(|path| path[0]).collect();
    // Each agent whose path has not ended, with its cell at `time - 1`.
    let mut active_agents: Vec<_> = positions.iter().copied().enumerate().collect();
    let mut time = 0;
    while !active_agents.is_empty() {
        time += 1;
        // The only pass over `paths`. It is short, so that its cache misses overlap.
        active_agents.retain_mut(|(agent, from)| {
            let Some(&to) = paths[*agent].get(time) else { return false };
            *from = std::mem::replace(&mut positions[*agent], to);
            true
        });
        // Every agent leaves its cell before any enters one, because following is allowed.
        for &(agent, from) in &active_agents {
            let to = positions[agent];
            if from.row.abs_diff(to.row).saturating_add(from.column.abs_diff(to.column)) > 1 {
                return Err(ReplayError::NonAdjacentMove { time, agent, from, to });
            }
            if !grid.is_passable(to) {
                return Err(ReplayError::BlockedCell { time, agent, cell: to });
            }
            // Of two agents that swap, the lower index is first, and finds the other still there.
            occupants[grid.index_of(from)] = None;
            if let Some(other) = occupants[grid.index_of(to)].map(usize::from)
                && positions[other] == from
            {
                let (agents, cells) = ([agent, other], [from, to]);
                return Err(ReplayError::SwapConflict { time, agents, cells });
            }
        }
        for &(agent, _) in &active_agents {
            let cell = positions[agent];
            if let Some(other) = occupants[grid.index_of(cell)].replace(agent as u16) {
                let agents = [agent.min(other.into()), agent.max(other.into())];
                return Err(ReplayError::VertexConflict { time, agents, cell });
            }
        }
    }
    Ok(())
}
