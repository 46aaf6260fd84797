//! Breadth-first search.

pub(crate) mod traversal;

use std::marker::PhantomData;

use self::traversal::{GoalResult, Traversal};
use crate::cost::{Cost, CostValue};
use crate::limits::Limits;
use crate::meter::Meter;
use crate::outcome::{Path, Report};
use crate::problem::{Indexed, Problem};
use crate::storage::{Dense, Hashed, Storage};

/// Finds a path with the fewest moves. It ignores the heuristic and the move costs, so its bounds,
/// its cost limit and the cost of its path are move counts.
///
/// # Complexity
///
/// It stores every state that it generates, and expands each at most once.
///
/// # Examples
///
/// ```
/// use search_core::{BreadthFirst, from_fn};
///
/// // Measure 4 litres with jugs of 3 and 5.
/// let pour = |&(small, large): &(u8, u8)| {
///     let (in_large, in_small) = (small.min(5 - large), large.min(3 - small));
///     let poured = [(small - in_large, large + in_large), (small + in_small, large - in_small)];
///     [(3, large), (small, 5), (0, large), (small, 0), poured[0], poured[1]].map(|jugs| (jugs, 1))
/// };
/// let jugs = from_fn(pour, |_| 0, |&(_, large)| large == 4);
/// assert_eq!(BreadthFirst::new(&jugs).solve((0, 0)).outcome.solved().unwrap().cost, 6);
/// ```
#[derive(Debug)]
#[doc(alias = "bfs")]
pub struct BreadthFirst<'p, P, S = Hashed, C = Cost> {
    problem: &'p P,
    storage: PhantomData<(S, C)>,
}

impl<'p, P: Problem<C>, C: CostValue> BreadthFirst<'p, P, Hashed, C> {
    /// Creates a search of `problem` that detects duplicate states by hash.
    pub fn new(problem: &'p P) -> Self {
        Self { problem, storage: PhantomData }
    }

    /// Detects duplicates by index, in a set of one bit per index.
    pub fn dense(self) -> BreadthFirst<'p, P, Dense, C>
    where
        P: Indexed<C>,
    {
        BreadthFirst { problem: self.problem, storage: PhantomData }
    }
}

impl<P: Problem<C>, S: Storage<P, C>, C: CostValue> BreadthFirst<'_, P, S, C> {
    /// Finds a path with the fewest moves from `start` to a goal.
    pub fn solve(&self, start: P::State) -> Report<Path<P::State, P::Move>> {
        self.solve_within(start, &Limits::NONE)
    }

    /// Finds such a path, or stops at one of the `limits`.
    pub fn solve_within(
        &self,
        start: P::State,
        limits: &Limits,
    ) -> Report<Path<P::State, P::Move>> {
        let mut meter = Meter::start(limits);
        let mut traversal = Traversal::new(S::count_indices(self.problem));
        traversal.arena.set_max_len(meter.max_states());
        match self.find_goal(&mut traversal, start, &mut meter) {
            Ok(Some(goal)) => {
                let moves = traversal.arena.collect_moves(goal);
                let goal = traversal.arena[goal].state.clone();
                meter.solved(Path { cost: moves.len() as Cost, moves, goal })
            }
            Ok(None) => meter.unsolvable(),
            Err(limit) => meter.stopped(limit, None),
        }
    }

    fn find_goal(
        &self,
        traversal: &mut Traversal<P::State, P::Move, S>,
        start: P::State,
        meter: &mut Meter,
    ) -> GoalResult {
        let is_goal = &mut |state: &_| self.problem.is_goal(state);
        let (mut goal, mut layer_end) = (traversal.enqueue(self.problem, start, None, is_goal)?, 0);
        while goal.is_none() && traversal.queue_len() > 0 {
            if traversal.next_to_expand == layer_end {
                // States are tested when they are generated, so the queue contains no goal.
                meter.raise_lower_bound_checked(meter.lower_bound() + 1)?;
                layer_end = traversal.arena.next_id();
            }
            meter.expand()?;
            let (result, generated_count) = traversal.expand_next(self.problem, is_goal);
            meter.generate(generated_count);
            goal = result?;
        }
        Ok(goal)
    }
}
