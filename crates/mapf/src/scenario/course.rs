//! The course format: `rows columns`, the grid, the agent count, and one line for each agent.

use std::io::Read;
use std::path::Path;

use moving_ai::{Error, Line, LineReader, Point};

use super::{AgentRecord, Scenario};
use crate::grid::check_size;
use crate::{FileError, FileErrorKind, Grid, MAX_SIDE};

const EXPECTED_SIZE: &str = "the map size `rows columns`";

pub(super) fn read_scenario(source: impl Read, path: &Path) -> Result<Scenario, FileError> {
    let convert_error = |error| FileError::from_read_error(path, &error);
    let mut reader = LineReader::new(source);
    // A malformed size has no letter, and so is not skipped as a title.
    let (line_number, [height, width]) = reader
        .skip_titles(EXPECTED_SIZE, |text| !text.contains(char::is_alphabetic))
        .and_then(|()| read_numbers(&mut reader, EXPECTED_SIZE))
        .map_err(|error| convert_error(error).with_kind(FileErrorKind::WrongFormat))?;
    if check_size(width, height).is_err() {
        let cause = format!("expected 1 to {MAX_SIDE} rows and columns, found `{height} {width}`");
        return Err(FileError::new(path, Some(line_number), cause));
    }
    let cells = read_cells(&mut reader, width, height).map_err(convert_error)?;
    let grid = Grid::from_fn(width, height, |cell| {
        cells[usize::from(cell.row) * width + usize::from(cell.column)]
    });
    let grid = grid.map_err(|error| FileError::new(path, Some(line_number), error))?;
    let (_, [agent_count]) = read_numbers(&mut reader, "the agent count").map_err(convert_error)?;
    let records = (0..=agent_count).map_while(|agent| {
        if agent < agent_count {
            return Some(read_agent(&mut reader, agent));
        }
        check_end(&mut reader, agent_count).err().map(Err)
    });
    Scenario::from_records(path, grid, records.map(|record| record.map_err(convert_error)))
}

/// Returns whether each cell is passable, in row-major order.
fn read_cells(reader: &mut LineReader, width: usize, height: usize) -> Result<Vec<bool>, Error> {
    let mut cells = Vec::new();
    for row in 0..height {
        let Some(line) = reader.read_line()? else {
            return Err(reader.create_eof_error(format_args!("row {} of {height}", row + 1)));
        };
        for (offset, character) in line.text.char_indices() {
            match character {
                '.' => cells.push(true),
                '@' | '#' | 'T' => cells.push(false),
                _ if character.is_whitespace() => {}
                _ => {
                    let expected = format_args!("`.` or `@` in row {} of {height}", row + 1);
                    return Err(line.create_error(expected, &line.text[offset..]));
                }
            }
        }
        let cell_count = cells.len() - row * width;
        if cell_count != width {
            let expected = format_args!("a row of {width} cells");
            return Err(Error::unexpected(line.number, expected, cell_count));
        }
    }
    Ok(cells)
}

fn read_agent(reader: &mut LineReader, agent: usize) -> Result<AgentRecord, Error> {
    let expected = format_args!("`start_row start_column goal_row goal_column` of agent {agent}");
    let (line_number, [start_y, start_x, goal_y, goal_x]) = read_numbers(reader, expected)?;
    let (start, goal) = (Point { x: start_x, y: start_y }, Point { x: goal_x, y: goal_y });
    Ok(AgentRecord { line_number, start, goal })
}

/// Public files have notes below their agents, but one more agent means that the count is wrong.
fn check_end(reader: &mut LineReader, agent_count: usize) -> Result<(), Error> {
    match reader.read_line()? {
        Some(line) if parse_numbers::<4>(line).is_some() => {
            let expected = format_args!("no further agent, as the agent count is {agent_count}");
            Err(line.create_error(expected, line.text))
        }
        _ => Ok(()),
    }
}

/// Reads a line of exactly `N` unsigned integers, and returns them with the line number.
fn read_numbers<const N: usize>(
    reader: &mut LineReader,
    expected: impl std::fmt::Display,
) -> Result<(u64, [usize; N]), Error> {
    let Some(line) = reader.read_line()? else { return Err(reader.create_eof_error(expected)) };
    let numbers = parse_numbers(line).ok_or_else(|| line.create_error(expected, line.text))?;
    Ok((line.number, numbers))
}

fn parse_numbers<const N: usize>(line: Line) -> Option<[usize; N]> {
    let numbers = line.text.split_whitespace().take(N + 1).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
