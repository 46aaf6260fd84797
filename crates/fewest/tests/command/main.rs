//! End-to-end tests of the built command: its output, diagnostics and exit statuses.

mod compare;
mod completions;
mod formats;
mod generate;
#[cfg(unix)]
mod interrupt;
mod mapf;
mod show;
mod solve;
mod trace;
mod usage;
mod validate;

use assert_cmd::Command;
use serde_json::Value;

const PUZZLES: [&str; 4] = ["booksort", "rotation", "ghosts", "carpets"];

const SHELVES: &str = "3\n6\n1 3 4 6 2 5\n5\n5 4 3 2 1\n10\n6 8 5 3 4 7 2 9 1 10\n";
const BOARD: &str = "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3\n";
const MAZE: &str = "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n";
const BLOCKED_MAZE: &str = "6 4 2\n######\n#aBAb#\n######\n######\n";
const FLOOR: &str = "4 3\n0 1 1 1\n1 1 1 1\n1 1 1 1\n";

#[derive(Debug, PartialEq, Eq)]
struct CommandOutput {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Builds a `fewest` command whose arguments are `line`, split at whitespace.
fn build_command(line: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_fewest"));
    command.args(line.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

fn run_command(command: std::process::Command, input: impl Into<Vec<u8>>) -> CommandOutput {
    let output = Command::from_std(command).write_stdin(input).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    CommandOutput { status: output.status.code().unwrap(), stdout, stderr }
}

fn run_fewest(line: &str, input: impl Into<Vec<u8>>) -> CommandOutput {
    run_command(build_command(line), input)
}

/// Returns the standard output of a run, and asserts exit status 0 and an empty standard error.
#[track_caller]
fn get_stdout(line: &str, input: impl Into<Vec<u8>>) -> String {
    let result = run_fewest(line, input);
    assert_eq!((result.status, &*result.stderr), (0, ""), "{line}");
    result.stdout
}

/// Asserts exit status 2 and an error message that contains `expected`.
#[track_caller]
fn assert_usage_error(result: &CommandOutput, expected: &str) {
    assert!(
        result.status == 2 && result.stderr.contains(expected),
        "no `{expected}` in {result:?}"
    );
}

/// Parses one JSON record per line.
fn parse_records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
