//! Optional data parallelism.

use std::num::NonZeroUsize;

/// Runs `task` in a new rayon pool of at most `job_count` threads and one for each core, and passes
/// it their number. It runs on the calling thread if that is 1, or if no thread can be started.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(crate) fn run_in_pool<T: Send>(
    job_count: NonZeroUsize,
    task: impl FnOnce(usize) -> T + Send,
) -> T {
    #[cfg(feature = "rayon")]
    if job_count.get() > 1
        && let Ok(core_count) = std::thread::available_parallelism()
        && let thread_count @ 2.. = job_count.min(core_count).get()
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build()
    {
        return pool.install(|| task(thread_count));
    }
    task(1)
}

/// Maps `items` in order, in parallel if `job_count` exceeds 1 and the caller is inside a rayon pool.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(crate) fn map_in_pool<T: Sync, U: Send>(
    job_count: usize,
    items: &[T],
    convert: impl Fn(&T) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(feature = "rayon")]
    if job_count > 1 && rayon::current_thread_index().is_some() {
        use rayon::prelude::*;
        return items.par_iter().with_max_len(1).map(convert).collect();
    }
    items.iter().map(convert).collect()
}

/// Calls `update` with each of `items`, in parallel if there are several and the caller is inside a
/// rayon pool.
pub(crate) fn for_each_in_pool<T: Send>(items: &mut [T], update: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "rayon")]
    if items.len() > 1 && rayon::current_thread_index().is_some() {
        use rayon::prelude::*;
        return items.par_iter_mut().for_each(update);
    }
    items.iter_mut().for_each(update);
}
