//! The `.map` format.

use std::io::Read;

use crate::{Error, Line, LineReader, Terrain};

const EXPECTED_HEADER: &str = "a map header line (`type octile`, `height H`, `width W` or `map`)";

/// Reads a `.map` file row by row, for callers that have their own grid type.
#[derive(Debug)]
pub struct MapReader<'a> {
    lines: LineReader<'a>,
    width: usize,
    height: usize,
    /// The number of rows read so far.
    row_count: usize,
    row: Vec<Terrain>,
}

impl<'a> MapReader<'a> {
    /// Reads the header from `source`.
    ///
    /// # Errors
    ///
    /// If `source` fails, the header is malformed, or a side is 0 or exceeds `max_side`.
    pub fn new(source: impl Read + 'a, max_side: usize) -> Result<Self, Error> {
        let mut lines = LineReader::new(source);
        let (width, height) = read_header(&mut lines, max_side)?;
        Ok(Self { lines, width, height, row_count: 0, row: Vec::new() })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Reads the next row. After the last one, checks that the input ends, and returns `None`.
    ///
    /// # Errors
    ///
    /// If the source fails, a character is invalid, or the rows do not match the header.
    pub fn read_row(&mut self) -> Result<Option<&[Terrain]>, Error> {
        let height = self.height;
        match (self.lines.read_line()?, self.row_count < height) {
            (Some(line), true) => {
                self.row_count += 1;
                parse_row(line, self.width, &mut self.row)?;
                Ok(Some(&self.row))
            }
            (Some(line), false) => {
                let expected = format_args!("the end of the file, as the height is {height}");
                Err(line.create_error(expected, line.text))
            }
            (None, true) => {
                Err(self.lines.create_eof_error(format!("row {} of {height}", self.row_count + 1)))
            }
            (None, false) => Ok(None),
        }
    }
}

/// Replaces `row` with the terrain on `line`.
fn parse_row(line: Line<'_>, width: usize, row: &mut Vec<Terrain>) -> Result<(), Error> {
    let terrains = line.text.bytes().map(Terrain::from_byte);
    // `fold` has no early exit, so it is vectorized.
    if terrains.clone().fold(false, |has_error, terrain| has_error | terrain.is_none()) {
        let x = terrains.take_while(Option::is_some).count();
        let found = &line.text[x..line.text.ceil_char_boundary(x + 1)];
        let expected = format_args!("a terrain character (one of `.GESWT@O#`) at x={x}");
        return Err(line.create_error(expected, found));
    }
    if terrains.len() != width {
        let expected = format_args!("a row of width {width}");
        return Err(Error::unexpected(line.number, expected, format!("width {}", terrains.len())));
    }
    row.clear();
    row.extend(terrains.map(|terrain| terrain.unwrap_or(Terrain::OutOfBounds)));
    Ok(())
}

/// Reads through the `map` line, and returns the width and the height.
fn read_header(reader: &mut LineReader<'_>, max_side: usize) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    reader.skip_titles(EXPECTED_HEADER, |text| {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split_whitespace().take(3).collect();
        matches!(*words, ["type" | "width" | "height", _])
    })?;
    while let Some(line) = reader.read_line()? {
        let text = line.text.to_ascii_lowercase();
        match *text.split_whitespace().take(3).collect::<Vec<_>>() {
            ["type", _] => {}
            ["width", value] if width.is_none() => {
                width = Some(parse_side(line, "width", value, max_side)?);
            }
            ["height", value] if height.is_none() => {
                height = Some(parse_side(line, "height", value, max_side)?);
            }
            ["map"] => {
                let expected = if width.is_none() { "`width W`" } else { "`height H`" };
                return width.zip(height).ok_or_else(|| line.create_error(expected, line.text));
            }
            _ => return Err(line.create_error(EXPECTED_HEADER, line.text)),
        }
    }
    Err(reader.create_eof_error(EXPECTED_HEADER))
}

fn parse_side(line: Line<'_>, name: &str, value: &str, max_side: usize) -> Result<usize, Error> {
    let side = value.parse().ok().filter(|side| (1..=max_side).contains(side));
    side.ok_or_else(|| line.create_error(format_args!("a {name} from 1 to {max_side}"), value))
}
