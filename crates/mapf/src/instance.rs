//! A validated MAPF instance.

use std::fmt;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Cell, Grid};

/// Maximum number of agents in an [`Instance`].
pub const MAX_AGENT_COUNT: usize = 10_000;

/// The start and goal of one agent. They may be the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agent {
    /// The cell at time 0.
    pub start: Cell,
    /// The cell at the end of the plan.
    pub goal: Cell,
}

/// A grid and its agents, with distinct passable starts and distinct passable goals.
///
/// An agent is identified by its index, from 0. An instance may be unsolvable, or have no agents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    grid: Grid,
    agents: Vec<Agent>,
}

/// Identifies one of the two cells of an [`Agent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    /// [`Agent::start`].
    Start,
    /// [`Agent::goal`].
    Goal,
}

/// The reason that an [`Instance`] cannot be constructed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidInstance {
    /// There are more than [`MAX_AGENT_COUNT`] agents.
    #[error("the agent count exceeds the limit of {MAX_AGENT_COUNT}")]
    TooManyAgents,
    /// A start or goal is outside the grid.
    #[error("the {endpoint} {cell} of agent {agent} is outside the map")]
    OutOfBounds {
        /// The agent index.
        agent: usize,
        /// The invalid endpoint.
        endpoint: Endpoint,
        /// Its cell.
        cell: Cell,
    },
    /// A start or goal is a blocked cell.
    #[error("the {endpoint} {cell} of agent {agent} is a blocked cell")]
    Blocked {
        /// The agent index.
        agent: usize,
        /// The invalid endpoint.
        endpoint: Endpoint,
        /// Its cell.
        cell: Cell,
    },
    /// Two agents have the same start, or the same goal.
    #[error("agents {} and {} have the same {endpoint} {cell}", agents[0], agents[1])]
    Duplicate {
        /// The agent indices, in ascending order.
        agents: [usize; 2],
        /// The shared endpoint.
        endpoint: Endpoint,
        /// Its cell.
        cell: Cell,
    },
}

impl Instance {
    /// Validates `agents` on `grid`.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_AGENT_COUNT`] agents. Otherwise, for the first agent whose start
    /// or goal is not passable, or equals that of an earlier agent.
    pub fn new(
        grid: Grid,
        agents: impl IntoIterator<Item = Agent>,
    ) -> Result<Self, InvalidInstance> {
        let agents: Vec<_> = agents.into_iter().take(MAX_AGENT_COUNT + 1).collect();
        if agents.len() > MAX_AGENT_COUNT {
            return Err(InvalidInstance::TooManyAgents);
        }
        let mut owners = FxHashMap::with_capacity_and_hasher(2 * agents.len(), FxBuildHasher);
        for (agent, &Agent { start, goal }) in agents.iter().enumerate() {
            for (endpoint, cell) in [(Endpoint::Start, start), (Endpoint::Goal, goal)] {
                if !grid.contains(cell) {
                    return Err(InvalidInstance::OutOfBounds { agent, endpoint, cell });
                }
                if !grid.is_passable(cell) {
                    return Err(InvalidInstance::Blocked { agent, endpoint, cell });
                }
                if let Some(owner) = owners.insert((endpoint, cell), agent) {
                    let agents = [owner, agent];
                    return Err(InvalidInstance::Duplicate { agents, endpoint, cell });
                }
            }
        }
        Ok(Self { grid, agents })
    }

    /// The grid.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The agents, in the order of construction.
    #[inline]
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }
}

impl InvalidInstance {
    /// The index of the first agent that makes the instance invalid.
    pub fn agent(&self) -> usize {
        match *self {
            Self::TooManyAgents => MAX_AGENT_COUNT,
            Self::OutOfBounds { agent, .. }
            | Self::Blocked { agent, .. }
            | Self::Duplicate { agents: [_, agent], .. } => agent,
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}
