//! Tests `fewest stress` against programs with known faults.
//!
//! The programs need no compiler or interpreter: this executable runs as each of them.

mod extremes;
mod harness;
mod heuristics;
mod programs;
#[cfg(unix)]
mod signals;
mod solvers;

use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};

use self::harness::{CommandOutput, TestDirectory, run_command};

const PUZZLES: [&str; 5] = ["booksort", "rotation", "ghosts", "carpets", "uva11212"];

const BOARD: &str = "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3\n";

/// More than a small machine has cores, because the tests of timeouts mostly sleep.
const DEFAULT_THREAD_COUNT: usize = 8;

/// Each row has a program, its puzzle, and the maximum length of its shrunk input.
const WRONG_SOLVERS: [(&str, &str, usize); 7] = [
    ("skips-initial-goal-test", "booksort", "1\n1\n1\n".len()),
    ("inadmissible-heuristic", "booksort", "1\n4\n2 3 4 1\n".len()),
    ("prefers-lowest-symbol", "rotation", 50),
    ("packs-moves-in-32-bits", "rotation", 50),
    ("skips-spaces", "ghosts", 6 + 5 * 6 + 6),
    ("allows-swaps", "ghosts", 6 + 5 * 6 + 6),
    ("prunes-at-bound", "carpets", 4 + 6 * 12 + 4),
];

/// A test that runs once for each of [`PUZZLES`].
type PuzzleTest = fn(&TestDirectory, &str);

/// Makes a trial of each test function, named after it.
macro_rules! build_trials {
    ($($test:path),* $(,)?) => { [$(build_trial(stringify!($test).to_owned(), $test)),*] };
}

fn main() -> ExitCode {
    if let [_, mode, name, puzzle] = &env::args().collect::<Vec<_>>()[..]
        && mode == "program"
    {
        programs::run_program(name, puzzle);
        return ExitCode::SUCCESS;
    }
    let mut trials = Vec::from(build_trials![
        extremes::extreme_cases_have_their_stated_values,
        extremes::arrays_one_element_too_small_are_found,
        heuristics::overestimate_is_shrunk_saved_and_reproduced,
        heuristics::costs_are_exact_beyond_the_cap,
        heuristics::textbook_heuristics_match_the_textbook_row,
        heuristics::tightness_is_the_mean_ratio,
        heuristics::each_case_needs_exactly_one_number,
        slow_program_fails_on_a_legal_file,
        cpu_time_is_limited_and_sleep_gets_a_margin,
        hard_cases_fail_on_time_only_by_a_hang,
        slow_program_is_accepted_on_oversized_files,
        hang_after_several_cases_exceeds_the_time_limit,
        timeout_does_not_mask_a_wrong_answer,
        output_limit_is_enforced,
        memory_limit_is_enforced,
        large_input_is_accepted_and_shrunk,
        stdin_hint_appears_only_if_true,
        input_that_violates_constraints_is_used,
        case_numbers_restart_in_each_file,
        printed_command_reproduces_the_failure,
        usage_errors_precede_any_run,
    ]);
    #[cfg(unix)]
    trials.extend(build_trials![
        signals::signal_and_timeout_kill_the_process_group,
        signals::interrupted_shrinking_reports_and_saves_the_failure,
        signals::hangup_is_ignored_under_nohup,
        signals::inherited_ignored_sigchld_is_reset,
    ]);
    trials.extend(WRONG_SOLVERS.map(|(program, puzzle, max_length)| {
        build_trial(format!("wrong_solver_is_shrunk::{program}"), move |directory| {
            find_failure(directory, puzzle, "", program).assert_result(1, "Wrong Answer.");
            let input = directory.read_file("failure.in");
            assert!(input.len() <= max_length, "{input}");
        })
    }));
    for puzzle in PUZZLES {
        let tests: [(_, PuzzleTest); _] = [
            ("correct_program_is_accepted", correct_program_is_accepted),
            ("full_size_fault_is_found_first", full_size_fault_is_found_first),
            ("second_case_fault_keeps_two_cases", second_case_fault_keeps_two_cases),
        ];
        trials.extend(tests.map(|(name, test)| {
            build_trial(format!("{name}::{puzzle}"), move |directory| test(directory, puzzle))
        }));
    }
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(DEFAULT_THREAD_COUNT);
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn build_trial(name: String, test: impl FnOnce(&TestDirectory) + Send + 'static) -> Trial {
    Trial::test(name, || {
        test(&TestDirectory(tempfile::tempdir()?));
        Ok(())
    })
}

/// Runs a faulty `program`, and checks that the saved `failure.in` is valid, that `failure.ans` is
/// its answer, and that the report has statistics.
fn find_failure(
    directory: &TestDirectory,
    puzzle: &str,
    flags: &str,
    program: &str,
) -> CommandOutput {
    for file_name in ["failure.in", "failure.ans"] {
        let _ = fs::remove_file(directory.get_path(file_name));
    }
    let duration = if flags.contains("--duration") { "" } else { "--duration 10m" };
    let output =
        directory.run_stress(puzzle, &format!("--save failure {duration} {flags}"), program);
    assert_statistics(output.assert_result(1, ""));
    run_command(directory.build_fewest(&format!("validate {puzzle} failure.in")))
        .assert_result(0, "valid");
    let solved = run_command(directory.build_fewest(&format!("solve {puzzle} failure.in")));
    assert_eq!(solved, CommandOutput { exit_code: 0, text: directory.read_file("failure.ans") });
    output
}

#[track_caller]
fn assert_statistics(output: &CommandOutput) {
    for label in ["slowest run: ", "peak memory: ", "largest case: "] {
        output.assert_contains(label);
    }
}

fn correct_program_is_accepted(directory: &TestDirectory, puzzle: &str) {
    for program in ["correct", "correct-with-crlf", "correct-with-logging"] {
        let output = directory.run_stress(puzzle, "--duration 100ms --memory-limit 64MB", program);
        assert_statistics(output.assert_result(0, "Accepted."));
        output.assert_contains("Inputs\nthe sample\na full-size file of family ");
    }
}

fn full_size_fault_is_found_first(directory: &TestDirectory, puzzle: &str) {
    for (program, verdict) in
        [("wrong-at-full-size", "Wrong Answer."), ("crashes-at-full-size", "Runtime Error (")]
    {
        let output = find_failure(directory, puzzle, "--duration 0s", program);
        let [input, answer] = ["failure.in", "failure.ans"].map(|name| directory.read_file(name));
        output
            .assert_result(1, verdict)
            .assert_contains(&format!("Input\n{input}\nExpected output\n{answer}\nActual output\n"))
            .assert_contains("\nOptimal solution\n");
        if puzzle == "ghosts" {
            // The dimensions must stay, but most of the corridors can go.
            assert!(input.starts_with("16 16 1\n") && input.matches('#').count() > 250, "{input}");
        }
    }
}

fn second_case_fault_keeps_two_cases(directory: &TestDirectory, puzzle: &str) {
    for (program, flags, verdict) in [
        ("wrong-on-second-case", "", "Wrong Answer on case 2."),
        (
            "hangs-on-second-case",
            "--time-limit 500ms",
            "Time Limit Exceeded: more than 1.0s of wall",
        ),
    ] {
        find_failure(directory, puzzle, flags, program)
            .assert_result(1, verdict)
            .assert_contains("The failure needs 2 cases");
    }
}

fn slow_program_fails_on_a_legal_file(directory: &TestDirectory) {
    find_failure(directory, "ghosts", "--time-limit 1s", "slow-at-full-size")
        .assert_result(1, "Time Limit Exceeded")
        .assert_contains("Found with a full-size file");
}

fn cpu_time_is_limited_and_sleep_gets_a_margin(directory: &TestDirectory) {
    let flags = "--input user.in --duration 0s --time-limit 200ms";
    directory.write_file("user.in", "1\n1\n1\n");
    // Only Linux can measure a process that is still running.
    if cfg!(target_os = "linux") {
        for program in ["spins", "spins-in-child"] {
            find_failure(directory, "booksort", flags, program)
                .assert_result(1, "Time Limit Exceeded: more than 200.0ms of CPU time");
        }
    }
    // The program sleeps for 1.25 s.
    let flags = "--input user.in --duration 0s --time-limit 1200ms";
    directory.write_file("user.in", &BOARD.repeat(25));
    directory.run_stress("rotation", flags, "slow").assert_result(0, "Accepted.");
}

fn hard_cases_fail_on_time_only_by_a_hang(directory: &TestDirectory) {
    let flags = "--duration 0s --time-limit 500ms";
    directory
        .run_stress("rotation", flags, "slow-on-deep-boards")
        .assert_result(0, "Accepted.")
        .assert_contains("1 file larger or harder than a judge's")
        .assert_contains("only a hang is a failure\na full-size file of family `deep`: ");
    find_failure(directory, "rotation", flags, "hangs-on-13-moves")
        .assert_result(1, "Time Limit Exceeded")
        .assert_contains("Found with a case with a solution of 13 moves.");
}

fn slow_program_is_accepted_on_oversized_files(directory: &TestDirectory) {
    let flags = "--input user.in --time-limit 1s --duration 0s";
    let maze = "4 4 1\n####\n#aA#\n####\n####\n";
    for (puzzle, case) in [("carpets", "1 1\n1\n"), ("ghosts", maze)] {
        directory.write_file("user.in", &case.repeat(45));
        directory
            .run_stress(puzzle, flags, "slow")
            .assert_result(0, "Accepted. No fault found in 45 cases")
            .assert_contains("1 file larger or harder than a judge's");
    }
    let books: Vec<_> = (1..=20).map(|book| book.to_string()).collect();
    directory.write_file("user.in", &format!("2\n20\n{}\n1\n1\n", books.join(" ")));
    directory
        .run_stress("booksort", flags, "hangs-on-20-books")
        .assert_result(0, "Accepted.")
        .assert_contains("1 case untested");
}

fn hang_after_several_cases_exceeds_the_time_limit(directory: &TestDirectory) {
    find_failure(directory, "booksort", "--time-limit 1s", "hangs-on-sixth-case")
        .assert_result(1, "Time Limit Exceeded");
}

fn timeout_does_not_mask_a_wrong_answer(directory: &TestDirectory) {
    find_failure(directory, "booksort", "--time-limit 2s", "wrong-and-hangs")
        .assert_result(1, "Wrong Answer.")
        .assert_contains("after Time Limit Exceeded on the sample");
}

fn output_limit_is_enforced(directory: &TestDirectory) {
    let output = find_failure(directory, "carpets", "", "writes-forever");
    output.assert_result(1, "Output Limit Exceeded");
    assert!(output.text.len() < 2000, "{}", output.text);
}

fn memory_limit_is_enforced(directory: &TestDirectory) {
    // Only Linux can measure a process that is still running.
    let programs = ["allocates", "allocates-and-hangs", "allocates-in-child"];
    for program in &programs[..if cfg!(target_os = "linux") { 3 } else { 1 }] {
        directory.write_file("user.in", "1\n1\n1\n");
        find_failure(directory, "booksort", "--input user.in --memory-limit 64MB", program)
            .assert_result(1, "Memory Limit Exceeded")
            .assert_contains("with a limit of 64.0 MiB")
            .assert_contains("--memory-limit 64MB");
    }
    for flags in ["", "--memory-limit 128M"] {
        let flags = format!("--input user.in --duration 0s {flags}");
        directory.run_stress("booksort", &flags, "allocates").assert_result(0, "Accepted.");
    }
    directory.write_file("user.in", &"1 1\n1\n".repeat(50));
    directory
        .run_stress("carpets", "--input user.in --duration 0s --memory-limit 64MB", "leaks-memory")
        .assert_result(0, "Accepted.");
}

fn large_input_is_accepted_and_shrunk(directory: &TestDirectory) {
    // The expected output exceeds 1 MiB, and `fewest` itself needs more than the memory limit.
    let cases = "10\n6 8 5 3 4 7 2 9 1 10\n".repeat(75_000);
    directory.write_file("user.in", &format!("150001\n{cases}2\n2 1\n{cases}"));
    let flags = "--input user.in --duration 0s --time-limit 10m --memory-limit 24MB";
    directory
        .run_stress("booksort", flags, "correct")
        .assert_result(0, "Accepted. No fault found in 150,001 cases and 1 run,");

    find_failure(directory, "booksort", flags, "wrong-on-two-books");
    assert_eq!(directory.read_file("failure.in"), "1\n2\n1 2\n");

    directory.write_file("user.in", &format!("1500\n{}", "1\n1\n".repeat(1500)));
    let output = find_failure(directory, "booksort", flags, "wrong-on-case-1000");
    output.assert_result(1, "Wrong Answer on case 1000.").assert_contains("0\n90\n");
    assert!(output.text.lines().count() < 150, "{}", output.text);
}

fn stdin_hint_appears_only_if_true(directory: &TestDirectory) {
    let hint = "never reads standard input";
    find_failure(directory, "booksort", "", "ignores-stdin").assert_contains(hint);
    find_failure(directory, "booksort", "", "fails-at-startup")
        .assert_result(1, "Runtime Error")
        .assert_not_contains(hint);
    if cfg!(unix) {
        find_failure(directory, "booksort", "", "opens-dev-stdin")
            .assert_result(1, "Wrong Answer")
            .assert_not_contains(hint);
    }
}

fn input_that_violates_constraints_is_used(directory: &TestDirectory) {
    let flags = "--input user.in --duration 0s";
    directory.write_file("user.in", "5 5 2\n#####\n#aB #\n# # #\n#Ab #\n#####\n0 0 0\n");
    directory
        .run_stress("ghosts", flags, "correct")
        .assert_result(0, "Accepted. No fault found in 1 case ")
        .assert_contains("note: user.in:1:1: case 1: ");

    directory.write_file("user.in", "7 5 2\n#######\n#Ba bA#\n# ### #\n#     #\n#######\n0 0 0\n");
    directory
        .run_stress("ghosts", flags, "allows-swaps")
        .assert_result(1, "Wrong Answer.\nFound with the --input file.");

    directory.write_file("user.in", "3 3 1\n");
    directory.run_stress("ghosts", flags, "correct").assert_result(2, "error: user.in:");
}

fn case_numbers_restart_in_each_file(directory: &TestDirectory) {
    find_failure(directory, "uva11212", "", "numbers-every-case-1")
        .assert_result(1, "Wrong Answer on case 2.")
        .assert_contains("Expected output\nCase 1: 0\nCase 2: 0\n")
        .assert_contains("Actual output\nCase 1: 0\nCase 1: 0\n");
}

fn printed_command_reproduces_the_failure(directory: &TestDirectory) {
    let first = run_command(directory.build_stress("carpets", "--duration 1h", "prunes-at-bound"));
    let command_line = first.assert_result(1, "Wrong Answer").text.lines().last().unwrap();
    let mut command = directory.build_fewest("");
    command.args(&shlex::split(command_line).unwrap()[1..]);
    let (report, _statistics) = first.text.split_once("\nStatistics\n").unwrap();
    run_command(command).assert_result(1, report);
}

fn usage_errors_precede_any_run(directory: &TestDirectory) {
    directory.write_file("existing.ans", "contents");
    for (flags, expected) in [
        ("--save existing", "existing.ans"),
        ("--memory-limit 64", "a unit is required"),
        ("--memory-limit 0MB", "greater than 0"),
        ("--time-limit 0s", "greater than 0"),
        ("--input missing.in", "cannot open missing.in"),
    ] {
        let output = directory.run_stress("carpets", flags, "spawns-child");
        output.assert_result(2, "error: ").assert_contains(expected);
    }
    assert_eq!(fs::read_dir(&directory.0).unwrap().count(), 1);
    run_command(directory.build_fewest("stress ghosts -- ./missing;true"))
        .assert_result(2, "error: cannot start `./missing;true`");
}
