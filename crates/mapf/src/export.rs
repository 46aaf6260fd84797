//! Streams a solution as time steps, as paths or as JSON.
//!
//! The output has a cell for each agent and time step, which can be tens of millions. Each
//! coordinate is therefore formatted once, and then copied from a table.

use std::io::{self, Write};
use std::{array, iter};

use crate::{Cell, Solution};

/// Paths are transposed in blocks of this many time steps: one cache line of each path.
const BLOCK_STEP_COUNT: usize = 16;

impl Solution {
    /// Writes the time steps from 0 to the makespan, in the format of [`read_plan`](Self::read_plan).
    /// Each time step takes a few writes, so `output` should be buffered.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_plan(&self, mut output: impl Write) -> io::Result<()> {
        let mut encoder = PairEncoder::new(self, "(", "),");
        let paths = self.paths().iter().filter(|path| !path.is_empty());
        let mut block: Vec<[Cell; BLOCK_STEP_COUNT]> = Vec::new();
        for time in 0..=self.cost() as usize {
            let offset = time % BLOCK_STEP_COUNT;
            if offset == 0 {
                block.clear();
                block.extend(paths.clone().map(|path| read_block(path, time)));
            }
            let pairs = block.iter().map(|cells| [cells[offset].column, cells[offset].row]);
            write!(output, "{time}:")?;
            output.write_all(encoder.encode_pairs(pairs, block.len()))?;
            output.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes the line `Agent 0: (row,column)->(row,column)->` for each agent, as EECBS does. A path
    /// ends with its last move. Each path takes a few writes, so `output` should be buffered.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_paths(&self, mut output: impl Write) -> io::Result<()> {
        let mut encoder = PairEncoder::new(self, "(", ")->");
        for (agent, path) in self.paths().iter().enumerate() {
            let pairs = path.iter().map(|cell| [cell.row, cell.column]);
            write!(output, "Agent {agent}: ")?;
            output.write_all(encoder.encode_pairs(pairs, path.len()))?;
            output.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes a JSON array with one path for each agent, padded to makespan + 1 cells
    /// `[row,column]`. Each path takes a few writes, so `output` should be buffered.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_json_paths(&self, mut output: impl Write) -> io::Result<()> {
        let mut encoder = PairEncoder::new(self, "[", "],");
        let cell_count = self.cost() as usize + 1;
        output.write_all(b"[")?;
        for (agent, path) in self.paths().iter().enumerate() {
            output.write_all(if agent == 0 { b"[" } else { b",[" })?;
            if let Some(last) = path.last() {
                let cells = path.iter().chain(iter::repeat_n(last, cell_count - path.len()));
                let pairs = cells.map(|cell| [cell.row, cell.column]);
                let text = encoder.encode_pairs(pairs, cell_count);
                // JSON forbids the trailing comma.
                output.write_all(&text[..text.len() - 1])?;
            }
            output.write_all(b"]")?;
        }
        output.write_all(b"]")
    }
}

/// Returns the cells of the non-empty `path` from `first_time` on, padded with its last cell.
fn read_block(path: &[Cell], first_time: usize) -> [Cell; BLOCK_STEP_COUNT] {
    match path.get(first_time..).and_then(<[Cell]>::first_chunk) {
        Some(&cells) => cells,
        None => array::from_fn(|offset| path[(first_time + offset).min(path.len() - 1)]),
    }
}

/// Up to 15 bytes of text, then their count. The fixed size makes a copy one instruction.
type Token = [u8; 16];

/// Formats coordinate pairs with fixed delimiters, as in `(first,second),`.
struct PairEncoder {
    /// For each coordinate, its text as the first and as the second element.
    tokens: Vec<[Token; 2]>,
    buffer: Vec<u8>,
}

impl PairEncoder {
    fn new(solution: &Solution, open: &str, close: &str) -> Self {
        let cells = solution.paths().iter().flatten();
        let upper_bound = cells.fold(0, |bits, cell| bits | cell.row | cell.column);
        let tokens = (0..=upper_bound)
            .map(|value| [format!("{open}{value},"), format!("{value}{close}")].map(pack_token));
        Self { tokens: tokens.collect(), buffer: Vec::new() }
    }

    /// Returns the text of `pairs`, of which there are at most `max_count`.
    fn encode_pairs(&mut self, pairs: impl Iterator<Item = [u16; 2]>, max_count: usize) -> &[u8] {
        self.buffer.resize(max_count * size_of::<[Token; 2]>(), 0);
        let (tokens, buffer) = (&self.tokens[..], &mut self.buffer[..]);
        let length = pairs.fold(0, |mut length, [first, second]| {
            for token in [tokens[usize::from(first)][0], tokens[usize::from(second)][1]] {
                buffer[length..length + token.len()].copy_from_slice(&token);
                length += usize::from(token[15]);
            }
            length
        });
        &self.buffer[..length]
    }
}

fn pack_token(text: impl AsRef<[u8]>) -> Token {
    let text = text.as_ref();
    let mut token = [text.len() as u8; 16];
    token[..text.len()].copy_from_slice(text);
    token
}
