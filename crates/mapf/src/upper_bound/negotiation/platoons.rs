//! A bias toward few reversals at a saturated door.
//!
//! Each reversal of the traffic wastes steps. A short platoon between two opposing ones is stable
//! under negotiation, because no single agent gains by leaving it. So a replan pays a conflict's
//! penalty for entering the door against the majority of the traffic around that time.

use std::ops::RangeInclusive;

use super::congestion::CongestionTable;
use super::layout::get_direction;
use crate::graph::{Direction, Graph};
use crate::tuning::{MAJORITY_RADIUS_DIVISOR, SATURATION_PERCENT};

pub(super) struct Door {
    index: usize,
    /// For each time, the swap bit of the direction from which the minority enters.
    minority_bits: Vec<u16>,
}

impl Door {
    /// Sets the minority's swap bits at these `times`. Returns each index, time and load to restore.
    pub(super) fn apply_bias(
        &self,
        table: &mut CongestionTable,
        times: RangeInclusive<usize>,
    ) -> Vec<(usize, usize, u16)> {
        let set_bit = |time| {
            let load = table.get_load_mut(self.index, time);
            (self.index, time, std::mem::replace(load, *load | self.minority_bits[time]))
        };
        times.map(set_bit).collect()
    }
}

/// The busiest cell of degree 2 outside open space, if it is saturated. `move_counts` has the moves
/// into each cell.
pub(super) fn find_door(
    graph: &Graph,
    table: &CongestionTable,
    move_counts: &[u32],
    horizon: usize,
) -> Option<Door> {
    let get_move_count = |cell| move_counts[table.layout.index(cell)] as usize;
    let is_saturated = |&cell: &_| 100 * get_move_count(cell) >= SATURATION_PERCENT * horizon;
    let doors = graph
        .vertices()
        .filter(is_saturated)
        .filter(|&cell| graph.degree(cell) == 2 && graph.is_narrow(cell));
    let cell = doors.max_by_key(|&cell| get_move_count(cell))?;
    let mut sides = Direction::ALL.into_iter().filter(|&side| graph.has_edge(cell, side));
    let (index, sides) = (table.layout.index(cell), [sides.next()?, sides.next()?]);

    // `balances[time]` is the entries from the first side minus those from the second, before `time`.
    let mut balances = vec![0_i32; 2];
    for time in 1..=horizon {
        let get_side = |agent: usize| get_direction(index, table.paths[agent][time - 1] as usize);
        let entries = table
            .list_agents(index, time)
            .filter_map(get_side)
            .map(|side| if side == sides[0] { 1 } else { -1 });
        balances.push(balances[time] + entries.sum::<i32>());
    }
    let radius = horizon / MAJORITY_RADIUS_DIVISOR;
    let get_minority_bit = |time: usize| {
        let balance =
            balances[horizon.min(time + radius) + 1] - balances[time.saturating_sub(radius)];
        1 << sides[usize::from(balance > 0)] as u8
    };
    Some(Door { index, minority_bits: (0..=horizon).map(get_minority_bit).collect() })
}
