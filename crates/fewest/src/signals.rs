//! Cooperative cancellation by SIGINT, SIGTERM and SIGHUP.
//!
//! The first signal sets the process-wide cancel flag, so that searches stop and their results are
//! printed. A second signal has its default action, which terminates the process.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::signal;
use signal_hook::low_level;

/// Signals within this interval count as one, because `timeout` sends its signal twice: to the
/// child, and to the process group.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(25);

/// Ctrl-C, and the signals that `timeout`, containers, job schedulers and a closed terminal send.
pub(crate) const INTERRUPT_SIGNALS: &[c_int] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];

static CANCEL_FLAG: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error of an operation that found the cancel flag set. It is never printed.
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub(crate) struct Cancelled;

/// Returns the flag for [`search_core::Limits::cancel`].
#[inline]
pub(crate) fn get_cancel_flag() -> &'static AtomicBool {
    &CANCEL_FLAG
}

/// Sets the cancel flag without a signal, because no further result can be written.
pub(crate) fn request_cancel() {
    CANCEL_FLAG.store(true, Ordering::Relaxed);
}

/// Fails if the cancel flag is set.
#[inline]
pub(crate) fn check_cancelled() -> Result<(), Cancelled> {
    if CANCEL_FLAG.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
}

/// Whether a handled signal has arrived.
pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Installs the handler for [`INTERRUPT_SIGNALS`].
pub(crate) fn install_interrupt_handler() -> io::Result<()> {
    install_handlers(INTERRUPT_SIGNALS)
}

/// Installs the handler for each of `signals` that the parent process has not set to be ignored,
/// as `nohup` and a script's background jobs do.
#[expect(unsafe_code, reason = "the safe handlers cannot debounce without a thread")]
pub(crate) fn install_handlers(signals: &[c_int]) -> io::Result<()> {
    static FIRST_SIGNAL_MICROS: AtomicU64 = AtomicU64::new(u64::MAX);
    let start = Instant::now();
    for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
        let handler = move || {
            let micros = start.elapsed().as_micros() as u64;
            let first_micros = FIRST_SIGNAL_MICROS.fetch_min(micros, Ordering::Relaxed);
            if Duration::from_micros(micros.saturating_sub(first_micros)) > DEBOUNCE_INTERVAL {
                let _ = low_level::emulate_default_handler(signal);
            }
            INTERRUPTED.store(true, Ordering::Relaxed);
            request_cancel();
        };
        // SAFETY: `handler` is async-signal-safe. It reads the monotonic clock, updates atomics,
        // and calls `emulate_default_handler`, which is documented as async-signal-safe.
        unsafe { low_level::register(signal, handler) }?;
    }
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std nor rustix can query a signal's disposition")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only writes
    // the current action to `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
