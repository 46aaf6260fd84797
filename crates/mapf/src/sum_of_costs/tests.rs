//! Seeded comparisons with exhaustive search, limited by node counts.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use rand::RngExt;
use search_core::{Limit, Limits, Meter, Outcome, Progress};

use super::Optimizer;
use super::budget::Budget;
use super::problem::Problem;
use crate::distance::DistanceMap;
use crate::sum_of_costs::tuning;
use crate::test_support::*;
use crate::{Agent, Cell, Grid, Instance, Objective, Options, Solution, Solver, solve_with};

/// Dijkstra's algorithm over the agents' cells and the set of those that have stopped for good.
fn compute_optimal_sum(instance: &Instance) -> Option<u64> {
    let agents = instance.agents();
    let starts: Vec<_> = agents.iter().map(|agent| agent.start).collect();
    let mut open = BTreeSet::from([(0, starts, vec![false; agents.len()])]);
    let mut closed = HashSet::new();
    while let Some((cost, cells, is_stopped)) = open.pop_first() {
        let moving: Vec<_> = (0..agents.len()).filter(|&agent| !is_stopped[agent]).collect();
        if moving.is_empty() {
            return Some(cost);
        }
        if !closed.insert((cells.clone(), is_stopped.clone())) {
            continue;
        }
        for &agent in moving.iter().filter(|&&agent| cells[agent] == agents[agent].goal) {
            let mut is_stopped = is_stopped.clone();
            is_stopped[agent] = true;
            open.insert((cost, cells.clone(), is_stopped));
        }
        for next in list_successors(instance.grid(), &cells) {
            if (0..agents.len()).all(|agent| !is_stopped[agent] || next[agent] == cells[agent]) {
                open.insert((cost + moving.len() as u64, next, is_stopped.clone()));
            }
        }
    }
    None
}

fn create_options(node_limit: u64) -> Options<'static> {
    let limits = Limits { nodes: Some(node_limit), ..Limits::NONE };
    Options { objective: Objective::SumOfCosts, limits, ..Options::default() }
}

/// Agents are `[start row, start column, goal row, goal column]`.
fn create_instance(rows: &[&str], agents: &[[u16; 4]]) -> Instance {
    let to_agent = |&[row, column, goal_row, goal_column]: &[u16; 4]| Agent {
        start: Cell { row, column },
        goal: Cell { row: goal_row, column: goal_column },
    };
    Instance::new(Grid::from_rows(rows).unwrap(), agents.iter().map(to_agent)).unwrap()
}

/// 250 agents on 3x3 tiles, with every goal reachable.
fn generate_dense_instance(seed: u64) -> Instance {
    let grid = Grid::from_fn(37, 35, |cell| cell.row % 3 != 1 || cell.column % 4 < 2).unwrap();
    generate_instance(grid, 250, &mut create_rng(seed))
}

#[test]
fn the_optimum_and_every_bound_agree_with_exhaustive_search() {
    let (mut delayed_count, mut goal_leaver_count) = (0, 0);
    for seed in 0..400 {
        let rng = &mut create_rng(seed);
        let small_grid = generate_grid(rng.random_range(3..=5), rng.random_range(2..=3), 0.2, rng);
        // The cells straddle the corner of four tiles.
        let grid = Grid::from_fn(20, 20, |Cell { row, column }| {
            let [row, column] = [row.wrapping_sub(15), column.wrapping_sub(14)];
            small_grid.is_passable(Cell { row, column })
        });
        let instance = generate_instance(grid.unwrap(), rng.random_range(2..=4), rng);
        let optimum = compute_optimal_sum(&instance);
        let check_progress = |progress: Progress| {
            assert!(
                optimum.is_none_or(|cost| u64::from(progress.lower_bound) <= cost),
                "seed {seed}"
            );
            assert!(
                progress.upper_bound.is_none_or(|cost| Some(cost.into()) >= optimum),
                "seed {seed}"
            );
        };
        let mut options = create_options(u64::MAX);
        options.limits.progress = Some(&check_progress);
        let summary = solve_with(&instance, &options);
        assert_eq!((summary.cost(), summary.lower_bound()), (optimum, optimum), "seed {seed}");
        if let Outcome::Solved(plan) = &summary.outcome {
            assert_eq!(plan.replay(&instance), Ok(()), "seed {seed}");
            let leaves_goal =
                |path: &Vec<Cell>| path[..path.len() - 1].contains(&path[path.len() - 1]);
            goal_leaver_count += usize::from(plan.paths().iter().any(leaves_goal));
            let model = build_model(&instance, &mut Meter::start(&Limits::NONE));
            delayed_count +=
                usize::from(optimum > Some(model.distances.iter().sum::<u32>().into()));
        }
    }
    assert!(delayed_count > 100 && goal_leaver_count > 30, "{delayed_count}, {goal_leaver_count}");
}

#[test]
fn an_agent_leaves_its_goal_for_another_to_pass() {
    let instance = create_instance(&["......", "@@@@.@"], &[[0, 0, 0, 5], [0, 4, 0, 4]]);
    assert_eq!(solve_with(&instance, &create_options(u64::MAX)).cost(), Some(5 + 5));
}

#[test]
fn a_detour_beyond_the_exact_distances_is_proved_optimal() {
    // The agents swap in a dead end, whose only siding is farther than their distances reach.
    let length = tuning::DISTANCE_MARGIN as usize + 6;
    let rows = [".".repeat(length), "@".repeat(length - 2) + ".@"];
    let instance = create_instance(&[&rows[0], &rows[1]], &[[0, 0, 0, 1], [0, 1, 0, 0]]);
    let summary = solve_with(&instance, &create_options(u64::MAX));
    assert!(matches!(summary.outcome, Outcome::Solved(_)));
    assert_eq!(summary.cost(), compute_optimal_sum(&instance));
}

#[test]
fn step_delays_agree_with_breadth_first_distances() {
    for seed in 0..20 {
        let rng = &mut create_rng(seed);
        let instance = generate_instance(generate_grid(90, 40, 0.25, rng), 1, rng);
        let limits = Limits::NONE;
        let Ok(Some(model)) = crate::model::Model::new(&instance, 1, &mut Meter::start(&limits))
        else {
            continue;
        };
        let (problem, goal) = (Problem::new(&model), instance.agents()[0].goal);
        let (tiling, exact) = (&problem.tiling, DistanceMap::new(&model.graph, &[goal]));
        let get_expected =
            |cell| exact.get(cell).min(model.distances[0] + tuning::DISTANCE_MARGIN) as usize;
        for cell in model.graph.vertices() {
            let (from, distances) = (tiling.to_vertex(cell), problem.get_distances(0));
            assert!(distances.get_least_distance(from.tile()) <= get_expected(cell));
            assert_eq!(tiling.successors(from).count(), model.graph.successors(cell).count());
            for to in tiling.successors(from) {
                let expected = 1 + get_expected(tiling.to_cell(to)) - get_expected(cell);
                assert_eq!(distances.get_step_delay(from, to), expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn the_callback_receives_valid_and_improving_plans() {
    let (instance, options) = (generate_dense_instance(1), create_options(30_000));
    let plans = Mutex::new(Vec::new());
    let on_plan = |plan: &Solution| plans.lock().unwrap().push(plan.clone());
    let summary = solve_with(&instance, &Options { on_plan: Some(&on_plan), ..options });
    let plans = plans.into_inner().unwrap();
    assert!(plans.iter().all(|plan| plan.replay(&instance).is_ok()));
    assert!(plans.is_sorted_by(|earlier, later| earlier.sum_of_costs() > later.sum_of_costs()));
    assert!(plans.len() > 3);
    assert_eq!(summary.solution(), plans.last());
    assert!(matches!(summary.outcome, Outcome::Stopped { by: Limit::Nodes, .. }));
    let other_options = Options { job_count: NonZeroUsize::MAX, ..options };
    assert_eq!(summary, solve_with(&instance, &other_options), "the jobs change no result");
}

#[test]
fn several_workers_keep_the_plan_valid_and_improve_it() {
    let (instance, options) = (generate_dense_instance(3), create_options(50_000));
    let plan = crate::solve(&instance).unwrap();
    let mut meter = Meter::start(&options.limits);
    let mut optimizer = Optimizer::new(&build_model(&instance, &mut meter), &plan, &options);
    let mut annealer = optimizer.create_annealer(usize::MAX, &mut meter).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let result = pool.install(|| optimizer.run_cycle(&mut annealer, 3, &Budget::NONE, &mut meter));
    assert_eq!(result, Err(Limit::Nodes));
    assert_eq!(optimizer.to_solution().replay(&instance), Ok(()));
    assert!(optimizer.to_solution().sum_of_costs() < plan.sum_of_costs());
}

#[test]
fn a_cost_limit_below_the_optimum_stops_with_a_bound_above_it() {
    let instance = create_instance(&["...", "@.@"], &[[0, 0, 0, 2], [0, 2, 0, 0]]);
    let solve = |cost| {
        let mut options = create_options(u64::MAX);
        options.limits.cost = Some(cost);
        solve_with(&instance, &options).outcome
    };
    assert!(matches!(solve(3), Outcome::Stopped { by: Limit::Cost, lower_bound: 4, .. }));
    assert!(matches!(solve(6), Outcome::Stopped { by: Limit::Cost, lower_bound: 7, .. }));
    assert!(matches!(solve(7), Outcome::Solved(plan) if plan.sum_of_costs() == 7));
}

#[test]
fn a_makespan_plan_has_no_needless_move_or_wait() {
    let parked = create_instance(&["....."; 2], &[[1, 0, 0, 3], [0, 0, 0, 0], [0, 1, 0, 1]]);
    let crossing = create_instance(&["......"; 3], &[[2, 5, 0, 1], [1, 2, 0, 2]]);
    for (instance, expected) in [(parked, (4, 4)), (crossing, (6, 7))] {
        let plan = crate::solve(&instance).unwrap();
        assert_eq!((plan.cost(), plan.sum_of_costs()), expected);
    }
}

#[test]
fn an_agent_waits_instead_of_leaving_a_free_cell_and_coming_back() {
    let plan = solve_with(&generate_dense_instance(2), &create_options(5_000)).solution().cloned();
    let plan = plan.unwrap();
    let is_needless = |path: &Vec<Cell>, time: usize| {
        let is_taken = plan.positions(time + 1).any(|cell| cell == path[time]);
        path[time + 2] == path[time] && !is_taken
    };
    let count_loops = |path| {
        (0..Vec::len(path).saturating_sub(2)).filter(|&time| is_needless(path, time)).count()
    };
    // One pass can free a cell for an agent that it has passed.
    assert!(plan.paths().iter().map(count_loops).sum::<usize>() < plan.paths().len() / 10);
}

#[test]
fn refinement_keeps_the_makespan_even_where_a_longer_plan_costs_less() {
    let mut cheaper_count = 0;
    for seed in 0..150 {
        let rng = &mut create_rng(seed);
        let instance = generate_instance(generate_grid(4, 3, 0.15, rng), 4, rng);
        let mut solver = Solver::new(&instance);
        let Some(plan) = solver.solve_within(&Limits::NONE).outcome.solved() else { continue };
        let refined = solver.refine(plan.clone(), &Limits::NONE);
        assert_eq!(refined.replay(&instance), Ok(()), "seed {seed}");
        assert!(refined.cost() == plan.cost() && refined.sum_of_costs() <= plan.sum_of_costs());
        let optimum = solve_with(&instance, &create_options(u64::MAX)).outcome.solved().unwrap();
        cheaper_count += usize::from(optimum.sum_of_costs() < refined.sum_of_costs());
    }
    assert!(cheaper_count > 0);
}
