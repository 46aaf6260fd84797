//! A sparse array over cells and epochs. Its size follows the paths that use it, and not the map.
//!
//! It is a two-level page table. A dense index of all tiles in all epochs would take 1 MB for each
//! epoch of the largest grid, on which a path can span 33,000 epochs.

use crate::Cell;
use crate::graph::Graph;

const TILE_SIDE: usize = 4;
const TILE_AREA: usize = TILE_SIDE * TILE_SIDE;
/// The number of consecutive tiles whose entries are allocated together.
const PAGE_LENGTH: usize = 512;

/// Every value starts as the default. A tile of 4x4 cells is allocated at its first write.
pub(super) struct TileMap<T> {
    tile_columns: usize,
    tiles_per_epoch: usize,
    /// The index in `entries` of each page. 0 selects a page whose entries stay 0.
    directory: Vec<u32>,
    /// The index in `values` of each tile. 0 selects a tile that keeps its defaults.
    entries: Vec<u32>,
    /// The length of the prefix of `entries` that is in use. The rest are 0.
    used_entry_count: usize,
    /// The indices in `directory` and in `entries` of each allocated tile.
    allocations: Vec<(u32, u32)>,
    values: Vec<T>,
}

impl<T: Copy + Default> TileMap<T> {
    pub(super) fn new(graph: &Graph, epoch_count: usize) -> Self {
        let tile_columns = graph.width().div_ceil(TILE_SIDE);
        let tiles_per_epoch = tile_columns * graph.height().div_ceil(TILE_SIDE);
        Self {
            tile_columns,
            tiles_per_epoch,
            directory: vec![0; (tiles_per_epoch * epoch_count).div_ceil(PAGE_LENGTH)],
            entries: vec![0; PAGE_LENGTH],
            used_entry_count: PAGE_LENGTH,
            allocations: Vec::new(),
            values: vec![T::default(); TILE_AREA],
        }
    }

    /// The id of the tile that contains `cell` in `epoch`, and the index of `cell` within it.
    #[inline]
    fn locate_cell(&self, cell: Cell, epoch: u32) -> (usize, usize) {
        let (row, column) = (usize::from(cell.row), usize::from(cell.column));
        let tile = epoch as usize * self.tiles_per_epoch
            + row / TILE_SIDE * self.tile_columns
            + column / TILE_SIDE;
        (tile, row % TILE_SIDE * TILE_SIDE + column % TILE_SIDE)
    }

    #[inline]
    fn get_entry_index(&self, tile: usize) -> usize {
        self.directory[tile / PAGE_LENGTH] as usize + tile % PAGE_LENGTH
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell, epoch: u32) -> &T {
        let (tile, offset) = self.locate_cell(cell, epoch);
        &self.values[self.entries[self.get_entry_index(tile)] as usize + offset]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, cell: Cell, epoch: u32) -> &mut T {
        let (tile, offset) = self.locate_cell(cell, epoch);
        let first_index = match self.entries[self.get_entry_index(tile)] {
            0 => self.allocate_tile(tile),
            first_index => first_index as usize,
        };
        &mut self.values[first_index + offset]
    }

    /// Returns the index in `values` of the first cell of `tile`.
    fn allocate_tile(&mut self, tile: usize) -> usize {
        let page = tile / PAGE_LENGTH;
        if self.directory[page] == 0 {
            self.directory[page] = self.used_entry_count as u32;
            self.used_entry_count += PAGE_LENGTH;
            self.entries.resize(self.entries.len().max(self.used_entry_count), 0);
        }
        let (entry_index, first_index) = (self.get_entry_index(tile), self.values.len());
        self.entries[entry_index] = first_index as u32;
        self.allocations.push((page as u32, entry_index as u32));
        self.values.extend([T::default(); TILE_AREA]);
        first_index
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of_val(&self.directory[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.allocations[..])
            + size_of_val(&self.values[..])
    }

    /// Resets every value, in time proportional to the tiles in use.
    pub(super) fn clear(&mut self) {
        for (page, entry_index) in self.allocations.drain(..) {
            self.directory[page as usize] = 0;
            self.entries[entry_index as usize] = 0;
        }
        self.used_entry_count = PAGE_LENGTH;
        self.values.truncate(TILE_AREA);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn stores_only_the_pages_in_use_since_the_last_clear() {
        let graph = Graph::new(&Grid::from_fn(512, 512, |_| true).unwrap());
        let mut map = TileMap::<u32>::new(&graph, 100);
        let [first, second] = [0, 511].map(|row| Cell { row, column: 7 });
        for (cell, other_cell) in [(first, second), (second, first)] {
            map.clear();
            (0..100).for_each(|epoch| *map.get_mut(cell, epoch) = epoch + 1);
            for epoch in 0..100 {
                assert_eq!((*map.get(cell, epoch), *map.get(other_cell, epoch)), (epoch + 1, 0));
            }
            assert_eq!(map.entries.len(), 101 * PAGE_LENGTH);
        }
    }
}
