//! Draws a cover as text and as shapes.

mod overview;
mod steps;

use judge_text::draw::{DrawError, Point, Storyboard};
use search_core::Cost;

use crate::puzzle::Floor;
use crate::rules::Square;
use crate::solution::Solution;

/// The maximum cost of a solution that [`draw`] accepts.
pub const MAX_DRAWN_CARPETS: Cost = 100_000;

/// The maximum width and height of a floor that is drawn step by step.
const MAX_STEPWISE_SIDE: usize = 64;

/// Draws `solution` on `floor`.
///
/// A floor of up to 64x64 is drawn step by step. In the text, `.` is a flawless panel, `#` is an
/// uncovered one, and each carpet is a letter, in uppercase in the step that adds it. Each caption
/// ends with the number of carpets so far (g), the textbook heuristic (h) and their sum (f). The
/// forced carpets come first, as in the [textbook](crate::textbook) search, and until they are all
/// drawn, h includes the rest of them.
///
/// A larger floor gets one frame of the final cover, in which flawless panels are dark and the
/// color shows a carpet's size. Its text is a map of the carpet sizes, of at most 64x32 characters,
/// with a legend.
///
/// # Errors
///
/// If `solution` has more than [`MAX_DRAWN_CARPETS`] carpets, or is not a cover of `floor`.
pub fn draw(floor: &Floor, solution: &Solution) -> Result<Storyboard, DrawError> {
    let (width, height, cost) = (floor.width(), floor.height(), solution.cost());
    if cost > MAX_DRAWN_CARPETS {
        let found = format!("a cover of {cost} carpets");
        return Err(DrawError::TooLarge { found, limit: format!("{MAX_DRAWN_CARPETS} carpets") });
    }
    solution.replay(floor).map_err(|_| DrawError::Mismatch)?;
    let mut squares: Vec<Square> = solution.squares().collect();
    squares.sort_unstable();
    let frames = if width.max(height) <= MAX_STEPWISE_SIDE {
        steps::draw_frames(floor, squares)
    } else {
        vec![overview::draw_frame(floor, squares)]
    };
    let subject = if cost == 1 { "carpet covers" } else { "carpets cover" };
    Ok(Storyboard { title: format!("{cost} {subject} the {width}x{height} floor"), frames })
}

fn to_point(row: usize, column: usize) -> Point {
    (column as f32, row as f32)
}

/// The top left corner and the size of `square`.
fn to_rectangle(square: Square) -> (Point, Point) {
    ((square.column.into(), square.row.into()), (square.side.into(), square.side.into()))
}
