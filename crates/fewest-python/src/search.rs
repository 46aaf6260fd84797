//! Runs a search without the GIL, and names its outcome.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use search_core::{Cost, Limits, Outcome};

const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The size of a main thread's stack on Linux.
const STACK_SIZE: usize = 8 << 20;

/// Runs `search` within `time_limit`. An exception from a signal handler, such as
/// `KeyboardInterrupt`, cancels the search and is returned.
///
/// Python runs signal handlers only on its main thread, so the search gets a thread of its own.
pub(crate) fn run_search<T: Send>(
    py: Python<'_>,
    time_limit: Option<Duration>,
    search: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let cancel_flag = AtomicBool::new(false);
    let limits = Limits { time: time_limit, cancel: Some(&cancel_flag), ..Limits::NONE };
    thread::scope(|scope| {
        let (sender, mut receiver) = mpsc::channel::<()>();
        let worker =
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let _disconnect_on_exit = sender;
                search(&limits)
            })?;
        let mut signal_result = Ok(());
        while signal_result.is_ok() && is_connected_after_wait(py, &mut receiver) {
            signal_result = py.check_signals();
        }
        cancel_flag.store(true, Ordering::Relaxed);
        // PyO3 converts a resumed panic to an exception.
        let value = py.detach(|| worker.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        signal_result.map(|()| value)
    })
}

fn is_connected_after_wait(py: Python<'_>, receiver: &mut mpsc::Receiver<()>) -> bool {
    py.detach(move || receiver.recv_timeout(SIGNAL_POLL_INTERVAL) == Err(RecvTimeoutError::Timeout))
}

/// Returns the `status` of `outcome`, as in the command's JSON.
pub(crate) fn get_status<S, C>(outcome: &Outcome<S, C>) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Stopped { .. } => "stopped",
    }
}

/// Returns the status, the lower bound and the steps of a puzzle's best solution. Each step costs 1.
pub(crate) fn split_outcome<T>(outcome: Outcome<Vec<T>>) -> (&'static str, Cost, Option<Vec<T>>) {
    let status = get_status(&outcome);
    match outcome {
        Outcome::Solved(steps) => (status, steps.len() as Cost, Some(steps)),
        Outcome::Stopped { lower_bound, best, .. } => (status, lower_bound, best),
        Outcome::Unsolvable => unreachable!("every shelf and every floor has a solution"),
    }
}
