//! The textbook method: A* over the joint configurations of all ghosts.
//!
//! A state is a triple of cells in 24 bits, and has up to 125 successors. The heuristic is the
//! maximum single-agent distance to a goal. It is admissible, because every ghost must reach its
//! goal and a step shortens each distance by at most 1, which also makes it consistent.

use search_core::{
    AStar, Algorithm, BreadthFirst, Cost, DEAD_END, Flow, IdaStar, Indexed, Limits, Observer,
    PathOf, Problem, Report, SearchOptions, Uninformed, Visitor,
};

use crate::grid::graph::{Distances, GridGraph, UNREACHABLE, VertexIndex};
use crate::puzzle::{MAX_GHOSTS, Maze};
use crate::rules::{Triple, for_each_joint_step};
use crate::solution::Solution;

/// Finds an optimal solution of `maze` by A*, or stops at one of the `limits`.
pub fn solve(maze: &Maze, limits: &Limits) -> Report<Solution> {
    let report = AStar::new(&Haunt::new(maze)).dense().solve_within(Triple::starts(maze), limits);
    report.map(|path| convert_to_solution(maze, path))
}

/// Finds an optimal solution of `maze` by breadth-first search, or stops at one of the `limits`. It
/// is the baseline that shows the effect of the heuristic.
pub fn solve_uninformed(maze: &Maze, limits: &Limits) -> Report<Solution> {
    let report =
        BreadthFirst::new(&Haunt::new(maze)).dense().solve_within(Triple::starts(maze), limits);
    report.map(|path| convert_to_solution(maze, path))
}

/// Solves `maze` by the search that `options` select, and passes each event to `observer`.
///
/// IDA* prunes only cycles, and exponentially many paths lead to each state. So it finishes only
/// mazes that a few steps solve.
pub fn solve_observed(
    maze: &Maze,
    options: SearchOptions,
    limits: &Limits,
    observer: &mut impl Observer<Triple, Triple>,
) -> Report<Solution> {
    let (problem, start) = (Haunt::new(maze), Triple::starts(maze));
    let report = if options.is_informed {
        run_search(&problem, start, options.algorithm, limits, observer)
    } else {
        run_search(&Uninformed(problem), start, options.algorithm, limits, observer)
    };
    report.map(|path| convert_to_solution(maze, path))
}

fn run_search(
    problem: &impl Indexed<State = Triple, Move = Triple>,
    start: Triple,
    algorithm: Algorithm,
    limits: &Limits,
    observer: &mut impl Observer<Triple, Triple>,
) -> Report<PathOf<Haunt>> {
    match algorithm {
        Algorithm::AStar => AStar::new(problem).dense().solve_observed(start, limits, observer),
        Algorithm::IdaStar => IdaStar::new(problem).solve_observed(start, limits, observer),
    }
}

fn convert_to_solution(maze: &Maze, mut path: PathOf<Haunt>) -> Solution {
    path.moves.insert(0, Triple::starts(maze));
    Solution::from_plan(maze, path.moves)
}

/// A maze as a multi-agent path finding [`Problem`]. The start state is [`Triple::starts`], and a
/// move is represented by the state that it leads to.
#[derive(Debug, Clone)]
#[doc(alias = "MAPF")]
pub struct Haunt {
    graph: GridGraph,
    vertex_index: VertexIndex,
    ghost_count: usize,
    goals: Triple,
    goal_distances: [Distances; MAX_GHOSTS],
}

impl Haunt {
    /// Creates the problem for `maze`, and computes each ghost's distances to its goal.
    pub fn new(maze: &Maze) -> Self {
        let graph = GridGraph::new(maze.corridor_set());
        let goals = Triple::goals(maze);
        Self {
            vertex_index: VertexIndex::new(maze.corridor_set()),
            ghost_count: maze.ghosts().len(),
            goal_distances: goals.cells.map(|goal| graph.compute_distances(goal)),
            graph,
            goals,
        }
    }
}

impl Problem for Haunt {
    type State = Triple;
    type Move = Triple;

    #[inline]
    fn is_goal(&self, &triple: &Triple) -> bool {
        triple == self.goals
    }

    #[inline]
    fn estimate(&self, triple: &Triple) -> Cost {
        let [a, b, c] = triple.cells;
        match self.goal_distances[0][a]
            .max(self.goal_distances[1][b])
            .max(self.goal_distances[2][c])
        {
            UNREACHABLE => DEAD_END,
            max_distance => max_distance.into(),
        }
    }

    #[inline]
    fn expand(&self, &triple: &Triple, visitor: &mut impl Visitor<Self>) -> Flow {
        let successors = triple.cells.map(|cell| self.graph.successors(cell));
        for_each_joint_step(triple, successors, |steps| {
            let next = Triple::from_targets(steps);
            visitor.visit(next, 1, next)
        })
    }
}

/// Indexes only triples of corridor cells, which shrinks a dense table from 64 MB to about 5 MB.
impl Indexed for Haunt {
    fn state_count(&self) -> usize {
        self.vertex_index.table_size(self.ghost_count)
    }

    #[inline]
    fn index(&self, triple: &Triple) -> usize {
        self.vertex_index.index(&triple.cells)
    }
}
