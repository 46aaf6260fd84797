//! The Rotation Game.

use judge_text::draw::{DrawError, Storyboard};
use rotation_game::{Board, Move, Solution, textbook};
use search_core::{Cost, Event, GeneratedNode, Limits, Report, SearchOptions};
use serde::Serialize;

use super::{Method, Puzzle, Recorder, SolveAll};

pub(super) struct Rotation;

#[derive(Serialize)]
struct JsonFields {
    moves: String,
    symbol: u8,
}

impl Puzzle for Rotation {
    type Case = Board;
    type Solution = Solution;

    const NAME: &str = "rotation";
    const ABOUT: &str = "The Rotation Game (poj2286, uva1343, hdu1667, acwing181)";
    const ALIASES: &[&str] = &["rotation-game", "poj2286", "uva1343", "hdu1667", "acwing181"];
    const SAMPLE: &str = include_str!("../../samples/rotation.in");
    const SOLVE_ALL: Option<SolveAll<Self>> = Some(rotation_game::solve_all);
    const ZERO_EXPANSION_REASON: &str =
        "it reads the optimal moves from a precomputed table, which covers every board";

    fn solve(board: &Board, method: Method, limits: &Limits) -> Report<Solution> {
        match method {
            Method::Fast => rotation_game::solve_within(board, limits),
            Method::Textbook => textbook::solve(board, limits),
            Method::Uninformed => textbook::solve_uninformed(board, limits),
        }
    }

    fn solve_recorded(
        board: &Board,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Solution> {
        let observer = &mut |event: Event<_, _>| recorder.record(event, format_node);
        textbook::solve_observed(board, options, limits, observer)
    }

    fn format_size(_board: &Board) -> String {
        "24 blocks".to_owned()
    }

    fn cost(solution: &Solution) -> Cost {
        solution.cost()
    }

    fn replay(board: &Board, solution: &Solution) -> anyhow::Result<()> {
        Ok(solution.replay(board)?)
    }

    fn write_answer(solution: &Solution, out: &mut Vec<u8>) {
        solution.write_answer(out);
    }

    fn to_json_fields(solution: &Solution) -> impl Serialize {
        JsonFields { moves: solution.letters(), symbol: solution.symbol().number() }
    }

    fn draw(board: &Board, solution: &Solution) -> Result<Storyboard, DrawError> {
        rotation_game::draw(board, solution)
    }
}

fn format_node(node: &GeneratedNode<Board, Move>) -> String {
    node.parent.map_or("start".to_owned(), |(_, mv)| mv.to_string())
}
