//! Solves cases and formats their records, on any thread.

use std::time::{Duration, Instant};

use search_core::{Limit, Limits, Outcome};

use super::reorder_buffer::{ReorderBuffer, Slot};
use crate::output::diagnostics::print_note;
use crate::output::record::{Format, Printer};
use crate::puzzle::{Method, MethodOptions, Puzzle, describe_size_limit};
use crate::signals::{check_cancelled, get_cancel_flag};

/// The options and outputs that all threads of one run share.
pub(super) struct SolveContext {
    pub(super) search: MethodOptions,
    pub(super) printer: Printer,
    pub(super) time_limit: Option<Duration>,
    pub(super) output: ReorderBuffer,
}

impl SolveContext {
    /// Appends the records of `cases` to `slot`, and completes it. Returns the number of cases that
    /// need no further work: all of them, unless `deadline` passes.
    pub(super) fn solve_chunk<P: Puzzle>(
        &self,
        cases: &[P::Case],
        slot: &Slot,
        deadline: Option<Instant>,
    ) -> usize {
        self.output.progress_bar.begin_task();
        let done_count = if !self.output.continue_slot(slot) {
            cases.len()
        } else if let Some(solve_all) = P::SOLVE_ALL.filter(|_| self.search.method == Method::Fast)
        {
            let solutions = solve_all(cases);
            slot.append_records(|text| {
                (slot.first_number..).zip(&solutions).all(|(number, solution)| {
                    self.printer.write::<P>(number, Outcome::Solved(solution), text)
                })
            });
            cases.len()
        } else {
            (slot.first_number..)
                .zip(cases)
                .take_while(|_| check_cancelled().is_ok() || self.output.continue_slot(slot))
                .position(|(number, case)| !self.solve_case::<P>(case, number, slot, deadline))
                .unwrap_or(cases.len())
        };
        self.output.progress_bar.end_task(done_count);
        self.output.complete_slot(slot);
        done_count
    }

    /// Appends the record of `case` to `slot`. Returns `false` instead if `deadline` passes.
    #[inline]
    fn solve_case<P: Puzzle>(
        &self,
        case: &P::Case,
        number: u64,
        slot: &Slot,
        deadline: Option<Instant>,
    ) -> bool {
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if timeout == Some(Duration::ZERO) {
            return false;
        }
        let callback = |progress| self.output.progress_bar.update(Some(number), progress);
        let limits = Limits {
            time: self.time_limit.into_iter().chain(timeout).min(),
            cancel: Some(get_cancel_flag()),
            progress: self.output.progress_bar.is_enabled().then_some(&callback),
            ..self.printer.limits()
        };
        if self.search.method == Method::Fast
            && self.printer.format == Format::Judge
            && let Some(report) = P::solve_cost(case, &limits)
        {
            let outcome = report.outcome.as_ref();
            if deadline.is_some() && is_timed_out(&outcome) {
                return false;
            }
            slot.append_records(|text| self.printer.write_cost::<P>(number, outcome, text));
            return true;
        }
        let outcome = self.search.solve::<P>(case, &limits).outcome;
        if deadline.is_some() && is_timed_out(&outcome) {
            return false;
        }
        if let Some(cause) = describe_size_limit::<P, _>(case, self.search.method, &outcome) {
            self.output.progress_bar.suspend(|| print_note(format_args!("case {number}: {cause}")));
        }
        slot.append_records(|text| self.printer.write::<P>(number, outcome.as_ref(), text));
        true
    }
}

fn is_timed_out<S>(outcome: &Outcome<S>) -> bool {
    matches!(outcome, Outcome::Stopped { by: Limit::Time, .. })
}
