//! The interface between the command and a puzzle, and its implementations.

mod booksort;
mod carpets;
mod format;
mod ghosts;
mod registry;
mod rotation;
mod search;
mod uva11212;

use std::fmt::{Display, NumBuffer};

use judge_text::Promises;
use judge_text::draw::{DrawError, Storyboard};
use judge_text::generate::Generate;
use search_core::{Cost, Limit, Limits, Outcome, Report, SearchOptions};
use serde::Serialize;

pub use self::format::{CaseEntry, CaseStream, FormatReader, InputFormat, ReadOptions};
pub use self::registry::{ProblemId, Task};
pub use self::search::{Algorithm, Recorder};
pub(crate) use self::search::{MethodOptions, StateCounter};

/// A search method. Every method finds the optimal cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// The fastest known method
    #[default]
    Fast,
    /// The classic A* or IDA*
    Textbook,
    /// The textbook search without a heuristic
    Uninformed,
}

/// A judge's cost limit, above which it expects a fixed answer instead of the cost.
#[derive(Debug, Clone, Copy)]
#[doc(alias = "CostLimit")]
pub struct Cap {
    /// The maximum cost that is printed as a number.
    pub cost: Cost,
    /// The answer for any higher cost.
    pub answer: &'static str,
}

/// The default cause of [`Puzzle::describe_textbook_limit`].
const A_STAR_LIMIT: &str = "the states that A* stores exceed its memory budget";

/// Returns an optimal solution for each case of a slice.
pub type SolveAll<P> = fn(&[<P as Puzzle>::Case]) -> Vec<<P as Puzzle>::Solution>;

/// The adapter between a puzzle's crate and the command.
pub trait Puzzle: 'static {
    /// One case of the judge's input.
    type Case: Promises + Generate + Display + Clone + Send + Sync;
    /// A solution of one case.
    type Solution;

    /// The name on the command line, and of the fixture directory.
    const NAME: &str;
    /// The title and the judges' problem ids, for `--help`.
    const ABOUT: &str;
    /// Alternative names, such as `poj3460`.
    const ALIASES: &[&str];
    /// The sample input of the problem statement, which `stress` tests first.
    const SAMPLE: &str = "";
    /// The judge's cost limit, which `--exact` removes.
    const CAP: Option<Cap> = None;
    /// The search of the classic solution.
    const DEFAULT_ALGORITHM: Algorithm = Algorithm::IdaStar;
    /// When the fast method expands no nodes, as a clause that follows "when".
    const ZERO_EXPANSION_REASON: &str = "a solution found without search matches a lower bound";
    /// The maximum cost of a solution that [`draw`](Self::draw) accepts.
    const MAX_DRAWN_COST: Option<Cost> = None;
    /// The readers of the input formats other than the judge's.
    const FORMAT_READERS: &[FormatReader<Self::Case>] = &[];
    /// The fast method for a slice of cases, if it does not search and is faster in batches. By
    /// default, cases are solved one at a time.
    const SOLVE_ALL: Option<SolveAll<Self>> = None;

    /// Recognizes another format in `prefix`, the first lines of an input that is invalid in the
    /// judge's. Returns its description, and the arguments of `fewest solve` that read it.
    fn suggest_format(_prefix: &[u8]) -> Option<[&'static str; 2]> {
        None
    }

    /// Solves `case` by `method` within `limits`.
    fn solve(case: &Self::Case, method: Method, limits: &Limits) -> Report<Self::Solution>;

    /// Solves the textbook problem of `case` by the search that `options` select, and passes each
    /// event to `recorder`.
    fn solve_recorded(
        case: &Self::Case,
        options: SearchOptions,
        limits: &Limits,
        recorder: &mut impl Recorder,
    ) -> Report<Self::Solution>;

    /// Computes only the optimal cost by the fast method, if the judge's answer is the cost and
    /// that is faster than [`solve`](Self::solve).
    fn solve_cost(_case: &Self::Case, _limits: &Limits) -> Option<Report<Cost>> {
        None
    }

    /// Describes the size limit of the textbook and uninformed methods that `case` exceeds, after
    /// one of them has stopped with [`Limit::States`].
    fn describe_textbook_limit(_case: &Self::Case) -> String {
        A_STAR_LIMIT.to_owned()
    }

    /// Formats the dimensions of `case` for a message, such as `16x16`.
    fn format_size(case: &Self::Case) -> String {
        format!("{} bytes", case.to_string().len())
    }

    /// Returns the cost of `solution`.
    fn cost(solution: &Self::Solution) -> Cost;

    /// Validates `solution` against `case` by the puzzle's rules.
    ///
    /// # Errors
    ///
    /// The first rule that `solution` violates.
    #[doc(alias = "validate")]
    fn replay(case: &Self::Case, solution: &Self::Solution) -> anyhow::Result<()>;

    /// Appends to `out` what the judge expects before the answer to the case with `number`.
    fn write_case_prefix(_number: u64, _out: &mut Vec<u8>) {}

    /// Appends the judge's answer to `out`, without a case prefix or a final newline. By default,
    /// the answer is the cost.
    fn write_answer(solution: &Self::Solution, out: &mut Vec<u8>) {
        write_number(Self::cost(solution), out);
    }

    /// Returns a struct of the fields that describe `solution` in a JSON record.
    fn to_json_fields(solution: &Self::Solution) -> impl Serialize;

    /// Checks the size of `case` for [`draw`](Self::draw), before it is solved.
    ///
    /// # Errors
    ///
    /// If no solution of `case` can be drawn.
    fn check_drawable(_case: &Self::Case) -> Result<(), DrawError> {
        Ok(())
    }

    /// Draws each step of `solution`.
    ///
    /// # Errors
    ///
    /// If `case` or `solution` is too large to draw.
    fn draw(case: &Self::Case, solution: &Self::Solution) -> Result<Storyboard, DrawError>;

    /// Like [`draw`](Self::draw), for a `case` that was read with `options`.
    ///
    /// # Errors
    ///
    /// As `draw`.
    fn draw_as_read(
        case: &Self::Case,
        solution: &Self::Solution,
        _options: &ReadOptions,
    ) -> Result<Storyboard, DrawError> {
        Self::draw(case, solution)
    }
}

/// Appends `number` to `out` in decimal.
#[inline]
pub(crate) fn write_number(number: impl Into<u64>, out: &mut Vec<u8>) {
    // For so few bytes, a loop is faster than a call to `memcpy`.
    for digit in number.into().format_into(&mut NumBuffer::new()).bytes() {
        out.push(digit);
    }
}

/// Returns the cause, if `outcome` stopped because `case` is too large for `method`. The command
/// sets no state limit, so [`Limit::States`] is always one of the method's own.
#[inline]
pub(crate) fn describe_size_limit<P: Puzzle, S>(
    case: &P::Case,
    method: Method,
    outcome: &Outcome<S>,
) -> Option<String> {
    let is_too_large =
        method != Method::Fast && matches!(outcome, Outcome::Stopped { by: Limit::States, .. });
    is_too_large.then(|| {
        let reason = P::describe_textbook_limit(case);
        format!("`--method textbook` and `uninformed` stop because {reason}; use `--method fast`")
    })
}
