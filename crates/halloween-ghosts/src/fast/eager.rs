//! A* over eager plans, a small class of plans that contains an optimal one.
//!
//! A ghost *follows* another if it moves into the cell that the other leaves in the same step. A
//! plan is *eager* if every move that comes directly after a wait, or that reverses the previous
//! move, follows another ghost.
//!
//! # Some optimal plan is eager
//!
//! Among the optimal plans, take those with the fewest moves, and among them one with the least sum
//! of move times. If a ghost waited and then entered an unoccupied cell, it could have entered one
//! step earlier. If it reversed into an unoccupied cell, it could have stayed on that cell. Neither
//! change causes a conflict, and each contradicts the choice of the plan.
//!
//! # Ghosts wait only near junctions
//!
//! A ghost that follows is part of a chain of two or three ghosts. A grid has no cycle that short,
//! so the head of the chain enters an unoccupied cell, and thus has neither waited nor reversed.
//! Let `g` be the first ghost of the chain that has waited or reverses, and let the ghost ahead of
//! it be moving along the cells `u`, `v`, `w`, and leaving `v`. Then `g` is adjacent to `v`. It is
//! not on `u`, or the previous step would have had a conflict, and not on `w`, or this step would.
//! So `v` has degree at least 3: it is a *junction*.
//!
//! Hence a ghost reverses, or moves after a wait, only while another leaves a junction at distance
//! 1 or 2. On any other cell a wait lasts until the end of the plan, so that cell must be the
//! ghost's goal. These cells and the goal are the ghost's *wait vertices*.

use std::{array, iter};

use search_core::{AStar, Cost, Flow, Limit, Limits, Meter, Outcome, Problem, Visitor};

use super::heuristic::HeuristicTables;
use super::{Endpoints, Plan};
use crate::grid::cell::Cell;
use crate::grid::graph::{Step, Successors};
use crate::rules::{JointStep, Triple, for_each_joint_step, has_conflict};

/// The number of states that one search may store, and may expand.
#[derive(Clone, Copy)]
pub(super) struct StateBudget(pub usize);

/// Returns an optimal plan between `endpoints`, or any plan whose cost is at most `meter`'s lower
/// bound. It raises that bound as far as the search proves. Returns `None` if `budget` is
/// exhausted.
pub(super) fn find_plan(
    tables: &HeuristicTables,
    endpoints @ [starts, _]: Endpoints,
    StateBudget(budget): StateBudget,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    let remaining = meter.remaining();
    let limits = Limits {
        nodes: Some(remaining.nodes.unwrap_or(u64::MAX).min(budget as u64)),
        states: Some(meter.max_states().min(budget)),
        cost: Some(meter.max_cost()),
        ..remaining
    };
    let problem = EagerProblem::new(tables, endpoints);
    let report = AStar::new(&problem)
        .initial_lower_bound(meter.lower_bound())
        .solve_within(problem.start, &limits);
    meter.add(report.stats);
    match report.outcome {
        Outcome::Solved(path) => {
            meter.raise_lower_bound(path.cost);
            let apply_forced_steps =
                |first| iter::successors(Some(first), |&last| problem.find_forced_step(last));
            let steps = path.moves.into_iter().flat_map(apply_forced_steps);
            Ok(Some(iter::once(starts).chain(steps.map(Triple::from_targets)).collect()))
        }
        Outcome::Stopped { by, lower_bound, .. } => {
            meter.raise_lower_bound(lower_bound);
            // A node or state limit of the caller also leads to the next stage, which checks it
            // again and may need fewer states.
            if matches!(by, Limit::Nodes | Limit::States) { Ok(None) } else { Err(by) }
        }
        Outcome::Unsolvable => unreachable!("a maze with a solution has an eager one"),
    }
}

/// The last joint step, packed into one word: each ghost's previous and current cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct JointState(u64);

impl JointState {
    fn new([a, b, c]: JointStep) -> Self {
        let [a, b, c] = [a, b, c]
            .map(|step| u64::from(u16::from_le_bytes([step.from.to_byte(), step.to.to_byte()])));
        Self(a | b << 16 | c << 32)
    }

    fn steps(self) -> JointStep {
        let cells = self.0.to_le_bytes().map(Cell::from_byte);
        array::from_fn(|ghost| Step { from: cells[2 * ghost], to: cells[2 * ghost + 1] })
    }
}

/// The search problem. A move is one joint step, followed by all joint steps that it forces.
struct EagerProblem<'a> {
    tables: &'a HeuristicTables,
    start: JointState,
    goals: Triple,
}

impl<'a> EagerProblem<'a> {
    fn new(tables: &'a HeuristicTables, [starts, goals]: Endpoints) -> Self {
        // The previous cells are walls, so no ghost has waited and no first move is a reversal.
        let start = JointState::new(Triple::ABSENT.steps_to(starts));
        Self { tables, start, goals }
    }

    /// Returns the cells that `ghost` can occupy next in an eager plan. Those nearest to its goal
    /// are first, so that A* expands them first.
    #[inline(always)]
    fn list_successors(&self, ghost: usize, last: JointStep) -> Successors {
        let Step { from: previous, to: current } = last[ghost];
        let has_waited = last[ghost].is_wait();
        let is_occupied = |cell| last.iter().any(|step| step.to == cell);
        let mut successors = Successors::new();
        if has_waited || self.tables.is_wait_vertex(ghost, current) {
            successors.push(current);
        }
        for &neighbor in self.tables.graph.neighbors(current) {
            let must_follow = has_waited || neighbor == previous;
            if !must_follow || is_occupied(neighbor) {
                successors.push(neighbor);
            }
        }
        successors.sort_by_key(|&cell| self.tables.distance_to_goal(ghost, cell));
        successors
    }

    /// Returns the joint step after `last`, if each ghost has only one step and these have no
    /// conflict.
    ///
    /// A ghost that is not on a wait vertex continues forward. While no ghost leaves a junction, a
    /// waiting ghost continues to wait. Every sequence of forced steps is finite, because a ghost's
    /// goal is one of its wait vertices.
    #[inline(always)]
    fn find_forced_step(&self, last: JointStep) -> Option<JointStep> {
        let find_step = |ghost: usize| {
            let step = last[ghost];
            if step.is_wait() { Some(step) } else { self.tables.find_forced_move(ghost, step) }
        };
        let next = [find_step(0)?, find_step(1)?, find_step(2)?];
        (!next.iter().all(|step| step.is_wait()) && !has_conflict(next)).then_some(next)
    }

    /// A ghost on a leaf can only wait or reverse, so its state is equivalent to that after a wait.
    #[inline(always)]
    fn canonicalize(&self, last: Step) -> Step {
        if self.tables.is_leaf(last.to) { Step { from: last.to, ..last } } else { last }
    }
}

impl Problem for EagerProblem<'_> {
    type State = JointState;
    type Move = JointStep;

    fn is_goal(&self, state: &JointState) -> bool {
        Triple::from_targets(state.steps()) == self.goals
    }

    #[inline(always)]
    fn estimate(&self, &state: &JointState) -> Cost {
        self.tables.compute_heuristic(state.steps())
    }

    fn expand(&self, state: &JointState, visitor: &mut impl Visitor<Self>) -> Flow {
        let last = state.steps();
        let (a, b, c) = (
            self.list_successors(0, last),
            self.list_successors(1, last),
            self.list_successors(2, last),
        );
        for_each_joint_step(Triple::from_targets(last), [&a, &b, &c], |first| {
            let (mut cost, mut last) = (1, first);
            while let Some(next) = self.find_forced_step(last) {
                (cost, last) = (cost + 1, next);
            }
            visitor.visit(first, cost, JointState::new(last.map(|step| self.canonicalize(step))))
        })
    }
}

#[cfg(test)]
mod tests {
    use judge_text::generate::{Family, Generate};

    use super::*;
    use crate::Maze;

    #[test]
    fn the_heuristic_is_admissible() {
        // Graphs with cycles have far more states than trees of the same size.
        let get_size = |family: &Family<Maze>| if family.keeps_promises { 8 } else { 5 };
        let families = Maze::FAMILIES.iter();
        for maze in families.flat_map(|family| family.cases(1, get_size(family), 10).unwrap()) {
            let tables = HeuristicTables::new(&maze);
            let problem = EagerProblem::new(&tables, [Triple::starts(&maze), Triple::goals(&maze)]);
            let audit = search_core::audit(&problem, problem.start, &Limits::NONE);
            assert!(audit.is_sound(), "{maze}\n{audit:?}");
        }
    }
}
