//! Parallel IDA*.
//!
//! Each iteration is split at one depth into subtrees, which the threads take in the serial order.
//! A solution cancels only the subtrees after its own, so the result is that of the serial search.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::IdaStar;
use super::duplicates::{DuplicateDetector, PathLocal};
use super::iteration::{Iteration, IterationResult};
use super::path_node::{PathNode, break_with_path};
use crate::cost::CostValue;
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::outcome::{PathOf, Report};
use crate::problem::Problem;
use crate::threshold::Threshold;

/// Subtrees differ widely in size, so each thread needs many.
const SUBTREES_PER_THREAD: usize = 256;
/// The split depth for a problem that has too few subtrees at every smaller depth.
const MAX_SPLIT_DEPTH: usize = 48;

type PathResult<P, C> = IterationResult<PathOf<P, C>, C>;

impl<P, R, C> IdaStar<'_, P, R, C>
where
    P: Problem<C, State: Send + Sync, Move: Send + Sync> + Sync,
    R: PathLocal<P, C> + Sync,
    C: CostValue + Send + Sync,
{
    /// Finds the same path as [`solve_within`](Self::solve_within), on rayon's current thread pool.
    ///
    /// The node counts vary from run to run. The threads get equal shares of a node limit, and
    /// progress is reported between iterations.
    ///
    /// ```
    /// use search_core::{IdaStar, Limits, from_fn};
    ///
    /// let count = from_fn(|&n: &u32| [(n + 1, 1), (n * 2, 1)], |_| 0, |&n| n == 999);
    /// let search = IdaStar::new(&count);
    /// assert_eq!(search.solve_in_parallel(1, &Limits::NONE).outcome, search.solve(1).outcome);
    /// ```
    pub fn solve_in_parallel(
        &self,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> Report<PathOf<P, C>, C> {
        self.run_iterations(&start, limits, |threshold, meter| {
            match self.split_subtrees(&start, threshold, meter) {
                (_, stopped @ IterationResult::Stopped(_)) => stopped,
                (subtrees, IterationResult::Exhausted(threshold)) => {
                    self.search_subtrees(&subtrees, threshold, meter)
                }
                // A solution in the top levels ended the split, so it follows every subtree.
                (subtrees, found) => match self.search_subtrees(&subtrees, threshold, meter) {
                    IterationResult::Exhausted(_) => found,
                    result => result,
                },
            }
        })
    }

    /// Searches the top levels, down to the smallest depth that has enough subtrees.
    fn split_subtrees(
        &self,
        start: &P::State,
        threshold: Threshold<C>,
        meter: &mut Meter<C>,
    ) -> (Vec<Subtree<P, C>>, PathResult<P, C>) {
        let target_count = SUBTREES_PER_THREAD * rayon::current_num_threads();
        let mut depth = 1;
        loop {
            let mut subtrees = Vec::new();
            let collector = Filtered(self.policy.create_detector(), |node: &PathNode<P, C>| {
                subtrees.extend((node.depth == depth).then(|| collect_steps(node)));
                node.depth < depth
            });
            let result = Iteration::new(
                self.problem,
                collector,
                threshold,
                meter,
                &mut break_with_path,
                &mut (),
            )
            .search_from(start);
            let has_too_few = (1..target_count).contains(&subtrees.len());
            if !has_too_few
                || depth == MAX_SPLIT_DEPTH
                || matches!(result, IterationResult::Stopped(_))
            {
                return (subtrees, result);
            }
            depth += 1;
        }
    }

    fn search_subtrees(
        &self,
        subtrees: &[Subtree<P, C>],
        mut threshold: Threshold<C>,
        meter: &mut Meter<C>,
    ) -> PathResult<P, C> {
        let thread_count = rayon::current_num_threads();
        let remaining = meter.remaining();
        let nodes = remaining.nodes.map(|nodes| nodes / thread_count as u64);
        let worker_limits = SearchLimits { nodes, ..remaining };
        let meters: Vec<_> = (0..thread_count).map(|_| Meter::start(&worker_limits)).collect();
        // `final_index` is the smallest index of a subtree that has ended the iteration.
        let (next_index, final_index) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        // A worker searches subtrees until none is left or one of them ends the iteration.
        let run_worker = |mut meter: Meter<C>| {
            let mut threshold = threshold;
            loop {
                let index = next_index.fetch_add(1, Ordering::Relaxed);
                let Some(steps) = subtrees.get(index) else {
                    return (index, IterationResult::Exhausted(threshold), meter.stats());
                };
                let is_needed = |_: &PathNode<P, C>| index < final_index.load(Ordering::Relaxed);
                let detector = Filtered(self.policy.create_detector(), is_needed);
                match self.replay_and_search(steps, None, detector, threshold, &mut meter) {
                    IterationResult::Exhausted(updated) => threshold = updated,
                    result => {
                        final_index.fetch_min(index, Ordering::Relaxed);
                        return (index, result, meter.stats());
                    }
                }
            }
        };
        let mut workers: Vec<_> = meters.into_par_iter().map(run_worker).collect();

        workers.sort_by_key(|&(last_index, ..)| last_index);
        let mut first_result = None;
        for (_, result, stats) in workers {
            meter.add(stats);
            match result {
                IterationResult::Exhausted(other) => {
                    other.min_pruned_f().inspect(|&f| threshold.record_pruned(f));
                }
                result => first_result = first_result.or(Some(result)),
            }
        }
        first_result.unwrap_or(IterationResult::Exhausted(threshold))
    }

    /// Replays `steps`, so that the path and the detector are as in the serial search, then
    /// searches the subtree at the last step.
    fn replay_and_search(
        &self,
        steps: &[Step<P, C>],
        parent: Option<&PathNode<P, C>>,
        mut detector: impl DuplicateDetector<P, C>,
        threshold: Threshold<C>,
        meter: &mut Meter<C>,
    ) -> PathResult<P, C> {
        let Step { mv, state, g } = &steps[0];
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let node = PathNode { state, g: *g, depth, parent: mv.as_ref().zip(parent) };
        if steps.len() == 1 {
            return Iteration::new(
                self.problem,
                detector,
                threshold,
                meter,
                &mut break_with_path,
                &mut (),
            )
            .search_subtree(&node);
        }
        detector.enter(&node, threshold.compute_budget(*g));
        self.replay_and_search(&steps[1..], Some(&node), detector, threshold, meter)
    }
}

/// The path from the start to the root of a subtree.
type Subtree<P, C> = Vec<Step<P, C>>;

struct Step<P: Problem<C>, C: CostValue> {
    mv: Option<P::Move>,
    state: P::State,
    g: C,
}

fn collect_steps<P: Problem<C>, C: CostValue>(root: &PathNode<P, C>) -> Subtree<P, C> {
    let steps = root.iter_ancestors().map(|node| Step {
        mv: node.parent.map(|(mv, _)| mv.clone()),
        state: node.state.clone(),
        g: node.g,
    });
    let mut steps: Vec<_> = steps.collect();
    steps.reverse();
    steps
}

/// A detector that also prunes the nodes that its predicate rejects.
struct Filtered<D, F>(D, F);

impl<P: Problem<C>, C: CostValue, D: DuplicateDetector<P, C>, F: FnMut(&PathNode<P, C>) -> bool>
    DuplicateDetector<P, C> for Filtered<D, F>
{
    #[inline]
    fn enter(&mut self, node: &PathNode<P, C>, budget: C) -> bool {
        self.1(node) && self.0.enter(node, budget)
    }

    #[inline]
    fn leave(&mut self, node: &PathNode<P, C>, budget: C) {
        self.0.leave(node, budget);
    }
}
