//! The graph of optimal paths, stored as the incoming edges of each vertex.

use std::{iter, mem};

use super::strategy::Tie;
use crate::collections::node_arena::NodeArena;
use crate::collections::state_table::NodeId;
use crate::cost::CostValue;

/// The capacity with which the lists of a small graph allocate once.
const INITIAL_CAPACITY: usize = 16;

#[derive(Debug, Clone)]
struct IncomingEdge<M> {
    source: NodeId,
    mv: M,
    /// Whether the g-value increases along the edge, so that it is on no cycle.
    is_increasing: bool,
}

/// The vertices below `goal_count` are the goals.
#[derive(Debug, Clone)]
pub(crate) struct PathDag<S, M> {
    states: Vec<S>,
    /// The edges into vertex `v` are `edges[offsets[v]..offsets[v + 1]]`.
    edges: Vec<IncomingEdge<M>>,
    offsets: Vec<usize>,
    start: usize,
    goal_count: usize,
}

impl<S: Clone, M: Clone> PathDag<S, M> {
    /// Collects the nodes from which tree edges and current `ties` lead to `goals`. Node 0 is the
    /// start. Unless it `keeps_parallel_edges`, paths differ in their states.
    pub(crate) fn build<C: CostValue, T>(
        arena: &NodeArena<S, M, C, T>,
        ties: &[Tie<M, C>],
        goals: Vec<NodeId>,
        keeps_parallel_edges: bool,
    ) -> Self {
        /// The working data of one node.
        #[derive(Clone, Copy, Default)]
        struct NodeLinks {
            /// One more than the index of the last tie into the node, or zero.
            last_tie: u32,
            /// One more than the vertex of the node, or zero.
            vertex: u32,
            /// One more than the last vertex to which the node got an edge, or zero.
            last_target: u32,
        }
        let mut nodes = vec![NodeLinks::default(); arena.nodes().len()];
        // The ties into each node form a linked list.
        let previous_ties: Vec<u32> = ties
            .iter()
            .zip(1..)
            .map(|(tie, link)| mem::replace(&mut nodes[tie.child as usize].last_tie, link))
            .collect();
        for (&goal, link) in goals.iter().zip(1..) {
            nodes[goal as usize].vertex = link;
        }

        let (goal_count, mut node_ids) = (goals.len(), goals);
        node_ids.reserve(INITIAL_CAPACITY);
        let mut edges = Vec::with_capacity(INITIAL_CAPACITY);
        let mut offsets = Vec::with_capacity(INITIAL_CAPACITY);
        offsets.push(0);
        while let Some(&child) = node_ids.get(offsets.len() - 1) {
            let (child_g, child_link) = (arena[child].g, offsets.len() as u32);
            let tie_indices =
                iter::successors(nodes[child as usize].last_tie.checked_sub(1), |&index| {
                    previous_ties[index as usize].checked_sub(1)
                });
            let current_ties = tie_indices
                .map(|index| &ties[index as usize])
                .filter(|tie| tie.parent != child && tie.g == child_g);
            // The tree edge comes first, so that the first path is found without backtracking.
            for (parent, mv) in arena
                .get_edge(child)
                .into_iter()
                .chain(current_ties.map(|tie| (tie.parent, &tie.mv)))
            {
                let links = &mut nodes[parent as usize];
                if mem::replace(&mut links.last_target, child_link) == child_link
                    && !keeps_parallel_edges
                {
                    continue;
                }
                if links.vertex == 0 {
                    node_ids.push(parent);
                    links.vertex = node_ids.len() as NodeId;
                }
                let is_increasing = arena[parent].g < child_g;
                edges.push(IncomingEdge {
                    source: links.vertex - 1,
                    mv: mv.clone(),
                    is_increasing,
                });
            }
            offsets.push(edges.len());
        }
        let states = node_ids.iter().map(|&id| arena[id].state.clone()).collect();
        Self { states, edges, offsets, start: nodes[0].vertex as usize - 1, goal_count }
    }

    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    fn get_edges(&self, vertex: usize) -> &[IncomingEdge<M>] {
        &self.edges[self.offsets[vertex]..self.offsets[vertex + 1]]
    }

    /// Counts the simple paths by a memoized depth-first search from each goal.
    ///
    /// The count of a vertex is independent of the path that led to it if the vertex is on no
    /// cycle, or if it was entered by an increasing edge. Only those counts are stored and reused.
    pub(crate) fn count_paths(&self) -> Option<u128> {
        struct Frame {
            vertex: usize,
            next_edge: usize,
            count: u128,
            /// The smallest depth of a vertex on the stack that is reachable from this one.
            low_link: usize,
            is_independent: bool,
        }
        let mut depths = vec![None; self.states.len()];
        // For each vertex, its count and whether it is on no cycle.
        let mut memo: Vec<Option<(u128, bool)>> = vec![None; self.states.len()];
        memo[self.start] = Some((1, true));
        let create_frame = |vertex, is_independent| Frame {
            vertex,
            next_edge: 0,
            count: 0,
            low_link: usize::MAX,
            is_independent,
        };

        let mut total: u128 = 0;
        for goal in 0..self.goal_count {
            let mut stack = Vec::new();
            let mut count = u128::from(goal == self.start);
            if goal != self.start {
                depths[goal] = Some(0);
                stack.push(create_frame(goal, true));
            }
            while let Some(frame) = stack.last_mut() {
                if let Some(edge) = self.get_edges(frame.vertex).get(frame.next_edge) {
                    frame.next_edge += 1;
                    let source = edge.source as usize;
                    match (depths[source], memo[source]) {
                        (Some(depth), _) => frame.low_link = frame.low_link.min(depth),
                        (None, Some((count, is_acyclic))) if is_acyclic || edge.is_increasing => {
                            frame.count = frame.count.checked_add(count)?;
                        }
                        (None, _) => {
                            depths[source] = Some(stack.len());
                            stack.push(create_frame(source, edge.is_increasing));
                        }
                    }
                    continue;
                }
                let finished = stack.pop()?;
                count = finished.count;
                depths[finished.vertex] = None;
                let is_acyclic = finished.low_link > stack.len();
                if is_acyclic || finished.is_independent {
                    memo[finished.vertex] = Some((count, is_acyclic));
                }
                if let Some(parent) = stack.last_mut() {
                    parent.count = parent.count.checked_add(count)?;
                    parent.low_link = parent.low_link.min(finished.low_link);
                }
            }
            total = total.checked_add(count)?;
        }
        Some(total)
    }
}

/// A position in the depth-first enumeration of the simple paths of a [`PathDag`].
#[derive(Debug, Clone)]
pub(crate) struct PathCursor {
    /// The current path from its goal backwards: each vertex, and how many of its edges were tried.
    stack: Vec<(usize, usize)>,
    is_on_path: Vec<bool>,
    next_goal: usize,
}

impl PathCursor {
    pub(crate) fn new<S, M>(dag: &PathDag<S, M>) -> Self {
        Self {
            stack: Vec::with_capacity(INITIAL_CAPACITY),
            is_on_path: vec![false; dag.states.len()],
            next_goal: 0,
        }
    }

    /// Moves to the next path and returns its goal, or `None` after the last path.
    pub(crate) fn advance<'d, S: Clone, M: Clone>(
        &mut self,
        dag: &'d PathDag<S, M>,
    ) -> Option<&'d S> {
        loop {
            let next = match self.stack.last_mut() {
                None if self.next_goal == dag.goal_count => return None,
                None => {
                    self.next_goal += 1;
                    self.next_goal - 1
                }
                Some((vertex, tried_count)) => {
                    let edge = dag.get_edges(*vertex).get(*tried_count);
                    let Some(edge) = edge.filter(|_| *vertex != dag.start) else {
                        self.is_on_path[*vertex] = false;
                        self.stack.pop();
                        continue;
                    };
                    *tried_count += 1;
                    edge.source as usize
                }
            };
            if !mem::replace(&mut self.is_on_path[next], true) {
                self.stack.push((next, 0));
                if next == dag.start {
                    return Some(&dag.states[self.next_goal - 1]);
                }
            }
        }
    }

    pub(crate) fn collect_states<S: Clone, M>(&self, dag: &PathDag<S, M>) -> Vec<S> {
        self.stack.iter().rev().map(|&(vertex, _)| dag.states[vertex].clone()).collect()
    }

    pub(crate) fn collect_moves<S: Clone, M: Clone>(&self, dag: &PathDag<S, M>) -> Vec<M> {
        let steps = self.stack.iter().rev().skip(1);
        steps
            .map(|&(vertex, tried_count)| dag.get_edges(vertex)[tried_count - 1].mv.clone())
            .collect()
    }
}
