use crate::{
    BOARD, FLOOR, MAZE, SHELVES, assert_usage_error, get_stdout, parse_records, run_fewest,
};

const SEARCHES: [&str; 5] =
    ["fast -", "textbook astar", "textbook idastar", "uninformed astar", "uninformed idastar"];

/// Returns the first `count` columns of each row.
fn take_columns(table: &str, count: usize) -> Vec<String> {
    table
        .lines()
        .map(|row| row.split_whitespace().take(count).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn every_method_has_a_row_with_the_same_cost() {
    let table = [
        ("booksort", SHELVES, 2),
        ("rotation", BOARD, 2),
        ("ghosts", MAZE, 7),
        ("carpets", FLOOR, 2),
    ];
    for (puzzle, input, cost) in table {
        let rows =
            take_columns(&run_fewest(&format!("compare {puzzle} --case 1"), input).stdout, 3);
        assert_eq!(rows[1..], SEARCHES.map(|name| format!("{name} {cost}")));
    }
}

#[test]
fn each_iteration_has_a_row() {
    let table =
        get_stdout("compare rotation --method uninformed --algorithm idastar --iterations", BOARD);
    let expected = ["uninformed idastar 2 14", "bound 0 1 8", "bound 1 9 64", "bound 2 4 18"];
    assert_eq!(take_columns(&table, 4)[1..], expected);
}

#[test]
fn a_stopped_method_shows_its_bound() {
    let result = run_fewest("compare ghosts --method uninformed --time-limit 0s", MAZE);
    assert_eq!((result.status, &*take_columns(&result.stdout, 4)[1]), (3, "uninformed astar ? 0"));
    assert_usage_error(&run_fewest("compare ghosts --time-limit soon", MAZE), "--time-limit");
}

#[test]
fn json_iterations_sum_to_the_total_counts() {
    for (puzzle, input, cost) in [
        ("booksort", SHELVES, 2),
        ("rotation", BOARD, 2),
        ("ghosts", MAZE, 7),
        ("carpets", FLOOR, 2),
    ] {
        let line = format!("compare {puzzle} --case 1 --iterations --format json");
        let records = parse_records(&get_stdout(&line, input));
        assert_eq!(records.len(), 5);
        for (record, search) in records.iter().zip(SEARCHES) {
            let (method, algorithm) = search.split_once(' ').unwrap();
            assert_eq!(record["algorithm"].as_str().unwrap_or("-"), algorithm);
            assert!(record["case"] == 1 && record["method"] == method, "{record}");
            assert!(record["status"] == "solved" && record["cost"] == cost, "{record}");
            assert!(record["seconds"].is_f64());
            for field in ["expanded", "generated"] {
                let iterations = record["iterations"].as_array().unwrap().iter();
                let sum: u64 = iterations.map(|counts| counts[field].as_u64().unwrap()).sum();
                assert_eq!(record[field], sum, "{record}");
            }
        }
    }
}

#[test]
fn zero_expansions_are_explained_once() {
    let result = run_fewest("compare rotation", BOARD.repeat(2));
    assert_eq!(take_columns(&result.stdout, 4)[1], "fast - 2 0");
    assert_eq!(result.stderr.matches("`fast` expands 0 nodes when").count(), 1);
}

#[test]
fn a_star_stores_each_state_and_ida_star_one_path() {
    // Three books have six orders. The four successors of 3 2 1 are all the others but the goal.
    let line = "compare booksort --method uninformed --format json";
    let records = parse_records(&get_stdout(line, "1 3 3 2 1"));
    assert_eq!([&records[0]["stored"], &records[1]["stored"]], [6, 3]);
}

#[test]
fn each_breadth_first_layer_has_its_own_successors() {
    // The ghost can wait or move: 2 successors at the end of the corridor, and 3 elsewhere.
    let line = "compare ghosts --method uninformed --algorithm astar --iterations";
    let table = get_stdout(line, "6 4 1\n######\n#a  A#\n######\n######\n");
    assert_eq!(take_columns(&table, 4)[2..], ["bound 0 1 2", "bound 1 1 3", "bound 2 1 3"]);
}
