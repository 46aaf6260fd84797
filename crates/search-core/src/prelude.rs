//! One-call searches with the signatures of their namesakes in `pathfinding::prelude`.
//!
//! ```
//! use search_core::prelude::*;
//!
//! let steps = |&n: &u32| [(n + 1, 1.5), (n * 2, 2.0)];
//! assert_eq!(dijkstra(&3, steps, |&n| n == 13), Some((vec![3, 6, 12, 13], 5.5)));
//! ```
//!
//! Nodes are `Eq + Hash + Clone`, and costs are any [`CostValue`].
//!
//! # Heuristics
//!
//! - A negative value is added as it is, as in `pathfinding`, so subtracting a constant from a
//!   heuristic changes nothing. The path is optimal if the heuristic is equal at all goals, and is
//!   admissible once that value is subtracted. Otherwise clamp it to zero.
//! - The largest integer or a float infinity, which [`Landmarks`](crate::Landmarks) returns if
//!   there is no path, prunes the node. The exception is an integer at a g-value of zero.
//!
//! # Panics
//!
//! These return types cannot hold an error, so the functions panic with a message that names the
//! value:
//!
//! - on a move cost that is negative or NaN, or a heuristic value that is NaN;
//! - if an integer path cost overflows and the result depends on that path (a float sum becomes
//!   infinite);
//! - if they need to store 2³¹ nodes.

mod best_first;
mod breadth_first;
mod depth_first;
mod node_refs;
mod reach;
mod successor_fn;

use std::hash::Hash;

pub use self::best_first::{
    AstarSolution, astar, astar_bag, astar_bag_collect, build_path, dijkstra, dijkstra_all,
    dijkstra_bidirectional, dijkstra_partial,
};
pub use self::breadth_first::{bfs, bfs_bidirectional};
pub use self::depth_first::idastar;
pub use self::node_refs::NodeRefs;
pub use self::reach::{
    BfsReachable, DijkstraReachable, DijkstraReachableItem, bfs_reach, dijkstra_reach,
};
use crate::best_first::BestFirst;
use crate::best_first::strategy::{Interrupt, Strategy};
use crate::collections::state_table::{MAX_NODE_COUNT, NodeId};
use crate::cost::{CostError, CostValue};
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::outcome::{Outcome, Report};
use crate::problem::Problem;

/// Runs `search` without limits. Returns the node at which `strategy` terminated it, or `None` if
/// every reachable node was expanded.
#[inline]
fn run_unlimited<P: Problem<C, State: Eq + Hash, Move = ()>, C: CostValue>(
    search: &mut BestFirst<P::State, (), C>,
    problem: &P,
    mut strategy: impl Strategy<P, C, Key = C>,
) -> Option<NodeId> {
    match search.run(problem, &mut strategy, &mut Meter::start(&SearchLimits::NONE), &mut ()) {
        Ok(()) => search.find_overflow(problem).map(|error| error.panic()),
        Err(Interrupt::Terminated) => search.selected.map(|entry| entry.id),
        Err(Interrupt::InvalidCost(error)) => error.panic(),
        Err(Interrupt::Limit(_)) => panic_at_capacity(),
    }
}

/// Returns the solution of a search without limits, which only an `overflow` or the node capacity
/// can have stopped.
fn unwrap_report<T, C: CostValue>(
    (report, overflow): (Report<T, C>, Option<CostError<C>>),
) -> Option<T> {
    match report.outcome {
        Outcome::Stopped { .. } => {
            overflow.map_or_else(|| panic_at_capacity(), |error| error.panic())
        }
        outcome => outcome.solved(),
    }
}

#[cold]
fn panic_at_capacity() -> ! {
    panic!("the search needs more than {MAX_NODE_COUNT} nodes")
}
