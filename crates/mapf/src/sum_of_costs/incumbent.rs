//! The best plan so far, and the lower bound that it must meet.

use search_core::{Cost, Limit, Meter};

use super::problem::{Problem, Route, compute_cost, compute_makespan};
use crate::{Objective, Options, Solution};

pub(super) struct Incumbent<'a> {
    pub(super) routes: Vec<Route>,
    pub(super) cost: u64,
    pub(super) lower_bound: u64,
    pub(super) distance_sum: u64,
    options: &'a Options<'a>,
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(problem: &Problem, plan: &Solution, options: &'a Options) -> Self {
        let routes = problem.to_routes(plan);
        let distance_sum = problem.trips.iter().map(|trip| trip.distance as u64).sum();
        Self {
            cost: compute_cost(&routes),
            routes,
            lower_bound: distance_sum,
            distance_sum,
            options,
        }
    }

    pub(super) fn delay(&self) -> u64 {
        self.cost - self.distance_sum
    }

    pub(super) fn compute_makespan(&self) -> usize {
        compute_makespan(&self.routes)
    }

    pub(super) fn is_optimal(&self) -> bool {
        self.cost == self.lower_bound
    }

    /// Keeps the valid plan `routes` if it is better.
    pub(super) fn submit(&mut self, problem: &Problem, routes: &[Route], meter: &mut Meter) {
        let cost = compute_cost(routes);
        if cost < self.cost {
            self.cost = cost;
            if self.options.objective == Objective::SumOfCosts {
                meter.found_solution(saturate_cost(cost));
            }
            routes.clone_into(&mut self.routes);
            if let Some(on_plan) = self.options.on_plan {
                on_plan(&problem.to_solution(routes));
            }
        }
    }

    /// Records a proved lower bound on the sum of the delays.
    pub(super) fn raise_lower_bound(&mut self, delay: u64, meter: &mut Meter) -> Result<(), Limit> {
        self.lower_bound = self.distance_sum + delay;
        meter.raise_lower_bound_checked(saturate_cost(self.lower_bound))
    }
}

/// The meter's bounds, which only progress reports use, are 32 bits wide.
pub(crate) fn saturate_cost(cost: u64) -> Cost {
    cost.try_into().unwrap_or(Cost::MAX)
}
