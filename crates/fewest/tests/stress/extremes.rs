//! The cases that maximize the quantities by which solutions size arrays.

use booksort::Shelf;
use halloween_ghosts::{Cell, Maze};
use judge_text::Promises;
use judge_text::generate::Generate;
use rotation_game::Board;
use square_carpets::Floor;

use crate::find_failure;
use crate::harness::TestDirectory;
use crate::solvers::{compute_union, list_maximal_squares, partition_forced_squares};

/// Returns `measure` of each extreme case, and checks that the cases and `HARD_FAMILIES` are valid.
fn measure_extremes<C: Generate + Promises, T>(measure: impl Fn(&C) -> T) -> Vec<T> {
    let is_family = |name: &&str| C::FAMILIES.iter().any(|family| family.name == *name);
    assert!(C::HARD_FAMILIES.iter().all(is_family));
    let cases = C::extreme_cases();
    assert!(cases.iter().all(|(_, case)| case.broken_promises().is_empty()));
    cases.iter().map(|(_, case)| measure(case)).collect()
}

/// Counts the corridor cells of `maze` that have at least `min_degree` neighbors.
fn count_cells(maze: &Maze, min_degree: usize) -> usize {
    let is_adjacent =
        |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let get_degree = |cell| maze.corridors().filter(|&other| is_adjacent(cell, other)).count();
    maze.corridors().filter(|&cell| get_degree(cell) >= min_degree).count()
}

pub fn extreme_cases_have_their_stated_values(_: &TestDirectory) {
    assert_eq!(measure_extremes(|shelf: &Shelf| booksort::solve(shelf).cost()), [4, 5]);
    assert_eq!(measure_extremes(|board: &Board| rotation_game::solve(board).cost()), [13]);

    let costs = measure_extremes(|maze: &Maze| halloween_ghosts::solve(maze).unwrap().cost());
    assert_eq!(costs[2..], [110, 319]);
    let counts = measure_extremes(|maze| [0, 3, 4].map(|degree| count_cells(maze, degree)));
    assert_eq!([counts[0][0], counts[0][1], counts[1][0], counts[1][2]], [111, 46, 111, 20]);

    assert_eq!(measure_extremes(|floor: &Floor| square_carpets::solve(floor).cost())[0], 75);
    let squares = measure_extremes(list_maximal_squares);
    assert_eq!(squares[0].len(), 75);
    assert_eq!(squares[1].iter().map(|square| square.count_ones()).sum::<u32>(), 419);
    let find_uncovered = |squares: &[u128]| {
        compute_union(squares, 0) & !compute_union(&partition_forced_squares(squares).0, 0)
    };
    let uncovered = find_uncovered(&squares[2]);
    assert_eq!(squares[2].iter().filter(|&square| square & uncovered != 0).count(), 40);
    assert_eq!(find_uncovered(&squares[3]).count_ones(), 71);
}

pub fn arrays_one_element_too_small_are_found(directory: &TestDirectory) {
    for (puzzle, program) in [
        ("booksort", "holds-cost-3"),
        ("uva11212", "holds-cost-4"),
        ("rotation", "holds-cost-12"),
        ("carpets", "holds-cost-74"),
        ("ghosts", "holds-cost-318"),
        ("ghosts", "holds-110-cells"),
    ] {
        find_failure(directory, puzzle, "--duration 0s", program).assert_result(1, "Runtime Error");
    }
}
