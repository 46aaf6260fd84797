//! The progress line, which appears on a terminal after one second of solving.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use console::Term;
use search_core::{Limits, Progress};
use thousands::Separable;

use crate::signals::get_cancel_flag;
use crate::timer::Timer;

const REDRAW_PERIOD: Duration = Duration::from_millis(50);
const DISPLAY_DELAY: Duration = Duration::from_secs(1);

/// Runs one `search` with the progress line, which names `case_number` if there is one. The limits
/// passed to `search` are `time_limit`, the cancel flag and the progress callback.
pub(crate) fn run_with_progress<T>(
    case_number: Option<u64>,
    time_limit: Option<Duration>,
    search: impl FnOnce(&Limits) -> T,
) -> T {
    let progress_bar = ProgressBar::start();
    progress_bar.begin_task();
    let callback = |progress| progress_bar.update(case_number, progress);
    search(&Limits {
        time: time_limit,
        cancel: Some(get_cancel_flag()),
        progress: progress_bar.is_enabled().then_some(&callback),
        ..Limits::NONE
    })
}

/// The progress line on standard error, which is erased on drop. It is disabled unless standard
/// error is a terminal that can erase a line.
pub(crate) struct ProgressBar(Option<(Arc<Mutex<ProgressState>>, Timer)>);

#[derive(Default)]
struct ProgressState {
    /// The line is hidden while this is 0, because the user may be typing the next case.
    active_task_count: usize,
    active_since: Option<Instant>,
    completed_case_count: u64,
    /// The latest update: its case number, bounds and node counts.
    latest: Option<(Option<u64>, Progress)>,
    is_visible: bool,
}

impl ProgressBar {
    pub(crate) fn start() -> Self {
        let is_dumb_terminal = || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self((io::stderr().is_terminal() && !is_dumb_terminal()).then(|| {
            let state = Arc::<Mutex<ProgressState>>::default();
            let timer_state = Arc::clone(&state);
            let redraw = move || {
                if let Ok(mut state) = timer_state.lock() {
                    state.redraw();
                }
            };
            (state, Timer::start(REDRAW_PERIOD, redraw))
        }))
    }

    pub(crate) fn is_enabled(&self) -> bool {
        self.0.is_some()
    }

    fn lock_state(&self) -> Option<MutexGuard<'_, ProgressState>> {
        self.0.as_ref()?.0.lock().ok()
    }

    /// Records that a thread starts solving.
    pub(crate) fn begin_task(&self) {
        if let Some(mut state) = self.lock_state() {
            state.active_task_count += 1;
        }
    }

    /// Records that a thread stops solving, having completed `case_count` cases.
    pub(crate) fn end_task(&self, case_count: usize) {
        if let Some(mut state) = self.lock_state() {
            state.active_task_count -= 1;
            state.completed_case_count += case_count as u64;
        }
    }

    /// Records a search's `progress`. The update is dropped if another thread holds the lock.
    pub(crate) fn update(&self, case_number: Option<u64>, progress: Progress) {
        // Most searches end within a few expansions, and would only contend for the lock.
        if (progress.stats.expanded >= 64 || progress.upper_bound.is_some())
            && let Some((state, _)) = &self.0
            && let Ok(mut state) = state.try_lock()
        {
            state.latest = Some((case_number, progress));
        }
    }

    /// Erases the line, and blocks redrawing while `print` writes to the terminal.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut state = self.lock_state();
        if let Some(state) = &mut state {
            state.erase();
        }
        print()
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if let Some(mut state) = self.lock_state() {
            // The timer may fire once more.
            state.active_task_count = 0;
            state.erase();
        }
    }
}

impl ProgressState {
    fn redraw(&mut self) {
        if self.active_task_count == 0 {
            self.active_since = None;
            return self.erase();
        }
        let elapsed = self.active_since.get_or_insert_with(Instant::now).elapsed();
        if elapsed >= DISPLAY_DELAY {
            let _ = self.draw(elapsed);
        }
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_visible) {
            let _ = Term::stderr().clear_line();
        }
    }

    fn draw(&mut self, elapsed: Duration) -> io::Result<()> {
        let line = self.format_line(elapsed);
        let terminal = Term::buffered_stderr();
        // A wrapped line could not be erased.
        let max_length = usize::from(terminal.size().1).saturating_sub(1);
        self.is_visible = true;
        terminal.clear_line()?;
        terminal.write_str(&line[..line.len().min(max_length)])?;
        terminal.flush()
    }

    fn format_line(&self, elapsed: Duration) -> String {
        let mut line = format!("{} {}s", format_indeterminate_bar(elapsed), elapsed.as_secs());
        if self.completed_case_count > 0 {
            let _ = write!(line, "; {} done", self.completed_case_count.separate_with_commas());
        }
        if let Some((case_number, Progress { lower_bound, upper_bound, stats })) = self.latest {
            let case = case_number.map_or_default(|number| format!("case {number}: "));
            let upper_bound = upper_bound.map_or_default(|cost| format!(", at most {cost}"));
            let node_count = stats.expanded.separate_with_commas();
            let _ = write!(line, "; {case}at least {lower_bound}{upper_bound}, {node_count} nodes");
        }
        line
    }
}

/// The remaining work of a search is unknown, so the bar only oscillates.
fn format_indeterminate_bar(elapsed: Duration) -> String {
    const MAX_OFFSET: usize = 9;
    let offset = (elapsed.as_millis() as usize / 100 % (2 * MAX_OFFSET)).abs_diff(MAX_OFFSET);
    format!("[{}==={}]", " ".repeat(offset), " ".repeat(MAX_OFFSET - offset))
}
