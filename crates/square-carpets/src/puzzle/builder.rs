//! Builds a floor one row at a time.

use super::{Floor, FloorRepr, InvalidFloor, PACKED_PANEL_COUNT, check_size};
use crate::bitset::grid::{Grid, pack_bits};
use crate::bitset::panel_set::PanelSet;

/// Builds a [`Floor`] from rows of pixels or of bits, from the top down. The height need not be
/// known in advance.
///
/// ```
/// use square_carpets::FloorBuilder;
///
/// let gray_pixels: [u8; 6] = [255, 10, 20, 0, 30, 40];
/// let mut builder = FloorBuilder::new(3)?;
/// for row in gray_pixels.chunks(3) {
///     builder.push_row(row, |&gray| gray < 128)?;
/// }
/// assert_eq!(builder.build()?.to_string(), "3 2\n0 1 1\n1 1 1");
/// # Ok::<(), square_carpets::InvalidFloor>(())
/// ```
#[derive(Debug, Clone)]
pub struct FloorBuilder(Grid);

impl FloorBuilder {
    /// Creates a builder for rows of `width` panels.
    ///
    /// # Errors
    ///
    /// If `width` is 0 or exceeds [`Floor::MAX_SIDE`].
    pub fn new(width: usize) -> Result<Self, InvalidFloor> {
        check_size(width, 1)?;
        Ok(Self(Grid::empty(width, 0)))
    }

    /// Appends a row in which a panel is scratched if `is_scratched` is true for its element of
    /// `pixels`.
    ///
    /// # Errors
    ///
    /// If the length of `pixels` is not the width, or there are [`Floor::MAX_SIDE`] rows already.
    pub fn push_row<T>(
        &mut self,
        pixels: &[T],
        is_scratched: impl Fn(&T) -> bool,
    ) -> Result<(), InvalidFloor> {
        let pack_chunk = |chunk: &[T]| pack_bits(chunk.len(), |index| is_scratched(&chunk[index]));
        self.push_words(pixels.len(), pixels.chunks(PACKED_PANEL_COUNT).map(pack_chunk))
    }

    /// Appends a row in which panel `c` is scratched if bit `c % 64` of `words[c / 64]` is set.
    /// Bits past the width are ignored.
    ///
    /// # Errors
    ///
    /// If the length of `words` is not `width.div_ceil(64)`, or there are [`Floor::MAX_SIDE`] rows
    /// already.
    pub fn push_packed_row(&mut self, words: &[u64]) -> Result<(), InvalidFloor> {
        let padding_bits = self.0.width().next_multiple_of(PACKED_PANEL_COUNT) - self.0.width();
        let length = words.len().saturating_mul(PACKED_PANEL_COUNT).saturating_sub(padding_bits);
        self.push_words(length, words.iter().copied())
    }

    /// Appends a row of `length` panels.
    fn push_words(
        &mut self,
        length: usize,
        words: impl Iterator<Item = u64>,
    ) -> Result<(), InvalidFloor> {
        let (row, width) = (self.0.height(), self.0.width());
        if length != width {
            return Err(InvalidFloor::Ragged { row, found: length, width });
        }
        check_size(width, row + 1)?;
        self.0.push_row();
        for (index, word) in words.enumerate() {
            self.0.store_panels(row, index * PACKED_PANEL_COUNT, word);
        }
        Ok(())
    }

    /// Returns the floor.
    ///
    /// # Errors
    ///
    /// If no row was appended.
    pub fn build(self) -> Result<Floor, InvalidFloor> {
        let (width, height) = (self.0.width(), self.0.height());
        check_size(width, height)?;
        if width.max(height) > PanelSet::MAX_SIDE {
            return Ok(Floor(FloorRepr::Large(Box::new(self.0))));
        }
        Floor::from_fn(width, height, |row, column| self.0.row(row)[column])
    }
}
