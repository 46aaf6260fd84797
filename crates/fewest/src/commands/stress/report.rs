//! Formats the result of a stress test. A report has a bounded length for any input and output.

use std::io::{self, Write};
use std::time::Duration;

use judge_text::Promises;
use search_core::Limits;

use super::process::IDLE_TIME_FACTOR;
use super::runner::Coverage;
use super::shrink::ShrunkFailure;
use super::verdict::{Judge, Judgment, Mode, Statistics, Verdict};
use crate::output::diagnostics::pluralize;
use crate::output::storyboard::draw_outcome;
use crate::output::terminal::{HEADING, get_terminal_width};
use crate::puzzle::{Method, Puzzle, ReadOptions};

/// The timeout for the drawn solution, which is solved without the judge's cost limit.
const DRAW_TIMEOUT: Duration = Duration::from_millis(500);
const MAX_INPUT_LINES: usize = 60;
const MAX_OUTPUT_LINES: usize = 12;
const MAX_SOLUTION_LINES: usize = 60;
const MAX_LINE_LENGTH: usize = 160;

/// Writes the report of a test that found no failure, under `heading`.
pub(super) fn write_summary(
    heading: &str,
    coverage: &Coverage,
    judge: &Judge,
    output: &mut impl Write,
) -> io::Result<()> {
    let cases = pluralize(coverage.accepted_count, "case");
    let (runs, seed) = (pluralize(judge.statistics.run_count, "run"), coverage.seed);
    write!(output, "{HEADING}{heading}.{HEADING:#} ")?;
    let fault = if judge.mode == Mode::Heuristic { "overestimate" } else { "fault" };
    writeln!(output, "No {fault} found in {cases} and {runs}, with seed {seed}.")?;
    if coverage.split_count > 0 {
        writeln!(
            output,
            "A limit was exceeded on {} larger or harder than a judge's. Limits apply to at most \
             {} typical cases of the statement's size.",
            pluralize(coverage.split_count, "file"),
            coverage.judge_case_count
        )?;
    }
    if coverage.skipped_count > 0 {
        writeln!(output, "That left {} untested.", pluralize(coverage.skipped_count, "case"))?;
    }
    if let Some(table) = coverage.tightness.format_table() {
        write_section("Tightness", &table, output)?;
    }
    let sources: Vec<_> = coverage.sources.iter().map(|source| source.clone() + "\n").collect();
    write_section("Inputs", &sources.concat(), output)?;
    if judge.mode == Mode::Solution && !coverage.hard_file_times.is_empty() {
        let format_line = |(source, time): &(String, Option<Duration>)| match time {
            Some(time) => format!("{source}: {time:.1?}\n"),
            None => format!("{source}: not finished\n"),
        };
        let lines: String = coverage.hard_file_times.iter().map(format_line).collect();
        write_section("Time on hard inputs, where only a hang is a failure", &lines, output)?;
    }
    write_section("Statistics", &format_statistics(&judge.statistics), output)
}

/// Writes the report of a failure, which `command_line` reproduces.
pub(super) fn write_failure<P: Puzzle>(
    shrunk: &ShrunkFailure<P>,
    coverage: &Coverage,
    judge: &Judge,
    command_line: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    let failure = &*shrunk.failure;
    writeln!(output, "{HEADING}{}{HEADING:#}", format_verdict(failure))?;
    if let Some(source) = coverage.sources.last() {
        writeln!(output, "Found with {source}.")?;
    }
    for hint in list_hints(shrunk, judge) {
        writeln!(output, "{hint}")?;
    }

    let input = format_excerpt(&failure.input, 0, MAX_INPUT_LINES);
    write_section("Input", &input, output)?;
    // Both excerpts start at the same line, near the first difference.
    let line_pairs = split_lines(&failure.expected_output).zip(split_lines(&failure.run.stdout));
    let (titles, equal_count) = match judge.mode {
        Mode::Solution => (
            ["Expected output", "Actual output"],
            line_pairs.take_while(|(expected, actual)| expected == actual).count(),
        ),
        Mode::Heuristic => (["Optimal cost", "Heuristic value"], failure.failing_index),
    };
    let first_line = (equal_count + 2).saturating_sub(MAX_OUTPUT_LINES);
    for (title, text) in titles.into_iter().zip([&failure.expected_output, &failure.run.stdout]) {
        write_section(title, &format_excerpt(text, first_line, MAX_OUTPUT_LINES), output)?;
    }
    let stderr = &failure.run.stderr;
    if !stderr.is_empty() {
        let first_line = split_lines(stderr).count().saturating_sub(MAX_OUTPUT_LINES);
        let excerpt = format_excerpt(stderr, first_line, MAX_OUTPUT_LINES);
        write_section("Standard error", &excerpt, output)?;
    }
    if let Some(solution) = draw_solution(failure) {
        write_section("Optimal solution", &solution, output)?;
    }
    write_section("Statistics", &format_statistics(&judge.statistics), output)?;
    write_section("To reproduce", &format!("{command_line}\n"), output)
}

fn write_section(title: &str, text: &str, output: &mut impl Write) -> io::Result<()> {
    write!(output, "\n{HEADING}{title}{HEADING:#}\n{text}")
}

fn format_verdict<P: Puzzle>(failure: &Judgment<P>) -> String {
    let Judgment { verdict, cases, limits, run, .. } = failure;
    let detail = match (verdict, run.status) {
        (Verdict::WrongAnswer, _) if cases.len() > 1 => {
            format!(" on case {}", failure.failing_index + 1)
        }
        (Verdict::Overestimate, _) => {
            let index = failure.failing_index;
            let case =
                if cases.len() > 1 { format!(" on case {}", index + 1) } else { String::new() };
            let value = failure.iter_values().nth(index).unwrap_or_default();
            let cost = cases[index].get_cost().unwrap_or_default();
            format!("{case}: h = {value}, but the optimal cost is {cost}")
        }
        (Verdict::InvalidOutput, _) => {
            ": expected one number for each case, and nothing else".into()
        }
        (Verdict::RuntimeError, Some(status)) => format!(" ({status})"),
        (Verdict::TimeLimitExceeded, _) => {
            let cases = pluralize(cases.len() as u64, "case");
            if run.cpu_time > limits.time {
                format!(": more than {:.1?} of CPU time for a file of {cases}", limits.time)
            } else {
                let idle_limit = limits.time.saturating_mul(IDLE_TIME_FACTOR);
                format!(": more than {idle_limit:.1?} of wall-clock time for a file of {cases}")
            }
        }
        (Verdict::MemoryLimitExceeded, _) => {
            let [peak, limit] = [run.peak_memory, limits.memory].map(format_bytes);
            format!(": at least {peak} with a limit of {limit}")
        }
        (Verdict::OutputLimitExceeded, _) => {
            format!(": more than {}", format_bytes(limits.output as u64))
        }
        _ => String::new(),
    };
    format!("{verdict}{detail}.")
}

/// Lists what is known about the cause of the failure, and about the limits of the report.
fn list_hints<P: Puzzle>(shrunk: &ShrunkFailure<P>, judge: &Judge) -> Vec<String> {
    let (failure, mut hints) = (&*shrunk.failure, Vec::new());
    let case_count = failure.cases.len() as u64;
    if judge.ignores_stdin(failure) {
        hints.push("The program never reads standard input, where a judge puts the file.".into());
    } else if case_count > 1 && shrunk.has_minimal_case_count {
        let cause = match failure.verdict {
            Verdict::TimeLimitExceeded => "the total running time, and for state that is not reset",
            Verdict::MemoryLimitExceeded => "for memory that is not freed",
            _ => "for state that is not reset",
        };
        hints.push(format!("The failure needs {case_count} cases: check {cause} between them."));
    }
    let count_violation = P::Case::MAX_CASES
        .filter(|&max| case_count > max)
        .map(|max| format!("a file must have at most {max} cases"));
    let mut violations = failure.cases.iter().flat_map(|test| test.case.broken_promises());
    if let Some(violation) = count_violation.or_else(|| Some(violations.next()?.to_string())) {
        hints.push(format!("This input violates a constraint of the statement: {violation}."));
    }
    if !shrunk.is_complete {
        hints.push("Shrinking stopped early, so a smaller input may also fail.".into());
    }
    if split_lines(&failure.input).nth(MAX_INPUT_LINES).is_some() {
        hints.push("The input is truncated below; --save NAME writes all of it.".into());
    }
    hints
}

/// Draws the first frames of an optimal solution of the failing case, if that case is known.
fn draw_solution<P: Puzzle>(failure: &Judgment<P>) -> Option<String> {
    if !failure.verdict.concerns_output() && failure.cases.len() > 1 {
        return None;
    }
    let case = &failure.cases[failure.failing_index].case;
    let limits = Limits { time: Some(DRAW_TIMEOUT), ..Limits::NONE };
    let storyboard = draw_outcome::<P>(
        case,
        P::solve(case, Method::Fast, &limits).outcome,
        &ReadOptions::default(),
    )
    .ok()?;
    let text = storyboard.to_text(get_terminal_width());
    let Some((limit, _)) = text.match_indices('\n').nth(MAX_SOLUTION_LINES) else {
        return Some(text);
    };
    // Blank lines separate the rows of frames.
    let frames = &text[..text[..limit].rfind("\n\n")?];
    Some(format!("{frames}\n… (`fewest show` draws every step)\n"))
}

fn format_statistics(statistics: &Statistics) -> String {
    let Statistics { max_cpu_time, max_case_size, .. } = statistics;
    if statistics.run_count == 0 {
        return "no run finished\n".to_owned();
    }
    format!(
        "slowest run: {max_cpu_time:.1?} of CPU time\npeak memory: {}\nlargest case: {max_case_size}\n\
         largest file: {}\n",
        format_bytes(statistics.peak_memory),
        pluralize(statistics.max_case_count as u64, "case")
    )
}

fn format_bytes(byte_count: u64) -> String {
    format!("{:.1} MiB", byte_count as f64 / f64::from(1 << 20))
}

/// Formats up to `max_lines` lines of `text` from index `first_line`. Control characters are
/// replaced, so that the program's output cannot send escape sequences to the terminal.
fn format_excerpt(text: &[u8], first_line: usize, max_lines: usize) -> String {
    let format_omission = |line_count: usize| match line_count {
        0 => String::new(),
        _ => format!("… ({})\n", pluralize(line_count as u64, "line")),
    };
    if text.is_empty() {
        return "(empty)\n".to_owned();
    }
    let (mut excerpt, mut lines) =
        (format_omission(first_line), split_lines(text).skip(first_line));
    for line in lines.by_ref().take(max_lines) {
        let line = String::from_utf8_lossy(line);
        let mut characters = line.chars().map(|character| {
            if character.is_control() && character != '\t' { '\u{fffd}' } else { character }
        });
        excerpt.extend(characters.by_ref().take(MAX_LINE_LENGTH));
        excerpt += if characters.next().is_some() { "…\n" } else { "\n" };
    }
    excerpt + &format_omission(lines.count())
}

/// Splits `text` into lines without trailing whitespace.
fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
