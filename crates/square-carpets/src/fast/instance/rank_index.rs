//! Finds the panels under a square with two rank queries per row.

use std::ops::Range;

use bitvec::prelude::*;
use search_core::{Limit, Meter};

use crate::fast::csr::Id;
use crate::rules::{Panel, Square};

/// The population count of each byte. Baseline x86-64 has no instruction for it.
const POPCOUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

/// A bitmap of the panels' bounding box, with rank support. Ids are in row-major order, so a
/// panel's id is its rank, and the panels in part of a row form a range of ids.
pub(super) struct RankIndex {
    rows: Range<usize>,
    columns: Range<usize>,
    bytes_per_row: usize,
    bytes: Vec<u8>,
    /// The number of panels before each byte.
    ranks: Vec<Id>,
}

impl RankIndex {
    /// Indexes `panels`, which must be in row-major order.
    pub(super) fn new(panels: &[Panel], meter: &mut Meter) -> Result<Self, Limit> {
        let top = panels.first().map_or(0, |panel| panel.row.into());
        let bottom = panels.last().map_or(0, |panel| panel.row.into());
        let left = panels.iter().map(|panel| panel.column).min().map_or(0, usize::from);
        let right = panels.iter().map(|panel| panel.column).max().map_or(0, usize::from);
        let (rows, columns) = (top..bottom + 1, left..right + 1);
        let bytes_per_row = columns.len() / 8 + 1;
        let mut bytes = vec![0_u8; bytes_per_row * rows.len()];
        for panel in panels {
            let (row, column) = (usize::from(panel.row) - top, usize::from(panel.column) - left);
            bytes.view_bits_mut::<Lsb0>().set(8 * row * bytes_per_row + column, true);
        }
        let mut rank = 0;
        let advance_rank = |&byte: &u8| {
            let next_rank = rank + Id::from(POPCOUNTS[usize::from(byte)]);
            std::mem::replace(&mut rank, next_rank)
        };
        let ranks = bytes.iter().map(advance_rank).collect();
        meter.add_work(panels.len() + bytes.len())?;
        Ok(Self { rows, columns, bytes_per_row, bytes, ranks })
    }

    /// The ids of the panels under `square`, as one range per row.
    #[inline]
    pub(super) fn find_ranges(&self, square: Square) -> impl Iterator<Item = Range<Id>> {
        let clip = |range: Range<usize>, bounds: &Range<usize>| {
            [range.start, range.end].map(|end| end.min(bounds.end).saturating_sub(bounds.start))
        };
        let [top, bottom] = clip(square.rows(), &self.rows);
        let [left, right] = clip(square.columns(), &self.columns);
        (top..bottom).map(move |row| self.get_rank(row, left)..self.get_rank(row, right))
    }

    /// The ids of the panels under `square`, in ascending order.
    #[cold]
    pub(super) fn find_panels(&self, square: Square) -> Vec<Id> {
        let mut panels = Vec::with_capacity(usize::from(square.side).pow(2).min(256));
        self.find_ranges(square).for_each(|ids| panels.extend(ids));
        panels
    }

    /// The number of panels before `row` and `column`, which are relative to the bounding box.
    #[inline]
    fn get_rank(&self, row: usize, column: usize) -> Id {
        let index = row * self.bytes_per_row + column / 8;
        let lower_bits = self.bytes[index] & !(u8::MAX << (column % 8));
        self.ranks[index] + Id::from(POPCOUNTS[usize::from(lower_bits)])
    }
}
