//! Enumerates the maximal squares of a floor by dynamic programming, in time linear in its area.
//!
//! The side of the largest square at a top left corner is 1 more than the minimum of the sides
//! below and diagonally below it, capped by the run of scratched panels that starts at the corner.
//! That square is maximal unless the corner to its left, above it or diagonally above it has a
//! larger side. No side depends on another in the same row, so the loops vectorize.

use search_core::{Limit, Meter, set_bits};

use crate::bitset::grid::{Grid, WORD_BITS, Word, pack_bits};
use crate::rules::Square;

/// A number of panels. It is signed because SSE2 has a minimum and maximum only for signed 16-bit
/// lanes.
type Length = i16;

/// For each byte and bit index, the distance to the next zero bit, or `Length::MAX` if there is
/// none.
const RUN_LENGTHS: [[Length; 8]; 256] = {
    let mut table = [[Length::MAX; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        let flawless = !(byte as u8) >> bit;
        if flawless != 0 {
            table[byte][bit] = flawless.trailing_zeros() as Length;
        }
        index += 1;
    }
    table
};

/// The maximal squares within `scratched`, in row-major order of their top left corners.
pub(crate) fn find_maximal_squares(
    scratched: &Grid,
    meter: &mut Meter,
) -> Result<Vec<Square>, Limit> {
    // The side at a column is stored at index `column + 1`, between two zero sentinels.
    let padded_width = scratched.words_per_row() * WORD_BITS + 2;
    let (mut sides, mut sides_above) = (vec![0; padded_width], vec![0; padded_width]);
    compute_sides(scratched.row_words(scratched.height() - 1), &sides_above, &mut sides);
    let mut squares = Vec::new();
    for row in (0..scratched.height()).rev() {
        meter.add_work(padded_width)?;
        match row.checked_sub(1) {
            Some(above) => compute_sides(scratched.row_words(above), &sides, &mut sides_above),
            None => sides_above.fill(0),
        }
        let row_start = squares.len();
        for start in (0..scratched.width()).step_by(WORD_BITS) {
            let (current, above) =
                (&sides[start..][..=WORD_BITS], &sides_above[start..][..=WORD_BITS]);
            let is_maximal = |bit: usize| {
                current[bit].max(above[bit]).max(above[bit + 1]).max(1) <= current[bit + 1]
            };
            for bit in set_bits(pack_bits(WORD_BITS, is_maximal)) {
                let (column, side) = ((start + bit) as u16, current[bit + 1] as u16);
                squares.push(Square { row: row as u16, column, side });
            }
        }
        squares[row_start..].reverse();
        std::mem::swap(&mut sides, &mut sides_above);
    }
    squares.reverse();
    Ok(squares)
}

/// Writes the side of the largest square at each corner of the row `scratched` into `sides`.
fn compute_sides(scratched: &[Word], sides_below: &[Length], sides: &mut [Length]) {
    // First the length of the run of scratched panels from each corner, right to left.
    let mut next_run = 0;
    for (word, sides) in scratched.iter().zip(sides[1..].as_chunks_mut::<WORD_BITS>().0).rev() {
        for (&byte, runs) in word.to_le_bytes().iter().zip(sides.as_chunks_mut::<8>().0).rev() {
            let in_byte = &RUN_LENGTHS[usize::from(byte)];
            *runs = std::array::from_fn(|bit| in_byte[bit].min(8 - bit as Length + next_run));
            next_run = in_byte[0].min(8 + next_run);
        }
    }
    let neighbors = sides_below[1..].iter().zip(&sides_below[2..]);
    for (side, (&below, &diagonal)) in sides[1..].iter_mut().zip(neighbors) {
        *side = (below.min(diagonal) + 1).min(*side);
    }
}
