//! Chooses the input files: `--input`, the sample, a full-size file of each family, the edge cases
//! and extreme cases, and then batches of random cases.
//!
//! The time and memory limits apply to files of a judge's size and difficulty. A larger or harder
//! file that exceeds one is split and retested, because the program may be correct and fast enough
//! for a judge. A single hard case fails on time only if the program hangs.

use std::iter;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_text::generate::prelude::*;
use judge_text::generate::{Family, Generate, Rng, seeded};
use judge_text::{Cases, Promises};
use search_core::Cost;

use super::heuristic::{Tightness, compute_textbook_value};
use super::verdict::{Judge, Judgment, Mode, TestCase, Verdict, get_max_batch_size};
use crate::puzzle::Puzzle;

/// The number of parts into which an oversized file is split. Each level of splitting costs a
/// timeout, and each part a process start.
const SPLIT_FACTOR: usize = 32;
/// The minimum time budget for retesting the parts of an oversized file.
const MIN_RETEST_BUDGET: Duration = Duration::from_secs(10);

/// A program hangs on a hard case if it exceeds the time limit, and also needs this many times
/// longer than for its slowest typical file. The deepest board takes IDA* about 15 times as long
/// as a file of random boards.
const HANG_FACTOR: u32 = 100;
/// The longest wait for a hang, as a multiple of the time limit.
const MAX_HANG_TIMEOUT_FACTOR: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Difficulty {
    Typical,
    /// From [`Generate::HARD_FAMILIES`] or [`Generate::extreme_cases`].
    Hard,
}

/// What has been tested.
#[derive(Default)]
pub(super) struct Coverage {
    pub(super) seed: u64,
    /// A description of each source of cases, in the order of testing.
    pub(super) sources: Vec<String>,
    pub(super) accepted_count: u64,
    /// The source of each hard file and the total time of its cases, if all of them finished.
    pub(super) hard_file_times: Vec<(String, Option<Duration>)>,
    /// The number of cases in oversized or hard files that got no verdict.
    pub(super) skipped_count: u64,
    /// The number of oversized or hard files that exceeded the time or memory limit.
    pub(super) split_count: u64,
    /// The maximum number of cases in a judge-sized file.
    pub(super) judge_case_count: usize,
    /// The accepted heuristic values.
    pub(super) tightness: Tightness,
}

pub(super) struct Runner<'a, 'b, P: Puzzle> {
    judge: &'a mut Judge<'b>,
    sample: Vec<P::Case>,
    /// The families that satisfy the statement's constraints.
    families: Vec<&'static Family<P::Case>>,
    rng: Rng,
    duration: Duration,
    /// The total time of the accepted runs.
    accepted_time: Duration,
    /// The longest time of an accepted run on typical cases.
    max_typical_time: Duration,
    coverage: Coverage,
}

impl<'a, 'b, P: Puzzle> Runner<'a, 'b, P> {
    pub(super) fn new(judge: &'a mut Judge<'b>, seed: u64, duration: Duration) -> Self {
        let sample: Vec<_> = Cases::new(P::SAMPLE.as_bytes()).map_while(Result::ok).collect();
        // If the statement has no limit, its sample is the largest file that a judge surely sends.
        let judge_case_count = P::Case::MAX_CASES.map_or(sample.len().max(2), |max| max as usize);
        Self {
            judge,
            sample,
            families: P::Case::FAMILIES.iter().filter(|family| family.keeps_promises).collect(),
            rng: seeded(seed),
            duration,
            accepted_time: Duration::ZERO,
            max_typical_time: Duration::ZERO,
            coverage: Coverage { seed, judge_case_count, ..Coverage::default() },
        }
    }

    /// Returns the first failure, if any, and what was tested up to that point or up to an error.
    pub(super) fn run(
        mut self,
        user_cases: &[Rc<TestCase<P>>],
    ) -> (Result<Option<Judgment<P>>>, Coverage) {
        (self.find_failure(user_cases), self.coverage)
    }

    fn find_failure(&mut self, user_cases: &[Rc<TestCase<P>>]) -> Result<Option<Judgment<P>>> {
        if !user_cases.is_empty() {
            self.coverage.sources.push("the --input file".to_owned());
            let failure = self.test_file(user_cases, Difficulty::Typical)?;
            if failure.is_some() || self.duration.is_zero() {
                return Ok(failure);
            }
        }
        for (source, difficulty, cases) in self.list_fixed_files() {
            self.coverage.sources.push(source.clone());
            let cases = TestCase::solve_all(cases, self.judge.mode)?;
            let (previous_time, skipped_count) = (self.accepted_time, self.coverage.skipped_count);
            for file in cases.chunks(get_max_batch_size::<P>()) {
                if let Some(failure) = self.test_file(file, difficulty)? {
                    return Ok(Some(self.find_masked_failure(&failure)?.unwrap_or(failure)));
                }
            }
            if difficulty == Difficulty::Hard {
                let is_finished = self.coverage.skipped_count == skipped_count;
                let time = is_finished.then(|| self.accepted_time.saturating_sub(previous_time));
                self.coverage.hard_file_times.push((source, time));
            }
        }
        self.test_batches()
    }

    /// Lists the sources of cases that every test includes. The typical ones come first, because
    /// their times define a hang.
    fn list_fixed_files(&mut self) -> Vec<(String, Difficulty, Vec<P::Case>)> {
        let mut files = vec![("the sample".to_owned(), Difficulty::Typical, self.sample.clone())];
        for family in &self.families {
            let source = format!("a full-size file of family `{}`", family.name);
            let cases = iter::repeat_with(|| (family.make)(&mut self.rng, family.default_size));
            let cases = cases.take(self.coverage.judge_case_count).filter(is_valid).collect();
            files.push((source, get_difficulty(family), cases));
        }
        files.push(("edge cases".to_owned(), Difficulty::Typical, P::Case::edge_cases()));
        for (quantity, case) in P::Case::extreme_cases() {
            files.push((format!("a case with {quantity}"), Difficulty::Hard, vec![case]));
        }
        files.sort_by_key(|&(_, difficulty, _)| difficulty == Difficulty::Hard);
        files
    }

    /// A program that exceeds a limit on a large file may also be wrong on a small case, which is
    /// easier to debug. This tests cases in order of size, until one of them exceeds a limit too.
    fn find_masked_failure(&mut self, failure: &Judgment<P>) -> Result<Option<Judgment<P>>> {
        if !failure.verdict.depends_on_input_size() {
            return Ok(None);
        }
        let mut cases = P::Case::edge_cases();
        for family in &self.families {
            for size in *family.sizes.start()..=family.default_size {
                cases.extend([(); 4].map(|()| (family.make)(&mut self.rng, size)));
            }
        }
        let mut cases =
            TestCase::<P>::solve_all(cases.into_iter().filter(is_valid), self.judge.mode)?;
        cases.sort_by_key(|test| (test.text_length, test.get_cost().unwrap_or(Cost::MAX)));

        let (start, budget) = (Instant::now(), self.judge.time_limit.min(self.duration));
        let batches = cases.chunks(self.coverage.judge_case_count);
        for batch in batches.take_while(|_| start.elapsed() < budget) {
            let judgment = self.judge.test_file(batch, self.judge.get_probe_timeout())?;
            if judgment.verdict.depends_on_input_size() {
                break;
            }
            if judgment.verdict != Verdict::Accepted {
                let source = self.coverage.sources.last().map_or("", String::as_str);
                let source = format!("small cases, after {} on {source}", failure.verdict);
                self.coverage.sources.push(source);
                return Ok(Some(judgment));
            }
        }
        Ok(None)
    }

    /// Tests random cases for `duration`. The batch size of each difficulty doubles while the
    /// program stays well within the time limit, which amortizes the cost of starting it.
    fn test_batches(&mut self) -> Result<Option<Judgment<P>>> {
        let (start, mut batch_sizes) = (Instant::now(), [1_usize; 2]);
        if !self.duration.is_zero() {
            self.coverage.sources.push("random cases".to_owned());
        }
        while start.elapsed() < self.duration {
            let difficulty = get_difficulty(self.choose_family());
            let batch_size = &mut batch_sizes[difficulty as usize];
            let cases: Vec<_> = (0..*batch_size).map(|_| self.generate_case(difficulty)).collect();
            let batch = TestCase::solve_all(cases, self.judge.mode)?;
            let (previous_time, split_count) = (self.accepted_time, self.coverage.split_count);
            if let Some(failure) = self.test_file(&batch, difficulty)? {
                return Ok(Some(failure));
            }
            if self.coverage.split_count > split_count {
                *batch_size = batch_size.div_ceil(2);
            } else if self.accepted_time.saturating_sub(previous_time) < self.judge.time_limit / 4 {
                *batch_size = get_max_batch_size::<P>().min(2 * *batch_size);
            }
        }
        Ok(None)
    }

    fn choose_family(&mut self) -> &'static Family<P::Case> {
        self.families.choose(&mut self.rng).expect("the first family is valid")
    }

    /// Generates a valid case of a random family with `difficulty`. Half of the cases are full-size.
    fn generate_case(&mut self, difficulty: Difficulty) -> P::Case {
        loop {
            let family = self.choose_family();
            if get_difficulty(family) != difficulty {
                continue;
            }
            let size = if self.rng.random() {
                family.default_size
            } else {
                self.rng.random_range(*family.sizes.start()..=family.default_size)
            };
            let case = (family.make)(&mut self.rng, size);
            if is_valid(&case) {
                return case;
            }
        }
    }

    /// Tests `cases` as one file, and returns the failure if a judge would report it too.
    fn test_file(
        &mut self,
        cases: &[Rc<TestCase<P>>],
        difficulty: Difficulty,
    ) -> Result<Option<Judgment<P>>> {
        if cases.is_empty() {
            return Ok(None);
        }
        let is_hard_case = difficulty == Difficulty::Hard && cases.len() == 1;
        let timeout =
            if is_hard_case { self.get_hang_timeout() } else { Some(self.judge.time_limit) };
        let judgment = self.judge.test_file(cases, timeout.unwrap_or(self.judge.time_limit))?;
        if judgment.verdict == Verdict::Accepted {
            self.record_accepted(&judgment, difficulty);
            return Ok(None);
        }
        if judgment.verdict.depends_on_input_size() {
            let remaining_cases = match (judgment.verdict, timeout) {
                (Verdict::TimeLimitExceeded, None) => Vec::new(),
                _ => self.remove_oversized_cases(cases),
            };
            if remaining_cases.len() < cases.len() {
                self.coverage.split_count += 1;
                self.coverage.skipped_count += (cases.len() - remaining_cases.len()) as u64;
                return self.test_file(&remaining_cases, difficulty);
            }
            if cases.len() > self.get_max_judged_count(difficulty) {
                self.coverage.split_count += 1;
                return self.retest_parts(&judgment, difficulty);
            }
        }
        Ok(Some(judgment))
    }

    fn record_accepted(&mut self, judgment: &Judgment<P>, difficulty: Difficulty) {
        let time = judgment.run.get_charged_time();
        self.coverage.accepted_count += judgment.cases.len() as u64;
        self.accepted_time += time;
        if difficulty == Difficulty::Typical {
            self.max_typical_time = self.max_typical_time.max(time);
        }
        if self.judge.mode == Mode::Heuristic {
            for (test, value) in judgment.cases.iter().zip(judgment.iter_values()) {
                let Some(cost) = test.get_cost() else { continue };
                let textbook_value = compute_textbook_value::<P>(&test.case);
                self.coverage.tightness.record_case(cost, value, textbook_value);
            }
        }
    }

    /// Returns the time after which the program hangs on one hard case, or `None` if the program is
    /// so slow that the wait would be too long.
    fn get_hang_timeout(&self) -> Option<Duration> {
        let (timeout, time_limit) = (self.max_typical_time * HANG_FACTOR, self.judge.time_limit);
        (timeout / MAX_HANG_TIMEOUT_FACTOR <= time_limit).then(|| timeout.max(time_limit))
    }

    /// Returns the maximum number of cases in a file for which exceeding a limit is a failure.
    fn get_max_judged_count(&self, difficulty: Difficulty) -> usize {
        match difficulty {
            Difficulty::Typical => self.coverage.judge_case_count,
            Difficulty::Hard => 1,
        }
    }

    /// Returns `cases` without the invalid ones that are larger than every sample and edge case.
    fn remove_oversized_cases(&self, cases: &[Rc<TestCase<P>>]) -> Vec<Rc<TestCase<P>>> {
        let edge_cases = P::Case::edge_cases();
        let lengths = self.sample.iter().chain(&edge_cases).map(|case| case.to_string().len());
        let max_length = lengths.max().unwrap_or(0);
        let retained =
            cases.iter().filter(|test| test.text_length <= max_length || is_valid(&test.case));
        retained.cloned().collect()
    }

    /// Tests the cases of an `oversized` file in smaller files.
    fn retest_parts(
        &mut self,
        oversized: &Judgment<P>,
        difficulty: Difficulty,
    ) -> Result<Option<Judgment<P>>> {
        let (case_count, time_limit) = (oversized.cases.len(), self.judge.time_limit);
        let part_size = self.get_max_judged_count(difficulty).max(case_count / SPLIT_FACTOR);
        let budget = self.duration.max(time_limit.saturating_mul(2)).max(MIN_RETEST_BUDGET);
        let (start, previous_time) = (Instant::now(), self.accepted_time);

        let (mut untested, skipped_count) = (&oversized.cases[..], self.coverage.skipped_count);
        while !untested.is_empty() && start.elapsed() < budget {
            let (part, rest) = untested.split_at(part_size.min(untested.len()));
            if let Some(failure) = self.test_file(part, difficulty)? {
                return Ok(Some(failure));
            }
            untested = rest;
        }
        self.coverage.skipped_count += untested.len() as u64;

        // If all parts together are fast, the program is not slow: it hangs on state from earlier
        // cases. A second timeout rules out a transient load spike.
        let is_hang_suspected = oversized.verdict == Verdict::TimeLimitExceeded
            && self.coverage.skipped_count == skipped_count
            && case_count <= get_max_batch_size::<P>()
            && self.accepted_time.saturating_sub(previous_time) < time_limit / 2;
        if is_hang_suspected {
            let judgment = self.judge.test_file(&oversized.cases, time_limit)?;
            return Ok((judgment.verdict == oversized.verdict).then_some(judgment));
        }
        Ok(None)
    }
}

fn get_difficulty<C: Generate>(family: &Family<C>) -> Difficulty {
    if C::HARD_FAMILIES.contains(&family.name) { Difficulty::Hard } else { Difficulty::Typical }
}

fn is_valid(case: &impl Promises) -> bool {
    case.broken_promises().is_empty()
}
