//! The events of A* and IDA*, and the progress reports of breadth-first search.

use std::assert_matches;
use std::ops::ControlFlow;
use std::sync::Mutex;

use search_core::{
    AStar, BreadthFirst, Event, IdaStar, Limit, Limits, NodeStatus, Outcome, PathOf, Progress,
    Report, Stats, from_fn,
};

use crate::graph::{Edge, Graph, START, generate_bounded_graphs, get_last_vertex, sum_costs};

fn solve_observed(
    graph: &Graph,
    is_a_star: bool,
    mut observer: impl FnMut(Event<usize, Edge>) -> ControlFlow<()>,
) -> Report<PathOf<Graph>> {
    if is_a_star {
        AStar::new(graph).solve_observed(START, &Limits::NONE, &mut observer)
    } else {
        IdaStar::new(graph).solve_observed(START, &Limits::NONE, &mut observer)
    }
}

#[test]
fn events_describe_the_unobserved_search() {
    for graph in generate_bounded_graphs(3_000) {
        for (is_a_star, expected) in
            [(true, AStar::new(&graph).solve(START)), (false, IdaStar::new(&graph).solve(START))]
        {
            let (mut paths, mut stats, mut goal_cost) =
                (vec![Vec::new(); 11], Stats::default(), None);
            let report = solve_observed(&graph, is_a_star, |event| {
                match event {
                    Event::Iteration { .. } => assert!(!is_a_star),
                    Event::Expanded { .. } => stats.expanded += 1,
                    Event::Generated(node) => {
                        let path = node.parent.map_or_default(|(parent, &edge)| {
                            [&paths[parent][..], &[edge]].concat()
                        });
                        assert_eq!(
                            (get_last_vertex(&path), sum_costs(&path)),
                            (*node.state, node.g.into())
                        );
                        assert_eq!(node.h, graph.heuristic_values[*node.state]);
                        stats.generated += u64::from(node.parent.is_some());
                        goal_cost =
                            (node.status == NodeStatus::Goal).then_some(node.g).or(goal_cost);
                        node.index.inspect(|&index| paths[index] = path);
                    }
                }
                ControlFlow::Continue(())
            });
            assert_eq!((&report, stats), (&expected, expected.stats), "{graph:?}");
            assert_eq!(goal_cost, expected.outcome.solved().map(|path| path.cost), "{graph:?}");
        }
    }
}

#[test]
fn an_observer_can_stop_the_search_at_any_event() {
    for (graph, event_number) in generate_bounded_graphs(5_000).zip((1..8).cycle()) {
        for is_a_star in [true, false] {
            let mut event_count = 0;
            let report = solve_observed(&graph, is_a_star, |_| {
                event_count += 1;
                if event_count == event_number {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert!(event_count <= event_number);
            if event_count == event_number {
                let optimal_cost = graph.compute_optimal_cost().unwrap_or(u64::MAX);
                assert_matches!(
                    report.outcome,
                    Outcome::Stopped { by: Limit::Cancel, lower_bound, .. } if u64::from(lower_bound) <= optimal_cost
                );
            }
        }
    }
}

#[test]
fn breadth_first_progress_counts_every_successor_of_a_finished_layer() {
    let tree = from_fn(|&n: &u32| [(2 * n, 1), (2 * n + 1, 1)], |_| 0, |&n| n == 8);
    let reports = Mutex::new(Vec::new());
    let record = |Progress { lower_bound, stats, .. }| {
        reports.lock().unwrap().push((lower_bound, stats.expanded, stats.generated));
    };
    let _ = BreadthFirst::new(&tree)
        .solve_within(1, &Limits { progress: Some(&record), ..Limits::NONE });
    assert_eq!(reports.into_inner().unwrap(), [(1, 0, 0), (2, 1, 2), (3, 3, 6)]);
}
