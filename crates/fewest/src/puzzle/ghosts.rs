//! The Morning after Halloween.

use halloween_ghosts::{Maze, Solution, Triple, textbook};
use judge_text::draw::{DrawError, Storyboard};
use search_core::{Cost, Event, GeneratedNode, Limits, Report, SearchOptions};
use serde::Serialize;

use super::{Algorithm, Method, Puzzle, Recorder};

pub(super) struct Ghosts;

#[derive(Serialize)]
struct JsonFields {
    paths: Vec<Vec<[usize; 2]>>,
}

impl Puzzle for Ghosts {
    type Case = Maze;
    type Solution = Solution;

    const NAME: &str = "ghosts";
    const ABOUT: &str = "The Morning after Halloween (poj3523, uva1601, aoj1281)";
    const ALIASES: &[&str] = &["halloween-ghosts", "poj3523", "uva1601", "aoj1281"];
    const SAMPLE: &str = include_str!("../../samples/ghosts.in");
    const DEFAULT_ALGORITHM: Algorithm = Algorithm::AStar;
    const ZERO_EXPANSION_REASON: &str = "paths planned for one ghost at a time match a lower bound, \
        or the maze's structure proves it unsolvable";

    fn solve(maze: &Maze, method: Method, limits: &Limits) -> Report<Solution> {
        match method {
            Method::Fast => halloween_ghosts::solve_within(maze, limits),
            Method::Textbook => textbook::solve(maze, limits),
            Method::Uninformed => textbook::solve_uninformed(maze, limits),
        }
    }

    fn solve_recorded(
        maze: &Maze,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Solution> {
        let observer =
            &mut |event: Event<_, _>| recorder.record(event, |node| format_node(maze, node));
        textbook::solve_observed(maze, options, limits, observer)
    }

    fn format_size(maze: &Maze) -> String {
        format!("{}x{}", maze.width(), maze.height())
    }

    fn cost(solution: &Solution) -> Cost {
        solution.cost()
    }

    fn replay(maze: &Maze, solution: &Solution) -> anyhow::Result<()> {
        Ok(solution.replay(maze)?)
    }

    fn to_json_fields(solution: &Solution) -> impl Serialize {
        let paths =
            solution.paths().map(|path| path.map(|cell| [cell.row(), cell.column()]).collect());
        JsonFields { paths: paths.collect() }
    }

    fn draw(maze: &Maze, solution: &Solution) -> Result<Storyboard, DrawError> {
        halloween_ghosts::draw(maze, solution)
    }
}

/// Formats the row and the column of each ghost after the move, as in `a(3,3) b(3,1)`.
fn format_node(maze: &Maze, node: &GeneratedNode<Triple, Triple>) -> String {
    let cells = ('a'..).zip(node.state.cells()).take(maze.ghosts().len());
    let cells = cells.map(|(letter, cell)| format!("{letter}({},{})", cell.row(), cell.column()));
    let prefix = node.parent.is_none().then(|| "start".to_owned());
    prefix.into_iter().chain(cells).collect::<Vec<_>>().join(" ")
}
