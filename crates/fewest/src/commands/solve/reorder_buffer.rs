//! Restores input order to records that are completed out of order.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use crate::output::progress::ProgressBar;
use crate::signals::{check_cancelled, request_cancel};

const NOT_POISONED: &str = "no thread panics while it holds a lock";

/// A queue of [`Slot`]s, whose text is written to standard output front first.
pub(super) struct ReorderBuffer {
    state: Mutex<BufferState>,
    slot_removed: Condvar,
    pub(super) progress_bar: ProgressBar,
}

#[derive(Default)]
struct BufferState {
    slots: VecDeque<Arc<Slot>>,
    /// The highest first case number of a slot that has been started.
    last_started: u64,
    /// Whether a limit stopped a case whose record was written.
    has_stopped_case: bool,
    /// The first write error. All later text is discarded.
    error: Option<io::Error>,
}

/// The unwritten records of consecutive cases.
pub(super) struct Slot {
    pub(super) first_number: u64,
    state: Mutex<SlotState>,
}

#[derive(Default)]
struct SlotState {
    text: Vec<u8>,
    has_stopped_case: bool,
    is_complete: bool,
}

impl Slot {
    /// Calls `write_records`, which appends text and returns `false` if a limit stopped a case.
    #[inline]
    pub(super) fn append_records(&self, write_records: impl FnOnce(&mut Vec<u8>) -> bool) {
        let mut state = lock_mutex(&self.state);
        state.has_stopped_case |= !write_records(&mut state.text);
    }
}

impl ReorderBuffer {
    pub(super) fn new(progress_bar: ProgressBar) -> Self {
        Self { state: Mutex::default(), slot_removed: Condvar::new(), progress_bar }
    }

    /// Waits until there are fewer than `capacity` slots, and appends one.
    pub(super) fn reserve_slot(&self, first_number: u64, capacity: usize) -> Arc<Slot> {
        let slot = Arc::new(Slot { first_number, state: Mutex::default() });
        self.wait_for_length(capacity - 1).slots.push_back(Arc::clone(&slot));
        slot
    }

    /// Marks `slot` as started, and returns whether its remaining cases must be solved. A cancelled
    /// run skips them unless a later slot has started, because a gap would misnumber its answers.
    pub(super) fn continue_slot(&self, slot: &Slot) -> bool {
        let mut state = lock_mutex(&self.state);
        if check_cancelled().is_err() {
            return state.error.is_none() && slot.first_number < state.last_started;
        }
        state.last_started = state.last_started.max(slot.first_number);
        true
    }

    /// Marks `slot` as complete, and writes all text that is ready.
    pub(super) fn complete_slot(&self, slot: &Slot) {
        lock_mutex(&slot.state).is_complete = true;
        self.flush_ready();
    }

    /// Writes the text of the slots up to and including the first incomplete one.
    pub(super) fn flush_ready(&self) {
        let mut state = lock_mutex(&self.state);
        while let Some(front) = state.slots.front() {
            let SlotState { text, has_stopped_case, is_complete } =
                mem::take(&mut *lock_mutex(&front.state));
            if state.error.is_none() && !text.is_empty() {
                state.has_stopped_case |= has_stopped_case;
                let write =
                    || io::stdout().write_all(&text).inspect_err(|_| request_cancel()).err();
                let shares_terminal = self.progress_bar.is_enabled() && io::stdout().is_terminal();
                state.error =
                    if shares_terminal { self.progress_bar.suspend(write) } else { write() };
            }
            if !is_complete {
                break;
            }
            state.slots.pop_front();
            self.slot_removed.notify_one();
        }
    }

    /// Waits for every slot. Returns whether a limit stopped a case, and any write error.
    pub(super) fn finish(&self) -> (bool, io::Result<()>) {
        let mut state = self.wait_for_length(0);
        // Another thread may still hold this buffer, so no drop erases the progress line.
        self.progress_bar.suspend(|| ());
        (state.has_stopped_case, state.error.take().map_or(Ok(()), Err))
    }

    fn wait_for_length(&self, max_length: usize) -> MutexGuard<'_, BufferState> {
        let is_too_long = |state: &mut BufferState| state.slots.len() > max_length;
        self.slot_removed.wait_while(lock_mutex(&self.state), is_too_long).expect(NOT_POISONED)
    }
}

fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect(NOT_POISONED)
}
