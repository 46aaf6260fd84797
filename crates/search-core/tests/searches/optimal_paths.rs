//! All optimal paths against brute force, and the bounds of the other Dijkstra-based searches.

use search_core::{AStar, CostValue, Dijkstra, FromFn, Limits, Outcome, SearchLimits, from_fn};

use crate::cost_types::Converted;
use crate::graph::{Edge, START, generate_bounded_graphs, generate_graphs, get_last_vertex};

fn assert_paths_match_brute_force<C: CostValue>(convert: fn(u64) -> C) {
    let sort_paths = |mut paths: Vec<Vec<Edge>>| {
        paths.sort_by_cached_key(|path| format!("{path:?}"));
        paths
    };
    for graph in generate_bounded_graphs(8_000) {
        let expected = sort_paths(graph.list_optimal_paths());
        let report =
            AStar::new(&Converted(&graph, convert)).find_optimal_paths(START, &SearchLimits::NONE);
        let Outcome::Solved(optimal) = report.outcome else {
            assert!(expected.is_empty(), "{graph:?}");
            continue;
        };
        assert!(optimal.paths().all(|path| path.goal == get_last_vertex(&path.moves)));
        assert_eq!(
            sort_paths(optimal.paths().map(|path| path.moves).collect()),
            expected,
            "{graph:?}"
        );
        assert_eq!(optimal.count_paths(), Some(expected.len() as u128), "{graph:?}");

        let (from_start, to_goal) =
            (graph.compute_distances_from(START), graph.compute_goal_distances());
        let is_optimal = |&vertex: &usize| {
            from_start[vertex].zip(to_goal[vertex]).map(|(g, h)| g + h) == to_goal[START]
        };
        let mut states = optimal.states().to_vec();
        states.sort_unstable();
        assert!((0..to_goal.len()).filter(is_optimal).eq(states), "{graph:?}");
    }
}

#[test]
fn optimal_paths_match_brute_force() {
    assert_paths_match_brute_force(|cost| cost);
    assert_paths_match_brute_force(|cost| cost as f64 / 8.0);
    assert_paths_match_brute_force(|cost| cost as f32 / 8.0);
}

#[test]
fn only_equal_float_sums_tie() {
    let steps = |&(x, y): &(i32, i32)| {
        let moves = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        let moves = moves.filter(|&(x, y)| (0..6).contains(&x) && (0..6).contains(&y));
        moves.map(move |next| (next, if x < 0 { 2e5_f32 } else { 1.0 }))
    };
    let grid = FromFn::new(steps, |_| 0.0, |&cell| cell == (5, 5));
    let report = AStar::new(&grid).find_optimal_paths((-1, 0), &SearchLimits::NONE);
    // The binomial coefficient C(10, 5).
    assert_eq!(report.outcome.solved().unwrap().count_paths(), Some(252));
}

#[test]
fn path_counting_is_polynomial_despite_zero_costs() {
    let count_lattice_paths = |side: u32, cost: u32| {
        // Each cell has a zero-cost cycle through a twin, which only positive costs isolate.
        let steps = |&(x, y, is_twin): &(u32, u32, bool)| {
            let moves = [((x + 1, y, false), cost), ((x, y + 1, false), cost)];
            let moves =
                moves.into_iter().filter(move |&((x, y, _), _)| !is_twin && x.max(y) <= side);
            moves.chain((cost > 0).then_some(((x, y, !is_twin), 0)))
        };
        let lattice = from_fn(steps, |_| 0, |&cell| cell == (side, side, false));
        let report = AStar::new(&lattice).find_optimal_paths((0, 0, false), &Limits::NONE);
        report.outcome.solved().unwrap().count_paths()
    };
    // The binomial coefficient C(60, 30).
    assert_eq!(
        [0, 1].map(|cost| count_lattice_paths(30, cost)),
        [Some(118_264_581_564_861_424); 2]
    );
    assert_eq!(count_lattice_paths(140, 1), None);
}

#[test]
fn stopped_searches_give_valid_bounds() {
    for (graph, limit) in generate_graphs(20_000).zip((0..7).cycle()) {
        let (distances, reversed) = (graph.compute_distances_from(START), graph.reverse_edges());
        let (dijkstra, goal) = (Dijkstra::new(&graph).dense(), distances.len() - 1);
        for limits in [
            Limits { nodes: Some(limit), ..Limits::NONE },
            Limits { states: Some(limit as usize), ..Limits::NONE },
            Limits { cost: Some(limit as u32), ..Limits::NONE },
            Limits::NONE,
        ] {
            let tree = dijkstra.build_tree([START], &limits);
            assert!(
                tree.iter().all(|(&vertex, distance)| distances[vertex] == Some(distance.into()))
            );
            assert!(
                tree.stopped_by().is_some()
                    || tree.iter().count() == distances.iter().flatten().count()
            );

            let bidirectional = dijkstra.solve_bidirectional(&reversed, START, goal, &limits);
            let all_paths = AStar::new(&graph).find_optimal_paths(START, &limits);
            for (outcome, expected) in [
                (bidirectional.outcome.map(|path| path.cost), distances[goal]),
                (all_paths.outcome.map(|paths| paths.cost()), graph.compute_optimal_cost()),
            ] {
                let is_valid = match outcome {
                    Outcome::Solved(cost) => {
                        expected == Some(cost.into()) && limits.cost.is_none_or(|max| cost <= max)
                    }
                    Outcome::Unsolvable => expected.is_none(),
                    Outcome::Stopped { lower_bound, .. } => {
                        expected.is_none_or(|cost| cost >= lower_bound.into())
                    }
                };
                assert!(
                    is_valid,
                    "{outcome:?}, expected {expected:?}, with {limits:?} in {graph:?}"
                );
            }
        }
    }
}
