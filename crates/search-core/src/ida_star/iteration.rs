//! One depth-first iteration of IDA*.

use std::ops::ControlFlow;
use std::{mem, ptr};

use super::duplicates::DuplicateDetector;
use super::path_node::PathNode;
use crate::cost::{CostValue, add_move_cost};
use crate::limits::Limit;
use crate::meter::Meter;
use crate::observer::{Event, GeneratedNode, NodeStatus, Observer, notify};
use crate::problem::{Flow, Halt, Problem, Visitor};
use crate::threshold::Threshold;

/// Maximum stack bytes used between two stack checks, unless a single level needs more.
const MAX_UNCHECKED_BYTES: usize = 1 << 20;

pub(super) enum IterationResult<T, C> {
    Found(T),
    /// Every path within the threshold was searched.
    Exhausted(Threshold<C>),
    Stopped(Limit),
}

/// Receives each goal node, and can end the iteration with a `T`.
pub(super) type GoalCallback<'a, P, C, T> = dyn FnMut(&PathNode<P, C>) -> ControlFlow<T> + 'a;

/// Visits every path within the threshold, until `on_goal` breaks.
pub(super) struct Iteration<'a, 'm, P: Problem<C>, C: CostValue, D, T, O> {
    problem: &'a P,
    detector: D,
    threshold: Threshold<C>,
    max_depth: usize,
    meter: &'a mut Meter<'m, C>,
    on_goal: &'a mut GoalCallback<'a, P, C, T>,
    observer: &'a mut O,
    result: Option<IterationResult<T, C>>,
    /// Whether the node about to be visited has had its stack check.
    is_stack_checked: bool,
}

impl<
    'a,
    'm,
    P: Problem<C>,
    C: CostValue,
    D: DuplicateDetector<P, C>,
    T,
    O: Observer<P::State, P::Move, C>,
> Iteration<'a, 'm, P, C, D, T, O>
{
    /// The stack that one level uses at most, unless the problem has large local variables: its
    /// frames, and copies of a state and a move.
    const LEVEL_BYTES: usize = 8 * 1024 + 16 * size_of::<(P::State, P::Move)>();
    /// A shallow search of small states never checks the stack.
    const LEVELS_PER_CHECK: usize =
        (MAX_UNCHECKED_BYTES / Self::LEVEL_BYTES / 2).next_power_of_two();

    #[inline]
    pub(super) fn new(
        problem: &'a P,
        detector: D,
        threshold: Threshold<C>,
        meter: &'a mut Meter<'m, C>,
        on_goal: &'a mut GoalCallback<'a, P, C, T>,
        observer: &'a mut O,
    ) -> Self {
        let max_depth = meter.max_states();
        Self {
            problem,
            detector,
            threshold,
            max_depth,
            meter,
            on_goal,
            observer,
            result: None,
            is_stack_checked: false,
        }
    }

    #[inline]
    pub(super) fn search_from(self, start: &P::State) -> IterationResult<T, C> {
        self.search_subtree(&PathNode { state: start, g: C::zero(), depth: 0, parent: None })
    }

    /// Visits only the paths that pass through `root`.
    #[inline]
    pub(super) fn search_subtree(mut self, root: &PathNode<P, C>) -> IterationResult<T, C> {
        let _ = self.visit_node(root);
        self.result.unwrap_or(IterationResult::Exhausted(self.threshold))
    }

    fn visit_node(&mut self, node: &PathNode<P, C>) -> Flow {
        if (node.depth + 1).is_multiple_of(Self::LEVELS_PER_CHECK)
            && !mem::take(&mut self.is_stack_checked)
        {
            self.is_stack_checked = true;
            return self.visit_with_stack_check(node);
        }
        let problem = self.problem;
        if problem.is_goal(node.state) {
            self.notify_generated(node, NodeStatus::Goal)?;
            return self.report_goal(node);
        }
        let budget = self.threshold.compute_budget(node.g);
        if !self.detector.enter(node, budget) {
            return self.notify_generated(node, NodeStatus::Duplicate);
        }
        if node.depth >= self.max_depth {
            return self.halt(IterationResult::Stopped(Limit::States));
        }
        self.notify_generated(node, NodeStatus::Open)?;
        let create_event = || Event::Expanded { index: node.depth };
        if let Err(limit) = self.meter.expand().and_then(|()| notify(self.observer, create_event)) {
            return self.halt(IterationResult::Stopped(limit));
        }
        let mut frame = Frame { problem, g: node.g, generated_count: 0, iteration: self, node };
        let flow = problem.expand(node.state, &mut frame);
        let generated_count = frame.generated_count;
        self.meter.generate(generated_count);
        flow?;
        self.detector.leave(node, budget);
        Flow::Continue(())
    }

    #[inline]
    fn notify_generated(&mut self, node: &PathNode<P, C>, status: NodeStatus) -> Flow {
        let &PathNode { state, g, depth, parent } = node;
        let result = notify(self.observer, || {
            let parent = parent.map(|(mv, _)| (depth - 1, mv));
            let index = matches!(status, NodeStatus::Open | NodeStatus::Goal).then_some(depth);
            let h = self.problem.estimate(state);
            Event::Generated(GeneratedNode { state, parent, g, h, status, index })
        });
        result.map_or_else(|limit| self.halt(IterationResult::Stopped(limit)), Flow::Continue)
    }

    #[cold]
    #[cfg(feature = "stacker")]
    fn visit_with_stack_check(&mut self, node: &PathNode<P, C>) -> Flow {
        // A node and its parent are one level apart on one stack segment, unless every level can
        // begin a segment.
        let parent = node.parent.filter(|_| Self::LEVELS_PER_CHECK > 1);
        let measured_bytes = parent.map_or(0, |(_, parent)| measure_stack(parent, node));
        let required_bytes = Self::LEVELS_PER_CHECK * Self::LEVEL_BYTES.max(2 * measured_bytes);
        stacker::maybe_grow(required_bytes, 8 * required_bytes, || self.visit_node(node))
    }

    #[cold]
    #[cfg(not(feature = "stacker"))]
    fn visit_with_stack_check(&mut self, node: &PathNode<P, C>) -> Flow {
        const STACK_BUDGET_BYTES: usize = 512 << 10;
        // `self` is in the frame that began the iteration, and `node` in the newest frame.
        if measure_stack(self, node) > STACK_BUDGET_BYTES {
            return self.halt(IterationResult::Stopped(Limit::States));
        }
        self.visit_node(node)
    }

    #[cold]
    fn report_goal(&mut self, node: &PathNode<P, C>) -> Flow {
        match (self.on_goal)(node) {
            ControlFlow::Break(solution) => self.halt(IterationResult::Found(solution)),
            ControlFlow::Continue(()) => Flow::Continue(()),
        }
    }

    #[cold]
    fn halt(&mut self, result: IterationResult<T, C>) -> Flow {
        self.result = Some(result);
        Flow::Break(Halt(()))
    }
}

/// The distance in bytes between two values on one stack segment.
fn measure_stack<A, B>(older: &A, newer: &B) -> usize {
    ptr::from_ref(older).addr().abs_diff(ptr::from_ref(newer).addr())
}

/// The expansion of `node`. It copies what each successor needs, so that it can stay in registers.
struct Frame<'f, 'a, 'm, P: Problem<C>, C: CostValue, D, T, O> {
    iteration: &'f mut Iteration<'a, 'm, P, C, D, T, O>,
    node: &'f PathNode<'f, P, C>,
    problem: &'f P,
    g: C,
    generated_count: u64,
}

impl<P: Problem<C>, C: CostValue, D: DuplicateDetector<P, C>, T, O: Observer<P::State, P::Move, C>>
    Visitor<P, C> for Frame<'_, '_, '_, P, C, D, T, O>
{
    #[inline(always)]
    fn visit(&mut self, mv: P::Move, cost: C, next: P::State) -> Flow {
        self.generated_count += 1;
        let h = self.problem.estimate(&next);
        let threshold = &mut self.iteration.threshold;
        let Some(g) = threshold.resolve_sum(add_move_cost(self.g, cost)) else {
            return Flow::Continue(());
        };
        if h == C::infinity() || !threshold.check_sum(g, h) {
            let (depth, parent) = (self.node.depth + 1, Some((&mv, self.node)));
            return self.iteration.notify_generated(
                &PathNode { state: &next, g, depth, parent },
                NodeStatus::Pruned,
            );
        }
        // Only this copy has its address taken, so pruned successors are never stored to memory.
        let edge = (mv, next);
        let (depth, parent) = (self.node.depth + 1, Some((&edge.0, self.node)));
        self.iteration.visit_node(&PathNode { state: &edge.1, g, depth, parent })
    }

    fn affords(&mut self, at_least: C) -> bool {
        self.iteration.threshold.check_sum(self.g, at_least)
    }

    fn remaining(&self) -> C {
        self.iteration.threshold.compute_budget(self.g)
    }

    fn last_move(&self) -> Option<&P::Move> {
        self.node.parent.filter(|_| !D::MERGES_PATHS).map(|(mv, _)| mv)
    }
}
