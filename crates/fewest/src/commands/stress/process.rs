//! Runs the program under test once, within resource limits, and kills what it leaves running.

mod procfs;

use std::ffi::OsString;
use std::io::{self, PipeWriter, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::{ResUse, Wait4};

use crate::signals::{INTERRUPT_SIGNALS, check_cancelled, install_handlers};

/// A program may sleep for this many times its limit on CPU time.
pub(super) const IDLE_TIME_FACTOR: u32 = 2;
/// The number of trailing bytes of standard error that are kept.
const STDERR_CAPACITY: usize = 4096;
/// The poll interval grows with the running time, so that short runs also get memory samples.
const MIN_POLL_INTERVAL: Duration = Duration::from_micros(200);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long to wait for end of file after the kill. Only a process that has left the process
/// group can keep a pipe open.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
/// The capacity that POSIX guarantees for a pipe.
const MIN_PIPE_CAPACITY: usize = 512;

/// The limits beyond which a run is killed. Sizes are in bytes.
#[derive(Clone, Copy)]
pub(super) struct ResourceLimits {
    /// The limit on [`Run::get_charged_time`].
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) output: usize,
}

/// The observed behavior of the program on one input.
#[derive(Default)]
pub(super) struct Run {
    /// `None` if the program was killed for exceeding a limit.
    pub(super) status: Option<ExitStatus>,
    /// The user and system time of all its processes.
    pub(super) cpu_time: Duration,
    /// The wall-clock time during which it was not seen to be active. Waiting for a core does not
    /// count, so the load on the machine cannot cause a timeout.
    idle_time: Duration,
    /// The peak resident memory of its largest process, in bytes.
    pub(super) peak_memory: u64,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    /// The final file offset of standard input. Reopening or mapping the file leaves it at 0.
    stdin_offset: u64,
}

/// Bytes that a reader thread has read from the program.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Run {
    /// Returns the time that counts against the limit: the CPU time, unless the program mostly slept.
    pub(super) fn get_charged_time(&self) -> Duration {
        self.cpu_time.max(self.idle_time / IDLE_TIME_FACTOR)
    }

    fn append_output(&mut self, chunk: Chunk) {
        match chunk {
            Chunk::Stdout(bytes) => self.stdout.extend(bytes),
            Chunk::Stderr(bytes) => {
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_CAPACITY));
            }
        }
    }
}

/// The program under test.
pub(super) struct Program<'a> {
    /// The executable, followed by its arguments.
    command: &'a [OsString],
}

impl<'a> Program<'a> {
    /// Also installs signal handlers, so that the program is killed before this process exits.
    pub(super) fn new(command: &'a [OsString]) -> io::Result<Self> {
        install_signal_handlers()?;
        Ok(Self { command })
    }

    /// Runs the program with a file that contains `input` as its standard input, as judges do.
    pub(super) fn run(&self, input: &[u8], limits: ResourceLimits) -> Result<Run> {
        let mut file = tempfile::tempfile().context("cannot create a temporary file")?;
        file.write_all(input).context("cannot write a temporary file")?;
        file.rewind()?;
        let run = self.run_with_stdin(file.try_clone()?.into(), limits)?;
        Ok(Run { stdin_offset: file.stream_position()?, ..run })
    }

    /// Whether the program did not read `input` in `run`. A program that opens `/dev/stdin` does
    /// not advance the file offset, so a second run on a pipe must confirm it.
    pub(super) fn ignores_stdin(
        &self,
        input: &[u8],
        run: &Run,
        limits: ResourceLimits,
    ) -> Result<bool> {
        if run.stdin_offset > 0 {
            return Ok(false);
        }
        let prefix = &input[..input.len().min(MIN_PIPE_CAPACITY)];
        let (mut reader, mut writer) = io::pipe()?;
        writer.write_all(prefix)?;
        drop(writer);
        let rerun = self.run_with_stdin(reader.try_clone()?.into(), limits)?;
        // A program that maps its input consumes nothing either, but behaves differently.
        let is_unchanged = (rerun.status, &rerun.stdout) == (run.status, &run.stdout);
        Ok(is_unchanged && reader.read_to_end(&mut Vec::new())? == prefix.len())
    }

    fn run_with_stdin(&self, stdin: Stdio, limits: ResourceLimits) -> Result<Run> {
        check_cancelled()?;
        let (sender, receiver) = mpsc::sync_channel(16);
        let stdout = spawn_reader(sender.clone(), Chunk::Stdout)?;
        let stderr = spawn_reader(sender, Chunk::Stderr)?;
        let (mut exec_reader, exec_writer) = io::pipe()?;

        let mut child = spawn_process_group(
            Command::new(&self.command[0])
                .args(&self.command[1..])
                .stdin(stdin)
                .stdout(stdout)
                .stderr(stderr),
        )
        .with_context(|| self.format_spawn_error())?;
        // `spawn` can return while the child still shares this address space, which a memory
        // sample would measure. The close-on-exec pipe reaches end of file only after that.
        drop(exec_writer);
        let _ = exec_reader.read(&mut [0]);

        let mut run = Run::default();
        let usage = monitor_child(&mut child, &receiver, limits, &mut run);
        kill_process_group(&child);
        let usage = if let Some(usage) = usage? {
            run.status = Some(usage.status);
            usage
        } else {
            // The child may have left its process group.
            child.kill()?;
            child.wait4()?
        };
        check_cancelled()?;
        run.cpu_time = run.cpu_time.max(usage.rusage.utime + usage.rusage.stime);
        if !procfs::may_be_inherited(usage.rusage.maxrss) {
            run.peak_memory = run.peak_memory.max(usage.rusage.maxrss);
        }

        let drain_start = Instant::now();
        while run.stdout.len() <= limits.output
            && let Some(timeout) = DRAIN_TIMEOUT.checked_sub(drain_start.elapsed())
            && let Ok(chunk) = receiver.recv_timeout(timeout)
        {
            run.append_output(chunk);
        }
        Ok(run)
    }

    fn format_spawn_error(&self) -> String {
        let name = self.command[0].to_string_lossy();
        let hint = if name.contains(' ') {
            " (COMMAND runs without a shell, so pass each argument separately)"
        } else if std::path::Path::new(&*name).is_file() {
            " (give an executable as a path such as ./a.out, and a script after its interpreter)"
        } else {
            ""
        };
        format!("cannot start `{name}`{hint}")
    }
}

/// Creates a pipe, and a thread that forwards its contents to `sender`. Returns the write end.
fn spawn_reader(sender: SyncSender<Chunk>, wrap: fn(Vec<u8>) -> Chunk) -> io::Result<PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && sender.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(writer)
}

/// Records output, time and memory in `run` until `child` exits. Returns `None`, with `child` still
/// running, if it exceeds `limits` or the command is cancelled.
fn monitor_child(
    child: &mut Child,
    receiver: &Receiver<Chunk>,
    limits: ResourceLimits,
    run: &mut Run,
) -> io::Result<Option<ResUse>> {
    let (start, mut sample_time) = (Instant::now(), Duration::ZERO);
    loop {
        // The clock is read first, so that a delay in this process cannot cause a false timeout.
        let elapsed = start.elapsed();
        if let Some(usage) = child.try_wait4()? {
            return Ok(Some(usage));
        }
        let poll_interval = (elapsed / 4).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL);
        if elapsed >= sample_time + poll_interval {
            let sample = procfs::sample_process_tree(child.id());
            run.peak_memory = run.peak_memory.max(sample.peak_memory);
            run.cpu_time = run.cpu_time.max(sample.cpu_time);
            if !sample.is_active {
                run.idle_time += elapsed.saturating_sub(sample_time);
            }
            sample_time = elapsed;
        }
        if run.get_charged_time() > limits.time
            || run.peak_memory > limits.memory
            || run.stdout.len() > limits.output
            || check_cancelled().is_err()
        {
            return Ok(None);
        }
        match receiver.recv_timeout(poll_interval) {
            Ok(chunk) => run.append_output(chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(MIN_POLL_INTERVAL),
        }
    }
}

cfg_select! {
    unix => {
        fn install_signal_handlers() -> io::Result<()> {
            use signal_hook::consts::{SIGCHLD, SIGQUIT};

            // If SIGCHLD is inherited as ignored, the kernel discards exit statuses. Any handler
            // prevents that, and `exec` resets it to the default for the program.
            signal_hook::flag::register(SIGCHLD, std::sync::Arc::default())?;
            install_handlers(&[INTERRUPT_SIGNALS, &[SIGQUIT]].concat())
        }

        fn spawn_process_group(command: &mut Command) -> io::Result<Child> {
            std::os::unix::process::CommandExt::process_group(command, 0).spawn()
        }

        /// Kills the group of `leader`, whose other members may outlive it.
        fn kill_process_group(leader: &Child) {
            use rustix::process::{self, Pid, Signal};

            // It fails if the group is already empty.
            let _ = process::kill_process_group(Pid::from_child(leader), Signal::KILL);
        }
    }
    // Without process groups, only the child itself is killed.
    _ => {
        fn install_signal_handlers() -> io::Result<()> {
            install_handlers(INTERRUPT_SIGNALS)
        }

        fn spawn_process_group(command: &mut Command) -> io::Result<Child> {
            command.spawn()
        }

        fn kill_process_group(_leader: &Child) {}
    }
}
