//! The strategy of A* and weighted A* on a [`Problem`].
//!
//! States are goal-tested when they are generated. The cheapest goal is the incumbent, and prunes
//! every node whose f-value is not below its cost.

use super::BestFirst;
use super::strategy::{Interrupt, Strategy};
use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::{NodeId, StateKey};
use crate::cost::{CostError, CostValue, add_heuristic, max, min};
use crate::graph::ProblemGraph;
use crate::limits::{Limit, SearchLimits};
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
pub(crate) struct LowestF<C> {
    pub(crate) min_f: C,
}

impl<C: CostValue> Priority<C> for LowestF<C> {
    type Key = C;

    #[inline(always)]
    fn compute_key(&self, _: C, _: C, f: C) -> C {
        max(f, self.min_f)
    }

    #[inline(always)]
    fn compute_lower_bound(&self, min_key: C) -> C {
        min_key
    }

    #[inline(always)]
    fn is_acceptable(&self, cost: C, min_key: C, lower_bound: C) -> bool {
        cost <= max(min_key, lower_bound)
    }
}

/// The incumbent, and the bound on the f-values of useful nodes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct UpperBound<C> {
    /// The cost limit or, exclusively, the cost of the incumbent.
    threshold: Threshold<C>,
    incumbent: Option<NodeId>,
}

impl<C: CostValue> UpperBound<C> {
    pub(crate) fn new(max_cost: C) -> Self {
        Self { threshold: Threshold::new(max_cost), incumbent: None }
    }

    pub(crate) fn incumbent(&self) -> Option<NodeId> {
        self.incumbent
    }

    pub(crate) fn incumbent_cost(&self) -> Option<C> {
        self.incumbent.map(|_| self.threshold.bound())
    }
}

pub(crate) struct BranchAndBound<'p, P, O, C> {
    pub(crate) problem: &'p P,
    pub(crate) priority: O,
    pub(crate) upper_bound: UpperBound<C>,
}

impl<P: Problem<C>, O: Priority<C>, C: CostValue> BranchAndBound<'_, P, O, C> {
    /// Runs a whole search from `start`. `Solved` means that the priority accepts the path. The
    /// second value is the proved lower bound.
    #[inline]
    pub(crate) fn solve<T: Storage<P, C>>(
        problem: &P,
        priority: O,
        start: P::State,
        limits: &SearchLimits<C>,
    ) -> (Report<PathOf<P, C>, C>, C) {
        let meter = &mut Meter::start(limits);
        let upper_bound = UpperBound::new(meter.max_cost());
        let mut strategy = BranchAndBound { problem, priority, upper_bound };
        let (mut search, mut graph) = (BestFirst::new(), ProblemGraph::<P, T, C>::new(problem));
        let result = search
            .restart(&graph, [start], &mut strategy, meter)
            .and_then(|()| search.run(&mut graph, &mut strategy, meter));
        let report = strategy.build_report(&search, &graph, result, meter);
        (report.unwrap_or_else(|error| error.panic()), meter.lower_bound())
    }

    /// Interprets the `result` of running `search`.
    pub(crate) fn build_report(
        &self,
        search: &BestFirst<P::State, P::Move, C, O::Key>,
        keys: &impl StateKey<P::State>,
        result: Result<(), Interrupt<C>>,
        meter: &mut Meter<C>,
    ) -> Result<Report<PathOf<P, C>, C>, CostError<C>> {
        let UpperBound { threshold, incumbent } = self.upper_bound;
        let limit = match result {
            Err(Interrupt::InvalidCost(error)) => return Err(error),
            Err(Interrupt::Limit(limit)) => Some(limit),
            Err(Interrupt::Terminated) => None,
            Ok(()) if incumbent.is_some() => {
                meter.raise_lower_bound_checked(threshold.bound()).err()
            }
            Ok(()) => {
                let overflow = || search.find_overflow(keys).map(|_| C::infinity());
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

    #[cold]
    fn update_incumbent(&mut self, id: NodeId, cost: C, meter: &mut Meter<C>) {
        self.upper_bound = UpperBound { threshold: Threshold::new(cost), incumbent: Some(id) };
        meter.found_solution(cost);
    }
}

impl<P: Problem<C>, O: Priority<C>, C: CostValue> Strategy<P::State, P::Move, C>
    for BranchAndBound<'_, P, O, C>
{
    type Key = O::Key;

    #[inline(always)]
    fn evaluate(
        &mut self,
        id: NodeId,
        state: &P::State,
        g: C,
        meter: &mut Meter<C>,
    ) -> Result<Option<Self::Key>, CostError<C>> {
        if self.problem.is_goal(state) {
            self.update_incumbent(id, g, meter);
            return Ok(None);
        }
        let h = self.problem.estimate(state);
        if h == C::infinity() {
            return Ok(None);
        }
        let f = add_heuristic(g, h)?.filter(|&f| self.check_bound(f));
        Ok(f.map(|f| self.priority.compute_key(g, h, f)))
    }

    #[inline(always)]
    fn select(
        &mut self,
        OpenEntry { key, .. }: OpenEntry<Self::Key>,
        _: &Node<P::State, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        let lower_bound = self.priority.compute_lower_bound(key);
        if let Some(cost) = self.upper_bound.incumbent_cost()
            && self.priority.is_acceptable(cost, key, meter.lower_bound())
        {
            meter.raise_lower_bound(min(lower_bound, cost));
            return Err(Interrupt::Terminated);
        }
        Ok(meter.raise_lower_bound_checked(lower_bound)?)
    }

    #[inline(always)]
    fn check_bound(&mut self, min_cost: C) -> bool {
        let UpperBound { threshold, incumbent } = &mut self.upper_bound;
        min_cost < threshold.bound() || incumbent.is_none() && threshold.check(min_cost)
    }

    #[inline(always)]
    fn check_sum(&mut self, g: C, min_cost: C) -> bool {
        let f = self.upper_bound.threshold.resolve_sum(add_heuristic(g, min_cost));
        f.is_some_and(|f| self.check_bound(f))
    }

    #[inline(always)]
    fn compute_budget(&self, g: C) -> C {
        self.upper_bound.threshold.compute_budget(g)
    }
}
