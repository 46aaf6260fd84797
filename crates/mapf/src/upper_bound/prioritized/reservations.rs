//! The reservation table: which cells and edges the planned agents use, as bit sets over time.
//!
//! Time is divided into epochs of 63 steps. Bit `i` of a word stands for time `63 * epoch + i`, so
//! bit 63 of one epoch and bit 0 of the next are the same time, and every step lies within one word.
//! A reservation never sets bit 0.

use super::tile_map::TileMap;
use crate::Cell;
use crate::graph::Graph;

/// The steps in one epoch.
pub(super) const EPOCH_LENGTH: u32 = 63;

/// One cell in one epoch.
#[derive(Clone, Copy, Default)]
struct Slot {
    occupied: u64,
    /// The times at which a move ends along the edge to the right, and along the edge down.
    edges: [u64; 2],
}

pub(super) struct ReservationTable {
    epoch_count: u32,
    slots: TileMap<Slot>,
}

/// Each step of `path` as its two cells, its epoch, and the bit of the time at which it ends.
fn list_steps(path: &[Cell]) -> impl Iterator<Item = (Cell, Cell, u32, u64)> {
    let steps = path.array_windows().zip(0..);
    steps.map(|(&[from, to], time)| (from, to, time / EPOCH_LENGTH, 2 << (time % EPOCH_LENGTH)))
}

impl ReservationTable {
    pub(super) fn new(graph: &Graph, horizon: u32) -> Self {
        let epoch_count = horizon / EPOCH_LENGTH + 1;
        Self { epoch_count, slots: TileMap::new(graph, epoch_count as usize) }
    }

    pub(super) fn epoch_count(&self) -> usize {
        self.epoch_count as usize
    }

    pub(super) fn byte_count(&self) -> usize {
        self.slots.byte_count()
    }

    /// The times in `epoch` at which an agent is on `cell`.
    #[inline]
    pub(super) fn get_cell_times(&self, cell: Cell, epoch: u32) -> u64 {
        self.slots.get(cell, epoch).occupied
    }

    /// The times in `epoch` at which a move between these adjacent cells ends.
    #[inline]
    pub(super) fn get_edge_times(&self, from: Cell, to: Cell, epoch: u32) -> u64 {
        self.slots.get(from.min(to), epoch).edges[usize::from(from.column == to.column)]
    }

    /// The earliest time from which `cell` stays free.
    pub(super) fn find_release_time(&self, cell: Cell) -> u32 {
        let find_in_epoch = |epoch| {
            Some(epoch * EPOCH_LENGTH + self.get_cell_times(cell, epoch).checked_ilog2()? + 1)
        };
        (0..self.epoch_count).rev().find_map(find_in_epoch).unwrap_or(0)
    }

    /// Whether `path`, and waiting at its end, conflicts with no reservation.
    pub(super) fn is_free(&self, path: &[Cell]) -> bool {
        let is_step_free = |(from, to, epoch, time_bit)| {
            let edge_times = if from == to { 0 } else { self.get_edge_times(from, to, epoch) };
            (self.get_cell_times(to, epoch) | edge_times) & time_bit == 0
        };
        self.find_release_time(path[path.len() - 1]) < path.len() as u32
            && list_steps(path).all(is_step_free)
    }

    /// Reserves `path` and its last cell from then on.
    pub(super) fn reserve(&mut self, path: &[Cell]) {
        for (from, to, epoch, time_bit) in list_steps(path) {
            self.slots.get_mut(to, epoch).occupied |= time_bit;
            if from != to {
                self.slots.get_mut(from.min(to), epoch).edges
                    [usize::from(from.column == to.column)] |= time_bit;
            }
        }
        let (goal, arrival_time) = (path[path.len() - 1], path.len() as u32 - 1);
        let mut later_times = u64::MAX << 1 << (arrival_time % EPOCH_LENGTH);
        for epoch in arrival_time / EPOCH_LENGTH..self.epoch_count {
            self.slots.get_mut(goal, epoch).occupied |= later_times;
            later_times = u64::MAX << 1;
        }
    }
}
