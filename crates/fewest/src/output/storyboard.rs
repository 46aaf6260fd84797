//! The frames that `show` and `stress` draw for an outcome.

use judge_text::draw::Storyboard;
use search_core::Outcome;

use super::diagnostics::describe_limit;
use crate::puzzle::{Puzzle, ReadOptions};

/// Draws the optimal solution of `case` in `outcome`, or returns the reason why it cannot.
pub(crate) fn draw_outcome<P: Puzzle>(
    case: &P::Case,
    outcome: Outcome<P::Solution>,
    options: &ReadOptions,
) -> Result<Storyboard, String> {
    match outcome {
        Outcome::Solved(solution) => P::draw_as_read(case, &solution, options)
            .map_err(|error| format!("it costs {}, but {error}", P::cost(&solution))),
        Outcome::Unsolvable => Err("it has no solution".to_owned()),
        Outcome::Stopped { by, lower_bound, best } => {
            let upper_bound =
                best.map_or_default(|best| format!(" and at most {}", P::cost(&best)));
            let limit = describe_limit(by);
            Err(format!("{limit} stopped the search; it costs at least {lower_bound}{upper_bound}"))
        }
    }
}
