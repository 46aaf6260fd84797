//! IDA* that visits the successors of a node in order of f-value.

use std::hash::Hash;

use crate::collections::path_set::PathSet;
use crate::cost::{
    CostError, CostValue, add_move_cost, add_signed_heuristic, compare, is_infinite, min,
};

/// A node within the threshold that waits to be visited.
struct PendingNode<N, C> {
    node: N,
    g: C,
    f: C,
    depth: usize,
}

/// Finds an optimal path by IDA*, which stores only the current path and the siblings of its nodes.
/// The parameters and the result are those of [`astar`](super::astar).
///
/// Successors are visited in order of f-value, and then in the order of `successors`.
///
/// # Panics
///
/// On an [invalid cost](super#panics). IDA* stores no visited set, so if it finds no solution,
/// every overflow counts, even one on a path to a node that a cheaper path reaches.
#[must_use]
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Clone + Hash,
    C: CostValue,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let start_f = add_signed_heuristic(C::zero(), heuristic(start));
    let mut next_threshold = start_f.unwrap_or_else(|error| error.panic());
    let (mut path, mut path_set, mut stack) = (Vec::new(), PathSet::new(), Vec::new());
    let mut overflow = None;
    while let Some(threshold) = next_threshold.take() {
        stack.push(PendingNode { node: start.clone(), g: C::zero(), f: threshold, depth: 0 });
        while let Some(PendingNode { node, g, depth, .. }) = stack.pop() {
            path.truncate(depth);
            path_set.truncate(depth);
            if !path_set.push(&node, |depth| path[depth] == node) {
                continue;
            }
            path.push(node);
            if success(&path[depth]) {
                return Some((path, g));
            }
            let first_child = stack.len();
            successors(&path[depth]).into_iter().for_each(|(next, cost)| {
                let g = match add_move_cost(g, cost) {
                    Ok(Some(g)) => g,
                    Ok(None) => return,
                    Err(CostError::Overflow(..)) if is_infinite(C::infinity()) => C::infinity(),
                    Err(error @ CostError::Overflow(..)) => return overflow = Some(error),
                    Err(error) => error.panic(),
                };
                // Most cycles undo the last move, and this test saves their heuristic evaluation.
                if depth > 0 && path[depth - 1] == next {
                    return;
                }
                match add_signed_heuristic(g, heuristic(&next))
                    .unwrap_or_else(|error| error.panic())
                {
                    Some(f) if f <= threshold => {
                        stack.push(PendingNode { node: next, g, f, depth: depth + 1 });
                    }
                    Some(f) => {
                        next_threshold = Some(next_threshold.map_or(f, |other| min(other, f)));
                    }
                    None => {}
                }
            });
            let children = &mut stack[first_child..];
            children.sort_by(|left, right| compare(&left.f, &right.f));
            children.reverse();
        }
    }
    overflow.map(|error| error.panic())
}
