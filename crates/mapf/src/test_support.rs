//! Seeded instances, and an exhaustive search that shares no code with the solver.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use search_core::Meter;

use crate::model::Model;
use crate::upper_bound::Rng;
use crate::{Agent, Cell, Grid, Instance};

pub(crate) fn create_rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

pub(crate) fn list_cells(grid: &Grid) -> Vec<Cell> {
    let (width, height) = (grid.width() as u16, grid.height() as u16);
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| Cell { row, column }));
    cells.filter(|&cell| grid.is_passable(cell)).collect()
}

/// A grid in which each cell is an obstacle with this `probability`.
pub(crate) fn generate_grid(width: usize, height: usize, probability: f64, rng: &mut Rng) -> Grid {
    Grid::from_fn(width, height, |_| !rand::RngExt::random_bool(rng, probability)).unwrap()
}

/// Up to `agent_count` agents with random starts and goals.
pub(crate) fn generate_instance(grid: Grid, agent_count: usize, rng: &mut Rng) -> Instance {
    let (mut starts, mut goals) = (list_cells(&grid), list_cells(&grid));
    starts.shuffle(rng);
    goals.shuffle(rng);
    let agents = starts.into_iter().zip(goals).map(|(start, goal)| Agent { start, goal });
    Instance::new(grid, agents.take(agent_count)).unwrap()
}

/// The model of an instance whose goals are reachable. `meter` gets the distance bound.
pub(crate) fn build_model<'a>(instance: &'a Instance, meter: &mut Meter) -> Model<'a> {
    Model::new(instance, 1, meter).unwrap().unwrap()
}

/// The minimum makespan, by breadth-first search over joint configurations.
pub(crate) fn compute_optimal_cost(instance: &Instance) -> Option<u32> {
    let starts: Vec<_> = instance.agents().iter().map(|agent| agent.start).collect();
    let goals: Vec<_> = instance.agents().iter().map(|agent| agent.goal).collect();
    let mut visited = HashSet::from([starts.clone()]);
    let mut frontier = vec![starts];
    let mut cost = 0;
    while !frontier.is_empty() && !visited.contains(&goals) {
        let successors = frontier.iter().flat_map(|from| list_successors(instance.grid(), from));
        frontier =
            successors.filter(|to| !visited.contains(to) && visited.insert(to.clone())).collect();
        cost += 1;
    }
    visited.contains(&goals).then_some(cost)
}

/// Every configuration that can follow `from` without a conflict.
pub(crate) fn list_successors(grid: &Grid, from: &[Cell]) -> Vec<Vec<Cell>> {
    let mut prefixes = vec![Vec::new()];
    for &cell in from {
        let mut extended = Vec::new();
        for (row_offset, column_offset) in [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)] {
            let row = cell.row.wrapping_add_signed(row_offset);
            let to = Cell { row, column: cell.column.wrapping_add_signed(column_offset) };
            for prefix in prefixes.iter().filter(|_| grid.is_passable(to)) {
                let mut steps = from.iter().zip(prefix);
                if !steps.any(|(&before, &after)| after == to || (before, after) == (to, cell)) {
                    extended.push([&prefix[..], &[to]].concat());
                }
            }
        }
        prefixes = extended;
    }
    prefixes
}
