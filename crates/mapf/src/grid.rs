//! Cells, and the grid of passable and blocked cells.

use std::fmt;

use moving_ai::Map;

/// Maximum width and height of a [`Grid`].
pub const MAX_SIDE: usize = 2048;

/// The coordinates of a grid cell, from 0 at the top left.
///
/// It displays in the coordinates of scenario and plan files, as `(x=COLUMN, y=ROW)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row index: `y` in files.
    pub row: u16,
    /// The column index: `x` in files.
    pub column: u16,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(x={}, y={})", self.column, self.row)
    }
}

/// A rectangle of passable and blocked cells, with sides from 1 to [`MAX_SIDE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// In row-major order.
    passable: Vec<bool>,
}

/// The reason that a [`Grid`] cannot be constructed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidGrid {
    /// A side is 0 or exceeds [`MAX_SIDE`].
    #[error("expected a width and height from 1 to {MAX_SIDE}, found {width}x{height}")]
    Size {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// A row's width differs from that of the first row.
    #[error("row {row} has width {width}, but row 0 has width {expected_width}")]
    RowWidth {
        /// The row index.
        row: usize,
        /// The width of that row.
        width: usize,
        /// The width of the first row.
        expected_width: usize,
    },
    /// A character denotes neither a passable nor a blocked cell.
    #[error("expected one of `. GS#@OTW` at {cell}, found {character:?}")]
    Character {
        /// Its coordinates.
        cell: Cell,
        /// The character.
        character: char,
    },
}

impl Grid {
    /// Creates a grid by calling `is_passable` for each cell, in row-major order.
    ///
    /// # Errors
    ///
    /// If `width` or `height` is 0 or exceeds [`MAX_SIDE`].
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_passable: impl FnMut(Cell) -> bool,
    ) -> Result<Self, InvalidGrid> {
        check_size(width, height)?;
        let mut passable = Vec::with_capacity(width * height);
        for row in 0..height as u16 {
            passable.extend((0..width as u16).map(|column| is_passable(Cell { row, column })));
        }
        Ok(Self { width, height, passable })
    }

    /// Creates a grid from rows of text. `.`, a space, `E`, `G` and `S` are passable. `#`, `@`, `O`, `T`
    /// and `W` are blocked.
    ///
    /// # Errors
    ///
    /// If a side is 0 or exceeds [`MAX_SIDE`], the rows differ in width, or a row contains another
    /// character.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, InvalidGrid> {
        let rows: Vec<_> = rows.into_iter().collect();
        let expected_width = rows.first().map_or(0, |text| text.as_ref().chars().count());
        check_size(expected_width, rows.len())?;
        let mut passable = Vec::with_capacity(expected_width * rows.len());
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let width = text.chars().count();
            if width != expected_width {
                return Err(InvalidGrid::RowWidth { row, width, expected_width });
            }
            for (column, character) in (0..).zip(text.chars()) {
                let cell = Cell { row: row as u16, column };
                passable.push(match character {
                    '.' | ' ' | 'E' | 'G' | 'S' => true,
                    '#' | '@' | 'O' | 'T' | 'W' => false,
                    _ => return Err(InvalidGrid::Character { cell, character }),
                });
            }
        }
        Ok(Self { width: expected_width, height: rows.len(), passable })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether an agent may occupy `cell`. A cell outside the grid is not passable.
    #[inline]
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.contains(cell) && self.passable[self.index_of(cell)]
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        usize::from(cell.row) < self.height && usize::from(cell.column) < self.width
    }

    /// The rows from the top, with `true` for a passable cell.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[bool]> {
        self.passable.chunks_exact(self.width)
    }

    /// The row-major index of `cell`, which must be inside the grid.
    #[inline]
    pub(crate) fn index_of(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.column)
    }
}

/// Ground and swamp are passable.
impl TryFrom<&Map> for Grid {
    type Error = InvalidGrid;

    fn try_from(map: &Map) -> Result<Self, InvalidGrid> {
        let (width, height) = (map.width(), map.height());
        check_size(width, height)?;
        let mut passable = Vec::with_capacity(width * height);
        for row in map.rows() {
            passable.extend(row.iter().map(|terrain| terrain.is_passable()));
        }
        Ok(Self { width, height, passable })
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), InvalidGrid> {
    let is_valid = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if is_valid { Ok(()) } else { Err(InvalidGrid::Size { width, height }) }
}
