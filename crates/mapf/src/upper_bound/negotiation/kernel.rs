//! One step of the dynamic program for a minimum-cost path, on a tile of 16 cells at once.
//!
//! A step costs its cell's base cost and history, a penalty for each conflict that it causes, and
//! [`MOVE_COST`] unless it waits. Costs are saturating `u16` values, and [`INFINITE`] is unreachable.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use rand::RngExt;

use super::layout::{LANE_COUNT, STRIP_WIDTH};
use super::load;
use crate::graph::Direction;
use crate::tuning::{BASE_PENALTY, HISTORY_PENALTY_SHIFT, MOVE_COST};
use crate::upper_bound::Rng;

pub(super) const INFINITE: u16 = u16::MAX;

#[inline(always)]
pub(super) fn load_tile<S: Simd>(simd: S, values: &[u16], index: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &values[index..index + LANE_COUNT])
}

/// The least costs of the tile at `index`, from the `previous` costs, whose strips have this
/// `strip_length`, and from the tile's `loads` and `base_costs`.
#[inline(always)]
pub(super) fn relax_tile<S: Simd>(
    previous: &[u16],
    index: usize,
    strip_length: usize,
    loads: u16x16<S>,
    base_costs: u16x16<S>,
) -> u16x16<S> {
    let simd = loads.simd;
    let column = u16x16::from_fn(simd, |lane| (lane % STRIP_WIDTH) as u16);
    // One bounds check covers the tile and the two beside it.
    let previous = &previous[index - strip_length..index + strip_length + LANE_COUNT];
    let (here, last_column) = (strip_length, STRIP_WIDTH - 1);
    let neighbors = [
        column
            .simd_eq(0)
            .select(load_tile(simd, previous, last_column), load_tile(simd, previous, here - 1)),
        column.simd_eq(last_column as u16).select(
            load_tile(simd, previous, 2 * here - last_column),
            load_tile(simd, previous, here + 1),
        ),
        load_tile(simd, previous, here - STRIP_WIDTH),
        load_tile(simd, previous, here + STRIP_WIDTH),
    ];
    let history = loads >> load::HISTORY_SHIFT;
    let penalty = (history << HISTORY_PENALTY_SHIFT) + BASE_PENALTY;
    let mut best_move = u16x16::splat(simd, INFINITE);
    for (neighbor, direction) in neighbors.into_iter().zip(0..) {
        best_move = best_move.min(neighbor.saturating_add((loads >> direction & 1) * penalty));
    }
    let occupancy = loads >> load::OCCUPANCY_SHIFT & load::MAX_OCCUPANCY;
    let best = load_tile(simd, previous, here).min(best_move.saturating_add(MOVE_COST));
    best.saturating_add(history + occupancy * penalty).saturating_add(base_costs)
}

/// Inverts [`relax_tile`] for one cell with this `load`, given the previous costs of the cell
/// (`here`) and its `neighbors`. Returns the direction of a cheapest predecessor, or `None` to wait.
/// Ties go to waiting, and otherwise to a random direction.
#[inline]
pub(super) fn choose_predecessor(
    here: u16,
    neighbors: [u16; 4],
    load: u16,
    rng: &mut Rng,
) -> Option<Direction> {
    let penalty = (load >> load::HISTORY_SHIFT << HISTORY_PENALTY_SHIFT) + BASE_PENALTY;
    let tie_breaks: [u8; 4] = rng.random::<u32>().to_le_bytes();
    // The cost, the tie break and the direction, from the highest bits to the lowest.
    let compute_key = |direction: usize| {
        let cost =
            neighbors[direction].saturating_add((load >> direction & 1) * penalty + MOVE_COST);
        u32::from(cost) << 16 | u32::from(tie_breaks[direction]) << 2 | direction as u32
    };
    let best_key = compute_key(0).min(compute_key(1)).min(compute_key(2).min(compute_key(3)));
    (best_key >> 16 < u32::from(here)).then_some(Direction::ALL[best_key as usize & 3])
}
