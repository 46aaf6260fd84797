//! A solution as a sequence of frames, one for each move.

use std::iter;

use judge_text::draw::{DrawError, Frame, Ink, Shape, Storyboard};
use search_core::{Cost, Problem};

use crate::textbook::Booksort;
use crate::{Move, Shelf, Solution};

/// The maximum number of books that [`draw`] accepts.
pub const MAX_DRAWN_BOOKS: usize = 60;

/// Heights, in cells. A book's height grows with its number, which makes the order visible.
const MIN_BOOK_HEIGHT: f32 = 1.1;
const MAX_BOOK_HEIGHT: f32 = 2.6;
const BASE_HEIGHT: f32 = 0.14;
const ARROW_HEIGHT: f32 = 0.9;
/// The width, in cells, that a book needs for each character of its label. A book is at least 1 wide.
const CHARACTER_WIDTH: f32 = 0.33;

/// Draws `shelf` before each move of `solution`, with the two exchanged blocks marked, and then
/// sorted.
///
/// Each caption ends with the shelf's g-value, its [textbook](crate::textbook) heuristic value and
/// their sum, as in `g=2 h=3 f=5`.
///
/// # Errors
///
/// If `shelf` has more than [`MAX_DRAWN_BOOKS`] books, or `solution` does not sort it.
pub fn draw(shelf: &Shelf, solution: &Solution) -> Result<Storyboard, DrawError> {
    draw_with_labels(shelf, solution, &[""; 0])
}

/// Like [`draw`], but book `i` is shown as `labels[i - 1]`, the order of a
/// [`TargetOrder`](crate::TargetOrder). A book without a label is shown as its number.
///
/// # Errors
///
/// As [`draw`].
pub fn draw_with_labels(
    shelf: &Shelf,
    solution: &Solution,
    labels: &[impl AsRef<str>],
) -> Result<Storyboard, DrawError> {
    let book_count = shelf.book_count();
    if book_count > MAX_DRAWN_BOOKS {
        let (found, limit) =
            (format!("a shelf of {book_count} books"), format!("{MAX_DRAWN_BOOKS} books"));
        return Err(DrawError::TooLarge { found, limit });
    }
    solution.replay(shelf).map_err(|_| DrawError::Mismatch)?;
    let labels = labels.iter().map(|label| label.as_ref().to_owned());
    let numbers = (labels.len() + 1..).map(|book| book.to_string());
    let labels = Labels(labels.chain(numbers).take(book_count).collect());
    let (mut shelf, mut frames) = (shelf.clone(), Vec::new());
    for (g_value, &mv) in (0..).zip(solution.moves()) {
        frames.push(draw_frame(&shelf, &labels, g_value, Some(mv)));
        shelf = shelf.exchange(mv).ok_or(DrawError::Mismatch)?;
    }
    frames.push(draw_frame(&shelf, &labels, solution.cost(), None));
    let title = match solution.cost() {
        0 => "The shelf is already sorted".to_owned(),
        1 => format!("1 move sorts {book_count} books"),
        cost => format!("{cost} moves sort {book_count} books"),
    };
    Ok(Storyboard { title, frames })
}

/// The label of each book, in sorted order.
struct Labels(Vec<String>);

impl Labels {
    fn get(&self, book: u16) -> &str {
        &self.0[usize::from(book) - 1]
    }

    /// The length of the longest label, in characters.
    fn max_length(&self) -> usize {
        self.0.iter().map(|label| label.chars().count()).max().unwrap_or(0)
    }

    /// The width of every book in the picture, in cells.
    fn book_width(&self) -> f32 {
        (CHARACTER_WIDTH * self.max_length() as f32).max(1.0)
    }

    /// Formats `block`, which is not empty, as its first and last books.
    fn format_block(&self, block: &[u16]) -> String {
        let [first, last] = [0, block.len() - 1].map(|index| self.get(block[index]));
        match block.len() {
            1 => format!("[{first}]"),
            2 => format!("[{first} {last}]"),
            _ => format!("[{first} … {last}]"),
        }
    }
}

/// Draws `shelf`, reached by `g_value` moves, before the next move `mv`.
fn draw_frame(shelf: &Shelf, labels: &Labels, g_value: Cost, mv: Option<Move>) -> Frame {
    let (books, h_value) = (shelf.books().collect::<Vec<_>>(), Booksort.estimate(shelf));
    let action = mv.map(Move::cuts).map_or("Sorted".to_owned(), |[start, middle, end]| {
        let [left, right] =
            [&books[start..middle], &books[middle..end]].map(|block| labels.format_block(block));
        format!("{}. Exchange {left} and {right}", g_value + 1)
    });
    Frame {
        caption: format!("{action}  g={g_value} h={h_value} f={}", g_value + h_value),
        lines: vec![draw_text(&books, labels, mv)],
        size: (
            books.len() as f32 * labels.book_width(),
            MAX_BOOK_HEIGHT + BASE_HEIGHT + ARROW_HEIGHT,
        ),
        shapes: draw_shapes(&books, labels, mv),
    }
}

/// Each position has the same column in every frame. The cuts of `mv` appear as `[`, `|` and `]`.
fn draw_text(books: &[u16], labels: &Labels, mv: Option<Move>) -> String {
    let mut gaps = vec![' '; books.len() + 1];
    for (cut, marker) in mv.into_iter().flat_map(Move::cuts).zip(['[', '|', ']']) {
        gaps[cut] = marker;
    }
    let width = labels.max_length();
    let cells = books
        .iter()
        .zip(&gaps[1..])
        .map(|(&book, gap)| format!("{:>width$}{gap}", labels.get(book)));
    iter::once(gaps[0].to_string()).chain(cells).collect()
}

fn draw_shapes(books: &[u16], labels: &Labels, mv: Option<Move>) -> Vec<Shape> {
    let (book_count, book_width) = (books.len() as f32, labels.book_width());
    let width = book_count * book_width;
    let mut shapes = vec![Shape::Block((0.0, MAX_BOOK_HEIGHT), (width, BASE_HEIGHT), Ink::Muted)];
    for (position, &book) in books.iter().enumerate() {
        let block_index = mv.map(|mv| mv.cuts().partition_point(|&cut| cut <= position));
        let (fill_color, text_color) = match block_index {
            Some(index @ (1 | 2)) => (Ink::Accent(index - 1), Ink::Paper),
            Some(_) => (Ink::Faint, Ink::Strong),
            None => (Ink::Accent(2), Ink::Paper),
        };
        let height =
            MIN_BOOK_HEIGHT + (MAX_BOOK_HEIGHT - MIN_BOOK_HEIGHT) * f32::from(book) / book_count;
        let left = position as f32 * book_width;
        shapes.push(Shape::Tile(
            (left, MAX_BOOK_HEIGHT - height),
            (book_width, height),
            fill_color,
        ));
        shapes.push(Shape::Label(
            (left + book_width / 2.0, MAX_BOOK_HEIGHT - 0.55),
            labels.get(book).to_owned(),
            text_color,
        ));
    }
    shapes.extend(mv.map(|mv| draw_arrow(mv, book_width)));
    shapes
}

/// Draws an arrow below the shelf, from the left block of `mv` to its destination gap.
fn draw_arrow(mv: Move, book_width: f32) -> Shape {
    let [start, middle, end] = mv.cuts().map(|cut| cut as f32 * book_width);
    let (from, top) = (f32::midpoint(start, middle), MAX_BOOK_HEIGHT + BASE_HEIGHT + 0.1);
    let bottom = top + ARROW_HEIGHT - 0.2;
    Shape::Arrow(vec![(from, top), (from, bottom), (end, bottom), (end, top)], Ink::Accent(0))
}
