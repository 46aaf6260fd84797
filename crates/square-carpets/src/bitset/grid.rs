//! A set of panels on a floor of any size.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use bitvec::prelude::*;
use search_core::set_bits;

use crate::rules::{Panel, Square};

/// The storage unit of a [`Grid`]. bitvec supports `u64` only on 64-bit targets.
pub(crate) type Word = usize;

/// The number of panels in one [`Word`].
pub(crate) const WORD_BITS: usize = Word::BITS as usize;
/// From this side, a square's words are visited row by row, which avoids a cache miss per word.
const MIN_ROW_MAJOR_SIDE: usize = 4 * WORD_BITS;

/// A row-major bitmap. Each row is padded to whole words with at least one zero bit, so a shift by
/// one never moves a panel into an adjacent row.
#[derive(Debug, Clone)]
pub(crate) struct Grid {
    bits: BitVec<Word>,
    width: usize,
    height: usize,
}

impl Grid {
    pub(crate) fn empty(width: usize, height: usize) -> Self {
        Self { bits: BitVec::from_vec(vec![0; (width / WORD_BITS + 1) * height]), width, height }
    }

    /// An empty set with the dimensions of `self`.
    pub(crate) fn empty_like(&self) -> Self {
        Self::empty(self.width, self.height)
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn words_per_row(&self) -> usize {
        self.width / WORD_BITS + 1
    }

    /// The words of all rows, for word-parallel kernels. The least significant bit of a word is its
    /// leftmost panel.
    #[inline]
    pub(crate) fn words(&self) -> &[Word] {
        self.bits.as_raw_slice()
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [Word] {
        self.bits.as_raw_mut_slice()
    }

    pub(crate) fn row_words(&self, row: usize) -> &[Word] {
        &self.words()[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// The panels of `row`, without its padding.
    #[inline]
    pub(crate) fn row(&self, row: usize) -> &BitSlice<Word> {
        &self.bits[row * self.words_per_row() * WORD_BITS..][..self.width]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut BitSlice<Word> {
        let start = row * self.words_per_row() * WORD_BITS;
        &mut self.bits[start..][..self.width]
    }

    /// Appends an empty row.
    pub(crate) fn push_row(&mut self) {
        self.height += 1;
        self.bits.resize(self.height * self.words_per_row() * WORD_BITS, false);
    }

    /// Sets up to 64 panels of `row` from `column` on, ignoring the bits of `panels` past the width.
    #[inline]
    pub(crate) fn store_panels(&mut self, row: usize, column: usize, panels: u64) {
        let end = self.width.min(column + u64::BITS as usize);
        self.row_mut(row)[column..end].store_le(panels);
    }

    pub(crate) fn len(&self) -> usize {
        self.bits.count_ones()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// The panels in row-major order.
    pub(crate) fn panels(&self) -> impl Iterator<Item = Panel> {
        (0..self.height).flat_map(|row| {
            self.iter_columns(row)
                .map(move |column| Panel { row: row as u16, column: column as u16 })
        })
    }

    /// The columns of the panels in `row`, in ascending order.
    pub(crate) fn iter_columns(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = self.row_words(row).iter().enumerate();
        // On dense rows, this is several times as fast as `BitSlice::iter_ones`.
        words.flat_map(|(index, &word)| {
            set_bits(word as u64).map(move |bit| index * WORD_BITS + bit)
        })
    }

    /// Whether all panels under `square`, which must be within the floor, are in the set.
    #[inline]
    pub(crate) fn contains(&self, square: Square) -> bool {
        let (words, mut missing) = (self.words(), 0);
        for_each_word_under(square, self.words_per_row(), |index, mask| {
            missing |= mask & !words[index];
        });
        missing == 0
    }

    /// Whether any panel under `square` is in the set.
    #[inline]
    pub(crate) fn intersects(&self, square: Square) -> bool {
        let (words, mut common) = (self.words(), 0);
        for_each_word_under(square, self.words_per_row(), |index, mask| {
            common |= mask & words[index];
        });
        common != 0
    }

    /// Removes the panels under `square`.
    #[inline]
    pub(crate) fn remove(&mut self, square: Square) {
        let (stride, words) = (self.words_per_row(), self.words_mut());
        for_each_word_under(square, stride, |index, mask| words[index] &= !mask);
    }
}

// A grid is the textbook search's state, and `BitVec` hashes one bit at a time.
impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.words() == other.words()
    }
}

impl Eq for Grid {}

/// Calls `visit` with the index of each word under `square`, and the mask of the covered panels in
/// that word. `stride` is the number of words per row.
#[inline(always)]
pub(crate) fn for_each_word_under(
    square: Square,
    stride: usize,
    mut visit: impl FnMut(usize, Word),
) {
    let (column, side) = (usize::from(square.column), usize::from(square.side));
    let mut visit_word_column = |offset: usize, mask| {
        // The compiler unrolls a `for` loop here, which is slower for so few iterations.
        let mut index = usize::from(square.row) * stride + offset;
        let end = index + side * stride;
        while index < end {
            visit(index, mask);
            index += stride;
        }
    };
    if column % WORD_BITS + side < WORD_BITS {
        visit_word_column(column / WORD_BITS, ((1 << side) - 1) << (column % WORD_BITS));
    } else if side < MIN_ROW_MAJOR_SIDE {
        iter_word_masks(square.columns())
            .for_each(|(offset, mask)| visit_word_column(offset, mask));
    } else {
        let last_column = column + side - 1;
        let (first, last) = (column / WORD_BITS, last_column / WORD_BITS);
        for row_start in square.rows().map(|row| row * stride) {
            visit(row_start + first, Word::MAX << (column % WORD_BITS));
            (row_start + first + 1..row_start + last).for_each(|index| visit(index, Word::MAX));
            visit(row_start + last, Word::MAX >> (WORD_BITS - 1 - last_column % WORD_BITS));
        }
    }
}

/// The index within a row of each word that contains some of `columns`, and their mask in it.
#[inline]
pub(crate) fn iter_word_masks(columns: Range<usize>) -> impl Iterator<Item = (usize, Word)> {
    (columns.start / WORD_BITS..columns.end.div_ceil(WORD_BITS)).map(move |index| {
        let bits_before = columns.start.saturating_sub(index * WORD_BITS);
        let bits_after = ((index + 1) * WORD_BITS).saturating_sub(columns.end);
        (index, (Word::MAX << bits_before) & (Word::MAX >> bits_after))
    })
}

/// The approximate number of words that `square` spans, as work units for a `Meter`.
pub(crate) fn count_words_under(square: Square) -> usize {
    usize::from(square.side) * (usize::from(square.side) / WORD_BITS + 1)
}

/// The word whose bit `i` is `get_bit(i)`, for `i` below `bit_count`, which is at most 64.
///
/// Filling a byte array first lets the compiler vectorize `get_bit`. The multiplication then
/// gathers the low bits of eight bytes.
#[inline]
pub(crate) fn pack_bits(bit_count: usize, get_bit: impl Fn(usize) -> bool) -> u64 {
    let mut bytes = [0; u64::BITS as usize];
    for (index, byte) in bytes[..bit_count].iter_mut().enumerate() {
        *byte = u8::from(get_bit(index));
    }
    let gather_bits =
        |chunk| (u64::from_le_bytes(chunk).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|index| gather_bits(bytes.as_chunks().0[index])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_panel_under_a_square_is_visited_once() {
        for side in [1, 2, 63, 64, 65, 128, 255, 256, 257, 320] {
            for column in [0, 1, 62, 63, 64] {
                let (square, mut grid) = (Square { row: 3, column, side }, Grid::empty(400, 330));
                for_each_word_under(square, grid.words_per_row(), |index, mask| {
                    grid.words_mut()[index] ^= mask;
                });
                assert_eq!(grid.len(), usize::from(side).pow(2), "{square:?}");
                assert!(grid.panels().all(|panel| square.covers(panel)), "{square:?}");
            }
        }
    }
}
