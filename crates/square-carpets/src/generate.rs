//! Test cases: seeded families, edge cases and shrinking.

mod families;

use std::ops::Range;

use judge_text::generate::{Family, Generate};

use self::families::build_floor;
use crate::puzzle::Floor;

impl Generate for Floor {
    const FAMILIES: &[Family<Self>] = families::FAMILIES;
    const HARD_FAMILIES: &[&str] = &["dense", "spaced"];

    fn edge_cases() -> Vec<Self> {
        let sizes = [(1, 1), (2, 2), (10, 1), (1, 10), (6, 2), (2, 6), (3, 2), (10, 3), (10, 10)];
        let patterns: [fn(usize, usize) -> bool; 5] = [
            |_, _| true,
            |_, _| false,
            |row, column| (row + column) % 2 == 0,
            |row, column| row != column,
            |row, column| row % 3 != 2 || column % 3 != 2,
        ];
        let mut floors = Vec::new();
        for (width, height) in sizes {
            for floor in patterns.map(|pattern| build_floor(width, height, pattern)) {
                if !floors.contains(&floor) {
                    floors.push(floor);
                }
            }
        }
        floors
    }

    /// Three carpets cover any 2x2 block, so no floor needs more than 75. The other quantities are
    /// the highest that simulated annealing found. The full floor, with 385 squares, is an edge case.
    fn extreme_cases() -> Vec<(&'static str, Self)> {
        let build_from_rows =
            |rows: [u16; 10]| build_floor(10, 10, |row, column| rows[row] >> (9 - column) & 1 == 1);
        vec![
            (
                "75 maximal squares, all needed",
                build_floor(10, 10, |row, column| row % 2 == 1 || column % 2 == 1),
            ),
            (
                "maximal squares of total area 419",
                build_floor(10, 10, |row, column| (row, column) != (5, 5)),
            ),
            (
                "40 squares left after the forced ones",
                build_from_rows([
                    0x3ff, 0x3ff, 0x333, 0x3ff, 0x3ff, 0x35b, 0x3ff, 0x3ff, 0x31b, 0x35b,
                ]),
            ),
            (
                "71 panels left after the forced squares",
                build_from_rows([
                    0x3ff, 0x3ff, 0x37e, 0x36e, 0x37f, 0x3fe, 0x3fe, 0x366, 0x3ff, 0x3ff,
                ]),
            ),
        ]
    }

    /// Each candidate has a smaller area, or the same area and fewer scratched panels.
    fn smaller(&self) -> Vec<Self> {
        let (width, height) = (self.width(), self.height());
        let mut floors = Vec::new();
        for cut in iter_removal_ranges(height) {
            let is_scratched =
                |row, column| self.is_scratched(get_original_index(&cut, row), column);
            floors.push(build_floor(width, height - cut.len(), is_scratched));
        }
        for cut in iter_removal_ranges(width) {
            let is_scratched =
                |row, column| self.is_scratched(row, get_original_index(&cut, column));
            floors.push(build_floor(width - cut.len(), height, is_scratched));
        }
        floors.sort_by_key(|floor| floor.width() * floor.height());
        if width.max(height) <= MAX_PART_COUNT {
            let panels = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
            for cleared in panels.filter(|&(row, column)| self.is_scratched(row, column)) {
                floors.push(build_floor(width, height, |row, column| {
                    self.is_scratched(row, column) && (row, column) != cleared
                }));
            }
        }
        floors
    }
}

/// The maximum number of parts into which shrinking divides a side. It bounds the candidate count.
const MAX_PART_COUNT: usize = 16;

/// The ranges of rows or columns to remove from `0..side`: its halves, then its quarters, and so
/// on.
fn iter_removal_ranges(side: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths =
        std::iter::successors(Some(side), |&length| (length > 1).then(|| length.div_ceil(2)));
    lengths.skip(1).take(MAX_PART_COUNT.ilog2() as usize).flat_map(move |length| {
        (0..side).step_by(length).map(move |start| start..side.min(start + length))
    })
}

/// The index that the row or column at `index` had before the range `cut` was removed.
fn get_original_index(cut: &Range<usize>, index: usize) -> usize {
    if index < cut.start { index } else { index + cut.len() }
}
