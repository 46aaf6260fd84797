//! The search tree that the events of a search describe.

use std::iter;
use std::ops::ControlFlow;

use search_core::{Cost, DEAD_END, Event, GeneratedNode, NodeStatus};

use crate::puzzle::Recorder;

/// A generated node. A state has one for each path by which the search reaches it.
pub(super) struct TreeNode {
    pub(super) label: String,
    pub(super) parent: Option<usize>,
    pub(super) g: Cost,
    /// `None` if no goal is reachable.
    pub(super) h: Option<Cost>,
    pub(super) status: NodeStatus,
    /// The threshold of its iteration, in IDA*.
    pub(super) threshold: Option<Cost>,
    /// The position of its expansion among those of its iteration, from 1.
    pub(super) expansion_number: Option<u64>,
    /// Whether A* has since reached its state by a cheaper path.
    pub(super) is_replaced: bool,
    pub(super) is_on_solution: bool,
}

/// An event, with the position of its node in [`SearchTree::nodes`].
#[derive(Clone, Copy)]
pub(super) enum TreeEvent {
    Generated(usize),
    Expanded(usize),
}

/// The recorded nodes in order of generation. In IDA*, each iteration has its own root.
#[derive(Default)]
pub(super) struct SearchTree {
    pub(super) nodes: Vec<TreeNode>,
    pub(super) events: Vec<TreeEvent>,
    /// Whether the search was stopped because it had more than `max_events`.
    pub(super) is_truncated: bool,
    /// The goal of the solution, once it is marked.
    pub(super) solution: Option<usize>,
    max_events: usize,
    /// The position in `nodes` of the node that the search stores at each index.
    positions: Vec<usize>,
    threshold: Option<Cost>,
    expansion_count: u64,
}

impl SearchTree {
    pub(super) fn new(max_events: usize) -> Self {
        Self { max_events, ..Self::default() }
    }

    /// Marks the path to the last goal, which is the solution of a search that succeeded.
    pub(super) fn mark_solution(&mut self) {
        self.solution = self.nodes.iter().rposition(|node| node.status == NodeStatus::Goal);
        let path: Vec<_> =
            iter::successors(self.solution, |&position| self.nodes[position].parent).collect();
        for position in path {
            self.nodes[position].is_on_solution = true;
        }
    }

    fn add_node<S, M>(&mut self, node: &GeneratedNode<S, M>, label: String) {
        let position = self.nodes.len();
        self.nodes.push(TreeNode {
            label,
            parent: node.parent.map(|(index, _)| self.positions[index]),
            g: node.g,
            h: Some(node.h).filter(|&h| h != DEAD_END),
            status: node.status,
            threshold: self.threshold,
            expansion_number: None,
            is_replaced: false,
            is_on_solution: false,
        });
        self.events.push(TreeEvent::Generated(position));
        match node.index.map(|index| self.positions.get_mut(index)) {
            Some(Some(stored)) => {
                self.nodes[*stored].is_replaced = self.threshold.is_none();
                *stored = position;
            }
            Some(None) => self.positions.push(position),
            None => {}
        }
    }
}

impl Recorder for SearchTree {
    fn record<S, M>(
        &mut self,
        event: Event<S, M>,
        format_node: impl Fn(&GeneratedNode<S, M>) -> String,
    ) -> ControlFlow<()> {
        if self.events.len() == self.max_events {
            self.is_truncated = true;
            return ControlFlow::Break(());
        }
        match event {
            Event::Iteration { threshold } => {
                (self.threshold, self.expansion_count) = (Some(threshold), 0);
            }
            Event::Generated(node) => self.add_node(&node, format_node(&node)),
            Event::Expanded { index } => {
                let position = self.positions[index];
                self.expansion_count += 1;
                self.nodes[position].expansion_number = Some(self.expansion_count);
                self.events.push(TreeEvent::Expanded(position));
            }
        }
        ControlFlow::Continue(())
    }
}
