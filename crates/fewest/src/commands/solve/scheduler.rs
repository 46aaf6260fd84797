//! Splits batches of cases into chunks, and runs each chunk as a rayon task.
//!
//! Starting threads takes longer than solving a typical judge's file. So the reader thread solves
//! cases by itself for [`SEQUENTIAL_TIME`], and a search that exceeds it is restarted in the pool.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::context::SolveContext;
use crate::puzzle::Puzzle;
use crate::timer::Timer;

const SEQUENTIAL_TIME: Duration = Duration::from_millis(1);
/// Long enough to amortize the task and the write, and short enough to balance the load.
const TARGET_CHUNK_TIME: Duration = Duration::from_millis(1);
/// The maximum delay of a record that precedes a slow case in its chunk.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);
const SLOTS_PER_THREAD: usize = 16;
/// More threads would only use more memory.
const MAX_THREADS_PER_CORE: usize = 4;

pub(super) struct Scheduler {
    pub(super) context: Arc<SolveContext>,
    jobs: Option<NonZeroUsize>,
    next_number: u64,
    sequential_deadline: Instant,
    /// The size of the next chunk, which tasks adapt to [`TARGET_CHUNK_TIME`].
    chunk_size: Arc<AtomicUsize>,
    /// The pool, unless there is one job or no thread could be spawned, and the flush timer.
    threads: Option<(Option<ThreadPool>, Timer)>,
}

impl Scheduler {
    pub(super) fn new(
        context: SolveContext,
        jobs: Option<NonZeroUsize>,
        first_number: u64,
    ) -> Self {
        Self {
            context: Arc::new(context),
            jobs,
            next_number: first_number,
            sequential_deadline: Instant::now() + SEQUENTIAL_TIME,
            chunk_size: Arc::new(AtomicUsize::new(1)),
            threads: None,
        }
    }

    /// Solves the cases of `batch` or queues them, and leaves it empty.
    pub(super) fn submit_batch<P: Puzzle>(&mut self, batch: &mut Vec<P::Case>) {
        if self.threads.is_none() && Instant::now() < self.sequential_deadline {
            self.solve_sequentially::<P>(batch, Some(self.sequential_deadline));
        }
        if batch.is_empty() {
            return;
        }
        let (pool, _) = self.threads.get_or_insert_with(|| {
            let context = Arc::clone(&self.context);
            (
                build_pool(self.jobs),
                Timer::start(FLUSH_PERIOD, move || context.output.flush_ready()),
            )
        });
        let Some(pool) = pool else { return self.solve_sequentially::<P>(batch, None) };

        let (mut cases, capacity) =
            (batch.drain(..), SLOTS_PER_THREAD * pool.current_num_threads());
        while cases.len() > 0 {
            let slot = self.context.output.reserve_slot(self.next_number, capacity);
            let chunk: Vec<_> =
                cases.by_ref().take(self.chunk_size.load(Ordering::Relaxed)).collect();
            self.next_number += chunk.len() as u64;
            let (context, chunk_size) = (Arc::clone(&self.context), Arc::clone(&self.chunk_size));
            pool.spawn_fifo(move || {
                let start_time = Instant::now();
                context.solve_chunk::<P>(&chunk, &slot, None);
                // Growing gradually keeps one easy case from putting many hard ones in one chunk.
                let growth = TARGET_CHUNK_TIME.div_duration_f64(start_time.elapsed()).min(2.0);
                chunk_size
                    .store((growth * chunk.len() as f64).max(1.0) as usize, Ordering::Relaxed);
            });
        }
    }

    /// Solves the cases of `batch` on this thread until `deadline`, and removes them.
    fn solve_sequentially<P: Puzzle>(
        &mut self,
        batch: &mut Vec<P::Case>,
        deadline: Option<Instant>,
    ) {
        let slot = self.context.output.reserve_slot(self.next_number, 1);
        let done_count = self.context.solve_chunk::<P>(batch, &slot, deadline);
        self.next_number += batch.drain(..done_count).len() as u64;
    }
}

fn build_pool(jobs: Option<NonZeroUsize>) -> Option<ThreadPool> {
    if jobs == Some(NonZeroUsize::MIN) {
        return None;
    }
    let core_count = thread::available_parallelism().map_or(1, usize::from);
    let thread_count = jobs.map_or(core_count, usize::from).min(MAX_THREADS_PER_CORE * core_count);
    ThreadPoolBuilder::new().num_threads(thread_count).build().ok()
}
