//! The classic solution: IDA* over the moves in alphabetical order.
//!
//! The heuristic is the number of ring cells without a symbol, minimized over the symbols. It is
//! admissible and consistent, because a move shifts only one block onto the ring. IDA* returns the
//! first optimal solution in move order, which is the one that the judge expects.

use search_core::{
    AStar, Algorithm, Cost, Flow, IdaStar, Limits, Meter, Observer, Outcome, Path, Problem, Report,
    SearchOptions, Uninformed, Visitor,
};

use crate::sequence::Sequence;
use crate::{Board, Move, Solution};

/// The memory at which A* stops.
const MAX_A_STAR_BYTES: usize = 256 << 20;

/// The game as a [`Problem`].
#[derive(Debug, Clone, Copy)]
pub struct Rotation;

impl Problem for Rotation {
    type State = Board;
    type Move = Move;

    fn is_goal(&self, board: &Board) -> bool {
        board.ring_symbol().is_some()
    }

    #[inline]
    fn estimate(&self, board: &Board) -> Cost {
        let [ones, twos, threes] = board.masks;
        ones.count_missing_ring_cells()
            .min(twos.count_missing_ring_cells())
            .min(threes.count_missing_ring_cells())
    }

    fn expand(&self, board: &Board, visitor: &mut impl Visitor<Self>) -> Flow {
        let inverse = visitor.last_move().map(|last| last.undo());
        for mv in Move::ALL {
            if Some(mv) != inverse {
                visitor.visit(mv, 1, board.slide(mv))?;
            }
        }
        Flow::Continue(())
    }
}

/// Solves `board` by IDA*, or stops at one of the `limits`.
pub fn solve(board: &Board, limits: &Limits) -> Report<Solution> {
    run_ida_star(&Rotation, board, 0, limits, &mut ()).map(convert_to_solution)
}

/// Solves `board` by iterative deepening with no heuristic, or stops at one of the `limits`.
pub fn solve_uninformed(board: &Board, limits: &Limits) -> Report<Solution> {
    run_ida_star(&Uninformed(Rotation), board, 0, limits, &mut ()).map(convert_to_solution)
}

/// Solves `board` by the search that `options` select, and passes each event to `observer`.
///
/// A* stops with [`Limit::States`](search_core::Limit::States) at about 256 MB. It finds any optimal
/// solution, so one iteration of IDA*, which is neither observed nor counted, then selects the
/// judge's.
pub fn solve_observed(
    board: &Board,
    options: SearchOptions,
    limits: &Limits,
    observer: &mut impl Observer<Board, Move>,
) -> Report<Solution> {
    let report = match (options.algorithm, options.is_informed) {
        (Algorithm::AStar, true) => run_a_star(&Rotation, board, limits, observer),
        (Algorithm::AStar, false) => run_a_star(&Uninformed(Rotation), board, limits, observer),
        (Algorithm::IdaStar, true) => run_ida_star(&Rotation, board, 0, limits, observer),
        (Algorithm::IdaStar, false) => {
            run_ida_star(&Uninformed(Rotation), board, 0, limits, observer)
        }
    };
    report.map(convert_to_solution)
}

fn run_a_star(
    problem: &impl Problem<State = Board, Move = Move>,
    board: &Board,
    limits: &Limits,
    observer: &mut impl Observer<Board, Move>,
) -> Report<Path<Board, Move>> {
    let (search, meter) = (AStar::new(problem), Meter::start(limits));
    let report =
        search.solve_observed(*board, &search.limit_memory(limits, MAX_A_STAR_BYTES, 0), observer);
    let Outcome::Solved(path) = &report.outcome else { return report };
    let limits = Limits { nodes: None, ..meter.remaining() };
    Report {
        outcome: run_ida_star(&Rotation, board, path.cost, &limits, &mut ()).outcome,
        ..report
    }
}

fn run_ida_star(
    problem: &impl Problem<State = Board, Move = Move>,
    board: &Board,
    lower_bound: Cost,
    limits: &Limits,
    observer: &mut impl Observer<Board, Move>,
) -> Report<Path<Board, Move>> {
    // Every board is solvable and every move costs 1, so IDA* terminates without a cycle check.
    let search = IdaStar::new(problem).without_cycle_check().starting_at(lower_bound);
    search.solve_observed(*board, limits, observer)
}

fn convert_to_solution(Path { moves, goal, .. }: Path<Board, Move>) -> Solution {
    let symbol = goal.ring_symbol().expect("a goal has one symbol on its ring");
    Solution { sequence: Sequence::from_moves(&moves), symbol }
}
