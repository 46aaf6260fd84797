//! The strategy of A* and weighted A* on a [`Problem`].
//!
//! States are goal-tested when they are generated. The cheapest goal is the incumbent, and prunes
//! every node whose f-value is not below its cost.

use super::BestFirst;
use super::strategy::{Interrupt, Strategy};
use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::NodeId;
use crate::cost::{CostError, CostValue, add_heuristic, max, min};
use crate::limits::Limit;
use crate::meter::Meter;
use crate::outcome::{PathOf, Report};
use crate::problem::Problem;
use crate::storage::Storage;
use crate::threshold::Threshold;

/// The open-list key of a node, and what the minimum key proves.
pub(crate) trait Priority<C> {
    type Key: Copy + PartialOrd;

    fn compute_key(&self, g: C, h: C, f: C) -> Self::Key;

    /// A lower bound on every solution that has not been generated.
    fn compute_lower_bound(&self, min_key: Self::Key) -> C;

    /// Whether an incumbent of this `cost` meets the guarantee of the algorithm.
    fn is_acceptable(&self, cost: C, min_key: Self::Key, lower_bound: C) -> bool;
}

/// The order of A*: by f-value, raised to at least `min_f`.
#[derive(Debug, Clone)]
pub(crate) struct LowestF<C> {
    pub(crate) min_f: C,
}

impl<C: CostValue> Priority<C> for LowestF<C> {
    type Key = C;

    fn compute_key(&self, _: C, _: C, f: C) -> C {
        max(f, self.min_f)
    }

    fn compute_lower_bound(&self, min_key: C) -> C {
        min_key
    }

    fn is_acceptable(&self, cost: C, min_key: C, lower_bound: C) -> bool {
        cost <= max(min_key, lower_bound)
    }
}

/// The incumbent, and the bound on the f-values of useful nodes.
#[derive(Debug, Clone)]
pub(crate) struct BranchAndBound<O, C> {
    priority: O,
    /// The cost limit or, exclusively, the cost of the incumbent.
    threshold: Threshold<C>,
    pub(crate) incumbent: Option<NodeId>,
}

impl<O: Priority<C>, C: CostValue> BranchAndBound<O, C> {
    /// Creates a strategy that prunes f-values above `max_cost`.
    pub(crate) fn new(priority: O, max_cost: C) -> Self {
        Self { priority, threshold: Threshold::new(max_cost), incumbent: None }
    }

    pub(crate) fn get_incumbent_cost(&self) -> Option<C> {
        self.incumbent.map(|_| self.threshold.bound())
    }

    /// Interprets the `result` of running `search`. `Solved` means that the priority accepts the path.
    pub(crate) fn build_report<P: Problem<C>, T: Storage<P, C>>(
        &self,
        search: &BestFirst<P::State, P::Move, C, T, O::Key>,
        problem: &P,
        result: Result<(), Interrupt<C>>,
        meter: &mut Meter<C>,
    ) -> Result<Report<PathOf<P, C>, C>, CostError<C>> {
        let Self { threshold, incumbent, .. } = *self;
        let limit = match result {
            Err(Interrupt::InvalidCost(error)) => return Err(error),
            Err(Interrupt::Limit(limit)) => Some(limit),
            Err(Interrupt::Terminated) => None,
            Ok(()) if incumbent.is_some() => {
                meter.raise_lower_bound_checked(threshold.bound()).err()
            }
            Ok(()) => {
                let overflow = || search.find_overflow(problem).map(|_| C::infinity());
                threshold.min_pruned_f().or_else(overflow).map(|bound| {
                    meter.raise_lower_bound(bound);
                    Limit::Cost
                })
            }
        };
        let path = incumbent.map(|id| search.build_path(id));
        Ok(match (limit, path.filter(|path| path.cost <= meter.max_cost())) {
            (Some(limit), path) => meter.stopped(limit, path),
            (None, Some(path)) => meter.solved(path),
            (None, None) if incumbent.is_some() => meter.stopped(Limit::Cost, None),
            (None, None) => meter.unsolvable(),
        })
    }

    #[inline]
    fn is_useful(&mut self, f: C) -> bool {
        f < self.threshold.bound() || self.incumbent.is_none() && self.threshold.check(f)
    }
}

impl<P: Problem<C>, O: Priority<C>, C: CostValue> Strategy<P, C> for BranchAndBound<O, C> {
    type Key = O::Key;

    #[inline(always)]
    fn evaluate(
        &mut self,
        problem: &P,
        id: NodeId,
        state: &P::State,
        g: C,
        meter: &mut Meter<C>,
    ) -> Result<Option<Self::Key>, CostError<C>> {
        if problem.is_goal(state) {
            (self.threshold, self.incumbent) = (Threshold::new(g), Some(id));
            meter.found_solution(g);
            return Ok(None);
        }
        let h = problem.estimate(state);
        if h == C::infinity() {
            return Ok(None);
        }
        let f = add_heuristic(g, h)?.filter(|&f| self.is_useful(f));
        Ok(f.map(|f| self.priority.compute_key(g, h, f)))
    }

    #[inline]
    fn select(
        &mut self,
        OpenEntry { key, .. }: OpenEntry<Self::Key>,
        _: &Node<P::State, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        let lower_bound = self.priority.compute_lower_bound(key);
        if let Some(cost) = self.get_incumbent_cost()
            && self.priority.is_acceptable(cost, key, meter.lower_bound())
        {
            meter.raise_lower_bound(min(lower_bound, cost));
            return Err(Interrupt::Terminated);
        }
        Ok(meter.raise_lower_bound_checked(lower_bound)?)
    }

    #[inline]
    fn check_bound(&mut self, g: C, h: C) -> bool {
        self.threshold.resolve_sum(add_heuristic(g, h)).is_some_and(|f| self.is_useful(f))
    }

    fn compute_budget(&self, g: C) -> C {
        self.threshold.compute_budget(g)
    }
}
