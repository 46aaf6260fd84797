//! The grid as a graph: the form in which every stage of the solver reads it.

use bitvec::vec::BitVec;
use search_core::set_bits;

use crate::{Cell, Grid};

/// An agent's cell at each time from 0. The agent then waits on the last cell.
pub(crate) type Path = Vec<Cell>;

/// The makespan of one path for each agent.
pub(crate) fn compute_makespan(paths: &[Path]) -> u32 {
    paths.iter().map(|path| path.len() as u32 - 1).max().unwrap_or(0)
}

/// Removes the waits at the end of `path`, so that its length gives the arrival time.
pub(crate) fn trim_final_waits<T: PartialEq>(path: &mut Vec<T>) {
    while matches!(&path[..], [.., previous, last] if previous == last) {
        path.pop();
    }
}

/// A move to an adjacent cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The directions whose bits are set in `mask`.
    #[inline]
    pub(crate) fn list_in(mask: u8) -> impl Iterator<Item = Self> {
        set_bits(mask.into()).map(|bit_index| Self::ALL[bit_index & 3])
    }

    /// The direction from `from` to the adjacent cell `to`.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        Self::ALL[2 * usize::from(from.row != to.row) + usize::from(to > from)]
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The cell adjacent to `cell`. It is outside the grid if `cell` is on that border.
    #[inline]
    pub(crate) fn apply(self, cell: Cell) -> Cell {
        Cell {
            row: cell.row.wrapping_add_signed([0, 0, -1, 1][self as usize]),
            column: cell.column.wrapping_add_signed([-1, 1, 0, 0][self as usize]),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Graph {
    width: usize,
    height: usize,
    vertex_count: usize,
    /// For each cell, one bit for each [`Direction`] in which it has an edge.
    edge_masks: Vec<u8>,
    /// One bit for each passable cell. Each row starts a new word.
    passable: BitVec<u64>,
}

impl Graph {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let mut graph = Self {
            width,
            height,
            vertex_count: 0,
            edge_masks: vec![0; width * height],
            passable: BitVec::repeat(false, width.next_multiple_of(64) * height),
        };
        let cells = (0..height as u16)
            .flat_map(|row| (0..width as u16).map(move |column| Cell { row, column }));
        for cell in cells.filter(|&cell| grid.is_passable(cell)) {
            let (index, bit_index) = (graph.index(cell), graph.bit_index(cell));
            graph.vertex_count += 1;
            graph.passable.set(bit_index, true);
            for direction in Direction::ALL {
                let has_edge = grid.is_passable(direction.apply(cell));
                graph.edge_masks[index] |= u8::from(has_edge) << direction as u8;
            }
        }
        graph
    }

    /// A copy in which the passable `cells` are obstacles.
    pub(crate) fn remove_cells(&self, cells: &[Cell]) -> Self {
        let mut graph = self.clone();
        for &cell in cells {
            for direction in Direction::ALL.into_iter().filter(|&to| self.has_edge(cell, to)) {
                graph.edge_masks[self.index(direction.apply(cell))] &=
                    !(1 << direction.opposite() as u8);
            }
            graph.edge_masks[self.index(cell)] = 0;
            graph.passable.set(self.bit_index(cell), false);
        }
        graph.vertex_count -= cells.len();
        graph
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// The number of passable cells.
    pub(crate) fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The number of cells, obstacles included: one more than the largest [`index`](Self::index).
    pub(crate) fn cell_count(&self) -> usize {
        self.edge_masks.len()
    }

    /// The passable cells, in row-major order.
    #[inline]
    pub(crate) fn vertices(&self) -> impl Iterator<Item = Cell> {
        // `iter_ones` starts a new slice search for each bit, and this runs once for each agent.
        let row_length = self.width.div_ceil(64);
        self.passable_words().iter().enumerate().flat_map(move |(index, &word)| {
            let (row, first_column) = ((index / row_length) as u16, index % row_length * 64);
            set_bits(word)
                .map(move |bit_index| Cell { row, column: (first_column + bit_index) as u16 })
        })
    }

    /// The index of the cell in each [`Direction`] from `index`, or `index` where there is no edge.
    #[inline]
    pub(crate) fn get_adjacent_indices(&self, index: usize) -> [usize; 4] {
        let get_offset = |direction: Direction, offset: usize| {
            usize::from(self.edge_masks[index] >> direction as u8 & 1) * offset
        };
        [
            index - get_offset(Direction::Left, 1),
            index + get_offset(Direction::Right, 1),
            index - get_offset(Direction::Up, self.width),
            index + get_offset(Direction::Down, self.width),
        ]
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.column)
    }

    #[inline]
    fn bit_index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width.next_multiple_of(64) + usize::from(cell.column)
    }

    /// The raw words of the passable cells, for bit-parallel kernels.
    #[inline]
    pub(crate) fn passable_words(&self) -> &[u64] {
        self.passable.as_raw_slice()
    }

    #[inline]
    pub(crate) fn is_passable(&self, cell: Cell) -> bool {
        self.passable[self.bit_index(cell)]
    }

    /// One bit for each [`Direction`] in which `cell` has an edge.
    #[inline]
    pub(crate) fn get_edge_mask(&self, cell: Cell) -> u8 {
        self.edge_masks[self.index(cell)]
    }

    #[inline]
    pub(crate) fn has_edge(&self, cell: Cell, direction: Direction) -> bool {
        self.edge_masks[self.index(cell)] >> direction as u8 & 1 == 1
    }

    #[inline]
    pub(crate) fn degree(&self, cell: Cell) -> usize {
        self.edge_masks[self.index(cell)].count_ones() as usize
    }

    /// Whether `cell` is in no passable 2x2 square, so that agents cannot pass each other beside it.
    pub(crate) fn is_narrow(&self, cell: Cell) -> bool {
        let is_square = |across: Direction, along| {
            self.has_edge(cell, across)
                && self.has_edge(cell, along)
                && self.has_edge(across.apply(cell), along)
        };
        let has_square =
            |across| is_square(across, Direction::Up) || is_square(across, Direction::Down);
        !has_square(Direction::Left) && !has_square(Direction::Right)
    }

    #[inline]
    pub(crate) fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        Direction::list_in(self.get_edge_mask(cell)).map(move |direction| direction.apply(cell))
    }

    /// The cells on which an agent at `cell` can be one step later, `cell` itself first.
    #[inline]
    pub(crate) fn successors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        std::iter::once(cell).chain(self.neighbors(cell))
    }
}
