//! The grid cut into tiles of 16x16 cells, so that one 256-bit vector holds a set of a tile's cells.

use std::ops::Index;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::Cell;
use crate::graph::{Direction, Graph};

const SIDE: usize = 16;
pub(super) const TILE_AREA: usize = SIDE * SIDE;

/// A cell, as its tile's index, its row and its column in the tile, from the highest bits down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Vertex(pub(super) u32);

impl Vertex {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn tile(self) -> usize {
        self.index() / TILE_AREA
    }

    #[inline]
    fn row(self) -> usize {
        self.index() / SIDE % SIDE
    }

    #[inline]
    fn column(self) -> usize {
        self.index() % SIDE
    }
}

/// A set of the cells of one tile, with a word for each row. Methods ignore a vertex's tile.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct CellSet([u16; SIDE]);

impl CellSet {
    pub(super) const EMPTY: Self = Self([0; SIDE]);
    pub(super) const FULL: Self = Self([u16::MAX; SIDE]);

    #[inline]
    pub(super) fn contains(&self, vertex: Vertex) -> bool {
        self.0[vertex.row()] >> vertex.column() & 1 == 1
    }

    #[inline]
    pub(super) fn toggle_if(&mut self, vertex: Vertex, condition: bool) {
        self.0[vertex.row()] ^= u16::from(condition) << vertex.column();
    }

    #[inline]
    pub(super) fn toggle(&mut self, vertex: Vertex) {
        self.toggle_if(vertex, true);
    }

    // The functions on vectors must be inlined into a `dispatch!` to use its instruction set.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, cells: u16x16<S>) {
        cells.store_array(&mut self.0);
    }
}

#[inline(always)]
pub(super) fn has_cells<S: Simd>(cells: u16x16<S>) -> bool {
    cells.simd_eq(0).any_false()
}

/// For each [`Direction`], the cells of a tile whose neighbor in that direction is in a set. The set
/// has the cells `center` in this tile, and the others in the four adjacent tiles.
#[inline(always)]
pub(super) fn shift_cells<S: Simd>(
    center: u16x16<S>,
    [left, right, up, down]: [&CellSet; 4],
) -> [u16x16<S>; 4] {
    let simd = center.simd;
    [
        center << 1 | left.load(simd) >> 15,
        center >> 1 | right.load(simd) << 15,
        up.load(simd).slide::<15>(center),
        center.slide::<1>(down.load(simd)),
    ]
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tile {
    pub(super) passable: CellSet,
    /// For each [`Direction`], the cells with an edge into the adjacent tile.
    pub(super) crossings: [CellSet; 4],
    /// The adjacent tile in each [`Direction`].
    pub(super) neighbors: [u32; 4],
    /// The row and column of the tile among the tiles.
    position: [u16; 2],
}

/// The tiles that have a passable cell. Tile 0 is empty, and stands for all others.
pub(super) struct Tiling {
    tiles: Vec<Tile>,
    /// The index of the tile at each position, in row-major order.
    indices: Vec<u32>,
    column_count: usize,
}

impl Tiling {
    pub(super) fn new(graph: &Graph) -> Self {
        let column_count = graph.width().div_ceil(SIDE);
        let indices = vec![0; column_count * graph.height().div_ceil(SIDE)];
        let mut tiling = Self { tiles: vec![Tile::default()], indices, column_count };
        for cell in graph.vertices() {
            let position_index = tiling.get_position_index(cell);
            if tiling.indices[position_index] == 0 {
                tiling.indices[position_index] = tiling.tiles.len() as u32;
                let position = [cell.row, cell.column].map(|value| value / SIDE as u16);
                tiling.tiles.push(Tile { position, ..Tile::default() });
            }
            let vertex = tiling.to_vertex(cell);
            tiling.tiles[vertex.tile()].passable.toggle(vertex);
            // Earlier cells are to the left and above, so their tiles exist.
            for (direction, offset) in
                [(Direction::Left, vertex.column()), (Direction::Up, vertex.row())]
            {
                if offset == 0 && graph.has_edge(cell, direction) {
                    let neighbor = tiling.to_vertex(direction.apply(cell));
                    tiling.add_crossing(vertex, direction, neighbor);
                    tiling.add_crossing(neighbor, direction.opposite(), vertex);
                }
            }
        }
        tiling
    }

    fn add_crossing(&mut self, from: Vertex, direction: Direction, to: Vertex) {
        let tile = &mut self.tiles[from.tile()];
        tile.crossings[direction as usize].toggle(from);
        tile.neighbors[direction as usize] = to.tile() as u32;
    }

    #[inline]
    fn get_position_index(&self, cell: Cell) -> usize {
        usize::from(cell.row) / SIDE * self.column_count + usize::from(cell.column) / SIDE
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline]
    pub(super) fn to_vertex(&self, cell: Cell) -> Vertex {
        let offset = usize::from(cell.row) % SIDE * SIDE + usize::from(cell.column) % SIDE;
        Vertex(self.indices[self.get_position_index(cell)] * TILE_AREA as u32 + offset as u32)
    }

    #[inline]
    pub(super) fn to_cell(&self, vertex: Vertex) -> Cell {
        let [row, column] = self.tiles[vertex.tile()].position.map(|value| value * SIDE as u16);
        Cell { row: row + vertex.row() as u16, column: column + vertex.column() as u16 }
    }

    #[inline]
    pub(super) fn is_passable(&self, vertex: Vertex) -> bool {
        self.tiles[vertex.tile()].passable.contains(vertex)
    }

    /// The vertex in each [`Direction`], passable or not, and then `vertex` itself.
    #[inline]
    pub(super) fn get_adjacent(&self, vertex: Vertex) -> [Vertex; 5] {
        let tiles = self.tiles[vertex.tile()].neighbors;
        let (row, column, last) = (vertex.row(), vertex.column(), SIDE - 1);
        let locate = |direction: Direction, is_crossing: bool, row: usize, column: usize| {
            let tile = if is_crossing { tiles[direction as usize] as usize } else { vertex.tile() };
            Vertex((tile * TILE_AREA + row % SIDE * SIDE + column % SIDE) as u32)
        };
        [
            locate(Direction::Left, column == 0, row, column + last),
            locate(Direction::Right, column == last, row, column + 1),
            locate(Direction::Up, row == 0, row + last, column),
            locate(Direction::Down, row == last, row + 1, column),
            vertex,
        ]
    }

    /// The vertices on which an agent at `vertex` can be one step later.
    #[inline]
    pub(super) fn successors(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.get_adjacent(vertex).into_iter().filter(|&next| self.is_passable(next))
    }
}

impl Index<usize> for Tiling {
    type Output = Tile;

    #[inline]
    fn index(&self, tile: usize) -> &Tile {
        &self.tiles[tile]
    }
}

/// The direction of the move between adjacent vertices, as its [`Direction`] index. A wait gives 0.
#[inline]
pub(super) fn encode_move(from: Vertex, to: Vertex) -> usize {
    let column_step = to.column().wrapping_sub(from.column()) % SIDE;
    let row_step = to.row().wrapping_sub(from.row()) % SIDE;
    usize::from(row_step != 0) << 1 | usize::from(column_step + row_step == 1)
}
