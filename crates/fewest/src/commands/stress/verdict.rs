//! Runs the program on one input file, and assigns a verdict as an online judge does.

use std::fmt;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use judge_text::Promises;
use search_core::{Cost, Limit, Limits, Outcome};

use super::heuristic::{compare_value, parse_value};
use super::process::{Program, ResourceLimits, Run};
use crate::output::record::Printer;
use crate::puzzle::{Method, Puzzle};
use crate::signals::{check_cancelled, get_cancel_flag};

/// The timeout for one expected answer. Only a case beyond the statement's limits can reach it.
pub(super) const SOLVE_TIMEOUT: Duration = Duration::from_secs(10);
/// A lower bound on the probe timeout, which allows for the start-up of an interpreter.
const MIN_PROBE_TIMEOUT: Duration = Duration::from_millis(250);
/// The maximum number of cases in a generated file, if the statement has no limit.
const DEFAULT_MAX_BATCH_SIZE: u64 = 100;

/// What the program prints for each case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The answer that the judge expects.
    Solution,
    /// A lower bound on the optimal cost.
    Heuristic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Accepted,
    WrongAnswer,
    /// A heuristic value exceeds the optimal cost.
    Overestimate,
    /// The output is not one heuristic value for each case.
    InvalidOutput,
    RuntimeError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
}

impl Verdict {
    /// Whether the program ran to its end, and its output is at fault.
    pub(super) fn concerns_output(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::Overestimate | Self::InvalidOutput)
    }

    /// Whether a correct program can get this verdict only because the input is large.
    pub(super) fn depends_on_input_size(self) -> bool {
        matches!(self, Self::TimeLimitExceeded | Self::MemoryLimitExceeded)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong Answer",
            Self::Overestimate => "Overestimate",
            Self::InvalidOutput => "Invalid Output",
            Self::RuntimeError => "Runtime Error",
            Self::TimeLimitExceeded => "Time Limit Exceeded",
            Self::MemoryLimitExceeded => "Memory Limit Exceeded",
            Self::OutputLimitExceeded => "Output Limit Exceeded",
        })
    }
}

/// A case and its expected result. It is solved once, and shared by every file that contains it.
pub(super) struct TestCase<P: Puzzle> {
    pub(super) case: P::Case,
    /// The length of the case in the judge's format, which orders cases by size.
    pub(super) text_length: usize,
    outcome: Outcome<P::Solution>,
}

impl<P: Puzzle> TestCase<P> {
    /// Solves `case`. Returns `None` if that takes longer than [`SOLVE_TIMEOUT`].
    pub(super) fn solve(case: P::Case, mode: Mode) -> Result<Option<Rc<Self>>> {
        let limits = Limits {
            time: Some(SOLVE_TIMEOUT),
            cancel: Some(get_cancel_flag()),
            cost: P::CAP.filter(|_| mode == Mode::Solution).map(|cap| cap.cost),
            ..Limits::NONE
        };
        let outcome = P::solve(&case, Method::Fast, &limits).outcome;
        check_cancelled()?;
        Ok(match outcome {
            Outcome::Stopped { by, .. } if by != Limit::Cost => None,
            _ => Some(Rc::new(Self { text_length: case.to_string().len(), case, outcome })),
        })
    }

    /// Returns the optimal cost, unless the case is unsolvable or over the judge's cost limit.
    pub(super) fn get_cost(&self) -> Option<Cost> {
        self.outcome.as_ref().solved().map(P::cost)
    }

    /// Solves each of `cases`, and omits those that time out.
    pub(super) fn solve_all(
        cases: impl IntoIterator<Item = P::Case>,
        mode: Mode,
    ) -> Result<Vec<Rc<Self>>> {
        cases.into_iter().filter_map(|case| Self::solve(case, mode).transpose()).collect()
    }
}

/// The result of running the program on one input file.
pub(super) struct Judgment<P: Puzzle> {
    pub(super) verdict: Verdict,
    pub(super) cases: Vec<Rc<TestCase<P>>>,
    /// The index of the first case whose answer is wrong or missing, or else of the last case.
    pub(super) failing_index: usize,
    pub(super) input: Vec<u8>,
    pub(super) expected_output: Vec<u8>,
    pub(super) limits: ResourceLimits,
    pub(super) run: Run,
}

impl<P: Puzzle> Judgment<P> {
    /// Returns the heuristic values at the start of the output.
    pub(super) fn iter_values(&self) -> impl Iterator<Item = f64> {
        split_tokens(&self.run.stdout).map_while(parse_value)
    }
}

/// Maxima over all runs.
#[derive(Default)]
pub(super) struct Statistics {
    pub(super) run_count: u64,
    pub(super) max_cpu_time: Duration,
    pub(super) peak_memory: u64,
    pub(super) max_case_count: usize,
    /// The dimensions of the case with the longest text, such as `16x16`.
    pub(super) max_case_size: String,
    max_text_length: usize,
}

impl Statistics {
    fn record_run<P: Puzzle>(&mut self, cases: &[Rc<TestCase<P>>], run: &Run) {
        self.run_count += 1;
        self.max_cpu_time = self.max_cpu_time.max(run.cpu_time);
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        self.max_case_count = self.max_case_count.max(cases.len());
        for test in cases {
            if test.text_length > self.max_text_length {
                self.max_text_length = test.text_length;
                self.max_case_size = P::format_size(&test.case);
            }
        }
    }
}

pub(super) struct Judge<'a> {
    program: Program<'a>,
    pub(super) mode: Mode,
    pub(super) time_limit: Duration,
    memory_limit: Option<u64>,
    pub(super) statistics: Statistics,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        program: Program<'a>,
        mode: Mode,
        time_limit: Duration,
        memory_limit: Option<u64>,
    ) -> Self {
        Self { program, mode, time_limit, memory_limit, statistics: Statistics::default() }
    }

    /// Returns a timeout for runs that are expected to be either fast or to hang.
    pub(super) fn get_probe_timeout(&self) -> Duration {
        (self.time_limit / 10).max(MIN_PROBE_TIMEOUT)
    }

    /// Runs the program on a file of `cases`, which must not be empty, for at most `timeout`.
    pub(super) fn test_file<P: Puzzle>(
        &mut self,
        cases: &[Rc<TestCase<P>>],
        timeout: Duration,
    ) -> Result<Judgment<P>> {
        let (mut input, mut expected_output, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        judge_text::write_cases(&mut input, cases.iter().map(|test| test.case.clone()))?;
        for (number, test) in (1..).zip(cases) {
            match (self.mode, test.get_cost()) {
                (Mode::Solution, _) => {
                    Printer::judge::<P>().write::<P>(
                        number,
                        test.outcome.as_ref(),
                        &mut expected_output,
                    );
                }
                (Mode::Heuristic, Some(cost)) => writeln!(expected_output, "{cost}")?,
                (Mode::Heuristic, None) => writeln!(expected_output, "inf")?,
            }
            offsets.push(expected_output.len());
        }
        let limits = ResourceLimits {
            time: timeout,
            memory: self.memory_limit.unwrap_or(u64::MAX),
            // A correct output may add any whitespace, such as CRLF and blank lines. A heuristic
            // value may have many digits.
            output: 8 * expected_output.len() + 32 * cases.len() + (1 << 20),
        };
        let run = self.program.run(&input, limits)?;
        self.statistics.record_run(cases, &run);

        let answers = offsets.array_windows().map(|&[start, end]| &expected_output[start..end]);
        let fault = match self.mode {
            Mode::Solution => {
                find_first_mismatch(answers, &run.stdout).map(|index| (Verdict::WrongAnswer, index))
            }
            Mode::Heuristic => find_heuristic_fault(cases, &run.stdout),
        };
        let (output_verdict, failing_index) = fault.unwrap_or((Verdict::Accepted, cases.len() - 1));
        let verdict = match run.status {
            _ if run.peak_memory > limits.memory => Verdict::MemoryLimitExceeded,
            _ if run.stdout.len() > limits.output => Verdict::OutputLimitExceeded,
            _ if run.get_charged_time() > limits.time => Verdict::TimeLimitExceeded,
            Some(status) if !status.success() => Verdict::RuntimeError,
            _ => output_verdict,
        };
        let cases = cases.to_vec();
        Ok(Judgment { verdict, cases, failing_index, input, expected_output, limits, run })
    }

    /// Whether `failure` is faulty output from a program that did not read standard input. After
    /// any other verdict, the program may have failed before its first read.
    pub(super) fn ignores_stdin<P: Puzzle>(&self, failure: &Judgment<P>) -> bool {
        failure.verdict.concerns_output()
            && self
                .program
                .ignores_stdin(&failure.input, &failure.run, failure.limits)
                .unwrap_or(false)
    }
}

/// Returns the maximum number of cases in a generated file.
pub(super) fn get_max_batch_size<P: Puzzle>() -> usize {
    P::Case::MAX_CASES.unwrap_or(DEFAULT_MAX_BATCH_SIZE) as usize
}

/// Returns the index of the first of `answers` whose tokens `output` lacks. Surplus tokens count
/// as a mismatch in the last answer.
fn find_first_mismatch<'a>(
    mut answers: impl ExactSizeIterator<Item = &'a [u8]>,
    output: &[u8],
) -> Option<usize> {
    let (last_index, mut actual) = (answers.len() - 1, split_tokens(output));
    answers
        .position(|answer| split_tokens(answer).any(|token| actual.next() != Some(token)))
        .or_else(|| actual.next().map(|_| last_index))
}

/// Returns the verdict on the heuristic values in `output` and the index of its case, if they fail.
/// Values are compared only if there is one for each case, because otherwise they may be misaligned.
fn find_heuristic_fault<P: Puzzle>(
    cases: &[Rc<TestCase<P>>],
    output: &[u8],
) -> Option<(Verdict, usize)> {
    let values: Vec<_> = split_tokens(output).map_while(parse_value).collect();
    if values.len() != cases.len() || split_tokens(output).count() != cases.len() {
        return Some((Verdict::InvalidOutput, values.len().min(cases.len() - 1)));
    }
    let is_overestimate = |(test, value): (&Rc<TestCase<P>>, f64)| {
        test.get_cost().is_some_and(|cost| compare_value(value, cost).is_gt())
    };
    Some((Verdict::Overestimate, cases.iter().zip(values).position(is_overestimate)?))
}

fn split_tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
