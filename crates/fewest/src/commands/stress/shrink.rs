//! Minimizes a failing input while preserving its verdict: it removes cases by delta debugging,
//! and then replaces each case greedily with simpler ones.

use std::mem::{self, Discriminant};
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_text::Promises;
use judge_text::generate::Generate;

use super::verdict::{Judge, Judgment, TestCase, Verdict, get_max_batch_size};
use crate::puzzle::Puzzle;

/// No run starts after this much shrinking time.
const SHRINK_TIMEOUT: Duration = Duration::from_secs(30);
/// The bounds on the time budget of each phase for Time Limit Exceeded.
const MIN_PHASE_BUDGET: Duration = Duration::from_secs(5);
const MAX_PHASE_BUDGET: Duration = Duration::from_secs(15);
/// The minimum timeout of a candidate that must terminate to reproduce the verdict.
const MIN_CANDIDATE_TIMEOUT: Duration = Duration::from_secs(2);
/// The finest granularity of case removal. It keeps the work per pass linear in the file size.
const MAX_CHUNK_COUNT: usize = 100;
/// The maximum number of candidates that share one run.
const MAX_GROUP_SIZE: usize = 30;

/// The smallest failure found.
pub(super) struct ShrunkFailure<P: Puzzle> {
    pub(super) failure: Rc<Judgment<P>>,
    /// Whether removing any one case was seen to change the verdict.
    pub(super) has_minimal_case_count: bool,
    /// Whether shrinking ended without a timeout or an interrupt.
    pub(super) is_complete: bool,
}

pub(super) struct Shrinker<'a, 'b, P: Puzzle> {
    judge: &'a mut Judge<'b>,
    smallest: ShrunkFailure<P>,
    /// The timeout of each run.
    run_timeout: Duration,
    deadline: Instant,
}

impl<'a, 'b, P: Puzzle> Shrinker<'a, 'b, P> {
    pub(super) fn new(judge: &'a mut Judge<'b>, failure: Judgment<P>) -> Self {
        let smallest = ShrunkFailure::new(Rc::new(failure));
        Self { run_timeout: judge.time_limit, judge, smallest, deadline: Instant::now() }
    }

    /// Returns any error that ended shrinking, and the smallest failure up to that point.
    pub(super) fn run(mut self) -> (Result<()>, ShrunkFailure<P>) {
        let failure = &self.smallest.failure;
        let result = if failure.verdict == Verdict::TimeLimitExceeded {
            self.shrink_time_limit_failure()
        } else {
            let timeout = (10 * failure.run.get_charged_time()).max(MIN_CANDIDATE_TIMEOUT);
            self.shrink_within(timeout.min(failure.limits.time), SHRINK_TIMEOUT)
        };
        (result, self.smallest)
    }

    /// Each successful step costs a full timeout. So this first assumes a hang, shrinks with a
    /// short timeout, and confirms the result with the real limit.
    fn shrink_time_limit_failure(&mut self) -> Result<()> {
        let original = Rc::clone(&self.smallest.failure);
        let time_limit = original.limits.time;
        let budget = time_limit.saturating_mul(2).clamp(MIN_PHASE_BUDGET, MAX_PHASE_BUDGET);
        let result = self.shrink_within(self.judge.get_probe_timeout(), budget);
        let unconfirmed = mem::replace(&mut self.smallest, ShrunkFailure::new(original));
        result?;

        let judgment = self.judge.test_file(&unconfirmed.failure.cases, time_limit)?;
        if judgment.verdict == Verdict::TimeLimitExceeded {
            self.smallest = ShrunkFailure { failure: Rc::new(judgment), ..unconfirmed };
            return Ok(());
        }
        // The margin keeps the result from being so close to the limit that a rerun passes.
        self.shrink_within(time_limit.saturating_add(time_limit / 4), budget)
    }

    /// Shrinks to a local minimum, or until `budget` is spent.
    fn shrink_within(&mut self, run_timeout: Duration, budget: Duration) -> Result<()> {
        (self.run_timeout, self.deadline) = (run_timeout, Instant::now() + budget);
        self.truncate_to_failing_case()?;
        while self.remove_cases()? || self.simplify_cases()? {}
        self.smallest.is_complete = !self.is_expired();
        Ok(())
    }

    fn is_expired(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Makes `cases` the smallest failure if they reproduce its verdict, and returns whether they do.
    fn try_candidate(&mut self, cases: &[Rc<TestCase<P>>]) -> Result<bool> {
        if self.is_expired() {
            return Ok(false);
        }
        let judgment = self.judge.test_file(cases, self.run_timeout)?;
        let is_reproduced = judgment.verdict == self.smallest.failure.verdict;
        if is_reproduced {
            self.smallest.failure = Rc::new(judgment);
        }
        Ok(is_reproduced)
    }

    /// Tries the windows of 1, 2, 4, ... cases that end at the first failing case.
    fn truncate_to_failing_case(&mut self) -> Result<()> {
        let failure = Rc::clone(&self.smallest.failure);
        let (end, mut length) = (failure.failing_index + 1, 1);
        while length < failure.cases.len()
            && !self.try_candidate(&failure.cases[end - length..end])?
            && length < end
        {
            length = end.min(2 * length);
        }
        Ok(())
    }

    /// Tries to remove each half of the cases, then each quarter, and so on. Returns whether any
    /// case was removed.
    fn remove_cases(&mut self) -> Result<bool> {
        let initial_count = self.get_case_count();
        let mut chunk_size = initial_count;
        while chunk_size > 1 && self.get_case_count() <= MAX_CHUNK_COUNT * chunk_size.div_ceil(2) {
            chunk_size = chunk_size.div_ceil(2);
            // In reverse, so that a removal does not shift the chunks that are still to be tried.
            for start in (0..self.get_case_count()).step_by(chunk_size).rev() {
                let end = self.get_case_count().min(start + chunk_size);
                if end - start < self.get_case_count() && !self.is_expired() {
                    self.try_candidate(&self.replace_cases(start..end, &[]))?;
                }
            }
        }
        let is_reduced = self.get_case_count() < initial_count;
        self.smallest.has_minimal_case_count |=
            chunk_size == 1 && !is_reduced && !self.is_expired();
        Ok(is_reduced)
    }

    /// Simplifies each case as far as possible. Returns whether any case changed.
    fn simplify_cases(&mut self) -> Result<bool> {
        let mut is_changed = false;
        for index in (0..self.get_case_count().min(MAX_CHUNK_COUNT)).rev() {
            while !self.is_expired() && self.simplify_case(index)? {
                is_changed = true;
            }
        }
        Ok(is_changed)
    }

    /// Replaces the case at `index` with the first simpler case that preserves the verdict and
    /// violates no further constraint. Returns whether there is one.
    fn simplify_case(&mut self, index: usize) -> Result<bool> {
        let failure = Rc::clone(&self.smallest.failure);
        let case = &failure.cases[index].case;
        let allowed_violations = list_violation_kinds(case);
        let mut candidates = case.smaller();
        candidates.retain(|candidate| {
            list_violation_kinds(candidate).iter().all(|kind| allowed_violations.contains(kind))
        });
        let can_group = allowed_violations.is_empty() && !failure.verdict.depends_on_input_size();
        let max_group_size = if can_group { MAX_GROUP_SIZE } else { 1 };
        let group_size = (get_max_batch_size::<P>() / failure.cases.len()).clamp(1, max_group_size);

        for group in candidates.chunks(group_size) {
            if self.is_expired() {
                break;
            }
            let files: Vec<_> = TestCase::solve_all(group.iter().cloned(), self.judge.mode)?
                .into_iter()
                .map(|test| self.replace_cases(index..index + 1, &[test]))
                .collect();
            for file in &files[self.count_accepted_prefix(&files)?..] {
                if self.try_candidate(file)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Runs the concatenation of `files`, which have equal lengths, because starting a process can
    /// cost far more than a case. Returns how many leading files need no run of their own.
    fn count_accepted_prefix(&mut self, files: &[Vec<Rc<TestCase<P>>>]) -> Result<usize> {
        if files.len() <= 1 {
            return Ok(0);
        }
        let judgment = self.judge.test_file(&files.concat(), self.run_timeout)?;
        // Surplus output also yields the last index, so that index says nothing of earlier files.
        let is_index_exact = judgment.failing_index + 1 < judgment.cases.len();
        Ok(match judgment.verdict {
            Verdict::Accepted => files.len(),
            Verdict::WrongAnswer if is_index_exact => judgment.failing_index / files[0].len(),
            Verdict::Overestimate => judgment.failing_index / files[0].len(),
            _ => 0,
        })
    }

    fn get_case_count(&self) -> usize {
        self.smallest.failure.cases.len()
    }

    /// Returns the smallest failure's cases with those in `range` replaced by `replacement`.
    fn replace_cases(
        &self,
        range: Range<usize>,
        replacement: &[Rc<TestCase<P>>],
    ) -> Vec<Rc<TestCase<P>>> {
        let cases = &self.smallest.failure.cases;
        [&cases[..range.start], replacement, &cases[range.end..]].concat()
    }
}

impl<P: Puzzle> ShrunkFailure<P> {
    fn new(failure: Rc<Judgment<P>>) -> Self {
        Self { failure, has_minimal_case_count: false, is_complete: false }
    }
}

fn list_violation_kinds<C: Promises>(case: &C) -> Vec<Discriminant<C::Broken>> {
    case.broken_promises().iter().map(mem::discriminant).collect()
}
