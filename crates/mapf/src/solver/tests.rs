use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use halloween_ghosts::Maze;
use judge_text::generate::Generate;
use rand::RngExt;
use search_core::{Limit, Limits, Meter, Outcome, Progress};

use super::schedule::find_first_plan;
use super::{Options, Solver, solve, solve_with, solve_within};
use crate::distance::{DistanceField, DistanceMap, UNREACHABLE};
use crate::graph::Graph;
use crate::test_support::{compute_optimal_cost, create_rng, generate_grid, generate_instance};
use crate::upper_bound::lacam::{Lacam, LacamResult};
use crate::{Agent, Cell, Grid, Instance, Solution};

/// Small crowded instances, some of them unsolvable.
fn generate_small_instances(seed: u64) -> impl Iterator<Item = Instance> {
    let mut rng = create_rng(seed);
    (0..300).map(move |_| {
        let grid = generate_grid(rng.random_range(1..=4), rng.random_range(1..=3), 0.15, &mut rng);
        generate_instance(grid, rng.random_range(0..=4), &mut rng)
    })
}

/// Rooms of 5x5 cells with one door in each wall, in which prioritized planning fails.
fn generate_rooms(agent_count: usize, seed: u64) -> Instance {
    let is_passable = |Cell { row, column }| {
        (row % 6 != 5 || column % 6 == 2) && (column % 6 != 5 || row % 6 == 2)
    };
    generate_instance(
        Grid::from_fn(23, 17, is_passable).unwrap(),
        agent_count,
        &mut create_rng(seed),
    )
}

#[test]
fn small_instances_match_exhaustive_search() {
    let mut unsolvable_count = 0;
    for instance in generate_small_instances(1) {
        let solution = solve(&instance);
        assert_eq!(
            solution.as_ref().map(Solution::cost),
            compute_optimal_cost(&instance),
            "{instance:?}"
        );
        assert_eq!(solution.as_ref().map_or(Ok(()), |solution| solution.replay(&instance)), Ok(()));
        unsolvable_count += usize::from(solution.is_none());
    }
    assert!((30..200).contains(&unsolvable_count), "{unsolvable_count} are unsolvable");
}

#[test]
fn a_first_plan_is_found_exactly_if_one_exists() {
    for instance in generate_small_instances(5) {
        let mut meter = Meter::start(&Limits::NONE);
        let model = crate::model::Model::new(&instance, 1, &mut meter).unwrap();
        let paths = model.and_then(|model| find_first_plan(&model, 0, &mut meter).unwrap());
        let result = paths.map(|paths| Solution::from_paths(paths).replay(&instance));
        assert_eq!(result, compute_optimal_cost(&instance).map(|_| Ok(())));
    }
}

#[test]
fn lacam_is_complete() {
    for instance in generate_small_instances(2) {
        let mut meter = Meter::start(&Limits::NONE);
        let Some(model) = crate::model::Model::new(&instance, 1, &mut meter).unwrap() else {
            continue;
        };
        let mut lacam = Lacam::new(&model, create_rng(0), &mut meter).unwrap();
        match lacam.run(1 << 40, &mut meter).unwrap() {
            LacamResult::Solved(paths) => {
                assert_eq!(Solution::from_paths(paths).replay(&instance), Ok(()));
            }
            LacamResult::Unsolvable => assert_eq!(compute_optimal_cost(&instance), None),
            _ => panic!("LaCAM did not finish on {instance:?}"),
        }
    }
}

#[test]
fn costs_agree_with_the_ghosts_solver() {
    let convert = |cell: halloween_ghosts::Cell| Cell {
        row: cell.row() as u16,
        column: cell.column() as u16,
    };
    for family in Maze::FAMILIES {
        for maze in family.cases(1, family.default_size.min(10), 4).unwrap() {
            let corridors: Vec<_> = maze.corridors().map(convert).collect();
            let grid = Grid::from_fn(maze.width(), maze.height(), |cell| corridors.contains(&cell))
                .unwrap();
            let agents = maze
                .ghosts()
                .iter()
                .map(|ghost| Agent { start: convert(ghost.start), goal: convert(ghost.goal) });
            let cost = solve(&Instance::new(grid, agents).unwrap()).map(|solution| solution.cost());
            assert_eq!(
                cost,
                halloween_ghosts::solve(&maze).map(|solution| solution.cost()),
                "{maze}"
            );
        }
    }
}

#[test]
fn distance_fields_match_breadth_first_search() {
    let mut rng = create_rng(3);
    for width in [1, 5, 63, 64, 65, 130, 200] {
        let instance = generate_instance(generate_grid(width, 12, 0.25, &mut rng), 20, &mut rng);
        let graph = Graph::new(instance.grid());
        for &agent in instance.agents() {
            let [from_start, to_goal] =
                [agent.start, agent.goal].map(|cell| DistanceMap::new(&graph, &[cell]));
            let Some(field) = DistanceField::new(&graph, agent, 4) else {
                assert_eq!(to_goal.get(agent.start), UNREACHABLE);
                continue;
            };
            assert_eq!(field.distance(), to_goal.get(agent.start));
            let is_covered =
                |&cell: &Cell| from_start.get(cell) + to_goal.get(cell) <= field.distance() + 4;
            for cell in graph.vertices().filter(is_covered) {
                for to in graph.neighbors(cell).filter(is_covered) {
                    assert_eq!(field.is_progress(cell, to), to_goal.get(to) < to_goal.get(cell));
                }
            }
        }
    }
}

#[test]
fn crowded_rooms_get_the_same_valid_plan_on_every_run_and_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for seed in 0..3 {
        let instance = generate_rooms(110, seed);
        let solution = solve(&instance).unwrap();
        assert_eq!(solution.replay(&instance), Ok(()));
        assert_eq!(pool.install(|| solve(&instance)), Some(solution));
    }
}

#[test]
fn the_plan_depends_on_the_seed_and_not_on_the_job_count() {
    let instance = generate_rooms(110, 0);
    let solve_seeded = |seed, job_count: usize| {
        let job_count = job_count.try_into().unwrap();
        solve_with(&instance, &Options { job_count, seed, ..Options::default() })
    };
    let (first, second) = (solve_seeded(1, 1), solve_seeded(2, 1));
    assert_eq!(first, solve_seeded(1, 2));
    assert_eq!(first.cost(), second.lower_bound());
    assert_ne!(first.solution(), second.solution());
}

#[test]
fn the_callback_receives_better_plans_and_lastly_the_result() {
    let (instance, plans) = (generate_rooms(170, 1), Mutex::new(Vec::new()));
    let record = |plan: &Solution| plans.lock().unwrap().push(plan.clone());
    let limits = Limits { nodes: Some(30_000), ..Limits::NONE };
    let summary =
        solve_with(&instance, &Options { limits, on_plan: Some(&record), ..Options::default() });
    let plans = plans.into_inner().unwrap();
    assert!(plans.iter().all(|plan| plan.replay(&instance).is_ok()));
    let get_key = |plan: &Solution| (plan.cost(), plan.sum_of_costs());
    assert!(plans.is_sorted_by(|first, second| get_key(first) > get_key(second)));
    assert_eq!(plans.last(), Some(summary.solution().unwrap()));
}

#[test]
fn an_unobstructed_agent_goes_straight_to_its_goal() {
    // The last row is a corridor of its own.
    let rooms = generate_rooms(110, 0);
    let is_passable = |cell: Cell| cell.row == 18 || rooms.grid().is_passable(cell);
    let corridor: Vec<_> = (3..9).map(|column| Cell { row: 18, column }).collect();
    let agents =
        rooms.agents().iter().copied().chain([Agent { start: corridor[0], goal: corridor[5] }]);
    let instance = Instance::new(Grid::from_fn(23, 19, is_passable).unwrap(), agents).unwrap();
    assert_eq!(solve(&instance).unwrap().paths()[110], corridor);
}

#[test]
fn two_deadlocked_agents_make_a_large_instance_unsolvable() {
    let rooms = generate_rooms(30, 0);
    let is_passable = |cell: Cell| cell.row == 18 || rooms.grid().is_passable(cell);
    let [left, right] = [2, 9].map(|column| Cell { row: 18, column });
    let pair = [Agent { start: left, goal: right }, Agent { start: right, goal: left }];
    let agents = rooms.agents().iter().copied().chain(pair);
    assert_eq!(
        solve(&Instance::new(Grid::from_fn(23, 19, is_passable).unwrap(), agents).unwrap()),
        None
    );
}

#[test]
fn every_stop_has_valid_bounds_and_a_valid_plan() {
    let instance = generate_rooms(170, 1);
    let (mut lower_bounds, mut upper_bounds) = (Vec::new(), Vec::new());
    for node_limit in (0..12).map(|step| 8 * step * step * step) {
        let history = Mutex::new(Vec::new());
        let record = |progress: Progress| history.lock().unwrap().push(progress);
        let limits = Limits { nodes: Some(node_limit), progress: Some(&record), ..Limits::NONE };
        let outcome = solve_within(&instance, &limits).outcome;
        let Outcome::Stopped { by: Limit::Nodes, lower_bound, best } = outcome else {
            panic!("{outcome:?} at {node_limit} nodes");
        };
        let history = history.into_inner().unwrap();
        lower_bounds
            .extend(history.iter().map(|progress| progress.lower_bound).chain([lower_bound]));
        upper_bounds.extend(history.iter().filter_map(|progress| progress.upper_bound));
        if let Some(best) = best {
            assert_eq!(best.replay(&instance), Ok(()));
            upper_bounds.push(best.cost());
        }
    }
    assert!(lower_bounds.iter().max().unwrap() <= upper_bounds.iter().min().unwrap());
}

#[test]
fn each_limit_stops_the_solver() {
    let (instance, cancel) = (generate_rooms(110, 0), AtomicBool::new(true));
    for (limits, expected) in [
        (Limits { cancel: Some(&cancel), ..Limits::NONE }, Limit::Cancel),
        (Limits { time: Some(std::time::Duration::ZERO), ..Limits::NONE }, Limit::Time),
        (Limits { cost: Some(10), ..Limits::NONE }, Limit::Cost),
        (Limits { states: Some(100), ..Limits::NONE }, Limit::States),
    ] {
        let outcome = solve_within(&instance, &limits).outcome;
        assert!(matches!(outcome, Outcome::Stopped { by, .. } if by == expected), "{outcome:?}");
    }
}

#[test]
fn refinement_lowers_the_sum_of_costs_and_keeps_the_plan_valid() {
    let instance = generate_rooms(80, 2);
    let mut solver = Solver::new(&instance);
    let mut solution = solver.solve_within(&Limits::NONE).outcome.solved().unwrap();
    let (makespan, initial_sum) = (solution.cost(), solution.sum_of_costs());
    for node_limit in [0, 1, 7, 100, 5000] {
        let previous_sum = solution.sum_of_costs();
        solution = solver.refine(solution, &Limits { nodes: Some(node_limit), ..Limits::NONE });
        assert_eq!((solution.replay(&instance), solution.cost()), (Ok(()), makespan));
        assert!(solution.sum_of_costs() <= previous_sum);
    }
    assert!(
        (solver.sum_of_costs_lower_bound().unwrap()..initial_sum)
            .contains(&solution.sum_of_costs())
    );
}

#[test]
fn a_reused_solver_returns_the_same_plan() {
    for seed in 0..3 {
        let instance = generate_rooms(110, seed);
        let mut solver = Solver::new(&instance);
        let first_report = solver.solve_within(&Limits::NONE);
        assert_eq!(solver.solve_within(&Limits::NONE), first_report);
    }
}

#[test]
fn degenerate_instances_match_their_known_costs() {
    let solve_row = |width: usize, columns: &[(u16, u16)]| {
        let create_agent = |&(start, goal): &(u16, u16)| Agent {
            start: Cell { row: 0, column: start },
            goal: Cell { row: 0, column: goal },
        };
        let grid = Grid::from_fn(width, 1, |_| true).unwrap();
        let instance = Instance::new(grid, columns.iter().map(create_agent)).unwrap();
        let solution = solve(&instance)?;
        assert_eq!(solution.replay(&instance), Ok(()));
        Some(solution.cost())
    };
    let full_row: Vec<_> = (0..2048).map(|column| (column, column)).collect();
    let shifted_row: Vec<_> = (0..2000).map(|column| (column, column + 48)).collect();
    assert_eq!(solve_row(1, &[]), Some(0));
    assert_eq!(solve_row(1, &[(0, 0)]), Some(0));
    assert_eq!(solve_row(2048, &[(2047, 0)]), Some(2047));
    assert_eq!(solve_row(2048, &full_row), Some(0));
    assert_eq!(solve_row(2048, &shifted_row), Some(48));
    assert_eq!(solve_row(2, &[(0, 1), (1, 0)]), None);
}

#[test]
fn a_makespan_may_exceed_16_bits() {
    // A serpentine: 201 rows of 400 cells, joined at alternating ends by 200 cells.
    let is_passable =
        |Cell { row, column }| row % 2 == 0 || column == if row % 4 == 1 { 399 } else { 0 };
    let create_agent = |offset: u16| Agent {
        start: Cell { row: 0, column: offset },
        goal: Cell { row: 400, column: 398 + offset },
    };
    let grid = Grid::from_fn(400, 401, is_passable).unwrap();
    let instance = Instance::new(grid, [0, 1].map(create_agent)).unwrap();
    let solution = solve(&instance).unwrap();
    assert_eq!((solution.cost(), solution.replay(&instance)), (201 * 400 + 200 - 2, Ok(())));
}

#[test]
fn a_cost_limit_admits_exactly_the_optimum() {
    for instance in generate_small_instances(4) {
        let Some(cost @ 1..) = compute_optimal_cost(&instance) else { continue };
        let solve_capped =
            |cost| solve_within(&instance, &Limits { cost: Some(cost), ..Limits::NONE }).outcome;
        assert_eq!(solve_capped(cost).solved().map(|solution| solution.cost()), Some(cost));
        let outcome = solve_capped(cost - 1);
        assert!(
            matches!(outcome, Outcome::Stopped { by: Limit::Cost, lower_bound, .. } if lower_bound == cost),
            "{outcome:?} on {instance:?}"
        );
    }
}

/// A square map whose rows of `lane_width` passable cells are joined at alternating ends.
fn create_serpentine(side: usize, lane_width: u16) -> Grid {
    let is_passable = |Cell { row, column }| {
        let offset = if (row / (lane_width + 1)).is_multiple_of(2) {
            side as u16 - 1 - column
        } else {
            column
        };
        row % (lane_width + 1) < lane_width || offset < lane_width
    };
    Grid::from_fn(side, side, is_passable).unwrap()
}

#[test]
fn a_plan_that_exceeds_the_memory_limit_ends_with_its_bound() {
    let create_agent =
        |column| Agent { start: Cell { row: 0, column }, goal: Cell { row: 2044, column } };
    let instance = Instance::new(create_serpentine(2048, 1), (0..40).map(create_agent)).unwrap();
    let expected = Outcome::Stopped { by: Limit::States, lower_bound: 1022 * 2049, best: None };
    assert_eq!(solve_within(&instance, &Limits::NONE).outcome, expected);
}

#[test]
fn a_solved_subset_becomes_part_of_the_plan_on_a_large_map() {
    // Two agents swap at the end of a dead end of 30 cells, which is too long for negotiation here.
    let grid = Grid::from_fn(1400, 1400, |cell| cell.row < 1370 || cell.column == 0).unwrap();
    let [first, second] = [1398, 1399].map(|row| Cell { row, column: 0 });
    let swap = [Agent { start: first, goal: second }, Agent { start: second, goal: first }];
    let create_agent =
        |column| Agent { start: Cell { row: 0, column }, goal: Cell { row: 40, column } };
    let instance = Instance::new(grid, (0..20).map(create_agent).chain(swap)).unwrap();
    let solution = solve(&instance).unwrap();
    assert_eq!((solution.cost(), solution.replay(&instance)), (61, Ok(())));
}

#[test]
fn agents_that_cannot_reverse_in_a_dead_end_are_unsolvable_at_once() {
    for agent_count in [6, 40] {
        let width = agent_count + 8;
        let is_passable = |Cell { row, column }| row == 1 || column == 1 || (row, column) == (0, 0);
        let create_agent = |column| Agent {
            start: Cell { row: 1, column },
            goal: Cell { row: 1, column: width + 7 - column },
        };
        let grid = Grid::from_fn(width.into(), 3, is_passable).unwrap();
        let instance = Instance::new(grid, (8..width).map(create_agent)).unwrap();
        let limits = Limits { nodes: Some(10_000), ..Limits::NONE };
        assert_eq!(solve_within(&instance, &limits).outcome, Outcome::Unsolvable);
    }
}

#[test]
fn lacam_follows_paths_that_leave_a_cropped_field() {
    // With this many agents, each field is a square of less than 600 cells a side.
    let grid = Grid::from_fn(700, 700, |cell| cell.row != 350 || cell.column < 10).unwrap();
    let create_agent = |index: u16| {
        let start = Cell { row: index / 100 * 2, column: 600 + index % 100 };
        Agent { start, goal: if index == 0 { Cell { row: 699, column: 699 } } else { start } }
    };
    let instance = Instance::new(grid, (0..5000).map(create_agent)).unwrap();
    let mut meter = Meter::start(&Limits::NONE);
    let model = crate::test_support::build_model(&instance, &mut meter);
    let result = Lacam::new(&model, create_rng(0), &mut meter).unwrap().run(u64::MAX, &mut meter);
    let Ok(LacamResult::Solved(paths)) = result else { panic!("LaCAM found no plan") };
    let solution = Solution::from_paths(paths);
    assert_eq!((solution.cost(), solution.replay(&instance)), (699 + 591 + 690, Ok(())));
}

#[test]
fn a_crowded_warehouse_gets_a_plan_near_its_bound_within_a_node_limit() {
    // Three rows of shelves with single-lane aisles, in which 140 agents occupy 73% of the cells.
    let is_passable =
        |Cell { row, column }| row % 3 == 0 || !(5..25).contains(&column) || column % 7 == 4;
    let instance =
        generate_instance(Grid::from_fn(30, 10, is_passable).unwrap(), 140, &mut create_rng(0));
    let limits = Limits { nodes: Some(60_000), ..Limits::NONE };
    let summary = solve_with(&instance, &Options { limits, ..Options::default() });
    assert_eq!(summary.solution().unwrap().replay(&instance), Ok(()));
    let (cost, lower_bound) = (summary.cost().unwrap(), summary.lower_bound().unwrap());
    assert!(2 * cost <= 3 * lower_bound, "makespan {cost}, lower bound {lower_bound}");
}
