//! Solvers with the algorithmic bugs that contestants write.

use std::collections::HashMap;
use std::io;

use booksort::Shelf;
use halloween_ghosts::{Cell, Maze};
use judge_text::Cases;
use rotation_game::{Board, Move};
use search_core::{AStar, BreadthFirst, Cost, IdaStar, Limits, from_fn};
use square_carpets::Floor;

fn format_capped(move_count: Cost) -> String {
    if move_count > 4 { "5 or more".to_owned() } else { move_count.to_string() }
}

/// Makes a move before the first goal test.
pub fn solve_without_goal_test(shelf: &Shelf) -> String {
    format_capped(booksort::solve(shelf).cost().max(1))
}

/// Uses a third of the misplaced books as a lower bound, although one move can sort them all.
pub fn solve_with_inadmissible_heuristic(shelf: &Shelf) -> String {
    let misplaced_count =
        shelf.books().zip(1..).filter(|(book, position)| book != position).count();
    format_capped(booksort::solve(shelf).cost().max(misplaced_count.div_ceil(3) as Cost))
}

/// Breaks ties by the lowest symbol instead of the lexicographically first move sequence.
pub fn solve_preferring_lowest_symbol(board: Board) -> String {
    let limits = Limits { cost: Some(rotation_game::solve(&board).cost()), ..Limits::NONE };
    let solve_for = |symbol| {
        let count_missing = |(board, _): &(Board, char)| {
            let symbols = board.symbols();
            let ring = [6, 7, 8, 11, 12, 15, 16, 17].map(|cell| symbols[cell].number());
            ring.iter().filter(|&&number| number != symbol).count() as Cost
        };
        let successors =
            |&(board, _): &(Board, char)| Move::ALL.map(|mv| ((board.slide(mv), mv.letter()), 1));
        let problem = from_fn(successors, count_missing, |state| count_missing(state) == 0);
        let search = IdaStar::new(&problem).with_failure_table(1 << 16);
        let path = search.solve_within((board, ' '), &limits).outcome.solved()?;
        Some(format_rotation_answer(path.moves.iter().map(|&(_, letter)| letter).collect(), symbol))
    };
    (1..=3).find_map(solve_for).unwrap()
}

/// Packs the moves into 32 bits, which overflows after ten moves.
pub fn solve_with_packed_moves(board: Board) -> String {
    let solution = rotation_game::solve(&board);
    let packed = solution.moves().fold(0_u32, |packed, mv| packed << 3 | mv as u32);
    let unpack_letter =
        |index| Move::ALL[packed.checked_shr(3 * index).unwrap_or(0) as usize % 8].letter();
    format_rotation_answer(
        (0..solution.cost()).rev().map(unpack_letter).collect(),
        solution.symbol().number(),
    )
}

#[expect(clippy::needless_pass_by_value, reason = "callers collect into it")]
fn format_rotation_answer(letters: String, symbol: u8) -> String {
    format!("{}\n{symbol}", if letters.is_empty() { "No moves needed" } else { &letters })
}

/// Reads cells as `cin >> c` does, which skips the spaces that mark corridors.
pub fn solve_skipping_spaces() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let remove_spaces = |row: &str| format!("{:#<1$}", row.replace(' ', ""), row.len());
    let compacted: String = text
        .lines()
        .map(
            |line| if line.starts_with('#') { remove_spaces(line) } else { line.to_owned() } + "\n",
        )
        .collect();
    for maze in Cases::<Maze>::new(compacted.as_bytes()) {
        let solution = halloween_ghosts::solve(&maze.unwrap());
        println!("{}", solution.map_or(-1, |solution| i64::from(solution.cost())));
    }
}

/// A* that checks vertex conflicts, but not swap conflicts.
pub fn solve_allowing_swaps(maze: &Maze) -> Cost {
    let cells: Vec<_> = maze.corridors().collect();
    let list_moves = |from: &Cell| -> Vec<_> {
        let is_adjacent =
            |to: &&Cell| from.row().abs_diff(to.row()) + from.column().abs_diff(to.column()) <= 1;
        cells.iter().filter(is_adjacent).map(|&to| (to, 1)).collect()
    };
    let compute_distance = |from: Cell, goal: Cell| {
        let problem = from_fn(list_moves, |_| 0, |&cell| cell == goal);
        BreadthFirst::new(&problem).solve(from).outcome.solved().unwrap().cost
    };
    let (starts, goals): (Vec<_>, Vec<_>) =
        maze.ghosts().iter().map(|ghost| (ghost.start, ghost.goal)).unzip();
    let distances: HashMap<_, Vec<_>> = (cells.iter())
        .map(|&cell| (cell, goals.iter().map(|&goal| compute_distance(cell, goal)).collect()))
        .collect();

    let successors = |ghosts: &Vec<Cell>| {
        let mut configurations = vec![Vec::new()];
        for from in ghosts {
            let extended = list_moves(from).into_iter().flat_map(|(to, _)| {
                let free = configurations.iter().filter(move |occupied| !occupied.contains(&to));
                free.map(move |occupied| [&occupied[..], &[to]].concat())
            });
            configurations = extended.collect();
        }
        configurations.into_iter().map(|next| (next, 1))
    };
    let heuristic = |ghosts: &Vec<Cell>| {
        ghosts.iter().enumerate().map(|(index, cell)| distances[cell][index]).max().unwrap()
    };
    let problem = from_fn(successors, heuristic, |ghosts| *ghosts == goals);
    AStar::new(&problem).solve(starts).outcome.solved().unwrap().cost
}

/// A published IDA*: it selects the forced squares, branches on each other square, rounds its
/// heuristic down, and prunes with `g + h >= bound` instead of `>`.
pub fn solve_pruning_at_bound(floor: &Floor) -> u32 {
    fn can_cover(uncovered: u128, squares: &[u128], max_area: u32, budget: u32) -> bool {
        let [square, remaining @ ..] = squares else { return uncovered == 0 };
        uncovered == 0
            || uncovered.count_ones() / max_area < budget
                && uncovered & !squares.iter().fold(0, |all, square| all | square) == 0
                && (can_cover(uncovered, remaining, max_area, budget)
                    || can_cover(uncovered & !square, remaining, max_area, budget - 1))
    }
    let (forced, free) = partition_forced_squares(&list_maximal_squares(floor));
    let (uncovered, max_area) = (
        compute_union(&free, 0) & !compute_union(&forced, 0),
        free.iter().map(|square| square.count_ones()).max(),
    );
    forced.len() as u32
        + (0..=100)
            .find(|&bound| can_cover(uncovered, &free, max_area.unwrap_or(1), bound))
            .unwrap()
}

/// Lists the maximal squares of `floor`, each as a bit set of its panels.
pub fn list_maximal_squares(floor: &Floor) -> Vec<u128> {
    let list_panels = |top, left, side| {
        (top..top + side).flat_map(move |row| (left..left + side).map(move |column| (row, column)))
    };
    let mut squares: Vec<u128> = (1..=10)
        .flat_map(|side| {
            list_panels(0, 0, 11 - side).map(move |(top, left)| list_panels(top, left, side))
        })
        .filter(|panels| panels.clone().all(|(row, column)| floor.is_scratched(row, column)))
        .map(|panels| panels.map(|(row, column)| 1 << (10 * row + column)).sum())
        .collect();
    let all_squares = squares.clone();
    squares
        .retain(|&square| all_squares.iter().all(|&other| other == square || square & !other != 0));
    squares
}

/// Returns the union of `squares` other than `excluded`.
pub fn compute_union(squares: &[u128], excluded: u128) -> u128 {
    squares.iter().filter(|&&square| square != excluded).fold(0, |all, square| all | square)
}

/// Returns the `squares` that alone cover some panel, and then the others.
pub fn partition_forced_squares(squares: &[u128]) -> (Vec<u128>, Vec<u128>) {
    squares.iter().partition(|&&square| square & !compute_union(squares, square) != 0)
}
