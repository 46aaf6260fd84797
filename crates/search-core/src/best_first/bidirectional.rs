//! Bidirectional Dijkstra search (Nicholson, 1966; Pohl, 1971).
//!
//! The radius of a direction is the g-value of its selected node. Each selected node is looked up
//! in the opposite direction, and a match is a candidate path. On a path that costs less than the
//! sum of the radii, every node is closed in some direction. Either one direction has closed the
//! root of the other, or the two ends of some edge are closed in opposite directions. In both
//! cases, the last of those nodes to be selected gave a candidate that costs no more than the path.
//! So the incumbent is optimal once the sum of the radii reaches its cost.

use super::BestFirst;
use super::strategy::Interrupt;
use super::textbook::order_by_g;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue, saturating_add};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::outcome::Report;
use crate::problem::Problem;
use crate::storage::Storage;

/// Maximum number of consecutive expansions in one direction.
const MAX_BATCH_SIZE: usize = 256;

struct Direction<'p, P: Problem<C>, T, C: CostValue> {
    problem: &'p P,
    search: BestFirst<P::State, P::Move, C, T>,
    radius: C,
    expanded_count: usize,
    /// The node at which the incumbent joins the two directions.
    meeting_node: NodeId,
}

/// The cheapest candidate path, and an overflow that occurred in the cost of another.
struct Candidates<C> {
    min_cost: Option<C>,
    overflow: Option<CostError<C>>,
}

type StatesReport<S, C> = Report<(Vec<S>, C), C>;

/// Searches `problem` from `start`, and its `reverse` from `goal`.
///
/// Returns a report of the states and the cost of a path, and the overflow that stopped the search,
/// if one did.
#[inline]
pub(crate) fn search_bidirectional<
    P: Problem<C>,
    R: Problem<C, State = P::State>,
    T: Storage<P, C> + Storage<R, C>,
    C: CostValue,
>(
    problem: &P,
    reverse: &R,
    start: P::State,
    goal: P::State,
    limits: &SearchLimits<C>,
) -> (StatesReport<P::State, C>, Option<CostError<C>>) {
    let meter = &mut Meter::start(limits);
    let (mut forward, mut backward) =
        (Direction::<P, T, C>::new(problem, start), Direction::new(reverse, goal));
    let mut candidates = Candidates { min_cost: None, overflow: None };
    let result = loop {
        // Pohl's cardinality criterion: advance the direction with fewer open nodes.
        let result = if forward.count_open() <= backward.count_open() {
            forward.run_batch(&mut backward, &mut candidates, meter)
        } else {
            backward.run_batch(&mut forward, &mut candidates, meter)
        };
        if !matches!(result, Ok(true)) {
            break result;
        }
    };

    let solution = candidates.min_cost.map(|_| {
        let mut states = forward.search.arena.collect_states(forward.meeting_node);
        let arena = &backward.search.arena;
        let suffix = arena.iter_ancestors(backward.meeting_node).skip(1);
        states.extend(suffix.map(|id| arena[id].state.clone()));
        // Before the search ends, a half can be cheaper than when the candidate was recorded.
        let prefix_cost = forward.search.arena[forward.meeting_node].g;
        (states, saturating_add(prefix_cost, arena[backward.meeting_node].g))
    });
    let mut limit = result.err().and_then(Interrupt::into_limit);
    let mut overflow = None;
    if limit.is_none() {
        overflow = candidates.overflow.filter(|_| solution.is_none());
        if let Some(bound) = candidates.min_cost.or(overflow.map(|_| C::infinity())) {
            limit = meter.raise_lower_bound_checked(bound).err().or(overflow.map(|_| Limit::Cost));
        }
    }
    let report = match (limit, solution.filter(|&(_, cost)| cost <= meter.max_cost())) {
        (Some(limit), solution) => meter.stopped(limit, solution),
        (None, Some(solution)) => meter.solved(solution),
        (None, None) => meter.unsolvable(),
    };
    (report, overflow)
}

impl<'p, P: Problem<C>, T: Storage<P, C>, C: CostValue> Direction<'p, P, T, C> {
    fn new(problem: &'p P, root: P::State) -> Self {
        let search = BestFirst::with_start(problem, root);
        Self { problem, search, radius: C::zero(), expanded_count: 0, meeting_node: 0 }
    }

    fn count_open(&self) -> usize {
        self.search.arena.nodes().len() - self.expanded_count
    }

    /// Expands a batch of nodes, and returns whether the search must continue. Batches grow with
    /// the search, so that their overhead and their imbalance both stay small.
    #[inline]
    fn run_batch<R: Problem<C, State = P::State>>(
        &mut self,
        opposite: &mut Direction<R, T, C>,
        candidates: &mut Candidates<C>,
        meter: &mut Meter<C>,
    ) -> Result<bool, Interrupt<C>>
    where
        T: Storage<R, C>,
    {
        let batch_end = self.expanded_count + MAX_BATCH_SIZE.min(1 + self.expanded_count / 16);
        let mut is_proved = false;
        let opposite_len = opposite.search.arena.nodes().len();
        self.search.arena.set_max_len(meter.max_states().saturating_sub(opposite_len));
        let mut strategy = order_by_g(|id, node, meter| {
            self.radius = node.g;
            if let Ok(opposite_id) = opposite.search.arena.find(opposite.problem, &node.state)
                && candidates.update::<P>(node.g, opposite.search.arena[opposite_id].g, meter)
            {
                (self.meeting_node, opposite.meeting_node) = (id, opposite_id);
            }
            let radius_sum = saturating_add(node.g, opposite.radius);
            is_proved = candidates.min_cost.is_some_and(|cost| cost <= radius_sum);
            if is_proved || self.expanded_count == batch_end {
                return Err(Interrupt::Terminated);
            }
            meter.raise_lower_bound_checked(radius_sum)?;
            self.expanded_count += 1;
            Ok(())
        });
        let result = self.search.run(self.problem, &mut strategy, meter, &mut ());
        drop(strategy);
        match result {
            Err(Interrupt::Terminated) => Ok(!is_proved),
            Err(interrupt) => Err(interrupt),
            Ok(()) => {
                candidates.overflow =
                    candidates.overflow.or(self.search.find_overflow(self.problem));
                Ok(false)
            }
        }
    }
}

impl<C: CostValue> Candidates<C> {
    /// Records the path whose halves cost `left` and `right`, and returns whether it is the
    /// cheapest.
    #[cold]
    fn update<P: Problem<C>>(&mut self, left: C, right: C, meter: &mut Meter<C>) -> bool {
        let Some(cost) = left.checked_add(right).or(P::get_overflow_cost()) else {
            self.overflow = Some(CostError::Overflow(left, right));
            return false;
        };
        let is_cheapest = self.min_cost.is_none_or(|min_cost| cost < min_cost);
        if is_cheapest {
            self.min_cost = Some(cost);
            meter.found_solution(cost);
        }
        is_cheapest
    }
}
