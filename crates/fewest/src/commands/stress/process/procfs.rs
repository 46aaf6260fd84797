//! The resource usage of running processes, from Linux's `/proc`. On other systems, every
//! measurement here is 0.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Covers the error of the kernel's approximate per-CPU page counters.
const COUNTER_TOLERANCE: u64 = 2 << 20;
/// The unit of times in `/proc`: Linux's `USER_HZ` is 100.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// The state of a process and its descendants at one instant.
#[derive(Default)]
pub(super) struct Sample {
    /// The highest peak resident memory of one process, in bytes.
    pub(super) peak_memory: u64,
    /// The total CPU time, including that of descendants that have been reaped.
    pub(super) cpu_time: Duration,
    /// Whether a thread is running, or is waiting for a core or a disk.
    pub(super) is_active: bool,
}

/// Samples the running process `pid` and its descendants.
pub(super) fn sample_process_tree(pid: u32) -> Sample {
    let (mut stack, mut sample) = (vec![pid], Sample::default());
    // A parent is read before its children, so a child that is reaped meanwhile is not counted twice.
    while let Some(pid) = stack.pop() {
        let directory = Path::new("/proc").join(pid.to_string());
        sample.peak_memory = sample.peak_memory.max(read_peak(pid).unwrap_or(0));
        sample.cpu_time += read_stat(&directory).map_or_default(|(_, cpu_time)| cpu_time);
        for thread in fs::read_dir(directory.join("task")).into_iter().flatten().flatten() {
            sample.is_active |= read_stat(&thread.path()).is_some_and(|(is_active, _)| is_active);
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            stack.extend(children.split_whitespace().filter_map(|pid| pid.parse::<u32>().ok()));
        }
    }
    sample
}

/// Whether a child's `ru_maxrss`, in bytes, may be this process's peak and not the child's own.
/// Linux carries that value across `exec`, so it is never below the parent's at the time of spawn.
pub(super) fn may_be_inherited(max_rss: u64) -> bool {
    read_peak("self").is_some_and(|own_peak| max_rss <= own_peak + COUNTER_TOLERANCE)
}

fn read_peak(pid: impl Display) -> Option<u64> {
    let status = read_text(format!("/proc/{pid}/status"))?;
    let value = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(value.trim().parse::<u64>().ok()? * 1024)
}

/// Returns whether the process or thread in `directory` is active, and its CPU time.
fn read_stat(directory: &Path) -> Option<(bool, Duration)> {
    let stat = read_text(directory.join("stat"))?;
    // After the command name, which may contain `)`, proc_pid_stat(5) lists `state`, ten other
    // fields, and then `utime`, `stime`, `cutime` and `cstime`.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    let is_active = matches!(fields.next()?, "R" | "D");
    let ticks = fields.skip(10).take(4).filter_map(|field| field.parse::<u32>().ok());
    Some((is_active, ticks.map(|count| CLOCK_TICK * count).sum()))
}

/// The kernel truncates a command name to 15 bytes, so it may be invalid UTF-8.
fn read_text(path: impl AsRef<Path>) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}
