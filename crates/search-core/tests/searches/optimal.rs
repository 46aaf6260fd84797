//! The outcome of a search without limits.

use std::cell::RefCell;
use std::ops::ControlFlow;

use search_core::{
    AStar, BreadthFirst, Cost, Flow, IdaStar, Limit, Limits, Outcome, PathOf, Problem, Uninformed,
    Visitor, Weight, WeightedAStar, WeightedOutcome, from_fn,
};

use crate::graph::{
    Edge, Graph, OPTIMAL_SEARCHES, START, generate_bounded_graphs, generate_graphs,
};

#[track_caller]
fn assert_optimal(name: &str, graph: &Graph, outcome: &Outcome<PathOf<Graph>>) {
    let is_correct = match (outcome, graph.compute_optimal_cost()) {
        (Outcome::Solved(path), optimal_cost) => {
            graph.assert_valid_path(path);
            optimal_cost == Some(path.cost.into())
        }
        (Outcome::Unsolvable, optimal_cost) => optimal_cost.is_none(),
        (&Outcome::Stopped { by, lower_bound, .. }, optimal_cost) => {
            graph.can_overflow()
                && (by, lower_bound) == (Limit::Cost, Cost::MAX)
                && optimal_cost.is_none_or(|cost| cost > Cost::MAX.into())
        }
    };
    assert!(
        is_correct,
        "{name} returned {outcome:?}, expected {:?}, on {graph:?}",
        graph.compute_optimal_cost()
    );
}

#[test]
fn optimal_searches_agree_with_bellman_ford() {
    for graph in generate_graphs(10_000) {
        for (name, search) in OPTIMAL_SEARCHES {
            assert_optimal(name, &graph, &search(&graph, &Limits::NONE).outcome);
        }
        let uninformed = Uninformed(graph.clone());
        assert_optimal("Dijkstra", &graph, &AStar::new(&uninformed).dense().solve(START).outcome);
    }
}

#[test]
fn breadth_first_finds_the_fewest_moves() {
    for graph in generate_graphs(10_000) {
        let graph = graph.with_edges(|edge| Edge { cost: 1, ..edge });
        assert_optimal("hashed", &graph, &BreadthFirst::new(&graph).solve(START).outcome);
        assert_optimal("dense", &graph, &BreadthFirst::new(&graph).dense().solve(START).outcome);
    }
}

#[test]
fn weighted_a_star_stays_within_its_factor() {
    for (graph, factor) in
        generate_graphs(20_000).zip([1.0, 1.25, 2.0, 7.5, 1e6].into_iter().cycle())
    {
        let search = WeightedAStar::new(&graph, Weight::new(factor).unwrap());
        let outcome = search.solve(START).outcome;
        match (&outcome, graph.compute_optimal_cost()) {
            (WeightedOutcome::Bounded { path, lower_bound }, Some(optimal_cost)) => {
                graph.assert_valid_path(path);
                assert!(u64::from(*lower_bound) <= optimal_cost, "{graph:?}");
                assert!(f64::from(path.cost) <= factor * f64::from(*lower_bound), "{graph:?}");
            }
            (WeightedOutcome::Unsolvable, None) => {}
            (WeightedOutcome::Stopped { by: Limit::Cost, .. }, optimal_cost)
                if graph.can_overflow() =>
            {
                assert!(optimal_cost.is_none_or(|cost| cost > Cost::MAX.into()), "{graph:?}");
            }
            _ => panic!("{outcome:?} on {graph:?}"),
        }
        assert_eq!(search.dense().solve(START).outcome, outcome);
    }
}

#[test]
fn a_weight_is_from_one_to_a_million() {
    assert_eq!([0.99, f64::NAN, f64::INFINITY, 1e7].map(Weight::new), [None; 4]);
    assert_eq!(Weight::new(1.5).map(Weight::get), Some(1.5));
}

#[test]
fn ida_star_lists_every_optimal_solution_and_returns_the_first() {
    for graph in generate_bounded_graphs(5_000) {
        let (mut expected, optimal_cost) =
            (graph.list_optimal_paths(), graph.compute_optimal_cost());
        // A solution ends at its first goal.
        expected.retain(|path| path.iter().all(|edge| !graph.is_goal[edge.from]));

        let (search, mut listed) = (IdaStar::new(&graph), Vec::new());
        let report = search.for_each_solution(START, &Limits::NONE, |path| {
            listed.push(path.moves);
            ControlFlow::Continue(())
        });
        assert_eq!(listed, expected, "{graph:?}");
        assert_eq!(report.outcome.solved().unwrap_or(0), expected.len() as u64);

        let first_only = search.for_each_solution(START, &Limits::NONE, |_| ControlFlow::Break(()));
        assert_eq!(first_only.outcome.solved(), optimal_cost.map(|_| 1));
        for report in [search.solve(START), search.solve_in_parallel(START, &Limits::NONE)] {
            assert_eq!(report.outcome.solved().map(|path| path.moves).as_ref(), expected.first());
        }
    }
}

/// Counts upwards, and records the last move that the search reports at each number.
struct Counter(RefCell<Vec<Option<u32>>>);

impl Problem for Counter {
    type State = u32;
    type Move = u32;

    fn is_goal(&self, &n: &u32) -> bool {
        n == 3
    }

    fn estimate(&self, &n: &u32) -> Cost {
        3 - n
    }

    fn expand(&self, &n: &u32, search: &mut impl Visitor<Self>) -> Flow {
        self.0.borrow_mut().push(search.last_move().copied());
        search.visit(n, 1, n + 1)
    }
}

#[test]
fn only_a_search_that_merges_no_paths_reports_the_last_move() {
    let counter = Counter(RefCell::default());
    let _ = IdaStar::new(&counter).solve(0);
    assert_eq!(counter.0.take(), [None, Some(0), Some(1)]);
    let _ = IdaStar::new(&counter).with_failure_table(10).solve(0);
    let _ = AStar::new(&counter).solve(0);
    assert_eq!(counter.0.take(), [None; 6]);
}

#[test]
fn ida_star_skips_the_iterations_below_a_proved_bound() {
    let line = from_fn(|&n: &u32| [(n + 1, 1)], |_| 0, |&n| n == 10);
    assert_eq!(IdaStar::new(&line).solve(0).stats.expanded, 65);
    assert_eq!(IdaStar::new(&line).starting_at(10).solve(0).stats.expanded, 10);
}

#[test]
fn a_transposition_table_merges_paths() {
    let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
    let lattice = from_fn(steps, |_| 0, |&cell| cell == (0, 40));
    let report = IdaStar::new(&lattice).with_failure_table(1000).solve((0, 0));
    assert_eq!(report.outcome.solved().unwrap().cost, 40);
    assert!(report.stats.expanded < 41 * 41 * 41);
}

#[test]
#[cfg(feature = "stacker")]
fn ida_star_finds_a_solution_100_000_moves_deep() {
    let line = from_fn(|&n: &u32| [(n + 1, 1)], |&n| 100_000 - n, |&n| n == 100_000);
    let search = IdaStar::new(&line);
    for report in [search.solve(0), search.solve_in_parallel(0, &Limits::NONE)] {
        assert_eq!(report.outcome.solved().unwrap().moves.len(), 100_000);
    }
}

#[test]
#[cfg(feature = "stacker")]
fn ida_star_finds_a_deep_solution_of_large_states() {
    type Large = [u32; 4000];
    let steps = |state: &Large| [([state[0] + 1; 4000], 1)];
    let line = from_fn(steps, |state| 200 - state[0], |state| state[0] == 200);
    let search = IdaStar::new(&line).without_cycle_check();
    assert_eq!(search.solve([0; 4000]).outcome.solved().unwrap().cost, 200);
    let report = search.solve_in_parallel([0; 4000], &Limits::NONE);
    assert_eq!(report.outcome.solved().unwrap().cost, 200);
}

#[test]
#[cfg(feature = "stacker")]
fn ida_star_finds_a_deep_solution_despite_large_stack_frames() {
    let steps = |&n: &u32| std::hint::black_box([(n + 1, 1); 1200]);
    let line = from_fn(steps, |&n| 3_000 - n, |&n| n == 3_000);
    let solve = || IdaStar::new(&line).solve(0).outcome.solved().unwrap().cost;
    // The levels before the first stack check must fit in the stack of the thread.
    let builder = std::thread::Builder::new().stack_size(8 << 20);
    let cost = std::thread::scope(|scope| builder.spawn_scoped(scope, solve).unwrap().join());
    assert_eq!(cost.unwrap(), 3_000);
}

#[test]
fn a_star_goes_depth_first_from_the_first_successor_within_its_initial_lower_bound() {
    let children = |&n: &u32| [(2 * n, 1), (2 * n + 1, 1)];
    let tree = from_fn(children, |_| 0, |&n| n >= 1024);
    let report = AStar::new(&tree).initial_lower_bound(10).solve(1);
    assert_eq!(report.stats.expanded, 10);
    assert_eq!(report.outcome.solved().unwrap().moves[8], 512);
}

#[test]
fn a_consistent_heuristic_expands_each_state_once_as_the_table_grows() {
    let steps = |&n: &u32| [((n + 1) % 50_000, 3), ((n * 7) % 50_000, 1000)];
    let ring = from_fn(steps, |_| 0, |_| false);
    for report in [AStar::new(&ring).solve(0), BreadthFirst::new(&ring).solve(0)] {
        assert_eq!(report.outcome, Outcome::Unsolvable);
        assert_eq!((report.stats.expanded, report.stats.generated), (50_000, 100_000));
    }
}

#[test]
#[cfg(not(feature = "stacker"))]
fn ida_star_stops_at_its_stack_budget() {
    let line = from_fn(|&n: &u32| [(n + 1, 1)], |&n| 100_000 - n, |&n| n == 100_000);
    let expected = Outcome::Stopped { by: Limit::States, lower_bound: 100_000, best: None };
    assert_eq!(IdaStar::new(&line).solve(0).outcome, expected);
}

#[test]
fn ida_star_detects_a_long_cycle() {
    let ring = from_fn(|&n: &u32| [((n + 1) % 700, 0)], |_| 0, |_| false);
    let report = IdaStar::new(&ring).solve(0);
    assert_eq!((report.outcome, report.stats.expanded), (Outcome::Unsolvable, 700));
}
