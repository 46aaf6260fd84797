//! Checks a heuristic for admissibility and consistency, and state indices for collisions.

use std::hash::Hash;
use std::{iter, mem};

use rustc_hash::FxHashMap;

use super::finding::{Audit, Fault, Finding};
use super::state_graph::{Edge, StateGraph};
use crate::collections::open_list::OpenList;
use crate::collections::state_table::NodeId;
use crate::cost::{CostValue, add_heuristic, saturating_add};
use crate::limits::SearchLimits;
use crate::meter::Meter;
use crate::problem::{Indexed, Problem};
use crate::storage::Hashed;

/// Enumerates the states that are reachable from `start`, and compares the heuristic of `problem`
/// with their exact goal distances. A difference within rounding error is not a violation.
///
/// # Panics
///
/// With a [`CostError`](crate::CostError) message, if a move cost is negative or NaN, or a
/// heuristic value is NaN.
///
/// # Complexity
///
/// It stores every state and every move, so use a small instance, or `limits`. The cost limit is
/// ignored.
///
/// # Examples
///
/// ```
/// use search_core::{Limits, audit, from_fn};
///
/// // The heuristic ignores that a move can climb two stairs.
/// let stairs = from_fn(|&n: &u32| [(4.min(n + 1), 1), (4.min(n + 2), 1)], |&n| 4 - n, |&n| n == 4);
/// assert_eq!(
///     audit(&stairs, 0, &Limits::NONE).findings[0].to_string(),
///     "0, reached by [], is estimated at 4, but [2, 4] reaches a goal for 2",
/// );
/// ```
pub fn audit<P, C>(
    problem: &P,
    start: P::State,
    limits: &SearchLimits<C>,
) -> Audit<P::State, P::Move, C, C::Total>
where
    P: Problem<C, State: Eq + Hash>,
    C: CostValue,
{
    Auditor::new(problem, start, limits).collect_findings(Vec::new())
}

/// An [`audit()`] that also checks that the indices are distinct and in range.
///
/// # Panics
///
/// As [`audit()`] does.
pub fn audit_indexed<P, C>(
    problem: &P,
    start: P::State,
    limits: &SearchLimits<C>,
) -> Audit<P::State, P::Move, C, C::Total>
where
    P: Indexed<C, State: Eq + Hash>,
    C: CostValue,
{
    let auditor = Auditor::new(problem, start, limits);
    let mut states_by_index = FxHashMap::default();
    let violations = auditor.graph.iter_states().filter_map(|(id, state)| {
        let index = problem.index(state);
        if index >= problem.state_count() {
            return Some((id, Fault::IndexOutOfRange { index }));
        }
        let other = states_by_index.insert(index, state)?.clone();
        Some((id, Fault::IndexCollision { index, other }))
    });
    auditor.collect_findings(violations.collect())
}

type Violation<S, M, C> = (NodeId, Fault<S, M, C, <C as CostValue>::Total>);

struct Auditor<S, M, C> {
    graph: StateGraph<S, M, C, Hashed>,
    heuristic_values: Vec<C>,
    goals: Vec<NodeId>,
}

/// The cost and the first edge of an optimal path to a goal.
struct ShortestPath<'g, M, C: CostValue> {
    cost: C::Total,
    first_edge: Option<&'g Edge<M, C>>,
}

impl<S: Clone + Eq + Hash, M: Clone, C: CostValue> Auditor<S, M, C> {
    fn new<P: Problem<C, State = S, Move = M>>(
        problem: &P,
        start: S,
        limits: &SearchLimits<C>,
    ) -> Self {
        let graph = StateGraph::enumerate(problem, [start], &mut Meter::start(limits))
            .unwrap_or_else(|error| error.panic());
        // Adding zero rejects NaN, and clamps a negative value as the searches do.
        let evaluate = |(_, state)| match add_heuristic(C::zero(), problem.estimate(state)) {
            Ok(h) => h.unwrap_or(C::infinity()),
            Err(error) => error.panic(),
        };
        let heuristic_values = graph.iter_states().map(evaluate).collect();
        let goals = graph.iter_states().filter(|(_, state)| problem.is_goal(state));
        Self { heuristic_values, goals: goals.map(|(id, _)| id).collect(), graph }
    }

    fn get_h(&self, id: NodeId) -> C {
        self.heuristic_values[id as usize]
    }

    fn collect_findings(
        &self,
        index_violations: Vec<Violation<S, M, C>>,
    ) -> Audit<S, M, C, C::Total> {
        let nonzero_goal = self.goals.iter().find(|&&id| self.get_h(id) != C::zero());
        let violations = [
            nonzero_goal.map(|&id| (id, Fault::NonzeroAtGoal)),
            self.find_overestimate(),
            self.find_inconsistency(),
        ];
        let arena = &self.graph.arena;
        let mut findings: Vec<Finding<_, _, _, _>> = Vec::new();
        for (id, fault) in violations.into_iter().flatten().chain(index_violations) {
            let kind = mem::discriminant(&fault);
            if findings.iter().all(|finding| mem::discriminant(&finding.fault) != kind) {
                let (state, path) = (arena[id].state.clone(), arena.collect_moves(id));
                findings.push(Finding { fault, state, estimate: self.get_h(id), path });
            }
        }
        Audit { findings, states: arena.nodes().len(), stopped_by: self.graph.stopped_by }
    }

    fn find_inconsistency(&self) -> Option<Violation<S, M, C>> {
        self.graph.edges.iter().find_map(|&Edge { source, target, cost, ref mv }| {
            let next_estimate = self.get_h(target);
            exceeds(self.get_h(source), saturating_add(cost, next_estimate))
                .then(|| (source, Fault::Inconsistent { mv: mv.clone(), cost, next_estimate }))
        })
    }

    fn find_overestimate(&self) -> Option<Violation<S, M, C>> {
        let paths = self.compute_goal_distances();
        let (id, path) = (0..).zip(&paths).find_map(|(id, path)| {
            let (h, path) = (self.get_h(id), path.as_ref()?);
            let is_inadmissible = h == C::infinity() || exceeds(h.into(), path.cost);
            (is_inadmissible && path.first_edge.is_some()).then_some((id, path))
        })?;
        let edges = iter::successors(path.first_edge, |edge| {
            paths[edge.target as usize].as_ref()?.first_edge
        });
        let moves = edges.map(|edge| edge.mv.clone()).collect();
        Some((id, Fault::Overestimate { moves, cost: path.cost }))
    }

    /// Dijkstra's algorithm on the reversed edges, in saturating `C::Total` arithmetic.
    fn compute_goal_distances(&self) -> Vec<Option<ShortestPath<'_, M, C>>> {
        let mut incoming = vec![Vec::new(); self.heuristic_values.len()];
        for edge in &self.graph.edges {
            incoming[edge.target as usize].push(edge);
        }
        let mut paths: Vec<_> = incoming.iter().map(|_| None).collect();
        let mut open_list = OpenList::new();
        for &goal in &self.goals {
            paths[goal as usize] = Some(ShortestPath { cost: C::Total::zero(), first_edge: None });
            open_list.push(C::Total::zero(), 0, goal);
        }
        while let Some(entry) = open_list.pop(|_| 0) {
            // Taking the list leaves nothing to relax for a later, stale entry.
            for edge in mem::take(&mut incoming[entry.id as usize]) {
                let cost = saturating_add(entry.key, edge.cost.into());
                let path = &mut paths[edge.source as usize];
                if path.as_ref().is_none_or(|path: &ShortestPath<M, C>| cost < path.cost) {
                    *path = Some(ShortestPath { cost, first_edge: Some(edge) });
                    open_list.push(cost, 0, edge.source);
                }
            }
        }
        paths
    }
}

/// Whether `value` is above `bound` by more than rounding error.
fn exceeds<C: CostValue>(value: C, bound: C) -> bool {
    value > bound && !value.is_close(bound)
}
