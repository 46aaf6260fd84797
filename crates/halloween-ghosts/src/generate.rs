//! Test cases: seeded families, edge cases and shrinking.

mod carve;
mod families;
mod shrink;

use judge_text::Cases;
use judge_text::generate::{Family, Generate};

use crate::grid::cell::Cell;
use crate::puzzle::{Ghost, Maze};

impl Generate for Maze {
    const FAMILIES: &[Family<Self>] = families::FAMILIES;
    const HARD_FAMILIES: &[&str] = &["tree", "corridor", "forks"];

    fn edge_cases() -> Vec<Self> {
        let maps = [
            // The smallest maze.
            "4 4 1\n####\n#aA#\n####\n####",
            // A wide maze with a run of spaces, and a tall one.
            "16 4 1\n################\n#a            A#\n################\n################",
            "4 7 1\n####\n#a##\n# ##\n#  #\n## #\n##A#\n####",
            // One ghost follows another, and three move as a chain.
            "6 4 2\n######\n#abAB#\n######\n######",
            "8 4 3\n########\n#abcABC#\n########\n########",
            // A swap conflict, and a vertex conflict on a junction.
            "6 4 2\n######\n#BabA#\n## ###\n######",
            "5 5 2\n#####\n##b##\n#a A#\n##B##\n#####",
            // A ghost must move past its goal, or leave it again.
            "7 4 2\n#######\n#abB A#\n#### ##\n#######",
            // Three ghosts change order on only seven cells.
            "5 5 3\n#####\n#a#C#\n#b B#\n#c#A#\n#####",
        ];
        maps.iter().map(|map| map.parse().expect("each edge case is a valid maze")).collect()
    }

    /// The corridors of a valid maze form a polygon with no interior grid point, and at most 15x15
    /// on its boundary. By Pick's theorem its area is at most 111. The numbers of junctions and the
    /// cost are the highest that simulated annealing found.
    fn extreme_cases() -> Vec<(&'static str, Self)> {
        let descriptions = [
            // The goal of the first two is the last of 1,330,890 states in breadth-first order.
            "111 corridor cells and 46 junctions",
            "111 corridor cells and 20 four-way junctions",
            "a path of 110 steps",
            "a solution of 319 steps",
        ];
        let mazes = Cases::new(&include_bytes!("generate/extremes.in")[..]);
        let mazes = mazes.map(|maze| maze.expect("each extreme case is a valid maze"));
        descriptions.into_iter().zip(mazes).collect()
    }

    fn smaller(&self) -> Vec<Self> {
        shrink::list_candidates(self)
    }
}

/// Groups `cells` into consecutive pairs of a start and a goal.
fn pair_endpoints(cells: &[Cell]) -> Vec<Ghost> {
    cells.as_chunks().0.iter().map(|&[start, goal]| Ghost { start, goal }).collect()
}
