//! Word-parallel dominance between adjacent panels, which removes most panels before an instance is
//! built.
//!
//! A panel dominates its neighbor if every square over it also covers the neighbor. That is so
//! exactly when no square over the panel has a border between the two. If two panels dominate each
//! other, the earlier one in row-major order is kept. Each removal thus points to a panel with
//! fewer squares, or with the same squares and an earlier position, so every chain ends at a kept
//! panel.

use search_core::{Limit, Meter};

use crate::bitset::grid::{Grid, WORD_BITS, Word, iter_word_masks};
use crate::rules::Square;

/// Returns a subset of `uncovered`. Every cover of it by `squares` also covers all of `uncovered`.
pub(crate) fn remove_dominated_panels(
    uncovered: &Grid,
    squares: &[Square],
    meter: &mut Meter,
) -> Result<Grid, Limit> {
    let (stride, panels) = (uncovered.words_per_row(), uncovered.words());
    // For each side of each panel, whether a square over the panel ends on that side.
    let mut borders = vec![SideMasks::default(); panels.len()];
    for square in squares {
        meter.add_work(2 * usize::from(square.side))?;
        let (rows, columns) = (square.rows(), square.columns());
        let (left, right) = (columns.start, columns.end - 1);
        for row in rows.clone() {
            borders[row * stride + left / WORD_BITS].left |= 1 << (left % WORD_BITS);
            borders[row * stride + right / WORD_BITS].right |= 1 << (right % WORD_BITS);
        }
        for (index, mask) in iter_word_masks(columns) {
            borders[rows.start * stride + index].above |= mask;
            borders[(rows.end - 1) * stride + index].below |= mask;
        }
    }

    let mut kept = uncovered.clone();
    for (index, word) in kept.words_mut().iter_mut().enumerate() {
        meter.add_work(2)?;
        // The uncovered neighbors that have no border on the side that `get_side` selects.
        let find_neighbors = |get_side: fn(&SideMasks) -> Word| {
            let get_word = |index| Some(panels.get(index)? & !get_side(borders.get(index)?));
            SideMasks::from_neighbors(index, stride, get_word)
        };
        *word &= !(find_neighbors(|border| border.right).left
            | find_neighbors(|border| border.below).above
            | find_neighbors(|border| border.left).right & borders[index].right
            | find_neighbors(|border| border.above).below & borders[index].below);
    }
    Ok(kept)
}

/// The panels of `uncovered` that are adjacent to a flawless panel or to the floor's border.
pub(crate) fn find_boundary_panels(uncovered: &Grid, scratched: &Grid) -> Grid {
    let (stride, scratched) = (uncovered.words_per_row(), scratched.words());
    let mut boundary = uncovered.clone();
    for (index, word) in boundary.words_mut().iter_mut().enumerate() {
        let SideMasks { left, right, above, below } =
            SideMasks::from_neighbors(index, stride, |index| scratched.get(index).copied());
        *word &= !(left & right & above & below);
    }
    boundary
}

/// One bit for each side of each panel in a word.
#[derive(Clone, Copy, Default)]
struct SideMasks {
    left: Word,
    right: Word,
    above: Word,
    below: Word,
}

impl SideMasks {
    /// Which neighbors of the panels in word `index` are in a set. The set has `stride` words per
    /// row, and `get_word` returns `None` out of bounds.
    #[inline(always)]
    fn from_neighbors(
        index: usize,
        stride: usize,
        get_word: impl Fn(usize) -> Option<Word>,
    ) -> Self {
        let get_word = |index| get_word(index).unwrap_or(0);
        Self {
            left: get_word(index) << 1 | get_word(index.wrapping_sub(1)) >> (WORD_BITS - 1),
            right: get_word(index) >> 1 | get_word(index + 1) << (WORD_BITS - 1),
            above: get_word(index.wrapping_sub(stride)),
            below: get_word(index + stride),
        }
    }
}
