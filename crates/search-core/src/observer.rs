//! The events of a search, for traces and visualizations.

use std::ops::ControlFlow;

use crate::cost::Cost;
use crate::limits::Limit;

/// Receives each event of [`AStar::solve_observed`](crate::AStar::solve_observed) or
/// [`IdaStar::solve_observed`](crate::IdaStar::solve_observed).
///
/// A closure is an observer. So is `()`, for which the compiler removes the events.
///
/// ```
/// use std::ops::ControlFlow;
/// use search_core::{Event, IdaStar, Limits, from_fn};
///
/// let stairs = from_fn(|&n: &u32| [(n + 1, 2), (n + 2, 3)], |_| 0, |&n| n == 3);
/// let mut thresholds = Vec::new();
/// let mut observer = |event: Event<u32, u32>| {
///     if let Event::Iteration { threshold } = event {
///         thresholds.push(threshold);
///     }
///     ControlFlow::Continue(())
/// };
/// let _ = IdaStar::new(&stairs).solve_observed(0, &Limits::NONE, &mut observer);
/// assert_eq!(thresholds, [0, 2, 3, 4, 5]);
/// ```
pub trait Observer<S, M, C = Cost> {
    /// Whether the search creates events at all.
    const IS_ENABLED: bool = true;

    /// Receives `event`. `Break` stops the search with [`Limit::Cancel`].
    fn observe(&mut self, event: Event<S, M, C>) -> ControlFlow<()>;
}

impl<S, M, C> Observer<S, M, C> for () {
    const IS_ENABLED: bool = false;

    fn observe(&mut self, _: Event<S, M, C>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<S, M, C, F: FnMut(Event<S, M, C>) -> ControlFlow<()>> Observer<S, M, C> for F {
    #[inline]
    fn observe(&mut self, event: Event<S, M, C>) -> ControlFlow<()> {
        self(event)
    }
}

/// Passes the result of `create_event` to `observer`, if it is enabled.
#[inline]
pub(crate) fn notify<'a, S: 'a, M: 'a, C, O: Observer<S, M, C>>(
    observer: &mut O,
    create_event: impl FnOnce() -> Event<'a, S, M, C>,
) -> Result<(), Limit> {
    if O::IS_ENABLED && observer.observe(create_event()).is_break() {
        Err(Limit::Cancel)
    } else {
        Ok(())
    }
}

/// One step of a search.
#[derive(Debug)]
pub enum Event<'a, S, M, C = Cost> {
    /// IDA* begins an iteration.
    Iteration {
        /// The largest f-value that the iteration expands.
        threshold: C,
    },
    /// The search has generated a start or a successor.
    Generated(GeneratedNode<'a, S, M, C>),
    /// The search is about to generate the successors of a node.
    Expanded {
        /// The [`index`](GeneratedNode::index) of the node.
        index: usize,
    },
}

/// A node of the search tree.
#[derive(Debug)]
pub struct GeneratedNode<'a, S, M, C = Cost> {
    /// Its state.
    pub state: &'a S,
    /// The index of its parent and the move from it, or `None` for a start.
    pub parent: Option<(usize, &'a M)>,
    /// The cost of its path.
    pub g: C,
    /// The heuristic value of `state`.
    pub h: C,
    /// What the search does with it.
    pub status: NodeStatus,
    /// Where the search stores it, if it does, replacing any earlier node with that index. A*
    /// numbers its states from 0, and IDA* uses the depth.
    pub index: Option<usize>,
}

/// What a search does with a [`GeneratedNode`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeStatus {
    /// It may be expanded.
    Open,
    /// It is the cheapest goal so far. If the search succeeds, the last of these is its solution.
    Goal,
    /// Its f-value is beyond the threshold, the cost limit or the cost of the incumbent.
    Pruned,
    /// The search has already reached its state at no greater cost.
    Duplicate,
}

/// A choice between the two classic searches, for a solver that offers both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// [`AStar`](crate::AStar).
    AStar,
    /// [`IdaStar`](crate::IdaStar).
    IdaStar,
}

/// An [`Algorithm`], with or without the heuristic of its problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SearchOptions {
    /// The search to run.
    pub algorithm: Algorithm,
    /// Whether to use the heuristic, rather than search the [`Uninformed`](crate::Uninformed)
    /// problem.
    pub is_informed: bool,
}
