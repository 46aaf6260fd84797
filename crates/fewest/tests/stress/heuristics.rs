//! `fewest stress --heuristic`.

use std::collections::HashSet;

use booksort::Shelf;
use halloween_ghosts::{Ghost, Maze};
use rotation_game::Board;
use square_carpets::Floor;

use crate::harness::{CommandOutput, TestDirectory, run_command};
use crate::programs::print_answers;
use crate::solvers::{compute_union, list_maximal_squares, partition_forced_squares};

/// Prints the textbook heuristic of each case, computed independently of the puzzle's crate.
pub fn print_textbook_values(puzzle: &str) {
    match puzzle {
        "booksort" => print_answers(|shelf: Shelf| {
            let books: Vec<_> = [0].into_iter().chain(shelf.books()).collect();
            let has_last_breakpoint = usize::from(books[books.len() - 1]) != shelf.book_count();
            let inner_count =
                books.array_windows().filter(|&&[left, right]| left + 1 != right).count();
            (inner_count + usize::from(has_last_breakpoint)).div_ceil(3)
        }),
        "rotation" => print_answers(|board: Board| {
            let ring = [6, 7, 8, 11, 12, 15, 16, 17].map(|cell| board.symbols()[cell]);
            let count_others = |symbol| ring.iter().filter(|&&other| other != symbol).count();
            ring.into_iter().map(count_others).min().unwrap()
        }),
        "ghosts" => print_answers(|maze: Maze| {
            maze.ghosts().iter().map(|&ghost| compute_distance(&maze, ghost)).max().unwrap()
        }),
        _ => print_answers(|floor: Floor| {
            let (forced, free) = partition_forced_squares(&list_maximal_squares(&floor));
            let uncovered = compute_union(&free, 0) & !compute_union(&forced, 0);
            let useful = free.iter().filter(|&square| square & uncovered != 0);
            let max_area = useful.map(|square| square.count_ones()).max().unwrap_or(1);
            forced.len() as u32 + uncovered.count_ones().div_ceil(max_area)
        }),
    }
}

fn compute_distance(maze: &Maze, ghost: Ghost) -> usize {
    let (mut frontier, mut distance) = (vec![ghost.start], 0);
    let mut unvisited: HashSet<_> = maze.corridors().collect();
    while !frontier.contains(&ghost.goal) {
        let next = unvisited.extract_if(|to| {
            frontier.iter().any(|from| {
                from.row().abs_diff(to.row()) + from.column().abs_diff(to.column()) == 1
            })
        });
        (frontier, distance) = (next.collect(), distance + 1);
    }
    distance
}

/// Tests a program that prints `values` for `input`.
fn check_values(
    directory: &TestDirectory,
    puzzle: &str,
    input: &str,
    values: &str,
) -> CommandOutput {
    directory.write_file("user.in", input);
    directory.write_file("values", values);
    directory.run_stress(puzzle, "--heuristic --input user.in --duration 0s", "prints-values")
}

pub fn overestimate_is_shrunk_saved_and_reproduced(directory: &TestDirectory) {
    let flags = "--heuristic --duration 1h --save failure";
    let output = directory.run_stress("booksort", flags, "half-the-breakpoints");
    output
        .assert_result(1, "Overestimate: h = ")
        .assert_contains("\nOptimal cost\n")
        .assert_contains("\nOptimal solution\n");
    let [input, answer] = ["failure.in", "failure.ans"].map(|name| directory.read_file(name));
    let shelf: Shelf = input.strip_prefix("1\n").unwrap().parse().unwrap();
    let cost = booksort::solve(&shelf).cost();
    assert!(shelf.book_count() <= 6 && shelf.breakpoints() / 2 > cost as usize, "{input}");
    assert_eq!(answer, format!("{cost}\n"));

    let command_line = output.text.lines().find(|line| line.starts_with("fewest ")).unwrap();
    let mut command = directory.build_fewest("");
    command.args(&shlex::split(command_line).unwrap()[1..]);
    run_command(command).assert_result(1, output.text.lines().next().unwrap());
}

pub fn costs_are_exact_beyond_the_cap(directory: &TestDirectory) {
    let reversed = "1\n15\n15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n";
    for value in ["8", "8.0000001", "-3"] {
        check_values(directory, "booksort", reversed, value).assert_result(0, "Accepted.");
    }
    for value in ["8.01", "9", "inf"] {
        check_values(directory, "booksort", reversed, value)
            .assert_result(1, &format!("Overestimate: h = {value}, but the optimal cost is "));
    }
    let unsolvable = "6 4 2\n######\n#aBAb#\n######\n######\n";
    check_values(directory, "ghosts", unsolvable, "inf").assert_contains("No overestimate found");
}

pub fn textbook_heuristics_match_the_textbook_row(directory: &TestDirectory) {
    for puzzle in ["booksort", "rotation", "ghosts", "carpets"] {
        directory
            .run_stress(puzzle, "--heuristic --duration 100ms", "textbook-heuristic")
            .assert_result(0, "Accepted. No overestimate found in ")
            .assert_contains("higher in 0.0%, equal in 100.0% and lower in 0.0%");
    }
}

pub fn tightness_is_the_mean_ratio(directory: &TestDirectory) {
    // The optimal costs are 0, 1 and 3, and the textbook's values 0, 1 and 2.
    let input = "3\n1\n1\n2\n2 1\n5\n5 4 3 2 1\n";
    check_values(directory, "booksort", input, "0\r\n0.5\r\n3\r\n")
        .assert_result(0, "Accepted.")
        .assert_contains("yours            75.0%     50.0%\ntextbook         83.3%     50.0%\n")
        .assert_contains("Of 2 cases with a cost above 0, yours is higher in 50.0%, equal in 0.0%");
}

pub fn each_case_needs_exactly_one_number(directory: &TestDirectory) {
    for values in ["", "0 0", "nan", "5 or more", "Case 1: 0"] {
        check_values(directory, "booksort", "1\n2\n2 1\n", values)
            .assert_result(1, "Invalid Output: expected one number for each case");
    }
}
