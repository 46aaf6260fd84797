//! Square Carpets.

mod formats;
mod image;

use judge_text::draw::{DrawError, Storyboard};
use search_core::{Cost, Event, GeneratedNode, Limits, Report, SearchOptions};
use serde::Serialize;
use square_carpets::{Floor, Solution, Square, textbook};

use super::{FormatReader, Method, Puzzle, Recorder};

pub(super) struct Carpets;

#[derive(Serialize)]
struct JsonFields {
    squares: Vec<[u16; 3]>,
}

impl Puzzle for Carpets {
    type Case = Floor;
    type Solution = Solution;

    const NAME: &str = "carpets";
    const ABOUT: &str = "Square Carpets (poj2032, aoj1128)";
    const ALIASES: &[&str] = &["square-carpets", "poj2032", "aoj1128"];
    const SAMPLE: &str = include_str!("../../samples/carpets.in");
    const MAX_DRAWN_COST: Option<Cost> = Some(square_carpets::MAX_DRAWN_CARPETS);
    const FORMAT_READERS: &[FormatReader<Floor>] = formats::READERS;
    const ZERO_EXPANSION_REASON: &str =
        "reductions force every carpet, or a heuristic cover matches a lower bound";

    fn suggest_format(prefix: &[u8]) -> Option<[&'static str; 2]> {
        formats::suggest_format(prefix)
    }

    #[inline]
    fn solve(floor: &Floor, method: Method, limits: &Limits) -> Report<Solution> {
        match method {
            Method::Fast => square_carpets::solve_within(floor, limits),
            Method::Textbook => textbook::solve(floor, limits),
            Method::Uninformed => textbook::solve_uninformed(floor, limits),
        }
    }

    fn solve_recorded(
        floor: &Floor,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Solution> {
        let observer = &mut |event: Event<_, _>| recorder.record(event, format_node);
        textbook::solve_observed(floor, options, limits, observer)
    }

    fn describe_textbook_limit(floor: &Floor) -> String {
        format!(
            "the states that they store for this {} floor exceed their memory budget",
            Self::format_size(floor)
        )
    }

    fn format_size(floor: &Floor) -> String {
        format!("{}x{}", floor.width(), floor.height())
    }

    fn cost(solution: &Solution) -> Cost {
        solution.cost()
    }

    fn replay(floor: &Floor, solution: &Solution) -> anyhow::Result<()> {
        Ok(solution.replay(floor)?)
    }

    fn to_json_fields(solution: &Solution) -> impl Serialize {
        let squares = solution.squares().map(|square| [square.row, square.column, square.side]);
        JsonFields { squares: squares.collect() }
    }

    fn draw(floor: &Floor, solution: &Solution) -> Result<Storyboard, DrawError> {
        square_carpets::draw(floor, solution)
    }
}

fn format_node(node: &GeneratedNode<(), Square>) -> String {
    match node.parent {
        Some((_, Square { row, column, side })) => format!("{side}x{side} at {row},{column}"),
        None => format!("start, {} forced", node.g),
    }
}
