//! Each reduction preserves the optimal cost, and each bound is valid. The rules are tested one at
//! a time on random instances, where no later stage can hide an error.

use judge_text::generate::prelude::*;
use judge_text::generate::seeded;
use search_core::{Limits, Meter};

use crate::bitset::grid::Grid;
use crate::fast::component_solver::ComponentSolver;
use crate::fast::csr::Id;
use crate::fast::frontier_dp;
use crate::fast::instance::Instance;
use crate::fast::lagrangian::Relaxation;
use crate::fast::memory::MemoryBudget;
use crate::fast::reduce::bitwise::remove_dominated_panels;
use crate::fast::reduce::components::Components;
use crate::fast::reduce::dominance::ReducedInstance;
use crate::rules::{Panel, Square};

const SEED_COUNT: u64 = 300;

fn start_meter() -> Meter<'static> {
    Meter::start(&Limits::NONE)
}

/// Up to 36 panels on both sides of a word boundary, each under two or more squares. The
/// density varies with `seed`.
fn generate_instance(seed: u64) -> (Grid, Vec<Panel>, Vec<Square>) {
    let mut rng = seeded(seed);
    let extent = rng.random_range(6..=14);
    let (mut grid, mut squares) = (Grid::empty(80, 24), Vec::new());
    for _ in 0..36 {
        let [row, column] = [4, 60].map(|start| start + rng.random_range(0..extent));
        grid.row_mut(row.into()).set(column.into(), true);
        for side in [2, rng.random_range(2..=3)] {
            let [row, column] = [row, column].map(|last| last - rng.random_range(0..side));
            squares.push(Square { row, column, side });
        }
    }
    let panels = grid.panels().collect();
    (grid, panels, squares)
}

/// The optimal cost, by breadth-first search over the sets of uncovered panels.
fn solve_by_brute_force(panels: &[Panel], squares: &[Square]) -> usize {
    let get_mask = |square: &Square| -> u64 {
        (0..panels.len()).map(|index| u64::from(square.covers(panels[index])) << index).sum()
    };
    let masks: Vec<u64> = squares.iter().map(get_mask).collect();
    let (mut states, mut cost) = (vec![(1_u64 << panels.len()) - 1], 0);
    while states[0] != 0 {
        let expand_state = |&uncovered: &u64| {
            let over_first =
                masks.iter().filter(move |&mask| mask & uncovered.isolate_lowest_one() != 0);
            over_first.map(move |mask| uncovered & !mask)
        };
        states = states.iter().flat_map(expand_state).collect();
        states.sort_unstable();
        states.dedup();
        cost += 1;
    }
    cost
}

fn is_cover(cover: &[Square], panels: &[Panel]) -> bool {
    panels.iter().all(|&panel| cover.iter().any(|square| square.covers(panel)))
}

#[test]
fn both_adjacency_representations_match_the_geometry() {
    for seed in 0..SEED_COUNT {
        let (_, panels, mut squares) = generate_instance(seed);
        squares.extend([1, 5, 8, 9, 17].map(|side| Square { row: 7, column: 67 - side, side }));
        let is_edge =
            |square: Id, panel: Id| squares[square as usize].covers(panels[panel as usize]);
        for max_edge_count in [0, 100, usize::MAX] {
            let instance =
                Instance::new(&panels, &squares, max_edge_count, &mut start_meter()).unwrap();
            let mut edge_count = 0;
            for square in instance.square_ids() {
                let expected: Vec<Id> =
                    instance.panel_ids().filter(|&id| is_edge(square, id)).collect();
                assert_eq!(instance.panels_under(square), expected, "seed {seed}");
                edge_count += expected.len();
            }
            for panel in instance.panel_ids() {
                let expected: Vec<Id> =
                    instance.square_ids().filter(|&id| is_edge(id, panel)).collect();
                assert_eq!(instance.squares_over(panel), expected, "seed {seed}");
            }
            assert_eq!(instance.edge_count(), edge_count);
        }
    }
}

#[test]
fn bitwise_dominance_removes_only_implied_panels() {
    let mut removed_count = 0;
    for seed in 0..SEED_COUNT {
        let (grid, panels, squares) = generate_instance(seed);
        let kept: Vec<Panel> = remove_dominated_panels(&grid, &squares, &mut start_meter())
            .unwrap()
            .panels()
            .collect();
        for &panel in &panels {
            let implies_panel = |&other: &Panel| {
                squares.iter().all(|square| !square.covers(other) || square.covers(panel))
            };
            assert!(kept.iter().any(implies_panel), "seed {seed}: {panel:?}");
        }
        removed_count += panels.len() - kept.len();
    }
    assert!(removed_count > SEED_COUNT as usize);
}

#[test]
fn reductions_and_components_preserve_the_optimal_cost() {
    let mut component_count = 0;
    for seed in 0..3 * SEED_COUNT {
        let (_, panels, squares) = generate_instance(seed);
        let meter = &mut start_meter();
        let instance = Instance::new(&panels, &squares, usize::MAX, meter).unwrap();
        let mut reduced = ReducedInstance::new(&instance, meter).unwrap();
        reduced.apply_rules(meter).unwrap();
        let components = Components::new(&reduced, meter).unwrap();
        let mut cost = reduced.selected.len();
        let mut cover: Vec<Square> =
            reduced.selected.iter().map(|&id| squares[id as usize]).collect();
        for id in components.sort_ids_by_size() {
            cost += solve_by_brute_force(&components.panels[id], &components.squares[id]);
            cover.extend(&components.squares[id]);
            component_count += 1;
        }
        assert_eq!(cost, solve_by_brute_force(&panels, &squares), "seed {seed}");
        assert!(is_cover(&cover, &panels), "seed {seed}");
    }
    assert!(component_count > 10, "{component_count}");
}

#[test]
fn the_lagrangian_bound_is_valid_before_convergence_and_tight_after() {
    let mut tight_count = 0;
    for seed in 0..SEED_COUNT {
        let (_, panels, squares) = generate_instance(seed);
        let (meter, optimal_cost) = (&mut start_meter(), solve_by_brute_force(&panels, &squares));
        let instance = Instance::new(&panels, &squares, usize::MAX, meter).unwrap();
        let mut relaxation = Relaxation::new(panels.len(), squares.len());
        let mut lower_bound = 0;
        for sweep_count in [2, 2, 2, 4, 8, 200] {
            relaxation.optimize(&instance, sweep_count, meter).unwrap();
            lower_bound = relaxation.compute_bound(&instance, meter).unwrap().lower_bound as usize;
            assert!(lower_bound <= optimal_cost, "seed {seed}");
        }
        tight_count += u64::from(lower_bound == optimal_cost);
    }
    assert!(tight_count > SEED_COUNT * 9 / 10);
}

#[test]
fn a_component_solver_brackets_the_optimal_cost_in_every_round() {
    for seed in 0..SEED_COUNT {
        let (_, mut panels, mut squares) = generate_instance(seed);
        panels.truncate(1 + seed as usize % 36);
        squares.retain(|square| panels.iter().any(|&panel| square.covers(panel)));
        let optimal_cost = solve_by_brute_force(&panels, &squares) as u32;
        let mut solver = ComponentSolver::new(&panels, &squares);
        while !solver.is_solved() {
            assert!(solver.lower_bound() <= optimal_cost, "seed {seed}");
            solver.run_round(usize::MAX, MemoryBudget::DEFAULT, &mut start_meter()).unwrap();
        }
        assert_eq!([solver.lower_bound(), solver.upper_bound()], [optimal_cost; 2], "seed {seed}");
        assert!(is_cover(&Vec::from_iter(solver.incumbent()), &panels), "seed {seed}");
    }
}

#[test]
fn the_frontier_dp_finds_an_optimal_cover_with_any_checkpoint_capacity() {
    for seed in 0..SEED_COUNT {
        let (_, panels, squares) = generate_instance(seed);
        let (meter, optimal_cost) = (&mut start_meter(), solve_by_brute_force(&panels, &squares));
        let instance = Instance::new(&panels, &squares, usize::MAX, meter).unwrap();
        for checkpoint_bytes in [0, 4000, usize::MAX] {
            let memory = MemoryBudget { checkpoint_bytes, ..MemoryBudget::DEFAULT };
            let ids = frontier_dp::solve(&instance, 1 << 30, memory, meter).unwrap().unwrap();
            let cover: Vec<Square> = ids.iter().map(|&id| squares[id as usize]).collect();
            assert_eq!(cover.len(), optimal_cost, "seed {seed}");
            assert!(is_cover(&cover, &panels), "seed {seed}");
        }
    }
}

#[test]
fn the_frontier_dp_stops_at_its_step_budget() {
    let ((_, panels, squares), meter) = (generate_instance(0), &mut start_meter());
    let instance = Instance::new(&panels, &squares, usize::MAX, meter).unwrap();
    assert_eq!(frontier_dp::solve(&instance, 10, MemoryBudget::DEFAULT, meter), Ok(None));
}
