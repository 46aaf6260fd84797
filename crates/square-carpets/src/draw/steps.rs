//! The frames that add a cover's carpets one at a time.

use judge_text::draw::{Frame, Ink, Shape};
use search_core::{Cost, Limits, Meter, Problem};

use super::{to_point, to_rectangle};
use crate::preprocess::forcing::Forcing;
use crate::preprocess::maximal::find_maximal_squares;
use crate::puzzle::Floor;
use crate::rules::Square;
use crate::textbook::CoverProblem;

/// A frame adds several carpets if one per frame would draw more panels than this in total.
const MAX_PANELS_DRAWN: usize = 10_000;

pub(super) fn draw_frames(floor: &Floor, mut squares: Vec<Square>) -> Vec<Frame> {
    let (scratched, meter) = (floor.to_grid(), &mut Meter::start(&Limits::NONE));
    let Forcing { mut forced, candidates, mut uncovered } = find_maximal_squares(&scratched, meter)
        .and_then(|maximal| Forcing::new(&scratched, maximal, meter))
        .expect("no limit is set");
    let problem = CoverProblem::new(candidates);
    // The textbook search selects the forced squares first.
    squares.sort_by_cached_key(|square| !forced.contains(square));
    let squares = &squares;

    // The frame that adds `squares[start..end]`.
    let mut draw_frame = |start: usize, end: usize| {
        let step = match squares[start..end] {
            [] => "Start".to_owned(),
            [Square { row, column, side }] => format!("{end}. {side}x{side} at {row},{column}"),
            _ => format!("Carpets {} to {end}", start + 1),
        };
        for &square in &squares[start..end] {
            uncovered.remove(square);
            // Each forced square has a panel that only a carpet within it can cover.
            forced.retain(|&outer| !is_within(square, outer));
        }
        let (g_value, h_value) = (end as Cost, forced.len() as Cost + problem.estimate(&uncovered));
        Frame {
            caption: format!("{step}  g={g_value} h={h_value} f={}", g_value + h_value),
            lines: draw_text(floor, &squares[..end], start),
            size: to_point(floor.height(), floor.width()),
            shapes: draw_shapes(floor, &squares[..end], start),
        }
    };
    let max_step_count = MAX_PANELS_DRAWN / (floor.width() * floor.height());
    let batch_size = squares.len().div_ceil(max_step_count).max(1);
    let mut frames = vec![draw_frame(0, 0)];
    for start in (0..squares.len()).step_by(batch_size) {
        frames.push(draw_frame(start, squares.len().min(start + batch_size)));
    }
    frames
}

fn is_within(inner: Square, outer: Square) -> bool {
    [(inner.rows(), outer.rows()), (inner.columns(), outer.columns())]
        .iter()
        .all(|(inner, outer)| outer.start <= inner.start && inner.end <= outer.end)
}

/// The text of `floor` with `squares`, of which those from index `first_new` are new.
fn draw_text(floor: &Floor, squares: &[Square], first_new: usize) -> Vec<String> {
    let draw_panel = |row, column| if floor.is_scratched(row, column) { '#' } else { '.' };
    let mut cells: Vec<Vec<char>> = (0..floor.height())
        .map(|row| (0..floor.width()).map(|column| draw_panel(row, column)).collect())
        .collect();
    for (index, (square, letter)) in squares.iter().zip(('a'..='z').cycle()).enumerate() {
        let letter = if index < first_new { letter } else { letter.to_ascii_uppercase() };
        cells[square.rows()].iter_mut().for_each(|row| row[square.columns()].fill(letter));
    }
    cells.iter().map(|row| row.iter().flat_map(|&cell| [' ', cell]).skip(1).collect()).collect()
}

/// The shapes of `floor` with `squares`, of which those from index `first_new` are new.
fn draw_shapes(floor: &Floor, squares: &[Square], first_new: usize) -> Vec<Shape> {
    let size = to_point(floor.height(), floor.width());
    let mut shapes = vec![Shape::Block((0.0, 0.0), size, Ink::Faint)];
    for row in 0..floor.height() {
        let flawless = (0..floor.width()).filter(|&column| !floor.is_scratched(row, column));
        shapes.extend(
            flawless.map(|column| Shape::Block(to_point(row, column), (1.0, 1.0), Ink::Muted)),
        );
    }
    for (index, &square) in squares.iter().enumerate() {
        let (corner, size) = to_rectangle(square);
        let is_only_new = index == first_new && index + 1 == squares.len();
        let create_shape = if is_only_new { Shape::Tile } else { Shape::Outline };
        shapes.push(create_shape(corner, size, Ink::Accent(index)));
    }
    shapes
}
