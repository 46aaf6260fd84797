//! Reads the plan format of Kei18/mapf-visualizer: one line a time step, `t:(x,y),(x,y),`.

use std::io::Read;

use moving_ai::{Error, Line, LineReader};

use super::scanner::Scanner;
use crate::{Cell, MAX_AGENT_COUNT, Solution};

const EXPECTED_STEP: &str = "a time step `t:(x,y),(x,y),`";

impl Solution {
    /// Reads a plan in the format of [mapf-visualizer](https://github.com/Kei18/mapf-visualizer).
    ///
    /// Each line is `t:(x,y),(x,y),` with one cell for each agent, for `t` = 0, 1, 2 and so on.
    /// Spaces and the last comma are optional, and an orientation, as in `(x,y,X_PLUS)`, is ignored.
    /// So are title lines and `key=value` lines, but `agents=N` must match the plan.
    ///
    /// ```
    /// let solution = mapf::Solution::read_plan("agents=1\nsolution=\n0:(4,0),\n1:(5,0),".as_bytes())?;
    /// assert_eq!(solution.position(0, 1), Some(mapf::Cell { row: 0, column: 5 }));
    /// # Ok::<(), mapf::moving_ai::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `source` fails, has no time step, violates the format, or has more than
    /// [`MAX_AGENT_COUNT`] agents. Conflicts are reported by [`replay`](Self::replay).
    pub fn read_plan(source: impl Read) -> Result<Self, Error> {
        let mut reader = LineReader::new(source);
        let mut previous = read_first_step(&mut reader)?;
        let mut paths: Vec<_> = previous.iter().map(|&start| vec![start]).collect();
        let mut cells = Vec::new();
        let mut time = 1;
        while let Some(line) = reader.read_line()? {
            if !is_step(line.text) && line.text.contains('=') {
                continue;
            }
            parse_step(line, time, &mut cells)?;
            check_cell_count(line, &cells, paths.len(), "as at time step 0")?;
            for ((path, &from), &to) in paths.iter_mut().zip(&previous).zip(&cells) {
                // Waits are stored only once a move follows them.
                if from != to {
                    path.resize(time, from);
                    path.push(to);
                }
            }
            std::mem::swap(&mut previous, &mut cells);
            time += 1;
        }
        Ok(Self::from_paths(paths))
    }
}

/// Skips the header, and returns the cells of time step 0.
fn read_first_step(reader: &mut LineReader<'_>) -> Result<Vec<Cell>, Error> {
    let mut declared_count = None;
    reader.skip_titles(EXPECTED_STEP, |text| {
        if let Some(value) = text.strip_prefix("agents=") {
            declared_count = value.trim().parse().ok();
        }
        is_step(text)
    })?;
    let Some(line) = reader.read_line()? else {
        return Err(reader.create_eof_error(EXPECTED_STEP));
    };
    let mut cells = Vec::new();
    parse_step(line, 0, &mut cells)?;
    if let Some(agent_count) = declared_count {
        check_cell_count(line, &cells, agent_count, "as `agents=` declares")?;
    }
    Ok(cells)
}

/// Whether `text` is `t:`, followed by a cell or nothing.
pub(super) fn is_step(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.read_number().is_some()
        && scanner.consume(b':')
        && (scanner.is_at_end() || scanner.consume(b'('))
}

/// Replaces `cells` with those on `line`, which must be the time step `time`.
fn parse_step(line: Line<'_>, time: usize, cells: &mut Vec<Cell>) -> Result<(), Error> {
    let mut scanner = Scanner::new(line.text);
    if scanner.read_number() != Some(time) || !scanner.consume(b':') {
        return Err(line.create_error(format_args!("time step `{time}:`"), line.text));
    }
    cells.clear();
    while !scanner.is_at_end() {
        let agent = cells.len();
        if agent == MAX_AGENT_COUNT {
            let expected = format_args!("at most {MAX_AGENT_COUNT} agents");
            return Err(Error::unexpected(line.number, expected, "more"));
        }
        let [column, row] = scanner.read_pair().ok_or_else(|| {
            let expected = format!("the cell `(x,y)` of agent {agent}, with coordinates from 0");
            line.create_error(expected, scanner.remainder())
        })?;
        cells.push(Cell { row, column });
        scanner.consume(b',');
    }
    Ok(())
}

fn check_cell_count(
    line: Line<'_>,
    cells: &[Cell],
    agent_count: usize,
    reason: &str,
) -> Result<(), Error> {
    if cells.len() == agent_count {
        return Ok(());
    }
    let expected = format_args!("a cell count of {agent_count}, {reason}");
    Err(Error::unexpected(line.number, expected, cells.len()))
}
