//! An agent's current cell, and the moves that approach its goal, in bounded memory.

use search_core::{Limit, Meter};

use crate::distance::DistanceField;
use crate::graph::{Direction, Graph};
use crate::tuning::GUIDE_DETOUR;
use crate::{Agent, Cell};

/// It stores the distances around the agent, and computes them again when the agent leaves them.
pub(super) struct Guide {
    pub(super) cell: Cell,
    pub(super) goal: Cell,
    /// The distance from `cell` to `goal`.
    pub(super) distance: u32,
    /// One bit for each [`Direction`] that approaches the goal from `cell`.
    pub(super) progress_mask: u8,
    pub(super) field: DistanceField,
    max_field_bytes: usize,
}

impl Guide {
    pub(super) fn new(
        graph: &Graph,
        agent: Agent,
        max_field_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut field = DistanceField::new(graph, agent, GUIDE_DETOUR)
            .expect("`Model::new` checks that every goal is reachable");
        meter.add_work(field.work())?;
        field.crop_around_start(max_field_bytes);
        let (distance, progress_mask) =
            (field.distance(), field.get_progress_mask(graph, agent.start));
        Ok(Self {
            cell: agent.start,
            goal: agent.goal,
            distance,
            progress_mask,
            field,
            max_field_bytes,
        })
    }

    #[inline]
    pub(super) fn is_on_goal(&self) -> bool {
        self.cell == self.goal
    }

    /// Moves the agent to an adjacent `cell`.
    #[inline]
    pub(super) fn move_to(
        &mut self,
        graph: &Graph,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let is_progress = self.progress_mask >> Direction::between(self.cell, cell) as u8 & 1 == 1;
        self.distance = if is_progress { self.distance - 1 } else { self.distance + 1 };
        (self.cell, self.progress_mask) = (cell, self.field.get_progress_mask(graph, cell));
        if self.progress_mask == 0 && !self.is_on_goal() {
            let agent = Agent { start: cell, goal: self.goal };
            *self = Self::new(graph, agent, self.max_field_bytes, meter)?;
        }
        Ok(())
    }
}
