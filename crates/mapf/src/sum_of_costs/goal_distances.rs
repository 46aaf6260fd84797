//! One agent's distances to its goal, by breadth-first search over whole tiles.
//!
//! Distances are capped at a radius. The capped distance is a consistent heuristic, and changes by
//! at most 1 along an edge, so two bits a cell give that change.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::tiling::{CellSet, Tiling, Vertex, has_cells, shift_cells};

/// The low and high bit of the radius minus the distance, which is 0 for an unreached cell.
type Residues = [CellSet; 2];

pub(super) struct GoalDistances {
    radius: u32,
    /// The tile of the first entries below. No tile outside them has a reached cell.
    first_tile: usize,
    residues: Box<[Residues]>,
    least_distances: Box<[u32]>,
    /// The work units that the search took.
    pub(super) work: usize,
}

impl GoalDistances {
    pub(super) fn new(tiling: &Tiling, goal: Vertex, radius: u32) -> Self {
        dispatch!(Level::new(), simd => Self::compute(simd, tiling, goal, radius))
    }

    #[inline(always)]
    fn compute<S: Simd>(simd: S, tiling: &Tiling, goal: Vertex, radius: u32) -> Self {
        let tile_count = tiling.tile_count();
        let mut reached = vec![CellSet::EMPTY; tile_count];
        let mut residues = vec![Residues::default(); tile_count];
        let mut least_distances = vec![radius; tile_count];
        let (mut queue, mut queued_at) = (vec![0; tile_count + 1], vec![u32::MAX; tile_count]);
        let mut frontier = vec![(goal.tile(), CellSet::EMPTY)];
        frontier[0].1.toggle(goal);
        let mut work = 2 * tile_count;
        for distance in 0..radius {
            let mut queue_length = 0;
            for &(tile, ref cells) in &frontier {
                let cells = cells.load(simd);
                if !has_cells(cells) {
                    continue;
                }
                let all_cells = reached[tile].load(simd) | cells;
                reached[tile].store(all_cells);
                for (bit, plane) in residues[tile].iter_mut().enumerate() {
                    if (radius - distance) >> bit & 1 == 1 {
                        plane.store(plane.load(simd) | cells);
                    }
                }
                least_distances[tile] = least_distances[tile].min(distance);
                // Branchless, because the tiles that a frontier enters cannot be predicted.
                let mut enqueue_if = |tile: usize, condition: bool| {
                    let is_unqueued = queued_at[tile] != distance;
                    let is_new = condition & is_unqueued;
                    queued_at[tile] = if is_new { distance } else { queued_at[tile] };
                    queue[queue_length] = tile;
                    queue_length += usize::from(is_new);
                };
                enqueue_if(tile, true);
                for (crossings, &next) in tiling[tile].crossings.iter().zip(&tiling[tile].neighbors)
                {
                    enqueue_if(next as usize, has_cells(cells & crossings.load(simd)));
                }
            }
            if queue_length == 0 {
                break;
            }
            work += 2 * queue_length;
            frontier.resize(queue_length, (0, CellSet::EMPTY));
            for (entry, &tile) in frontier.iter_mut().zip(&queue) {
                let center = reached[tile].load(simd);
                let neighbors = tiling[tile].neighbors.map(|next| &reached[next as usize]);
                let [left, right, up, down] = shift_cells(center, neighbors);
                entry.0 = tile;
                entry
                    .1
                    .store((left | right | up | down) & tiling[tile].passable.load(simd) & !center);
            }
        }
        let is_reached = |&distance: &u32| distance < radius;
        let first_tile = least_distances.iter().position(is_reached).unwrap_or(0);
        let tiles = first_tile..=least_distances.iter().rposition(is_reached).unwrap_or(0);
        let (residues, least_distances) =
            (residues[tiles.clone()].into(), least_distances[tiles].into());
        Self { radius, first_tile, residues, least_distances, work }
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of_val(&*self.residues) + size_of_val(&*self.least_distances)
    }

    /// The least capped distance of a cell of `tile`.
    #[inline]
    pub(super) fn get_least_distance(&self, tile: usize) -> usize {
        *self.least_distances.get(tile.wrapping_sub(self.first_tile)).unwrap_or(&self.radius)
            as usize
    }

    #[inline]
    fn get_residue(&self, vertex: Vertex) -> usize {
        self.residues.get(vertex.tile().wrapping_sub(self.first_tile)).map_or(0, |[low, high]| {
            usize::from(low.contains(vertex)) | usize::from(high.contains(vertex)) << 1
        })
    }

    /// The amount by which one step between these passable vertices raises time plus capped
    /// distance: 0 toward the goal, 1 for a wait, and 2 away from the goal.
    #[inline]
    pub(super) fn get_step_delay(&self, from: Vertex, to: Vertex) -> usize {
        (5 + self.get_residue(from) - self.get_residue(to)) % 4
    }

    /// The delay that the steps of `route` have caused.
    pub(super) fn compute_delay(&self, route: &[Vertex]) -> usize {
        route.array_windows().map(|&[from, to]| self.get_step_delay(from, to)).sum()
    }
}
