//! `fewest stress`: finds an input on which a program fails, and shrinks it.
//!
//! `runner` chooses the input files and `shrink` minimizes a failing one. Both get their verdicts
//! from `verdict`, which runs the program through `process`. `heuristic` evaluates the values of
//! `--heuristic`, and `report` prints the result.

mod heuristic;
mod process;
mod report;
mod runner;
mod shrink;
mod verdict;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::process::Program;
use self::runner::Runner;
use self::shrink::Shrinker;
use self::verdict::{Judge, Judgment, Mode, SOLVE_TIMEOUT, TestCase};
use super::{Subcommand, parse_duration};
use crate::input::{Input, list_violations};
use crate::output::atomic_file::{check_creatable, create_atomic};
use crate::output::diagnostics::{pluralize, print_note};
use crate::puzzle::Puzzle;
use crate::signals::Cancelled;
use crate::status::Status;

/// The default of `--time-limit` and of `--duration`.
const DEFAULT_DURATION: &str = "10s";

#[derive(Debug, clap::Args)]
pub(crate) struct Stress {
    /// Test a heuristic: COMMAND prints one number for each case, which must not exceed the
    /// optimal cost
    #[arg(long)]
    heuristic: bool,
    /// The seed of the generated cases [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the failing input to NAME.in and its expected output to NAME.ans
    #[arg(long, value_name = "NAME")]
    save: Option<PathBuf>,
    /// Test this file first. With --duration 0s, test nothing else
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// The limit on CPU time for one input file. A program may sleep for twice as long
    #[arg(long, value_name = "TIME", default_value = DEFAULT_DURATION, value_parser = parse_duration)]
    time_limit: Duration,
    /// The limit on peak resident memory, such as 64MB or 65536K. Units are powers of 1024
    /// [default: none]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory_limit)]
    memory_limit: Option<u64>,
    /// How long to test edge cases and random cases, after the sample and the full-size files
    #[arg(long, value_name = "TIME", default_value = DEFAULT_DURATION, value_parser = parse_duration)]
    duration: Duration,
    /// The program and its arguments. It runs without a shell, and must read standard input
    #[arg(last = true, required = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

fn parse_memory_limit(text: &str) -> Result<u64> {
    // Judges write both `64` for megabytes and `65536` for kilobytes.
    ensure!(text.ends_with(char::is_alphabetic), "a unit is required, as in 64MB or 65536K");
    let byte_count = parse_size::Config::new().with_binary().parse_size(text)?;
    ensure!(byte_count > 0, "the limit must be greater than 0");
    Ok(byte_count)
}

impl Subcommand for Stress {
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()> {
        ensure!(!self.time_limit.is_zero(), "--time-limit must be greater than 0");
        self.get_save_paths().iter().flatten().try_for_each(|path| check_creatable(path))?;
        let program = Program::new(&self.command)?;
        let mode = if self.heuristic { Mode::Heuristic } else { Mode::Solution };
        let user_cases = self.read_user_cases::<P>(mode)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut judge = Judge::new(program, mode, self.time_limit, self.memory_limit);
        let mut output = anstream::stdout();

        let (result, coverage) = Runner::new(&mut judge, seed, self.duration).run(&user_cases);
        let failure = match result {
            Ok(Some(failure)) => failure,
            Err(error) if !error.is::<Cancelled>() => return Err(error),
            _ => {
                let heading = if result.is_ok() { "Accepted" } else { "Interrupted" };
                return Ok(report::write_summary(heading, &coverage, &judge, &mut output)?);
            }
        };
        *status = Status::FoundFault;

        // If shrinking is interrupted, the smallest failure so far is still saved and reported.
        let (shrink_result, shrunk) = Shrinker::new(&mut judge, failure).run();
        let save_result = self.save_failure(&shrunk.failure);
        let command_line = self.format_command_line::<P>(seed);
        report::write_failure(&shrunk, &coverage, &judge, &command_line, &mut output)?;
        save_result.and(shrink_result)
    }
}

impl Stress {
    /// Reads and solves the cases of `--input`. Constraint violations only get a note, because
    /// some judges' own files have them.
    fn read_user_cases<P: Puzzle>(&self, mode: Mode) -> Result<Vec<Rc<TestCase<P>>>> {
        let Some(path) = &self.input else { return Ok(Vec::new()) };
        let input = Input { file: Some(path.clone()) };
        let (name, mut cases, mut violation_count) = (input.name(), Vec::new(), 0);
        input.visit_judge_cases::<P>(input.open()?, None, |location, case| {
            for violation in list_violations(location, &case) {
                violation_count += 1;
                if violation_count == 1 {
                    print_note(format_args!("{name}:{violation}"));
                }
            }
            match TestCase::solve(case, mode)? {
                Some(case) => cases.push(case),
                None => print_note(format_args!(
                    "{name}: skipped case {}: fewest did not solve it within {SOLVE_TIMEOUT:?}",
                    location.number
                )),
            }
            Ok(())
        })?;
        if violation_count > 0 {
            let violations = pluralize(violation_count, "constraint violation");
            print_note(format_args!("testing {name} despite {violations}"));
        }
        Ok(cases)
    }

    /// Returns the paths `NAME.in` and `NAME.ans` of `--save`.
    fn get_save_paths(&self) -> Option<[PathBuf; 2]> {
        let name = self.save.as_ref()?.as_os_str();
        Some([".in", ".ans"].map(|suffix| OsString::from_iter([name, suffix.as_ref()]).into()))
    }

    fn save_failure<P: Puzzle>(&self, failure: &Judgment<P>) -> Result<()> {
        if let Some([input_path, answer_path]) = self.get_save_paths() {
            create_atomic(&input_path, &failure.input)?;
            create_atomic(&answer_path, &failure.expected_output)?;
            let (input_path, answer_path) = (input_path.display(), answer_path.display());
            print_note(format_args!("saved {input_path} and {answer_path}"));
        }
        Ok(())
    }

    /// Returns a command line, quoted for a POSIX shell, that reproduces the failure.
    fn format_command_line<P: Puzzle>(&self, seed: u64) -> String {
        let mut arguments =
            ["fewest", "stress", P::NAME, "--seed", &seed.to_string()].map(String::from).to_vec();
        arguments.extend(self.heuristic.then(|| "--heuristic".to_owned()));
        let saved_input = self.get_save_paths().map(|[input_path, _]| input_path);
        if let Some(path) = saved_input.as_ref().or(self.input.as_ref()) {
            arguments.push(format!("--input={}", path.display()));
        }
        for (flag, duration) in [("--time-limit", self.time_limit), ("--duration", self.duration)] {
            let value = humantime::format_duration(duration).to_string();
            if value != DEFAULT_DURATION {
                arguments.extend([flag.to_owned(), value]);
            }
        }
        if let Some(limit) = self.memory_limit {
            let value = if limit.is_multiple_of(1 << 20) {
                format!("{}MB", limit >> 20)
            } else {
                format!("{limit}B")
            };
            arguments.extend(["--memory-limit".to_owned(), value]);
        }
        arguments.push("--".to_owned());
        arguments.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        shlex::try_join(arguments.iter().map(String::as_str)).expect("arguments contain no NUL")
    }
}
