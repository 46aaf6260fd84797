//! Booksort.

pub(super) mod list;

use booksort::uva11212::Manuscript;
use booksort::{Move, Shelf, Solution, textbook};
use judge_text::draw::{DrawError, Storyboard};
use search_core::{Cost, Event, GeneratedNode, Limits, Report, SearchOptions};
use serde::Serialize;

use super::format::can_parse;
use super::{A_STAR_LIMIT, Cap, FormatReader, Method, Puzzle, ReadOptions, Recorder};

pub(super) struct Booksort;

#[derive(Serialize)]
struct JsonFields {
    moves: Vec<[usize; 3]>,
}

impl Puzzle for Booksort {
    type Case = Shelf;
    type Solution = Solution;

    const NAME: &str = "booksort";
    const ABOUT: &str = "Booksort (poj3460, hdu1685, acwing180)";
    const ALIASES: &[&str] = &["poj3460", "hdu1685", "acwing180"];
    const SAMPLE: &str = include_str!("../../samples/booksort.in");
    const CAP: Option<Cap> = Some(Cap { cost: booksort::JUDGE_CAP, answer: booksort::OVER_CAP });
    const FORMAT_READERS: &[FormatReader<Shelf>] = &[list::create_reader()];
    const ZERO_EXPANSION_REASON: &str =
        "a lookup table has the answer, or greedy moves match the cycle-graph lower bound";

    fn suggest_format(prefix: &[u8]) -> Option<[&'static str; 2]> {
        list::suggest_format(prefix)
            .or_else(|| can_parse::<Manuscript>(prefix).then_some(["UVa 11212 input", "uva11212"]))
    }

    fn solve(shelf: &Shelf, method: Method, limits: &Limits) -> Report<Solution> {
        match method {
            Method::Fast => booksort::solve_within(shelf, limits),
            Method::Textbook => textbook::solve(shelf, limits),
            Method::Uninformed => textbook::solve_uninformed(shelf, limits),
        }
    }

    fn solve_recorded(
        shelf: &Shelf,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Solution> {
        let observer = &mut |event: Event<_, _>| recorder.record(event, format_node);
        textbook::solve_observed(shelf, options, limits, observer)
    }

    #[inline(always)]
    fn solve_cost(shelf: &Shelf, limits: &Limits) -> Option<Report<Cost>> {
        Some(booksort::distance_within(shelf, limits))
    }

    fn describe_textbook_limit(shelf: &Shelf) -> String {
        let (book_count, max_count) = (shelf.book_count(), textbook::MAX_BOOKS);
        if book_count <= max_count {
            return A_STAR_LIMIT.to_owned();
        }
        format!("they support at most {max_count} books, and the shelf has {book_count}")
    }

    fn format_size(shelf: &Shelf) -> String {
        match shelf.book_count() {
            1 => "1 book".to_owned(),
            book_count => format!("{book_count} books"),
        }
    }

    fn cost(solution: &Solution) -> Cost {
        solution.cost()
    }

    fn replay(shelf: &Shelf, solution: &Solution) -> anyhow::Result<()> {
        Ok(solution.replay(shelf)?)
    }

    fn to_json_fields(solution: &Solution) -> impl Serialize {
        JsonFields { moves: solution.moves().iter().map(|mv| mv.cuts()).collect() }
    }

    fn check_drawable(shelf: &Shelf) -> Result<(), DrawError> {
        if shelf.book_count() <= booksort::MAX_DRAWN_BOOKS {
            return Ok(());
        }
        let found = format!("a shelf of {}", Self::format_size(shelf));
        Err(DrawError::TooLarge { found, limit: format!("{} books", booksort::MAX_DRAWN_BOOKS) })
    }

    fn draw(shelf: &Shelf, solution: &Solution) -> Result<Storyboard, DrawError> {
        booksort::draw(shelf, solution)
    }

    fn draw_as_read(
        shelf: &Shelf,
        solution: &Solution,
        options: &ReadOptions,
    ) -> Result<Storyboard, DrawError> {
        let labels: Vec<_> =
            options.list_labels().into_iter().map(list::replace_controls).collect();
        booksort::draw_with_labels(shelf, solution, &labels)
    }
}

/// Formats the cuts of the move and the books after it, as in `[0,1,3] 2 3 1`.
fn format_node(node: &GeneratedNode<Shelf, Move>) -> String {
    let mv = node.parent.map_or("start".to_owned(), |(_, mv)| {
        let [start, middle, end] = mv.cuts();
        format!("[{start},{middle},{end}]")
    });
    node.state.books().fold(mv, |text, book| format!("{text} {book}"))
}
