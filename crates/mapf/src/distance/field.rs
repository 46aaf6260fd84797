//! One agent's distances to its goal, in two bits a cell, by bit-parallel A*.
//!
//! The search runs from the goal, with the Manhattan distance to the start as its heuristic. A move
//! toward the start keeps the f-value and any other move adds 2, so the cells form levels of equal
//! f-value, and a level is closed under moves toward the start. One word operation closes 64 cells
//! of a row.
//!
//! The grid is bipartite, so the distances of adjacent cells differ by exactly 1, and a neighbor's
//! distance modulo 4 tells whether it is nearer. That residue follows from the parity of its level.

use std::mem;
use std::range::Range;

use crate::graph::{Direction, Graph, Path};
use crate::{Agent, Cell};

#[derive(Debug, Clone, Copy)]
struct Word {
    /// Passable cells that the search has not reached.
    unreached: u64,
    odd_level: u64,
}

/// Cells of one word that belong to a level unless an earlier level contains them.
#[derive(Clone, Copy)]
struct Seeds {
    row: u16,
    word_column: u16,
    bits: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct DistanceField {
    agent: Agent,
    distance: u32,
    work: usize,
    /// The rectangle of the graph's words that `words` stores, in row-major order.
    rows: Range<usize>,
    word_columns: Range<usize>,
    words: Vec<Word>,
}

impl DistanceField {
    /// Covers every cell on a path of `agent` that is at most `max_detour` longer than a shortest
    /// one. `None` if the goal is unreachable.
    pub(crate) fn new(graph: &Graph, agent: Agent, max_detour: u32) -> Option<Self> {
        let to_word = |&unreached| Word { unreached, odd_level: 0 };
        let words: Vec<_> = graph.passable_words().iter().map(to_word).collect();
        let (rows, word_columns) =
            ((0..graph.height()).into(), (0..graph.width().div_ceil(64)).into());
        let mut field =
            Self { agent, distance: 0, work: words.len() / 4, rows, word_columns, words };
        let Cell { row, column } = agent.goal;
        let mut level = vec![Seeds { row, word_column: column / 64, bits: 1 << (column % 64) }];
        let mut next_level = Vec::new();
        let mut bounds = [[row, column / 64]; 2];
        let mut distance = None;
        for level_index in 0.. {
            let f_value = compute_manhattan_distance(agent.start, agent.goal) + 2 * level_index;
            if level.is_empty() || distance.is_some_and(|distance| f_value - distance > max_detour)
            {
                break;
            }
            field.close_level(
                graph,
                level_index % 2 == 1,
                &mut level,
                &mut next_level,
                &mut bounds,
            );
            mem::swap(&mut level, &mut next_level);
            if distance.is_none() && field.get_level_parity(agent.start).is_some() {
                distance = Some(f_value);
            }
        }
        field.distance = distance?;
        // Page faults on stored fields are a large part of their cost, so unreached words are dropped.
        let get_range = |axis: usize| bounds[0][axis].into()..usize::from(bounds[1][axis]) + 1;
        field.crop_words(get_range(0).into(), get_range(1).into());
        Some(field)
    }

    /// If the field exceeds `max_bytes`, keeps only a square of about that size around the start.
    pub(crate) fn crop_around_start(&mut self, max_bytes: usize) {
        if self.byte_count() > max_bytes {
            let radius = (max_bytes / size_of::<Word>() * 64).isqrt() / 2;
            let get_range = |center: u16, unit: usize, range: Range<usize>| {
                let start = (usize::from(center).saturating_sub(radius) + unit / 2) / unit;
                let end = (usize::from(center) + radius + unit / 2) / unit;
                Range { start: start.max(range.start), end: end.min(range.end) }
            };
            let Cell { row, column } = self.agent.start;
            self.crop_words(get_range(row, 1, self.rows), get_range(column, 64, self.word_columns));
        }
    }

    fn crop_words(&mut self, rows: Range<usize>, word_columns: Range<usize>) {
        let row_length = self.word_columns.end - self.word_columns.start;
        let columns = word_columns.start - self.word_columns.start
            ..word_columns.end - self.word_columns.start;
        let mut words = Vec::with_capacity((rows.end - rows.start) * columns.len());
        for row in self
            .words
            .chunks(row_length)
            .take(rows.end - self.rows.start)
            .skip(rows.start - self.rows.start)
        {
            words.extend(row[columns.clone()].iter().copied());
        }
        (self.rows, self.word_columns, self.words) = (rows, word_columns, words);
    }

    /// Empties `level`, marks the cells that it reaches, and collects the seeds of `next_level`.
    /// `bounds` has the least and the greatest row and word column that were reached.
    fn close_level(
        &mut self,
        graph: &Graph,
        is_odd: bool,
        level: &mut Vec<Seeds>,
        next_level: &mut Vec<Seeds>,
        bounds: &mut [[u16; 2]; 2],
    ) {
        let start = self.agent.start;
        let (row_length, start_word) = (graph.width().div_ceil(64), start.column / 64);
        let parity_mask = if is_odd { u64::MAX } else { 0 };
        while let Some(Seeds { row, word_column, bits }) = level.pop() {
            let index = usize::from(row) * row_length + usize::from(word_column);
            let word = &mut self.words[index];
            let bits = bits & word.unreached;
            if bits == 0 {
                continue;
            }
            self.work += 4;
            bounds[0] = [bounds[0][0].min(row), bounds[0][1].min(word_column)];
            bounds[1] = [bounds[1][0].max(row), bounds[1][1].max(word_column)];
            // The columns up to the start's, and those from the start's on.
            let (left_mask, right_mask) = match word_column.cmp(&start_word) {
                std::cmp::Ordering::Less => (u64::MAX, 0),
                std::cmp::Ordering::Equal => {
                    (u64::MAX >> (63 - start.column % 64), u64::MAX << (start.column % 64))
                }
                std::cmp::Ordering::Greater => (0, u64::MAX),
            };
            let reached = fill_upward(bits & left_mask, word.unreached & left_mask)
                | fill_downward(bits & right_mask, word.unreached & right_mask);
            word.unreached &= !reached;
            word.odd_level |= reached & parity_mask;

            let mut push = |index: usize, is_toward_start: bool, mut seeds: Seeds| {
                seeds.bits &= self.words[index].unreached;
                if seeds.bits != 0 {
                    if is_toward_start { level.push(seeds) } else { next_level.push(seeds) }
                }
            };
            push(index, false, Seeds { row, word_column, bits: reached << 1 | reached >> 1 });
            if word_column > 0 {
                let seeds = Seeds { row, word_column: word_column - 1, bits: reached << 63 };
                push(index - 1, word_column > start_word, seeds);
            }
            if usize::from(word_column) + 1 < row_length {
                let seeds = Seeds { row, word_column: word_column + 1, bits: reached >> 63 };
                push(index + 1, word_column < start_word, seeds);
            }
            if row > 0 {
                let seeds = Seeds { row: row - 1, word_column, bits: reached };
                push(index - row_length, row > start.row, seeds);
            }
            if usize::from(row) + 1 < graph.height() {
                let seeds = Seeds { row: row + 1, word_column, bits: reached };
                push(index + row_length, row < start.row, seeds);
            }
        }
    }

    #[inline]
    pub(crate) fn agent(&self) -> Agent {
        self.agent
    }

    /// The length of the agent's shortest path.
    #[inline]
    pub(crate) fn distance(&self) -> u32 {
        self.distance
    }

    /// The work units that the search took.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    pub(crate) fn byte_count(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The largest size in bytes of a field on `graph`.
    pub(crate) fn compute_size(graph: &Graph) -> usize {
        graph.passable_words().len() * size_of::<Word>()
    }

    #[inline]
    fn get_level_parity(&self, cell: Cell) -> Option<u32> {
        let row_length = self.word_columns.end - self.word_columns.start;
        let row = usize::from(cell.row).checked_sub(self.rows.start)?;
        let column = usize::from(cell.column / 64).wrapping_sub(self.word_columns.start);
        let word = if column < row_length {
            self.words.get(row * row_length + column)?
        } else {
            return None;
        };
        let shift = cell.column % 64;
        (word.unreached >> shift & 1 == 0).then_some((word.odd_level >> shift & 1) as u32)
    }

    /// A number that is congruent modulo 4 to the distance from `cell` to the goal. `None` if the
    /// field does not cover `cell`.
    #[inline]
    fn get_residue(&self, cell: Cell) -> Option<u32> {
        let Agent { start, goal } = self.agent;
        let f_value = compute_manhattan_distance(start, goal) + 2 * self.get_level_parity(cell)?;
        Some(f_value.wrapping_sub(compute_manhattan_distance(start, cell)))
    }

    /// The directions from `cell`, which is at `distance` from the goal, in which the field covers a
    /// neighbor at `next_distance`.
    #[inline]
    pub(crate) fn get_directions(
        &self,
        graph: &Graph,
        cell: Cell,
        distance: u32,
        next_distance: u32,
    ) -> impl Iterator<Item = Direction> + use<> {
        Direction::list_in(self.get_direction_mask(graph, cell, distance, next_distance))
    }

    /// One bit for each direction in which a move from `cell` approaches the goal.
    #[inline]
    pub(crate) fn get_progress_mask(&self, graph: &Graph, cell: Cell) -> u8 {
        let get_mask =
            |residue: u32| self.get_direction_mask(graph, cell, residue, residue.wrapping_sub(1));
        self.get_residue(cell).map_or(0, get_mask)
    }

    #[inline]
    fn get_direction_mask(
        &self,
        graph: &Graph,
        cell: Cell,
        distance: u32,
        next_distance: u32,
    ) -> u8 {
        let mut mask = 0;
        for direction in Direction::ALL {
            let neighbor =
                if graph.has_edge(cell, direction) { direction.apply(cell) } else { cell };
            let residue = self.get_residue(neighbor).unwrap_or(distance);
            mask |= u8::from(residue % 4 == next_distance % 4) << direction as u8;
        }
        mask
    }

    /// Whether the move from `cell` to the adjacent `neighbor` approaches the goal.
    #[inline]
    pub(crate) fn is_progress(&self, cell: Cell, neighbor: Cell) -> bool {
        let residues = self.get_residue(cell).zip(self.get_residue(neighbor));
        residues.is_some_and(|(from, to)| from.wrapping_sub(to) % 4 == 1)
    }

    pub(crate) fn build_shortest_path(&self, graph: &Graph) -> Path {
        let step = |&cell: &Cell| graph.neighbors(cell).find(|&to| self.is_progress(cell, to));
        std::iter::successors(Some(self.agent.start), step).collect()
    }
}

#[inline]
fn compute_manhattan_distance(first: Cell, second: Cell) -> u32 {
    u32::from(first.row.abs_diff(second.row) + first.column.abs_diff(second.column))
}

/// Extends each bit of `seeds`, a subset of `open`, through the higher bits of its run in `open`.
#[inline]
pub(crate) fn fill_upward(seeds: u64, open: u64) -> u64 {
    // The carry of the addition clears exactly those bits.
    (open.wrapping_add(seeds) ^ open) & open | seeds
}

/// [`fill_upward`] toward the lower bits, as a Kogge-Stone prefix computation.
#[inline]
fn fill_downward(mut seeds: u64, mut open: u64) -> u64 {
    // Most seeds have no open bit below them, and the steps are a long dependency chain.
    if seeds >> 1 & open & !seeds == 0 {
        return seeds;
    }
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= open & seeds >> shift;
        open &= open >> shift;
    }
    seeds
}
