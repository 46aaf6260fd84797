//! The floor to cover.

mod builder;

use std::borrow::Cow;
use std::fmt;

pub use self::builder::FloorBuilder;
use crate::bitset::grid::Grid;
use crate::bitset::panel_set::PanelSet;

/// The number of panels that the constructors pack into one `u64`.
const PACKED_PANEL_COUNT: usize = u64::BITS as usize;

/// A rectangle of panels, each scratched or flawless, with sides from 1 to [`Floor::MAX_SIDE`].
///
/// A floor of up to 10x10 needs no heap allocation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Floor(pub(crate) FloorRepr);

/// A floor that fits a [`PanelSet`] is always `Small`, so the derived equality is exact.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum FloorRepr {
    Small { width: u8, height: u8, panels: PanelSet },
    Large(Box<Grid>),
}

/// The error of a [`Floor`] constructor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InvalidFloor {
    /// The width or the height is 0, or exceeds [`Floor::MAX_SIDE`].
    Size {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// The rows differ in length.
    Ragged {
        /// The index of the first row whose length is not `width`.
        row: usize,
        /// The length of that row.
        found: usize,
        /// The expected length: that of row 0, or the width of a [`FloorBuilder`].
        width: usize,
    },
}

impl fmt::Display for InvalidFloor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                f,
                "a floor's width and height must be from 1 to {}: found {width}x{height}",
                Floor::MAX_SIDE
            ),
            Self::Ragged { row, found, width } => {
                write!(f, "row {row} has length {found}, but the floor's width is {width}")
            }
        }
    }
}

impl std::error::Error for InvalidFloor {}

impl Floor {
    /// The maximum width and height, in panels.
    pub const MAX_SIDE: usize = 4096;

    /// Creates a floor from `rows`, in which `true` is a scratched panel.
    ///
    /// # Errors
    ///
    /// If the rows differ in length, or the width or the height is out of range.
    pub fn new(rows: &[impl AsRef<[bool]>]) -> Result<Self, InvalidFloor> {
        let mut lengths = rows.iter().map(|row| row.as_ref().len()).enumerate();
        let width = lengths.next().map_or(0, |(_, length)| length);
        match lengths.find(|&(_, length)| length != width) {
            Some((row, found)) => Err(InvalidFloor::Ragged { row, found, width }),
            None => Self::from_fn(width, rows.len(), |row, column| rows[row].as_ref()[column]),
        }
    }

    /// Creates a floor of `width` columns and `height` rows, by calling `is_scratched(row, column)`
    /// for each panel in row-major order. For rows of pixels, [`FloorBuilder`] is faster.
    ///
    /// # Errors
    ///
    /// If `width` or `height` is out of range.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_scratched: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, InvalidFloor> {
        check_size(width, height)?;
        let mut floor = Self::flawless(width, height);
        for row in 0..height {
            for start in (0..width).step_by(PACKED_PANEL_COUNT) {
                let columns = start..width.min(start + PACKED_PANEL_COUNT);
                let get_bit = |column| u64::from(is_scratched(row, column)) << (column - start);
                floor.store_panels(row, start, columns.map(get_bit).sum());
            }
        }
        Ok(floor)
    }

    /// A floor with no scratched panel. `width` and `height` must be in range.
    #[inline]
    pub(crate) fn flawless(width: usize, height: usize) -> Self {
        Self(if width.max(height) <= PanelSet::MAX_SIDE {
            FloorRepr::Small { width: width as u8, height: height as u8, panels: PanelSet::EMPTY }
        } else {
            FloorRepr::Large(Box::new(Grid::empty(width, height)))
        })
    }

    /// Initializes up to 64 flawless panels of `row` from the bits of `word`. `column` is the first
    /// of them, and must be a multiple of 64.
    #[inline]
    pub(crate) fn store_panels(&mut self, row: usize, column: usize, word: u64) {
        match &mut self.0 {
            FloorRepr::Small { panels, .. } => *panels |= PanelSet::from_row(row, word),
            FloorRepr::Large(grid) => grid.store_panels(row, column, word),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        match &self.0 {
            FloorRepr::Small { width, .. } => usize::from(*width),
            FloorRepr::Large(grid) => grid.width(),
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        match &self.0 {
            FloorRepr::Small { height, .. } => usize::from(*height),
            FloorRepr::Large(grid) => grid.height(),
        }
    }

    /// Whether the panel at `row` and `column` is scratched. Out of bounds, it returns `false`.
    pub fn is_scratched(&self, row: usize, column: usize) -> bool {
        row < self.height()
            && column < self.width()
            && match &self.0 {
                FloorRepr::Small { panels, .. } => {
                    panels.intersects(PanelSet::from_row(row, 1 << column))
                }
                FloorRepr::Large(grid) => grid.row(row)[column],
            }
    }

    /// The set of scratched panels.
    pub(crate) fn to_grid(&self) -> Cow<'_, Grid> {
        match &self.0 {
            FloorRepr::Small { panels, .. } => {
                let mut grid = Grid::empty(self.width(), self.height());
                (0..self.height()).for_each(|row| grid.store_panels(row, 0, panels.row(row)));
                Cow::Owned(grid)
            }
            FloorRepr::Large(grid) => Cow::Borrowed(grid),
        }
    }
}

fn check_size(width: usize, height: usize) -> Result<(), InvalidFloor> {
    let is_in_range = [width, height].iter().all(|side| (1..=Floor::MAX_SIDE).contains(side));
    if is_in_range { Ok(()) } else { Err(InvalidFloor::Size { width, height }) }
}
