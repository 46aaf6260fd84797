//! Editing a Book: Booksort with another judge's input and output formats.

use booksort::uva11212::Manuscript;
use booksort::{Shelf, Solution};
use judge_text::draw::{DrawError, Storyboard};
use search_core::{Cost, Limits, Report, SearchOptions};
use serde::Serialize;

use super::booksort::{Booksort, list};
use super::format::can_parse;
use super::{FormatReader, Method, Puzzle, ReadOptions, Recorder, write_number};

pub(super) struct Uva11212;

impl Puzzle for Uva11212 {
    type Case = Manuscript;
    type Solution = Solution;

    const NAME: &str = "uva11212";
    const ABOUT: &str = "Editing a Book: Booksort in UVa 11212's format";
    const ALIASES: &[&str] = &["editing-a-book"];
    const SAMPLE: &str = include_str!("../../samples/uva11212.in");
    const FORMAT_READERS: &[FormatReader<Manuscript>] = &[list::create_reader()];
    const ZERO_EXPANSION_REASON: &str = Booksort::ZERO_EXPANSION_REASON;

    fn suggest_format(prefix: &[u8]) -> Option<[&'static str; 2]> {
        list::suggest_format(prefix)
            .or_else(|| can_parse::<Shelf>(prefix).then_some(["Booksort input", "booksort"]))
    }

    fn solve(manuscript: &Manuscript, method: Method, limits: &Limits) -> Report<Solution> {
        Booksort::solve(manuscript.shelf(), method, limits)
    }

    fn solve_recorded(
        manuscript: &Manuscript,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Solution> {
        Booksort::solve_recorded(manuscript.shelf(), options, limits, recorder)
    }

    fn solve_cost(manuscript: &Manuscript, limits: &Limits) -> Option<Report<Cost>> {
        Booksort::solve_cost(manuscript.shelf(), limits)
    }

    fn describe_textbook_limit(manuscript: &Manuscript) -> String {
        Booksort::describe_textbook_limit(manuscript.shelf())
    }

    fn format_size(manuscript: &Manuscript) -> String {
        Booksort::format_size(manuscript.shelf()).replace("book", "paragraph")
    }

    fn cost(solution: &Solution) -> Cost {
        solution.cost()
    }

    fn replay(manuscript: &Manuscript, solution: &Solution) -> anyhow::Result<()> {
        Booksort::replay(manuscript.shelf(), solution)
    }

    fn write_case_prefix(number: u64, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Case ");
        write_number(number, out);
        out.extend_from_slice(b": ");
    }

    fn to_json_fields(solution: &Solution) -> impl Serialize {
        Booksort::to_json_fields(solution)
    }

    fn check_drawable(manuscript: &Manuscript) -> Result<(), DrawError> {
        Booksort::check_drawable(manuscript.shelf())
    }

    fn draw(manuscript: &Manuscript, solution: &Solution) -> Result<Storyboard, DrawError> {
        Booksort::draw(manuscript.shelf(), solution)
    }

    fn draw_as_read(
        manuscript: &Manuscript,
        solution: &Solution,
        options: &ReadOptions,
    ) -> Result<Storyboard, DrawError> {
        Booksort::draw_as_read(manuscript.shelf(), solution, options)
    }
}
