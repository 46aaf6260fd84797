//! Sets of cells as bitboards.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub};
use std::{array, fmt, iter};

use bitvec::prelude::*;
use search_core::set_bits;

use crate::grid::cell::{CELL_COUNT, Cell, MAX_SIDE};

const WORD_BITS: usize = usize::BITS as usize;
const WORD_COUNT: usize = CELL_COUNT / WORD_BITS;

/// A set of cells, as one bit per cell in row-major order, so that a shift moves all of them at once.
///
/// The operations in a search's inner loop take the raw words, which stay in registers.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellSet(BitArray<[usize; WORD_COUNT]>);

impl CellSet {
    #[inline]
    fn from_words(get_word: impl FnMut(usize) -> usize) -> Self {
        Self(BitArray::new(array::from_fn(get_word)))
    }

    #[inline]
    fn words(self) -> [usize; WORD_COUNT] {
        self.0.into_inner()
    }

    pub fn singleton(cell: Cell) -> Self {
        // Setting the bit would store one word, and stall the wider load that follows.
        static SINGLETONS: [CellSet; CELL_COUNT] = {
            let mut singletons = [CellSet(BitArray::ZERO); CELL_COUNT];
            let mut cell = 0;
            while cell < CELL_COUNT {
                singletons[cell].0.data[cell / WORD_BITS] = 1 << (cell % WORD_BITS);
                cell += 1;
            }
            singletons
        };
        SINGLETONS[usize::from(cell.to_byte())]
    }

    /// The cells in `rows` and `columns`, which must be within the grid.
    pub fn rectangle(rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut cells = Self::default();
        for row in rows {
            cells.0[row * MAX_SIDE..][columns.clone()].fill(true);
        }
        cells
    }

    /// The cells inside the border of a maze of `width` by `height`.
    pub fn interior(width: usize, height: usize) -> Self {
        Self::rectangle(1..height - 1, 1..width - 1)
    }

    pub fn with(self, cell: Cell) -> Self {
        self | Self::singleton(cell)
    }

    pub fn without(self, cell: Cell) -> Self {
        self - Self::singleton(cell)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.to_byte())]
    }

    pub fn is_empty(self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// Iterates in row-major order.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        self.words().into_iter().enumerate().flat_map(|(index, word)| {
            set_bits(word as u64).map(move |bit| Cell::from_byte((index * WORD_BITS + bit) as u8))
        })
    }

    /// The set shifted by one cell up, left, right and down.
    ///
    /// A horizontal shift can wrap a cell around to the grid's opposite edge. The edge contains
    /// only walls, so no corridor is affected.
    pub fn shifts(self) -> [Self; 4] {
        const CARRY_SHIFT: usize = WORD_BITS - MAX_SIDE;
        let words = self.words();
        let get_word = |index: usize| words.get(index).copied().unwrap_or(0);
        [
            Self::from_words(|i| words[i] >> MAX_SIDE | get_word(i + 1) << CARRY_SHIFT),
            Self::from_words(|i| words[i] >> 1),
            Self::from_words(|i| words[i] << 1),
            Self::from_words(|i| words[i] << MAX_SIDE | get_word(i.wrapping_sub(1)) >> CARRY_SHIFT),
        ]
    }

    /// The cells that are adjacent to a cell of the set.
    pub fn adjacent_cells(self) -> Self {
        let [up, left, right, down] = self.shifts();
        up | left | right | down
    }

    /// The cells whose degree, in the subgraph that `self` induces, is at least 1, 2, 3 and 4.
    pub fn cells_by_min_degree(self) -> [Self; 4] {
        let mut by_min_degree = [Self::default(); 4];
        for shift in self.shifts() {
            let [one, two, three, four] = by_min_degree;
            by_min_degree =
                [one | shift, two | one & shift, three | two & shift, four | three & shift];
        }
        by_min_degree.map(|cells| cells & self)
    }

    /// Breadth-first search: yields the cells of `self` within 0, 1, 2, … steps of `source`, until
    /// no cell is added.
    pub fn iter_reachable_sets(self, source: Cell) -> impl Iterator<Item = Self> {
        iter::successors(Some(Self::singleton(source)), move |&visited| {
            let frontier = (visited.adjacent_cells() & self) - visited;
            (!frontier.is_empty()).then_some(visited | frontier)
        })
    }

    /// Returns the connected component of `self` that contains `source`.
    pub fn find_component(self, source: Cell) -> Self {
        self.iter_reachable_sets(source).last().unwrap_or_default()
    }

    /// Returns the length of a shortest path from `from` to `to` within `self`.
    pub fn find_distance(self, from: Cell, to: Cell) -> Option<usize> {
        self.iter_reachable_sets(from).position(|reached| reached.contains(to))
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for CellSet {}

impl Hash for CellSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_words(|i| self.words()[i] | other.words()[i])
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_words(|i| self.words()[i] & other.words()[i])
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_words(|i| self.words()[i] & !other.words()[i])
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
