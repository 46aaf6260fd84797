//! How `fewest stress` handles signals, and kills the program's process group.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{CommandOutput, TestDirectory, run_command};

/// Spawns `command`, and waits until the program under test has created the file `started`.
fn spawn_and_wait_for_start(directory: &TestDirectory, command: &mut Command) -> Child {
    let command = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while fs::remove_file(directory.get_path("started")).is_err() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    child
}

/// Sends `signal` to `child`, and waits for it and for the descendant that holds the file `lock`.
fn send_signal_and_wait(
    directory: &TestDirectory,
    child: Child,
    signal: Option<Signal>,
) -> CommandOutput {
    if let Some(signal) = signal {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    let output = child.wait_with_output().unwrap();
    File::open(directory.get_path("lock")).unwrap().lock().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    CommandOutput { exit_code: output.status.code().unwrap(), text }
}

pub fn signal_and_timeout_kill_the_process_group(directory: &TestDirectory) {
    for (flags, signal, exit_code, heading) in [
        ("--time-limit 1h", Some(Signal::TERM), 130, "Interrupted."),
        ("--time-limit 500ms", None, 1, "Time Limit Exceeded"),
    ] {
        let mut command = directory.build_stress("booksort", flags, "spawns-child");
        let child = spawn_and_wait_for_start(directory, &mut command);
        send_signal_and_wait(directory, child, signal).assert_result(exit_code, heading);
    }
}

pub fn interrupted_shrinking_reports_and_saves_the_failure(directory: &TestDirectory) {
    let flags = "--time-limit 1h --save failure";
    let mut command = directory.build_stress("booksort", flags, "wrong-once-then-hangs");
    let child = spawn_and_wait_for_start(directory, &mut command);
    send_signal_and_wait(directory, child, Some(Signal::TERM))
        .assert_result(130, "Wrong Answer")
        .assert_contains("Shrinking stopped early");
    assert!(directory.read_file("failure.ans").starts_with(char::is_numeric));
}

pub fn hangup_is_ignored_under_nohup(directory: &TestDirectory) {
    let stress = directory.build_stress("booksort", "--time-limit 500ms", "spawns-child");
    let mut command = Command::new("nohup");
    command.current_dir(&directory.0).arg(stress.get_program()).args(stress.get_args());
    let child = spawn_and_wait_for_start(directory, command.env_remove("CLICOLOR_FORCE"));
    send_signal_and_wait(directory, child, Some(Signal::HUP))
        .assert_result(1, "Time Limit Exceeded");
}

pub fn inherited_ignored_sigchld_is_reset(directory: &TestDirectory) {
    let stress = directory.build_stress("booksort", "--duration 0s", "correct");
    // Unlike dash, bash passes an ignored SIGCHLD on.
    let mut command = Command::new("bash");
    command.args(["-c", r#"trap "" CHLD; exec "$0" "$@""#]);
    command.arg(stress.get_program()).args(stress.get_args()).env_remove("CLICOLOR_FORCE");
    run_command(command).assert_result(0, "Accepted.");
}
