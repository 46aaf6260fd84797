//! Termination signals, and the progress line of a search that is still running.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{build_command, parse_records};

const EASY_SHELF: &str = "2\n2 1\n";
/// Its distance is 16 and its heuristic value 10, and each node has 4,495 successors. No machine
/// finishes the textbook search.
const HARD_SHELF: &str =
    "30\n30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n";
const SIGNALS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

/// A running command with piped standard input and output, and a terminal as its standard error.
/// It is killed on drop.
struct Process {
    child: Child,
    stdout: BufReader<ChildStdout>,
    terminal: File,
}

impl Process {
    /// Spawns `command` and writes `input`, leaving standard input open.
    fn spawn(command: Command, input: &str) -> Self {
        Self::spawn_with_term(command, input, "xterm")
    }

    fn spawn_with_term(mut command: Command, input: &str, term: &str) -> Self {
        // A background job ignores SIGINT. Only a handled signal is reset to its default by exec.
        for signal in SIGNALS.map(Signal::as_raw) {
            let condition = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(signal, condition).unwrap();
        }
        let terminal = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&terminal).and_then(|()| unlockpt(&terminal)).unwrap();
        let path = ptsname(&terminal, Vec::new()).unwrap().into_string().unwrap();
        command.env("TERM", term).stderr(File::options().write(true).open(path).unwrap());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let process = Self { child, stdout, terminal: terminal.into() };
        process.write_input(input);
        process
    }

    fn write_input(&self, input: &str) {
        self.child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    }

    fn skip_until_line(&mut self, prefix: &str) {
        assert!((&mut self.stdout).lines().any(|line| line.unwrap().starts_with(prefix)));
    }

    /// Waits until the progress line contains `expected`, which shows that a search is running.
    fn wait_for_progress(&self, expected: &str) {
        let mut lines = BufReader::new(&self.terminal).split(b'\r');
        assert!(lines.any(|line| String::from_utf8_lossy(&line.unwrap()).contains(expected)));
    }

    /// Returns all that the process, which has exited, wrote to standard error.
    fn read_terminal(&mut self) -> String {
        // On Linux, the read fails once the terminal is closed.
        let mut bytes = Vec::new();
        let _ = self.terminal.read_to_end(&mut bytes);
        String::from_utf8(bytes).unwrap()
    }

    fn send_signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Sends `signal`, asserts exit status 130, and returns the remaining output.
    fn interrupt_and_wait(&mut self, signal: Signal) -> String {
        self.send_signal(signal);
        let mut text = String::new();
        self.stdout.read_to_string(&mut text).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130), "{text}");
        text
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn solve_prints_the_bounds_and_the_answers_queued_behind_them() {
    let line = "solve booksort --exact --method textbook --format json --jobs 2";
    for (signal, closes_input) in SIGNALS.into_iter().zip([false, true, true]) {
        let input = format!("4\n{EASY_SHELF}{HARD_SHELF}{EASY_SHELF}{EASY_SHELF}");
        let mut process = Process::spawn(build_command(line), &input);
        process.child.stdin.take_if(|_| closes_input);
        process.skip_until_line(r#"{"case":1,"status":"solved""#);
        process.wait_for_progress("3 done; case 2: at least");

        let records = parse_records(&process.interrupt_and_wait(signal));
        let statuses: Vec<_> = records.iter().map(|record| &record["status"]).collect();
        assert_eq!(statuses[0], "stopped");
        assert!(records[0]["lower_bound"].as_u64().unwrap() >= 10);
        assert!(records.len() == 3 && records[2]["case"] == 4 && statuses[2] == "solved");
    }
}

#[test]
fn solve_leaves_no_gap_between_its_records() {
    let group = EASY_SHELF.repeat(200) + HARD_SHELF;
    let line = "solve booksort --exact --method textbook --format json --jobs 2";
    let mut process = Process::spawn(build_command(line), &format!("1005\n{}", group.repeat(5)));
    process.skip_until_line(r#"{"case":200,"#);
    process.wait_for_progress("at least");
    let records = parse_records(&process.interrupt_and_wait(Signal::INT));
    assert_eq!(records[0]["status"], "stopped");
    assert!(records.iter().zip(201..).all(|(record, number)| record["case"] == number));
}

#[test]
fn a_running_search_prints_its_bound_and_no_later_case_starts() {
    let table = [
        ("solve --jobs 1", "1", "? "),
        ("show", "Case 1", "Case 2: Ctrl-C stopped the search; it costs at least "),
        ("compare --time-limit 1h", "case 2", "textbook "),
    ];
    for (subcommand, earlier_line, expected_prefix) in table {
        let command = build_command(&format!("{subcommand} booksort --exact --method textbook"));
        let mut process =
            Process::spawn(command, &format!("3\n{EASY_SHELF}{HARD_SHELF}{EASY_SHELF}"));
        process.skip_until_line(earlier_line);
        process.wait_for_progress("at least");
        let text = process.interrupt_and_wait(Signal::INT);
        assert!(text.lines().last().unwrap().starts_with(expected_prefix), "{text}");
    }
}

#[test]
fn a_blocked_read_is_cancelled_without_an_error() {
    for (subcommand, earlier_line) in [("solve", "1"), ("show", "Case 1"), ("compare", "case 1")] {
        let command = build_command(&format!("{subcommand} booksort"));
        let mut process =
            Process::spawn_with_term(command, &format!("2\n{EASY_SHELF}3\n1 "), "dumb");
        process.skip_until_line(earlier_line);
        process.interrupt_and_wait(Signal::INT);
        assert_eq!(process.read_terminal(), "");
    }
}

#[test]
fn a_second_interrupt_terminates_a_process_that_is_blocked_on_output() {
    use std::os::unix::process::ExitStatusExt;

    // The single record exceeds the pipe's capacity.
    let checkerboard = format!("{}\n{}\n", "10".repeat(250), "01".repeat(250)).repeat(250);
    let command = build_command("solve carpets --format json");
    let mut process = Process::spawn(command, &format!("500 500\n{checkerboard}"));
    assert_ne!(process.stdout.fill_buf().unwrap(), b"");
    // Signals in quick succession count as one, so they are repeated until the process exits.
    let status = loop {
        process.send_signal(Signal::INT);
        sleep(Duration::from_millis(100));
        if let Some(status) = process.child.try_wait().unwrap() {
            break status;
        }
    };
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap "" INT; exec "$0" solve booksort"#, env!("CARGO_BIN_EXE_fewest")]);
    let mut process = Process::spawn(command, &format!("2\n{EASY_SHELF}"));
    process.skip_until_line("1");
    process.send_signal(Signal::INT);
    process.write_input("1\n1\n");
    process.skip_until_line("0");
    assert!(process.child.wait().unwrap().success());
}

#[test]
fn the_progress_line_appears_on_a_terminal_unless_it_is_dumb() {
    let [mut dumb_process, process] = ["dumb", "xterm"].map(|term| {
        let command = build_command("solve booksort --exact --method textbook");
        let input = format!("2\n{EASY_SHELF}{HARD_SHELF}");
        let mut process = Process::spawn_with_term(command, &input, term);
        process.skip_until_line("1");
        process
    });
    process.wait_for_progress("case 2: at least");
    dumb_process.interrupt_and_wait(Signal::INT);
    assert_eq!(dumb_process.read_terminal(), "");
}
