//! Instances, solutions and their formats, tested without the solver.

mod draw;
mod files;
mod instance;
mod plan_file;
mod plan_formats;
mod replay;
mod scenario;
mod serialization;

use mapf::{Agent, Cell, Grid, Instance, Solution};

/// A cell as `(x, y)`.
type Point = (u16, u16);

fn create_cell((column, row): Point) -> Cell {
    Cell { row, column }
}

fn create_agent((start, goal): (Point, Point)) -> Agent {
    Agent { start: create_cell(start), goal: create_cell(goal) }
}

fn create_solution(paths: &[&[Point]]) -> Solution {
    let convert_path = |path: &&[Point]| path.iter().copied().map(create_cell).collect();
    Solution::from_paths(paths.iter().map(convert_path).collect())
}

/// Returns `text` unchanged, and as editors and shells save it.
fn create_saved_forms(text: &str) -> [Vec<u8>; 5] {
    let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows_text.into(),
        format!("\n{}", text.replace('\n', " \n\n")).into(),
        text.trim_end().into(),
    ]
}

/// Two agents swap the ends of a corridor that has one side cell.
fn create_corridor() -> (Instance, Solution) {
    let grid = Grid::from_rows(["...", "@.@"]).unwrap();
    let agents = [((0, 0), (2, 0)), ((2, 0), (0, 0))].map(create_agent);
    let solution = create_solution(&[
        &[(0, 0), (1, 0), (1, 1), (1, 0), (2, 0)],
        &[(2, 0), (2, 0), (1, 0), (0, 0), (0, 0)],
    ]);
    (Instance::new(grid, agents).unwrap(), solution)
}
