//! The judge's input format, with or without a map's header.

mod constraints;

use std::fmt::{self, Write};
use std::str::FromStr;

use arrayvec::ArrayVec;
use judge_text::{Case, Error, Framing, Place, Reader};

pub use self::constraints::BrokenPromise;
use crate::grid::cell::{Cell, MAX_SIDE};
use crate::grid::cell_set::CellSet;
use crate::puzzle::{Ghost, MAX_GHOSTS, MIN_SIDE, Maze, is_valid_size};

/// The minimum width and height that the statement allows.
pub(crate) const JUDGE_MIN_SIDE: usize = 4;

/// The letters of each ghost's start and goal.
pub(crate) const ENDPOINT_LETTERS: [[char; 2]; MAX_GHOSTS] = [['a', 'A'], ['b', 'B'], ['c', 'C']];

impl Case for Maze {
    const NAME: &str = "map";
    const FRAMING: Framing = Framing::Zeros(3);

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let sides = MIN_SIDE as u32..=MAX_SIDE as u32;
        let width = reader.number("a width", sides.clone())? as usize;
        let height = reader.number("a height", sides)? as usize;
        let ghost_count = reader.number("a number of ghosts", 1..=MAX_GHOSTS as u32)? as usize;
        let header_position = reader.place();

        let mut builder = MazeBuilder::new(width, height, ghost_count);
        let mut symbols = ['#'; MAX_SIDE];
        for row in 0..height {
            let position = reader.cell_row(&mut symbols[..width])?;
            builder.add_row(reader, row, &symbols[..width], position)?;
        }
        builder.build(header_position)
    }
}

/// A maze without its `w h n` header. Its rows continue to the end of the text.
struct HeaderlessMaze(Maze);

impl Case for HeaderlessMaze {
    const NAME: &str = Maze::NAME;
    const FRAMING: Framing = Framing::END_OF_INPUT;

    fn read(reader: &mut Reader) -> Result<Self, Error> {
        let mut rows: Vec<(Place, Vec<char>)> = Vec::new();
        while reader.seek_data()? {
            let line = reader.read_line(usize::MAX)?;
            rows.push((reader.place(), line.trim_end().chars().collect()));
        }
        let (start, width) =
            rows.first().map_or((reader.place(), 0), |(start, row)| (*start, row.len()));
        if !is_valid_size(width, rows.len()) {
            let expected = format_args!("sides of {MIN_SIDE} to {MAX_SIDE} cells");
            return Err(Error::unexpected(start, expected, format_args!("{width}x{}", rows.len())));
        }
        let is_present = |letter| rows.iter().any(|(_, row)| row.contains(letter));
        let last_ghost =
            ENDPOINT_LETTERS.iter().rposition(|letters| letters.iter().any(is_present));

        let mut builder = MazeBuilder::new(width, rows.len(), last_ghost.unwrap_or(0) + 1);
        for (row, (position, cells)) in rows.iter().enumerate() {
            if cells.len() != width {
                let expected = format_args!("a map row of {width} cells");
                return Err(Error::unexpected(*position, expected, cells.len()));
            }
            builder.add_row(reader, row, cells, *position)?;
        }
        builder.build(start).map(Self)
    }
}

/// The part of a maze that has been read.
struct MazeBuilder {
    width: usize,
    height: usize,
    ghost_count: usize,
    corridors: CellSet,
    /// The cell of each of the [`ENDPOINT_LETTERS`], once it has been read.
    endpoints: [[Option<Cell>; 2]; MAX_GHOSTS],
}

impl MazeBuilder {
    fn new(width: usize, height: usize, ghost_count: usize) -> Self {
        let (corridors, endpoints) = Default::default();
        Self { width, height, ghost_count, corridors, endpoints }
    }

    /// Adds `row`, whose `symbols` start at `row_position` in the text.
    fn add_row(
        &mut self,
        reader: &mut Reader,
        row: usize,
        symbols: &[char],
        row_position: Place,
    ) -> Result<(), Error> {
        for (column, &symbol) in symbols.iter().enumerate().filter(|&(_, &symbol)| symbol != '#') {
            let (cell, position) = (Cell::from_valid(row, column), row_position.right(column));
            self.corridors = self.corridors.with(cell);
            let found = fmt::from_fn(|f| write!(f, "`{}`", symbol.escape_debug()));
            if [0, self.height - 1].contains(&row) || [0, self.width - 1].contains(&column) {
                return Err(Error::unexpected(position, "`#` on the border", found));
            } else if symbol == '.' || symbol.is_whitespace() && symbol != ' ' {
                reader.record_violation(position, "a corridor must be an ASCII space", found);
            } else if symbol != ' '
                && let Err(expected) = self.add_endpoint(cell, symbol)
            {
                return Err(Error::unexpected(position, expected, found));
            }
        }
        Ok(())
    }

    /// Records that `cell` is the start or goal `letter`. The error describes what was expected.
    fn add_endpoint(&mut self, cell: Cell, letter: char) -> Result<(), String> {
        let letters = ENDPOINT_LETTERS[..self.ghost_count].as_flattened();
        let Some(index) = letters.iter().position(|&other| other == letter) else {
            let letters = String::from_iter(letters);
            return Err(format!(
                "`#`, a space, or one of `{letters}` for a ghost count of {}",
                self.ghost_count
            ));
        };
        match self.endpoints.as_flattened_mut()[index].replace(cell) {
            Some(_) => Err(format!("only one `{letter}` in a map")),
            None => Ok(()),
        }
    }

    /// Returns the maze, or an error at `position` if a start or goal is missing.
    fn build(self, position: Place) -> Result<Maze, Error> {
        let get_endpoint = |ghost: usize, index: usize| {
            self.endpoints[ghost][index].ok_or_else(|| {
                let (letter, ghost_count) = (ENDPOINT_LETTERS[ghost][index], self.ghost_count);
                let expected =
                    format!("a cell `{letter}` in the map, for a ghost count of {ghost_count}");
                Error::unexpected(position, expected, "none")
            })
        };
        let ghosts = (0..self.ghost_count).map(|ghost| {
            Ok(Ghost { start: get_endpoint(ghost, 0)?, goal: get_endpoint(ghost, 1)? })
        });
        let ghosts: ArrayVec<_, MAX_GHOSTS> = ghosts.collect::<Result<_, Error>>()?;
        Maze::from_set(self.width, self.height, self.corridors, &ghosts)
            .map_err(|error| Error::unexpected(position, "a maze", error))
    }
}

impl Maze {
    /// Parses a maze from its `rows` alone. The size and the number of ghosts are inferred.
    ///
    /// ```
    /// let maze = halloween_ghosts::Maze::from_rows(["#####", "#a A#", "#####"])?;
    /// assert_eq!((maze.width(), maze.height(), maze.ghosts().len()), (5, 3, 1));
    /// # Ok::<(), halloween_ghosts::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `rows` is not a valid maze. The error's line is the row's number, from 1. Unlike
    /// [`str::parse`], it rejects a title or a blank row, so that row indices match cell coordinates.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        let rows: Vec<String> = rows.into_iter().map(|row| row.as_ref().into()).collect();
        let HeaderlessMaze(maze) = judge_text::parse(&rows.join("\n"))?;
        if maze.height() != rows.len() {
            let expected = format_args!("{} map rows, with no title or blank row", rows.len());
            return Err(Error::unexpected(Place { line: 1, column: 1 }, expected, maze.height()));
        }
        Ok(maze)
    }
}

/// Parses one case: the rows, with or without the header `w h n` before them.
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A title starts with a letter, a row with `#`, and only a header with a digit.
        let is_header = |line: &str| {
            let first = line.bytes().find(|&byte| byte.is_ascii_alphanumeric() || byte == b'#');
            first.is_some_and(|byte| byte.is_ascii_digit())
        };
        if text.split(['\r', '\n']).any(is_header) {
            judge_text::parse(text)
        } else {
            judge_text::parse(text).map(|HeaderlessMaze(maze)| maze)
        }
    }
}

/// Writes one case in the judge's format, with no final newline.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = [['#'; MAX_SIDE]; MAX_SIDE];
        let mut set_symbol = |cell: Cell, symbol| rows[cell.row()][cell.column()] = symbol;
        self.corridors().for_each(|cell| set_symbol(cell, ' '));
        for (ghost, [start, goal]) in self.ghosts().iter().zip(ENDPOINT_LETTERS) {
            set_symbol(ghost.start, start);
            set_symbol(ghost.goal, goal);
        }
        write!(f, "{} {} {}", self.width(), self.height(), self.ghosts().len())?;
        for row in &rows[..self.height()] {
            f.write_char('\n')?;
            row[..self.width()].iter().try_for_each(|&symbol| f.write_char(symbol))?;
        }
        Ok(())
    }
}
