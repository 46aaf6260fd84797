//! `--heuristic`: checks a program's heuristic values against the optimal costs.

use std::cmp::Ordering;

use search_core::{Cost, Limits, Outcome};

use crate::output::diagnostics::pluralize;
use crate::puzzle::{Method, Puzzle};

/// The relative rounding error that a heuristic in single precision may have.
const TOLERANCE: f64 = 1e-6;

/// Parses one heuristic value. Fractions and infinities are valid.
pub(super) fn parse_value(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| !value.is_nan())
}

/// Compares a heuristic `value` with `cost`, within [`TOLERANCE`].
pub(super) fn compare_value(value: f64, cost: Cost) -> Ordering {
    let cost = f64::from(cost);
    if (value - cost).abs() <= TOLERANCE * cost.max(1.0) {
        Ordering::Equal
    } else {
        value.total_cmp(&cost)
    }
}

/// Returns the textbook search's lower bound for `case` before its first expansion.
pub(super) fn compute_textbook_value<P: Puzzle>(case: &P::Case) -> Cost {
    match P::solve(case, Method::Textbook, &Limits { nodes: Some(0), ..Limits::NONE }).outcome {
        Outcome::Solved(solution) => P::cost(&solution),
        Outcome::Stopped { lower_bound, .. } => lower_bound,
        Outcome::Unsolvable => Cost::MAX,
    }
}

/// How close two heuristics come to the optimal cost, over the cases that need a move.
#[derive(Default)]
pub(super) struct Tightness {
    program: Totals,
    textbook: Totals,
    /// The numbers of cases in which the program's value is above, at and below the textbook's.
    higher_count: u64,
    equal_count: u64,
    lower_count: u64,
}

#[derive(Default)]
struct Totals {
    /// The sum over the cases of the heuristic value divided by the optimal cost.
    ratio_sum: f64,
    exact_count: u64,
}

impl Tightness {
    /// Records a case with the optimal `cost`, and its two admissible heuristic values.
    pub(super) fn record_case(&mut self, cost: Cost, value: f64, textbook_value: Cost) {
        if cost == 0 {
            return;
        }
        for (totals, value) in
            [(&mut self.program, value), (&mut self.textbook, textbook_value.into())]
        {
            // A negative value prunes no more than 0 does.
            totals.ratio_sum += value.max(0.0) / f64::from(cost);
            totals.exact_count += u64::from(compare_value(value, cost).is_eq());
        }
        match compare_value(value, textbook_value) {
            Ordering::Greater => self.higher_count += 1,
            Ordering::Equal => self.equal_count += 1,
            Ordering::Less => self.lower_count += 1,
        }
    }

    /// Formats the table of a report, unless no case was recorded.
    pub(super) fn format_table(&self) -> Option<String> {
        let case_count = self.higher_count + self.equal_count + self.lower_count;
        let format_percent = |sum: f64| format!("{:.1}%", 100.0 * sum / case_count as f64);
        let format_row = |name: &str, totals: &Totals| {
            let [ratio, exact] = [totals.ratio_sum, totals.exact_count as f64].map(format_percent);
            format!("{name:8} {ratio:>13} {exact:>9}\n")
        };
        let [higher, equal, lower] = [self.higher_count, self.equal_count, self.lower_count]
            .map(|count| format_percent(count as f64));
        (case_count > 0).then(|| {
            format!(
                "         mean h / cost  h = cost\n{}{}\
                 Of {} with a cost above 0, yours is higher in {higher}, equal in {equal} and lower \
                 in {lower}.\n",
                format_row("yours", &self.program),
                format_row("textbook", &self.textbook),
                pluralize(case_count, "case"),
            )
        })
    }
}
