//! Searches with cost types other than `u32`, and costs that are invalid or overflow.

use std::assert_matches;
use std::time::Duration;

use ordered_float::{NotNan, OrderedFloat};
use search_core::prelude::{astar, dijkstra, idastar};
use search_core::{
    AStar, CostError, CostValue, DEAD_END, Dijkstra, Flow, FromFn, IdaStar, Indexed, Limit,
    NumericCost, Outcome, Problem, SearchLimits, Searcher, Visitor, Weight, WeightedAStar,
    WeightedOutcome, audit,
};

use crate::graph::{Edge, Graph, START, generate_bounded_graphs, sum_costs};

/// A graph whose costs are converted by a linear function.
pub struct Converted<'g, C>(pub &'g Graph, pub fn(u64) -> C);

impl<C: CostValue> Problem<C> for Converted<'_, C> {
    type State = usize;
    type Move = Edge;

    fn is_goal(&self, &vertex: &usize) -> bool {
        self.0.is_goal[vertex]
    }

    fn estimate(&self, &vertex: &usize) -> C {
        match self.0.heuristic_values[vertex] {
            DEAD_END => C::infinity(),
            h => self.1(h.into()),
        }
    }

    fn expand(&self, &vertex: &usize, search: &mut impl Visitor<Self, C>) -> Flow {
        self.0
            .iter_edges_from(vertex)
            .try_for_each(|edge| search.visit(edge, self.1(edge.cost.into()), edge.to))
    }
}

impl<C: CostValue> Indexed<C> for Converted<'_, C> {
    fn state_count(&self) -> usize {
        self.0.is_goal.len()
    }

    fn index(&self, &vertex: &usize) -> usize {
        vertex
    }
}

#[track_caller]
pub fn assert_close<C: CostValue>(actual: Option<C>, expected: Option<C>, graph: &Graph) {
    let is_close = actual.zip(expected).is_some_and(|(actual, expected)| actual.is_close(expected));
    assert!(is_close || actual == expected, "{actual:?}, expected {expected:?}, in {graph:?}");
}

fn assert_searches_are_optimal<C: CostValue + Send + Sync>(convert: fn(u64) -> C) {
    let (mut searcher, unlimited) = (Searcher::dense(), &SearchLimits::NONE);
    for graph in generate_bounded_graphs(1_500) {
        let (problem, optimal_cost) = (&Converted(&graph, convert), graph.compute_optimal_cost());
        for report in [
            AStar::new(problem).solve(START),
            searcher.solve(problem, [START]).unwrap(),
            IdaStar::new(problem).with_failure_table(4).solve(START),
        ] {
            assert_eq!(report.outcome == Outcome::Unsolvable, optimal_cost.is_none());
            let path = report.outcome.solved();
            assert_close(path.as_ref().map(|path| path.cost), optimal_cost.map(convert), &graph);
            assert_eq!(path.map(|path| sum_costs(&path.moves)), optimal_cost);
        }
        assert!(audit(problem, START, unlimited).is_sound(), "{graph:?}");

        let limits = SearchLimits { nodes: Some(2), ..SearchLimits::NONE };
        if let Outcome::Stopped { lower_bound, .. } =
            AStar::new(problem).solve_within(START, &limits).outcome
        {
            assert!(
                optimal_cost
                    .map(convert)
                    .is_none_or(|cost| lower_bound <= cost || lower_bound.is_close(cost))
            );
        }

        let (dijkstra, reversed) = (Dijkstra::new(problem), graph.reverse_edges());
        let tree = dijkstra.build_tree([START], unlimited);
        for (vertex, expected) in graph.compute_distances_from(START).into_iter().enumerate() {
            assert_close(tree.get_distance(&vertex), expected.map(convert), &graph);
            let moves = tree.build_path(&vertex).map_or(Vec::new(), |path| path.moves);
            assert_eq!(sum_costs(&moves), expected.unwrap_or(0));
            assert_eq!(tree.get_parent(&vertex), moves.last().map(|edge| &edge.from));

            let report = dijkstra.solve_bidirectional(
                &Converted(&reversed, convert),
                START,
                vertex,
                unlimited,
            );
            let path = report.outcome.solved();
            assert_close(path.as_ref().map(|path| path.cost), expected.map(convert), &graph);
            let vertices = path.map(|path| [vec![START], path.moves].concat());
            assert_eq!(vertices.map(|vertices| graph.compute_path_cost(&vertices)), expected);
        }
    }
}

#[test]
fn integer_costs_agree_with_bellman_ford() {
    assert_searches_are_optimal(|cost| cost as i16);
    assert_searches_are_optimal(|cost| cost << 40);
    assert_searches_are_optimal(Duration::from_millis);
}

#[test]
fn float_costs_agree_with_bellman_ford() {
    assert_searches_are_optimal(|cost| cost as f64 * 0.1);
    assert_searches_are_optimal(|cost| OrderedFloat(cost as f32 * 0.1));
}

#[test]
fn every_primitive_and_wrapper_is_a_cost() {
    fn assert_sum<C: NumericCost>() {
        let [two, three, five] = [2.0, 3.0, 5.0].map(C::from_f64);
        assert_eq!((two.checked_add(three), five.to_f64()), (Some(five), 5.0));
        assert_eq!([five.saturating_sub(two), two.saturating_sub(five)], [three, C::zero()]);
        assert_eq!(C::infinity().checked_add(two), None);
    }
    macro_rules! assert_sums {
        ($($cost:ty),*) => { $(assert_sum::<$cost>();)* };
    }
    assert_sums!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);
    assert_sums!(OrderedFloat<f64>, NotNan<f32>, NotNan<f64>);
}

#[test]
fn weighted_a_star_stays_within_its_factor_on_floats() {
    for graph in generate_bounded_graphs(3_000) {
        let problem = Converted(&graph, |cost| cost as f64 / 8.0);
        let outcome = WeightedAStar::new(&problem, Weight::new(2.0).unwrap()).solve(START).outcome;
        match (outcome, graph.compute_optimal_cost().map(problem.1)) {
            (WeightedOutcome::Bounded { path, lower_bound }, Some(optimal_cost)) => {
                assert!(lower_bound <= optimal_cost && path.cost <= 2.0 * lower_bound, "{graph:?}");
            }
            (outcome, expected) => {
                assert_eq!((outcome, expected), (WeightedOutcome::Unsolvable, None));
            }
        }
    }
}

#[test]
fn a_cheaper_float_path_reopens_a_state() {
    let edges = [vec![(1, 1_000_015_f32), (2, 1e6)], vec![(3, 100.0)], vec![(1, 0.0)], vec![]];
    let successors = |&vertex: &usize| edges[vertex].clone();
    let heuristic = |&vertex: &usize| if vertex == 2 { 100.0 } else { 0.0 };
    let is_goal = |&vertex: &usize| vertex == 3;
    assert_eq!(astar(&0, successors, heuristic, is_goal), Some((vec![0, 2, 1, 3], 1_000_100.0)));
    let report = AStar::new(&FromFn::new(successors, heuristic, is_goal)).solve(0);
    assert_eq!(report.outcome.map(|path| path.cost), Outcome::Solved(1_000_100.0));
}

#[test]
fn f64_distinguishes_nearly_equal_parallel_edges() {
    let successors = |_: &u8| [(1, 1e13 + 7.0), (1, 1e13)];
    let problem = &FromFn::new(successors, |_| 0.0, |&vertex| vertex == 1);
    let tree = Dijkstra::new(problem).build_tree([0], &SearchLimits::NONE);
    for cost in [
        dijkstra(&0, successors, |&vertex| vertex == 1).map(|(_, cost)| cost),
        idastar(&0, successors, |_| 0.0, |&vertex| vertex == 1).map(|(_, cost)| cost),
        AStar::new(problem).solve(0).outcome.solved().map(|path| path.cost),
        IdaStar::new(problem).solve(0).outcome.solved().map(|path| path.cost),
        tree.get_distance(&1),
    ] {
        assert_eq!(cost, Some(1e13));
    }
}

#[test]
fn f32_distinguishes_adjacent_integers() {
    let edges = [vec![(2, 16_000_001_f32), (1, 1.0)], vec![(2, 15_999_999.0)], vec![]];
    let found = astar(&0, |&vertex: &usize| edges[vertex].clone(), |_| 0.0, |&vertex| vertex == 2);
    assert_eq!(found, Some((vec![0, 1, 2], 16_000_000.0)));
}

/// A path of three moves, each of this `cost`, with the heuristic value `h`.
fn create_line<C: CostValue>(cost: C, h: C) -> impl Problem<C, State = u8, Move = u8> {
    FromFn::new(move |&n: &u8| [(n + 1, cost)], move |_| h, |&n| n == 3)
}

#[test]
fn a_searcher_returns_invalid_costs_as_errors() {
    let solve = |cost, h| {
        Searcher::new()
            .solve(&create_line(cost, h), [0])
            .map(|report| report.map(|path| path.cost).outcome)
    };
    assert_eq!(solve(-1.0, 0.0), Err(CostError::InvalidMoveCost(-1.0)));
    assert_matches!(solve(f64::NAN, 0.0), Err(CostError::InvalidMoveCost(cost)) if cost.is_nan());
    assert_matches!(solve(1.0, f64::NAN), Err(CostError::InvalidHeuristic(h)) if h.is_nan());
    assert_eq!(solve(1.0, -5.0), Ok(Outcome::Solved(3.0)));
    assert_eq!(solve(f64::INFINITY, 0.0), Ok(Outcome::Unsolvable));
    assert_matches!(solve(f64::MAX, 0.0), Ok(Outcome::Stopped { by: Limit::Cost, .. }));

    let [nan, zero] = [f64::NAN, 0.0].map(OrderedFloat);
    assert_matches!(
        Searcher::new().solve(&create_line(nan, zero), [0]),
        Err(CostError::InvalidMoveCost(_))
    );
    assert_matches!(
        Searcher::new().solve(&create_line(zero, nan), [0]),
        Err(CostError::InvalidHeuristic(_))
    );
}

#[test]
fn an_overflow_is_never_reported_as_unsolvable() {
    let (line, unlimited) = (&create_line(100_u8, 0), &SearchLimits::NONE);
    let backward = FromFn::new(
        |&n: &u8| n.checked_sub(1).map(|previous| (previous, 100_u8)),
        |_| 0,
        |_| false,
    );
    for outcome in [
        AStar::new(line).solve(0).outcome.map(drop),
        AStar::new(line).find_optimal_paths(0, unlimited).outcome.map(drop),
        IdaStar::new(line).solve(0).outcome.map(drop),
        Dijkstra::new(line).solve_bidirectional(&backward, 0, 3, unlimited).outcome.map(drop),
    ] {
        assert_eq!(outcome, Outcome::Stopped { by: Limit::Cost, lower_bound: 255, best: None });
    }
    assert_eq!(Dijkstra::new(line).build_tree([0], unlimited).stopped_by(), Some(Limit::Cost));
}

#[test]
#[should_panic(expected = "a move cost must be a non-negative number, but is -2")]
fn ida_star_panics_on_a_negative_cost() {
    let _ = IdaStar::new(&create_line(-2, 0)).solve(0);
}

#[test]
#[should_panic(expected = "a heuristic value must be a number, but is NaN")]
fn an_audit_panics_on_a_nan_heuristic() {
    let _ = audit(
        &create_line(1.0, f32::NAN),
        0,
        &SearchLimits { nodes: Some(9), ..SearchLimits::NONE },
    );
}
