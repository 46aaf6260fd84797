//! The one-call functions, against Bellman-Ford.

use std::cell::Cell;
use std::collections::BTreeSet;

use search_core::prelude::*;
use search_core::{CostValue, DEAD_END, directed};

use crate::cost_types::assert_close;
use crate::graph::{Edge, Graph, START, generate_bounded_graphs};

fn list_targets(graph: &Graph, vertex: usize) -> impl Iterator<Item = usize> {
    graph.iter_edges_from(vertex).map(|edge| edge.to)
}

fn assert_weighted_searches_are_optimal<C: CostValue>(convert: fn(u64) -> C) {
    for graph in generate_bounded_graphs(4_000) {
        let list_edges = |graph: &Graph, vertex| -> Vec<_> {
            graph.iter_edges_from(vertex).map(|edge| (edge.to, convert(edge.cost.into()))).collect()
        };
        let assert_optimal = |found: Option<(Vec<usize>, C)>, expected: Option<u64>| {
            assert_close(found.as_ref().map(|&(_, cost)| cost), expected.map(convert), &graph);
            assert_eq!(
                found.map(|(path, _)| (path[0], graph.compute_path_cost(&path))),
                expected.map(|cost| (START, cost))
            );
        };
        let successors = |&vertex: &usize| list_edges(&graph, vertex);
        let heuristic =
            |&vertex: &usize| convert((graph.heuristic_values[vertex] % DEAD_END).into());
        let is_goal = |&vertex: &usize| graph.is_goal[vertex];
        let optimal_cost = graph.compute_optimal_cost();
        assert_optimal(astar(&START, successors, heuristic, is_goal), optimal_cost);
        assert_optimal(idastar(&START, successors, heuristic, is_goal), optimal_cost);
        assert_optimal(dijkstra(&START, successors, is_goal), optimal_cost);
        let (parents, goal) = dijkstra_partial(&START, successors, is_goal);
        assert_eq!(
            goal.map(|goal| graph.compute_path_cost(&build_path(&goal, &parents))),
            optimal_cost
        );

        let to_vertices =
            |path: Vec<Edge>| [START].into_iter().chain(path.iter().map(|edge| edge.to)).collect();
        let expected: BTreeSet<Vec<_>> =
            graph.list_optimal_paths().into_iter().map(to_vertices).collect();
        let mut paths = astar_bag_collect(&START, successors, heuristic, is_goal)
            .map_or(vec![], |(paths, _)| paths);
        paths.sort();
        assert!(expected.into_iter().eq(paths), "{graph:?}");

        let (parents, reversed) = (dijkstra_all(&START, successors), graph.reverse_edges());
        let distances = graph.compute_distances_from(START);
        for (vertex, &expected) in distances.iter().enumerate() {
            let found =
                parents.get(&vertex).map(|&(_, cost)| (build_path(&vertex, &parents), cost));
            assert_optimal(found, expected.filter(|_| vertex != START));
            let predecessors = |&vertex: &usize| list_edges(&reversed, vertex);
            assert_optimal(
                dijkstra_bidirectional(&START, &vertex, successors, predecessors),
                expected,
            );
        }
        let items: Vec<_> = dijkstra_reach(&START, successors).collect();
        assert_eq!(items.len(), distances.iter().flatten().count());
        assert!(items.is_sorted_by_key(|item| distances[item.node]));
        for DijkstraReachableItem { node, parent, total_cost } in items {
            assert_eq!(parent.map(|parent| (parent, total_cost)), parents.get(&node).copied());
        }
    }
}

#[test]
fn weighted_searches_agree_with_bellman_ford() {
    assert_weighted_searches_are_optimal(|cost| cost as usize);
    assert_weighted_searches_are_optimal(|cost| cost as f64 / 8.0);
}

#[test]
fn breadth_first_searches_agree_with_bellman_ford() {
    for graph in generate_bounded_graphs(10_000) {
        let graph = graph.with_edges(|edge| Edge { cost: 1, ..edge });
        let (reversed, vertices) = (graph.reverse_edges(), Vec::from_iter(0..graph.is_goal.len()));
        let successors = |&vertex: &usize| list_targets(&graph, vertex);
        let starts = || NodeRefs::from_iter([&START, &vertices[vertices.len() / 3]]);
        let goals: NodeRefs<_> = vertices.iter().filter(|&&vertex| graph.is_goal[vertex]).collect();
        let distances = graph.compute_goal_distances();
        let expected = starts().into_iter().filter_map(|&start| distances[start]).min();
        for path in [
            bfs(starts(), successors, |vertex| goals.contains(vertex)),
            bfs_bidirectional(starts(), goals.clone(), successors, |&vertex| {
                list_targets(&reversed, vertex)
            }),
        ] {
            assert_eq!(
                path.as_ref().map(|path| graph.compute_path_cost(path)),
                expected,
                "{graph:?}"
            );
            assert!(path.is_none_or(
                |path| starts().contains(&path[0]) && graph.is_goal[path[path.len() - 1]]
            ));
        }

        let distances = graph.compute_distances_from(START);
        let mut expected: Vec<_> = distances.iter().copied().flatten().collect();
        expected.sort_unstable();
        assert!(bfs_reach(START, successors).map(|vertex| distances[vertex].unwrap()).eq(expected));
    }
}

#[test]
fn the_goal_test_sees_each_node_once_in_order_of_cost() {
    let edges = [vec![(1, 8), (2, 1), (3, 12)], vec![], vec![(1, 1)], vec![]];
    let mut tested = Vec::new();
    let record = |&vertex: &usize| {
        tested.push(vertex);
        false
    };
    assert_eq!(dijkstra(&0, |&vertex| edges[vertex].clone(), record), None);
    assert_eq!(tested, [0, 2, 1, 3]);
}

#[test]
fn an_overflow_that_the_result_does_not_depend_on_is_ignored() {
    let successors = |&n: &u8| [((n + 1) % 3, 100_u8)];
    assert_eq!(dijkstra(&0, successors, |_| false), None);
    assert_eq!(dijkstra_all(&0, successors)[&2], (1, 200));
}

#[test]
fn the_largest_integer_is_an_ordinary_heuristic_value_at_a_g_value_of_zero() {
    let successors = |&n: &u8| [(n + 1, if n == 0 { 0 } else { u8::MAX })];
    let heuristic = |&n: &u8| if n < 2 { u8::MAX } else { 0 };
    let expected = Some((vec![0, 1, 2], u8::MAX));
    assert_eq!(astar(&0, successors, heuristic, |&n| n == 2), expected);
    assert_eq!(idastar(&0, successors, heuristic, |&n| n == 2), expected);
}

#[test]
#[should_panic(expected = "path cost 3000000000 + 3000000000 overflows u32")]
fn an_overflow_panics_with_its_operands() {
    let _ = dijkstra(&0, |&n| [(n + 1, 3_000_000_000_u32)], |&n| n == 2);
}

#[test]
#[should_panic(expected = "a move cost must be a non-negative number, but is -0.5")]
fn a_negative_cost_panics_with_its_value() {
    let _ = astar(&0, |&n| [(n + 1, -0.5)], |_| 0.0, |&n| n == 2);
}

type Point = (i32, i32);

fn list_steps((x, y): Point) -> [(Point, i32); 4] {
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1))
}

fn compute_distance((x, y): Point) -> i32 {
    (x - 200).abs() + (y - 200).abs()
}

#[test]
fn a_constant_subtracted_from_the_heuristic_changes_nothing() {
    for offset in [0, 150, 400, 10_000] {
        let expansion_count = Cell::new(0);
        let successors = |point: &Point| {
            expansion_count.update(|count| count + 1);
            list_steps(*point)
        };
        let heuristic = |point: &Point| compute_distance(*point) - offset;
        let is_goal = |&point: &Point| point == (200, 200);
        for search in [astar, idastar] {
            let cost = search(&(0, 0), successors, heuristic, is_goal).unwrap().1;
            assert_eq!((cost, expansion_count.take()), (400, 400));
        }
    }
}

#[test]
fn idastar_follows_an_inflated_heuristic() {
    let heuristic = |point: &Point| 3 * compute_distance(*point);
    let found =
        idastar(&(400, 400), |&point| list_steps(point), heuristic, |&point| point == (200, 200));
    assert_eq!(found.unwrap().1, 400);
}

#[test]
fn equal_f_values_go_to_the_larger_g_value() {
    // Every node has an f-value of 20, and each level is an infinite zero-cost line.
    let successors = |&(level, x): &(u32, u32)| {
        assert_eq!(x, 0, "expanded a node of smaller g-value");
        [((level, x + 1), 0), ((level + 1, x), 1), ((level, x + 2), 0)]
    };
    let found = astar(&(0, 0), successors, |&(level, _)| 20 - level, |&(level, _)| level == 20);
    assert_eq!(found.unwrap().1, 20);
}

#[test]
fn zero_cost_moves_starve_no_node() {
    let successors = |&n: &i32| {
        assert!(n.abs() <= 3, "expanded {n} before a node that is fewer moves from the start");
        [(n + 1, 0), (n - 1, 0)]
    };
    for goal in [-3, 3] {
        assert_eq!(directed::dijkstra::dijkstra(&0, successors, |&n| n == goal).unwrap().1, 0);
        assert_eq!(directed::astar::astar(&0, successors, |_| 0, |&n| n == goal).unwrap().1, 0);
    }
}

#[test]
fn the_largest_heuristic_value_prunes_a_node() {
    let successors = |&n: &u64| [(n + 1, 1)];
    assert_eq!(astar(&0, successors, |_| u32::MAX, |_| false), None);
    assert_eq!(astar_bag_collect(&0, successors, |_| u32::MAX, |_| false), None);
    assert_eq!(idastar(&0, successors, |_| u32::MAX, |_| false), None);
}

#[test]
fn an_f_value_that_overflows_saturates() {
    let successors = |&n: &u8| (n < 5).then_some((n + 1, 1));
    assert_eq!(astar(&0, successors, |_| u32::MAX - 1, |_| false), None);
    assert_eq!(idastar(&0, successors, |_| u32::MAX - 1, |_| false), None);
}

#[test]
fn a_float_sum_can_become_infinite() {
    let successors = |&n: &u8| (n < 3).then_some((n + 1, f32::MAX));
    let predecessors = |&n: &u8| n.checked_sub(1).map(|previous| (previous, f32::MAX));
    let is_goal = |&n: &u8| n == 3;
    for found in [
        dijkstra(&0, successors, is_goal),
        astar(&0, successors, |_| 0.0, is_goal),
        idastar(&0, successors, |_| 0.0, is_goal),
        astar_bag(&0, successors, |_| 0.0, is_goal)
            .map(|(mut paths, cost)| (paths.next().unwrap(), cost)),
        dijkstra_bidirectional(&0, &3, successors, predecessors),
    ] {
        assert_eq!(found, Some((vec![0, 1, 2, 3], f32::INFINITY)));
    }
}

#[test]
fn states_that_store_their_hashes_are_found_after_the_table_grows() {
    let successors = |digits: &Vec<u8>| {
        let increment = |index: usize| {
            let mut next = digits.clone();
            next[index] = (next[index] + 1) % 10;
            next
        };
        [0, 1, 2, 3].map(increment)
    };
    assert_eq!(directed::bfs::bfs_reach(vec![0; 4], successors).take(10_001).count(), 10_000);
}
