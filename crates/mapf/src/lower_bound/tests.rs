//! Each rule against exhaustive search, on instances where it exceeds the distance bound.

use std::sync::LazyLock;

use rand::RngExt;
use search_core::{Limit, Limits, Meter};

use super::agent_subset::{SubsetResult, joint_search, sat, search_subsets};
use super::bottlenecks::Bottlenecks;
use super::corridor::Corridor;
use super::subgraph::Subgraph;
use super::{find_unrefuted_horizon, passing, vertex_cut};
use crate::distance::UNREACHABLE;
use crate::graph::Graph;
use crate::model::Model;
use crate::test_support::{
    build_model, compute_optimal_cost, create_rng, generate_grid, generate_instance, list_cells,
};
use crate::{Agent, Cell, Grid, Instance, Solution};

/// Doors, corridors with and without a detour, and a double door.
const MAPS: [&[&str]; 6] = [
    &["..@..", ".....", "@.@.@"],
    &[".@@.", "....", ".@@."],
    &[".....", ".@@@.", ".....", "@.@@@"],
    &[".@.@.", ".....", "@@@.@"],
    &["....", ".@@.", "...."],
    &[".@.", "...", ".@.", "..."],
];

/// Solvable instances, each with its minimum makespan.
static CASES: LazyLock<Vec<(Instance, u32)>> = LazyLock::new(|| {
    let mut rng = create_rng(1);
    let generate_case = |index: usize| {
        let grid = Grid::from_rows(MAPS[index % MAPS.len()]).unwrap();
        let instance = generate_instance(grid, rng.random_range(2..=4), &mut rng);
        compute_optimal_cost(&instance).map(|cost| (instance, cost))
    };
    (0..480).filter_map(generate_case).collect()
});

/// Asserts that no bound from `list_bounds` exceeds the optimum, and that on at least `min_count`
/// instances the largest equals the optimum and exceeds the distance bound.
fn check_bounds(min_count: usize, list_bounds: impl Fn(&Instance, &mut Meter) -> Vec<u32>) {
    let mut tight_count = 0;
    for (instance, optimal_cost) in &*CASES {
        let mut meter = Meter::start(&Limits::NONE);
        build_model(instance, &mut meter);
        let distance_bound = meter.lower_bound();
        let bound = list_bounds(instance, &mut meter).into_iter().max().unwrap_or(0);
        assert!(bound <= *optimal_cost, "{bound} exceeds {optimal_cost} on {instance:?}");
        tight_count += usize::from(bound > distance_bound && bound == *optimal_cost);
    }
    assert!(tight_count >= min_count, "only {tight_count} bounds are tight");
}

#[test]
fn vertex_cuts_never_exceed_the_optimum() {
    check_bounds(5, |instance, meter| {
        let (model, cells) = (build_model(instance, meter), list_cells(instance.grid()));
        let singles = cells.iter().map(|&cell| vec![cell]);
        let pairs =
            (0..cells.len()).flat_map(|last| cells[..last].iter().map(move |&cell| (cell, last)));
        let cuts = singles.chain(pairs.map(|(cell, last)| vec![cell, cells[last]]));
        cuts.map(|cut| vertex_cut::compute_bound(&model, &cut, meter.lower_bound(), meter).unwrap())
            .collect()
    });
}

#[test]
fn corridors_never_exceed_the_optimum() {
    check_bounds(20, |instance, meter| {
        let model = build_model(instance, meter);
        let corridors =
            model.graph.vertices().filter_map(|cell| Corridor::find(&model.graph, cell));
        corridors
            .map(|corridor| corridor.compute_bound(&model, meter.lower_bound(), meter).unwrap())
            .collect()
    });
}

#[test]
fn bottlenecks_never_exceed_the_optimum() {
    check_bounds(20, |instance, meter| {
        let (model, cells) = (build_model(instance, meter), list_cells(instance.grid()));
        Bottlenecks::default()
            .raise_lower_bound(&model, &cells, meter.lower_bound(), meter)
            .unwrap();
        vec![meter.lower_bound()]
    });
}

#[test]
fn truncated_formulas_never_exceed_the_optimum() {
    check_bounds(150, |instance, meter| {
        let model = build_model(instance, meter);
        let agents: Vec<_> = (0..model.agents.len()).collect();
        for max_variable_count in [3, 8, 15, 25] {
            while let Ok(sat::SatResult::Refuted) = sat::decide_horizon(
                &model,
                &agents,
                meter.lower_bound(),
                max_variable_count,
                u64::MAX,
                meter,
            ) {
                meter.raise_lower_bound(meter.lower_bound() + 1);
            }
        }
        vec![meter.lower_bound()]
    });
}

#[test]
fn exact_searches_match_the_optimum() {
    for (instance, optimal_cost) in &*CASES {
        for search in [joint_search::solve_subset, sat::solve_subset] {
            let mut meter = Meter::start(&Limits::NONE);
            let model = build_model(instance, &mut meter);
            let agents: Vec<_> = (0..model.agents.len()).collect();
            let Ok(SubsetResult::Solved(paths)) =
                search(&model, &agents, meter.lower_bound()..u32::MAX, 1 << 40, &mut meter)
            else {
                panic!("no plan for {instance:?}");
            };
            let solution = Solution::from_paths(paths);
            assert_eq!((solution.cost(), solution.replay(instance)), (*optimal_cost, Ok(())));

            // With an optimal incumbent, the search must prove exactly that cost.
            let Some(max_cost) = optimal_cost.checked_sub(1) else { continue };
            let mut meter = Meter::start(&Limits::NONE);
            build_model(instance, &mut meter);
            search(&model, &agents, meter.lower_bound()..max_cost + 1, 1 << 40, &mut meter)
                .unwrap();
            assert_eq!(meter.lower_bound(), *optimal_cost);
        }
    }
}

/// Each of `agents` is the row and column of its start, then those of its goal.
fn create_instance(grid: Grid, agents: &[[u16; 4]]) -> Instance {
    let create_agent = |&[start_row, start_column, row, column]: &[u16; 4]| Agent {
        start: Cell { row: start_row, column: start_column },
        goal: Cell { row, column },
    };
    Instance::new(grid, agents.iter().map(create_agent)).unwrap()
}

/// Two rooms of 3x3 cells, with a door at row 1, column 3.
fn create_door_instance(agents: &[[u16; 4]]) -> Instance {
    create_instance(Grid::from_rows(["...@...", ".......", "...@..."]).unwrap(), agents)
}

#[test]
fn a_door_admits_one_agent_a_step_and_loses_two_steps_on_reversal() {
    let door = Cell { row: 1, column: 3 };
    // All three reach the door at time 2 at the earliest, and need 2 more steps after it.
    for (agents, expected) in [
        ([[0, 2, 0, 4], [2, 2, 2, 4], [1, 1, 1, 5]], [6, 6]),
        ([[0, 2, 0, 4], [2, 2, 2, 4], [1, 5, 1, 1]], [6, 8]),
    ] {
        let instance = create_door_instance(&agents);
        let mut meter = Meter::start(&Limits::NONE);
        let model = build_model(&instance, &mut meter);
        let cut_bound =
            vertex_cut::compute_bound(&model, &[door], meter.lower_bound(), &mut meter).unwrap();
        let corridor = Corridor::find(&model.graph, door).unwrap();
        assert_eq!(
            [cut_bound, corridor.compute_bound(&model, meter.lower_bound(), &mut meter).unwrap()],
            expected
        );
        assert_eq!(compute_optimal_cost(&instance), Some(expected[1]));
    }
}

#[test]
fn a_cut_admits_one_agent_a_step_on_each_cell() {
    let grid = Grid::from_rows(["..@..", ".....", ".....", "..@.."]).unwrap();
    let create_agent =
        |row| Agent { start: Cell { row, column: 1 }, goal: Cell { row, column: 3 } };
    let corners = [0, 3].map(create_agent);
    let far =
        [1, 2].map(|row| Agent { start: Cell { row, column: 0 }, goal: Cell { row, column: 4 } });
    let instance = Instance::new(grid, corners.into_iter().chain(far)).unwrap();
    let mut meter = Meter::start(&Limits::NONE);
    let model = build_model(&instance, &mut meter);
    let cut = [1, 2].map(|row| Cell { row, column: 2 });
    assert_eq!(
        (
            meter.lower_bound(),
            vertex_cut::compute_bound(&model, &cut, meter.lower_bound(), &mut meter)
        ),
        (4, Ok(5))
    );
}

#[test]
fn the_horizon_search_finds_the_first_unrefuted_horizon() {
    for expected in 7..50 {
        assert_eq!(find_unrefuted_horizon(7, |horizon| Ok(horizon < expected)), Ok(expected));
    }
}

#[test]
fn a_corridor_extends_to_both_junctions_and_is_not_a_cycle() {
    let find_cells = |rows: [&str; 3], row, column| {
        let graph = Graph::new(&Grid::from_rows(rows).unwrap());
        Corridor::find(&graph, Cell { row, column }).map(|corridor| corridor.cells)
    };
    let rows = [".@@@@@.", ".......", ".@@@@@."];
    let expected: Vec<_> = (1..=5).map(|column| Cell { row: 1, column }).collect();
    for column in 1..=5 {
        assert_eq!(find_cells(rows, 1, column).as_ref(), Some(&expected));
    }
    assert_eq!(find_cells(rows, 1, 0), None);
    assert_eq!(find_cells(["...", ".@.", "..."], 0, 1), None);
}

#[test]
fn a_corridor_refutes_a_horizon_that_is_one_step_too_short() {
    // The last agent is apart, and sets the distance bound to 13. The other two need 7 steps each,
    // and the second enters the corridor one step after the first has left it.
    let rows =
        [".@@@@@.@@@@@@@", ".......@@@@@@@", ".@@@@@.@@@@@@@", "@@@@@@@@@@@@@@", ".............."];
    let agents = [[1, 0, 0, 6], [1, 6, 0, 0], [4, 0, 4, 13]];
    let instance = create_instance(Grid::from_rows(rows).unwrap(), &agents);
    let mut meter = Meter::start(&Limits::NONE);
    let model = build_model(&instance, &mut meter);
    let corridor = Corridor::find(&model.graph, Cell { row: 1, column: 3 }).unwrap();
    assert_eq!(
        (meter.lower_bound(), corridor.compute_bound(&model, meter.lower_bound(), &mut meter)),
        (13, Ok(14))
    );
    assert_eq!(compute_optimal_cost(&instance), Some(14));
}

#[test]
fn a_cut_counts_an_agent_that_is_several_steps_from_it() {
    // Each agent is 3 steps from the door, and has 3 more after it.
    let instance = create_door_instance(&[[0, 1, 0, 5], [2, 1, 2, 5]]);
    let mut meter = Meter::start(&Limits::NONE);
    let model = build_model(&instance, &mut meter);
    let bound = vertex_cut::compute_bound(
        &model,
        &[Cell { row: 1, column: 3 }],
        meter.lower_bound(),
        &mut meter,
    );
    assert_eq!((meter.lower_bound(), bound), (6, Ok(7)));
}

#[test]
fn subset_searches_return_the_paths_in_agent_order() {
    for (instance, optimal_cost) in CASES.iter().step_by(8) {
        let mut meter = Meter::start(&Limits::NONE);
        let model = build_model(instance, &mut meter);
        let ranking: Vec<_> = (1..model.agents.len()).chain([0]).collect();
        let Ok(SubsetResult::Solved(paths)) =
            search_subsets(&model, &ranking, meter.lower_bound()..u32::MAX, 0, &mut meter)
        else {
            panic!("no plan for {instance:?}");
        };
        assert_eq!(Solution::from_paths(paths).replay(instance), Ok(()));
        assert_eq!(meter.lower_bound(), *optimal_cost);
    }
}

/// A 2048x3 grid. In its last three columns two agents swap the ends of a corridor that has one side
/// cell, in 4 steps. The `idle_count` other agents are on their goals.
fn create_wide_instance(idle_count: u16) -> Instance {
    let is_passable = |Cell { row, column }| match column {
        ..2044 => true,
        2044 => false,
        _ => row == 2 || (row, column) == (1, 2046),
    };
    let mut agents = vec![[2, 2045, 2, 2047], [2, 2047, 2, 2045]];
    agents.extend((0..idle_count).map(|index| [1, 200 * index, 1, 200 * index]));
    create_instance(Grid::from_fn(2048, 3, is_passable).unwrap(), &agents)
}

#[test]
fn subset_searches_solve_more_agents_than_a_configuration_contains() {
    // A configuration contains at most 5 agents on this grid.
    for idle_count in [0, 3, 4, 9] {
        let instance = create_wide_instance(idle_count);
        let mut meter = Meter::start(&Limits::NONE);
        let model = build_model(&instance, &mut meter);
        let ranking: Vec<_> = (0..model.agents.len()).collect();
        let result = search_subsets(&model, &ranking, meter.lower_bound()..10, 1 << 24, &mut meter);
        let Ok(SubsetResult::Solved(paths)) = result else { panic!("{idle_count} idle agents") };
        let solution = Solution::from_paths(paths);
        assert_eq!((solution.cost(), solution.replay(&instance)), (4, Ok(())));
        assert_eq!(meter.lower_bound(), 4);
    }
}

#[test]
fn joint_search_reports_only_the_limits_of_its_caller() {
    let instance = create_wide_instance(0);
    for (limits, work_budget, expected) in [
        (Limits::NONE, 100, Ok(true)),
        (Limits::NONE, 1 << 20, Ok(false)),
        (Limits { states: Some(2), ..Limits::NONE }, 1 << 20, Err(Limit::States)),
        (Limits { nodes: Some(1), ..Limits::NONE }, 1 << 20, Err(Limit::Nodes)),
    ] {
        let mut meter = Meter::start(&limits);
        let model = build_model(&instance, &mut meter);
        let result = joint_search::solve_subset(
            &model,
            &[0, 1],
            meter.lower_bound()..u32::MAX,
            work_budget,
            &mut meter,
        );
        assert_eq!(result.map(|result| matches!(result, SubsetResult::Open)), expected);
    }
}

#[test]
fn a_configuration_contains_as_many_agents_as_fit_in_its_bits() {
    for (width, expected) in [(1, 8), (256, 8), (257, 7), (1024, 6), (2048, 5)] {
        let graph = Graph::new(&Grid::from_fn(width, 1, |_| true).unwrap());
        assert_eq!(joint_search::get_max_agent_count(&graph), expected, "width {width}");
    }
}

#[test]
fn subset_searches_solve_a_full_grid_of_nine_agents() {
    // The agents of the top left 2x2 square rotate, and the others stay.
    let rotating = [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 0], [1, 0, 0, 0]];
    let idle =
        [[0, 2], [1, 2], [2, 2], [2, 1], [2, 0]].map(|[row, column]| [row, column, row, column]);
    let instance =
        create_instance(Grid::from_rows(["..."; 3]).unwrap(), &[&rotating[..], &idle].concat());
    let mut meter = Meter::start(&Limits::NONE);
    let (model, ranking) = (build_model(&instance, &mut meter), Vec::from_iter(0..9));
    let result =
        search_subsets(&model, &ranking, meter.lower_bound()..u32::MAX, 1 << 24, &mut meter);
    let Ok(SubsetResult::Solved(paths)) = result else { panic!("no plan") };
    let solution = Solution::from_paths(paths);
    assert_eq!((solution.cost(), solution.replay(&instance)), (1, Ok(())));
}

#[test]
fn sat_stops_at_the_end_of_the_horizons() {
    let instance = create_wide_instance(0);
    let mut meter = Meter::start(&Limits::NONE);
    let model = build_model(&instance, &mut meter);
    let result = sat::solve_subset(&model, &[0, 1], meter.lower_bound()..3, 1 << 24, &mut meter);
    assert!(matches!(result, Ok(SubsetResult::Open)));
    assert_eq!(meter.lower_bound(), 3);
}

#[test]
fn sat_leaves_a_feasible_horizon_undecided_without_enough_variables_or_work() {
    let instance = create_door_instance(&[[0, 0, 2, 6]]);
    let mut meter = Meter::start(&Limits::NONE);
    let model = build_model(&instance, &mut meter);
    for (max_variable_count, work_limit, expected) in
        [(1000, u64::MAX, false), (3, u64::MAX, true), (1000, 0, true)]
    {
        let result = sat::decide_horizon(
            &model,
            &[0],
            meter.lower_bound(),
            max_variable_count,
            work_limit,
            &mut meter,
        );
        assert_eq!(matches!(result, Ok(sat::SatResult::Unknown)), expected);
    }
}

#[test]
fn an_agent_with_both_endpoints_on_a_cut_has_no_detour() {
    let [start, goal] = [0, 1].map(|column| Cell { row: 0, column });
    let graph = Graph::new(&Grid::from_rows(["..", ".."]).unwrap());
    let subgraph = Subgraph::new(&graph, &[start, goal]);
    let mut meter = Meter::start(&Limits::NONE);
    assert_eq!(subgraph.compute_distance(Agent { start, goal }, &mut meter), Ok(UNREACHABLE));
}

#[test]
fn passing_labels_refute_only_unsolvable_instances_and_most_of_them() {
    let (mut rng, mut unsolvable_count, mut refuted_count) = (create_rng(2), 0, 0);
    for index in 0..600 {
        let maps = [&[".@.@.", ".....", "@@@.@"][..], &["..@.@", "....."], &["..@..", "....."]];
        let grid = match maps.get(index % 8) {
            Some(rows) => Grid::from_rows(*rows).unwrap(),
            None => generate_grid(rng.random_range(2..=4), 3, 0.35, &mut rng),
        };
        let instance = generate_instance(
            grid,
            rng.random_range(1..=if index % 50 < 8 { 5 } else { 4 }),
            &mut rng,
        );
        let mut meter = Meter::start(&Limits::NONE);
        let Some(model) = Model::new(&instance, 1, &mut meter).unwrap() else { continue };
        let is_refuted = passing::is_unsolvable(&model, &mut meter).unwrap();
        let is_unsolvable = compute_optimal_cost(&instance).is_none();
        assert!(is_unsolvable || !is_refuted, "{instance:?}");
        unsolvable_count += usize::from(is_unsolvable);
        refuted_count += usize::from(is_refuted);
    }
    assert!(
        refuted_count > 30.max(unsolvable_count * 9 / 10),
        "{refuted_count} of {unsolvable_count}"
    );
}

#[test]
fn no_step_changes_a_passing_label() {
    let mut rng = create_rng(3);
    for _ in 0..300 {
        // The goals are the end of a random walk, so the instance is solvable.
        let grid = generate_grid(9, 7, 0.4, &mut rng);
        let agent_count = list_cells(&grid).len().saturating_sub(rng.random_range(1..12));
        let instance = generate_instance(grid, agent_count, &mut rng);
        let (graph, starts) =
            (Graph::new(instance.grid()), instance.agents().iter().map(|agent| agent.start));
        let mut goals: Vec<_> = starts.clone().collect();
        for _ in 0..100 * agent_count {
            let agent = rng.random_range(0..agent_count);
            let cell = graph.neighbors(goals[agent]).nth(rng.random_range(0..4));
            goals[agent] = cell.filter(|cell| !goals.contains(cell)).unwrap_or(goals[agent]);
        }
        let agents = starts.zip(goals).map(|(start, goal)| Agent { start, goal });
        let instance = Instance::new(instance.grid().clone(), agents).unwrap();
        let mut meter = Meter::start(&Limits::NONE);
        let model = build_model(&instance, &mut meter);
        assert_eq!(passing::is_unsolvable(&model, &mut meter), Ok(false), "{instance:?}");
    }
}
