//! The record of one case: the judge's answer, or a line of JSON.

use search_core::{Cost, Limit, Limits, Outcome};
use serde::Serialize;

use crate::puzzle::{Cap, Puzzle, write_number};

/// The output format of `solve`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The output that the judge expects
    #[default]
    Judge,
    /// One JSON object per line, including the solution
    Json,
}

/// Formats search outcomes as records.
#[derive(Debug, Clone, Copy)]
pub struct Printer {
    /// The output format.
    pub format: Format,
    /// The judge's cost limit, or `None` for exact answers.
    pub cap: Option<Cap>,
}

impl Printer {
    /// Returns the printer for the output that `P`'s judge expects.
    pub fn judge<P: Puzzle>() -> Self {
        Self { format: Format::Judge, cap: P::CAP }
    }

    /// The search limits that correspond to [`cap`](Self::cap).
    pub fn limits(&self) -> Limits<'static> {
        Limits { cost: self.cap.map(|cap| cap.cost), ..Limits::NONE }
    }

    /// Appends the record of `outcome` to `out`. `number` is the case's 1-based position in its
    /// file. Returns `false` if a limit other than the cap stopped the search.
    #[inline]
    pub fn write<P: Puzzle>(
        &self,
        number: u64,
        outcome: Outcome<&P::Solution>,
        out: &mut Vec<u8>,
    ) -> bool {
        match self.format {
            Format::Judge => {
                P::write_case_prefix(number, out);
                self.write_answer(outcome, P::cost, P::write_answer, out)
            }
            Format::Json => self.write_json::<P>(number, outcome, out),
        }
    }

    /// [`write`](Self::write) in the judge's format, for the result of [`Puzzle::solve_cost`].
    #[inline]
    pub(crate) fn write_cost<P: Puzzle>(
        &self,
        number: u64,
        outcome: Outcome<&Cost>,
        out: &mut Vec<u8>,
    ) -> bool {
        P::write_case_prefix(number, out);
        self.write_answer(outcome, |&cost| cost, |&cost, out| write_number(cost, out), out)
    }

    #[inline]
    fn write_answer<S>(
        &self,
        outcome: Outcome<&S>,
        get_cost: impl Fn(&S) -> Cost,
        write_solved: impl Fn(&S, &mut Vec<u8>),
        out: &mut Vec<u8>,
    ) -> bool {
        let mut is_answered = true;
        match (outcome, self.cap) {
            (Outcome::Solved(solution), _) => write_solved(solution, out),
            (Outcome::Unsolvable, _) => out.extend_from_slice(b"-1"),
            (Outcome::Stopped { by: Limit::Cost, .. }, Some(cap)) => {
                out.extend_from_slice(cap.answer.as_bytes());
            }
            (Outcome::Stopped { lower_bound, best, .. }, _) => {
                is_answered = false;
                out.push(b'?');
                for bound in [Some(lower_bound), best.map(get_cost)].into_iter().flatten() {
                    out.push(b' ');
                    write_number(bound, out);
                }
            }
        }
        out.push(b'\n');
        is_answered
    }

    fn write_json<P: Puzzle>(
        &self,
        number: u64,
        outcome: Outcome<&P::Solution>,
        out: &mut Vec<u8>,
    ) -> bool {
        let is_over_cap =
            self.cap.is_some() && matches!(outcome, Outcome::Stopped { by: Limit::Cost, .. });
        let status = if is_over_cap { JsonStatus::OverCap } else { outcome.map(P::cost).into() };
        let solution = match outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Stopped { best, .. } if !is_over_cap => best,
            _ => None,
        };
        let record = JsonRecord { case: number, status, solution: solution.map(P::to_json_fields) };
        serde_json::to_writer(&mut *out, &record).expect("a record has a JSON representation");
        out.push(b'\n');
        !matches!(status, JsonStatus::Stopped { .. })
    }
}

#[derive(Serialize)]
struct JsonRecord<S> {
    case: u64,
    #[serde(flatten)]
    status: JsonStatus,
    #[serde(flatten)]
    solution: Option<S>,
}

/// The field `status` of a JSON record, with the cost or the bounds.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
pub(crate) enum JsonStatus {
    Solved {
        cost: Cost,
    },
    Unsolvable,
    OverCap,
    Stopped {
        lower_bound: Cost,
        #[serde(skip_serializing_if = "Option::is_none")]
        upper_bound: Option<Cost>,
    },
}

impl From<Outcome<Cost>> for JsonStatus {
    fn from(outcome: Outcome<Cost>) -> Self {
        match outcome {
            Outcome::Solved(cost) => Self::Solved { cost },
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped { lower_bound, best, .. } => {
                Self::Stopped { lower_bound, upper_bound: best }
            }
        }
    }
}
