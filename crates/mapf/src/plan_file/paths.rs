//! Reads the paths of EECBS and MAPF-LNS2: one line an agent, `Agent 0: (row,column)->(row,column)->`.

use std::io::Read;

use moving_ai::{Error, Line, LineReader};

use super::scanner::Scanner;
use crate::{Cell, MAX_AGENT_COUNT, Solution};

pub(super) fn read_paths(source: impl Read) -> Result<Solution, Error> {
    let mut reader = LineReader::new(source);
    reader.skip_titles("`Agent 0:`", is_path)?;
    let mut paths = Vec::new();
    while let Some(line) = reader.read_line()? {
        if paths.len() == MAX_AGENT_COUNT {
            let expected = format_args!("at most {MAX_AGENT_COUNT} agents");
            return Err(Error::unexpected(line.number, expected, "more"));
        }
        paths.push(parse_path(line, paths.len())?);
    }
    Ok(Solution::from_paths(paths))
}

pub(super) fn is_path(text: &str) -> bool {
    parse_label(text).is_some()
}

/// Parses `Agent N:`, and returns N with the rest of `text`.
fn parse_label(text: &str) -> Option<(usize, Scanner<'_>)> {
    let mut scanner = Scanner::new(text.strip_prefix("Agent")?);
    let agent = scanner.read_number()?;
    scanner.consume(b':').then_some((agent, scanner))
}

fn parse_path(line: Line<'_>, agent: usize) -> Result<Vec<Cell>, Error> {
    let label = parse_label(line.text).filter(|&(index, _)| index == agent);
    let (_, mut scanner) =
        label.ok_or_else(|| line.create_error(format_args!("`Agent {agent}:`"), line.text))?;
    let mut path = Vec::new();
    while !scanner.is_at_end() {
        let [row, column] = scanner.read_pair().ok_or_else(|| {
            let expected = format!("the cell `(row,column)` of time step {}", path.len());
            line.create_error(expected, scanner.remainder())
        })?;
        path.push(Cell { row, column });
        let remainder = scanner.remainder();
        if !(scanner.is_at_end() || scanner.consume(b'-') && scanner.consume(b'>')) {
            return Err(line.create_error("`->`", remainder));
        }
    }
    Ok(path)
}
