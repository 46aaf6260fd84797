//! A* that finds every optimal path.
//!
//! It records each edge that ties the g-value of its target, and continues until the minimum
//! f-value exceeds the optimal cost. Every node of an optimal path has then been expanded at its
//! optimal g-value, so the tree edges and the edges that still tie contain all optimal paths.

use super::BestFirst;
use super::path_dag::{PathCursor, PathDag};
use super::strategy::{Interrupt, Strategy, Tie};
use crate::collections::node_arena::Node;
use crate::collections::open_list::OpenEntry;
use crate::collections::state_table::NodeId;
use crate::cost::{CheckedSum, Cost, CostError, CostValue};
use crate::limits::{Limit, SearchLimits};
use crate::meter::Meter;
use crate::outcome::{Path, Report};
use crate::problem::Problem;
use crate::storage::Storage;

/// Every optimal path from a start to a goal, as a directed acyclic graph.
///
/// Zero-cost moves can form cycles in the graph. Only paths that repeat no state are counted and
/// listed. [`AStar::find_optimal_paths`](crate::AStar::find_optimal_paths) has an example.
#[derive(Debug, Clone)]
pub struct OptimalPaths<S, M, C = Cost> {
    pub(crate) dag: PathDag<S, M>,
    cost: C,
}

impl<S: Clone, M: Clone, C: CostValue> OptimalPaths<S, M, C> {
    /// The cost of each path.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states that lie on an optimal path, or on a zero-cost cycle through one. Each occurs
    /// once.
    pub fn states(&self) -> &[S] {
        self.dag.states()
    }

    /// Counts the paths, or returns `None` if the count overflows `u128`.
    ///
    /// # Complexity
    ///
    /// Linear in the size of the graph, except that paths within zero-cost cycles are enumerated.
    pub fn count_paths(&self) -> Option<u128> {
        self.dag.count_paths()
    }

    /// Iterates lazily over the paths.
    pub fn paths(&self) -> impl Iterator<Item = Path<S, M, C>> {
        let mut cursor = PathCursor::new(&self.dag);
        std::iter::from_fn(move || {
            let goal = cursor.advance(&self.dag)?.clone();
            Some(Path { moves: cursor.collect_moves(&self.dag), cost: self.cost, goal })
        })
    }
}

type PathsResult<S, M, C> = (Report<OptimalPaths<S, M, C>, C>, Option<CostError<C>>);

/// `compute_f(state, g)` returns `None` for a dead end. The second value is the overflow that
/// stopped the search, if one did.
#[inline]
pub(crate) fn find_optimal_paths<P: Problem<C>, T: Storage<P, C>, C: CostValue>(
    problem: &P,
    start: P::State,
    compute_f: impl FnMut(&P::State, C) -> CheckedSum<C>,
    is_goal: impl FnMut(&P::State) -> bool,
    keeps_parallel_edges: bool,
    limits: &SearchLimits<C>,
) -> PathsResult<P::State, P::Move, C> {
    let meter = &mut Meter::start(limits);
    let mut strategy =
        AllPaths { compute_f, is_goal, ties: Vec::new(), goals: Vec::new(), cost: C::infinity() };
    let mut search = BestFirst::<_, _, C, T>::new();
    let result = search
        .restart(problem, [start], &mut strategy, meter, &mut ())
        .and_then(|()| search.run(problem, &mut strategy, meter, &mut ()));
    if let Some(limit) = result.err().and_then(Interrupt::into_limit) {
        return (meter.stopped(limit, None), None);
    }
    let AllPaths { ties, mut goals, cost, .. } = strategy;
    if !goals.is_empty() {
        goals.sort_unstable();
        goals.dedup();
        let dag = PathDag::build(&search.arena, &ties, goals, keeps_parallel_edges);
        return (meter.solved(OptimalPaths { dag, cost }), None);
    }
    let Some(overflow) = search.find_overflow(problem) else { return (meter.unsolvable(), None) };
    meter.raise_lower_bound(C::infinity());
    (meter.stopped(Limit::Cost, None), Some(overflow))
}

struct AllPaths<H, T, M, C> {
    compute_f: H,
    is_goal: T,
    ties: Vec<Tie<M, C>>,
    /// The goals that were reached at `cost`.
    goals: Vec<NodeId>,
    cost: C,
}

impl<P: Problem<C, State = S>, S, C: CostValue, H, T> Strategy<P, C> for AllPaths<H, T, P::Move, C>
where
    H: FnMut(&S, C) -> CheckedSum<C>,
    T: FnMut(&S) -> bool,
{
    type Key = C;
    const TRACKS_MOVE_COSTS: bool = false;

    #[inline(always)]
    fn evaluate(&mut self, _: &P, _: NodeId, state: &S, g: C, _: &mut Meter<C>) -> CheckedSum<C> {
        (self.compute_f)(state, g)
    }

    #[inline]
    fn select(
        &mut self,
        OpenEntry { key, id }: OpenEntry<C>,
        node: &Node<S, C>,
        meter: &mut Meter<C>,
    ) -> Result<(), Interrupt<C>> {
        if self.goals.is_empty() {
            meter.raise_lower_bound_checked(key)?;
        } else if key > self.cost {
            return Err(Interrupt::Terminated);
        }
        if (self.is_goal)(&node.state) {
            // Only an inadmissible or negative heuristic lets a cheaper goal be selected later.
            if self.goals.is_empty() || node.g < self.cost {
                self.goals.clear();
                self.cost = node.g;
                meter.found_solution(node.g);
            }
            if node.g == self.cost {
                self.goals.push(id);
            }
        }
        Ok(())
    }

    #[inline]
    fn observe_tie(&mut self, Tie { parent, child, mv, g }: Tie<&P::Move, C>) {
        self.ties.push(Tie { parent, child, mv: mv.clone(), g });
    }
}
