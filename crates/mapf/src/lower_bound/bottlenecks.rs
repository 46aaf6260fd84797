//! Chooses the cuts and corridors to bound, around the most congested cells.
//!
//! Any set of cells gives a valid bound, so this choice affects only its strength.

use rustc_hash::FxHashSet;
use search_core::{Limit, Meter};

use super::corridor::Corridor;
use super::vertex_cut;
use crate::Cell;
use crate::graph::{Direction, Graph};
use crate::model::Model;
use crate::tuning::{
    DOOR_RADIUS, MAX_COMBINED_COUNT, MAX_CONGESTED_CELL_COUNT, MAX_SEGMENT_LENGTH,
};

/// The cuts and corridors that have been bounded already.
#[derive(Default)]
pub(crate) struct Bottlenecks {
    cuts: FxHashSet<Vec<Cell>>,
    corridors: FxHashSet<Vec<Cell>>,
}

impl Bottlenecks {
    /// Raises `lower_bound`, in `meter` too, by the bottlenecks at the first `congested_cells`.
    pub(crate) fn raise_lower_bound(
        &mut self,
        model: &Model,
        congested_cells: &[Cell],
        mut lower_bound: u32,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let cells = &congested_cells[..congested_cells.len().min(MAX_CONGESTED_CELL_COUNT)];
        for corridor in cells.iter().filter_map(|&cell| Corridor::find(&model.graph, cell)) {
            if self.corridors.insert(corridor.cells.clone()) {
                lower_bound = corridor.compute_bound(model, lower_bound, meter)?;
                meter.raise_lower_bound_checked(lower_bound)?;
            }
        }
        for mut cut in list_cuts(&model.graph, cells) {
            cut.sort_unstable();
            cut.dedup();
            if self.cuts.insert(cut.clone()) {
                lower_bound = vertex_cut::compute_bound(model, &cut, lower_bound, meter)?;
                meter.raise_lower_bound_checked(lower_bound)?;
            }
        }
        Ok(())
    }
}

fn list_cuts(graph: &Graph, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut cuts = Vec::new();
    let mut doors: Vec<(Cell, Vec<Cell>)> = Vec::new();
    for &cell in cells {
        let segments = [Direction::Right, Direction::Down].map(|to| find_segment(graph, cell, to));
        let Some(segment) = segments.into_iter().flatten().min_by_key(Vec::len) else { continue };
        let is_near = |other: Cell| {
            cell.row.abs_diff(other.row) + cell.column.abs_diff(other.column) <= DOOR_RADIUS
        };
        if !doors.iter().any(|&(other, _)| is_near(other)) {
            doors.push((cell, segment.clone()));
        }
        cuts.push(segment);
    }
    doors.truncate(MAX_COMBINED_COUNT);
    for subset in 1..1 << doors.len() {
        let segments = search_core::set_bits(subset).map(|index| &doors[index].1);
        cuts.push(segments.flatten().copied().collect());
    }
    cuts
}

/// The line of cells through `cell` along `direction`, from obstacle to obstacle, if it is short.
fn find_segment(graph: &Graph, cell: Cell, direction: Direction) -> Option<Vec<Cell>> {
    let list_ray_cells = |direction: Direction| {
        let step =
            move |&cell: &Cell| graph.has_edge(cell, direction).then(|| direction.apply(cell));
        std::iter::successors(Some(cell), step).take(MAX_SEGMENT_LENGTH + 1)
    };
    let segment: Vec<_> =
        list_ray_cells(direction).chain(list_ray_cells(direction.opposite()).skip(1)).collect();
    (segment.len() <= MAX_SEGMENT_LENGTH).then_some(segment)
}
