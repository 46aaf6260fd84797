//! Where and when a plan first violates a rule.

use crate::{Cell, ReplayError};

/// The parts of a picture that a [`ReplayError`] concerns.
pub(super) struct Violation {
    pub(super) error: ReplayError,
    /// The time step at which the animation stops. `None` if every step is legal.
    pub(super) time: Option<usize>,
    pub(super) agents: Vec<usize>,
    pub(super) cells: Vec<Cell>,
}

impl From<ReplayError> for Violation {
    fn from(error: ReplayError) -> Self {
        let (time, agents, cells) = match error {
            ReplayError::PathCount { .. } => (Some(0), vec![], vec![]),
            ReplayError::WrongStart { agent, cell, start } => {
                (Some(0), vec![agent], cell.into_iter().chain([start]).collect())
            }
            ReplayError::NonAdjacentMove { time, agent, from, to } => {
                (Some(time), vec![agent], vec![from, to])
            }
            ReplayError::BlockedCell { time, agent, cell } => (Some(time), vec![agent], vec![cell]),
            ReplayError::VertexConflict { time, agents, cell } => {
                (Some(time), agents.into(), vec![cell])
            }
            ReplayError::SwapConflict { time, agents, cells } => {
                (Some(time), agents.into(), cells.into())
            }
            ReplayError::WrongGoal { agent, cell, goal } => (None, vec![agent], vec![cell, goal]),
        };
        Self { error, time, agents, cells }
    }
}
