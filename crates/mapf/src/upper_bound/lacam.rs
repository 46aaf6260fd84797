//! LaCAM (Okumura, 2023): depth-first search over configurations, with lazily generated successors.
//!
//! Each visit to a node fixes the moves of some agents by a constraint, and [PIBT](pibt) moves the
//! rest. The first visit has no constraint, and later ones enumerate longer constraints in
//! breadth-first order. Every successor is eventually generated, so the search is complete.

mod pibt;

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::rc::Rc;

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;
use search_core::{Limit, Meter};

use self::pibt::Pibt;
use super::Rng;
use crate::Cell;
use crate::distance::{DistanceField, UNREACHABLE};
use crate::graph::{Path, trim_final_waits};
use crate::model::Model;
use crate::tuning::{MAX_FIELD_BYTES, MAX_NODE_BYTES};

/// The work units of moving one agent.
const AGENT_WORK: usize = 16;

pub(crate) enum LacamResult {
    Solved(Vec<Path>),
    Unsolvable,
    /// The budget was exhausted. The search can be resumed.
    Suspended,
    OutOfMemory,
}

struct Node {
    configuration: Rc<[Cell]>,
    parent: Option<usize>,
    /// The agents by descending priority, which is the time since they were last on their goals.
    order: Vec<u16>,
    /// The untried constraints. Each gives the next cells of the first agents in `order`.
    constraints: VecDeque<Vec<Cell>>,
}

pub(crate) struct Lacam<'a> {
    model: &'a Model<'a>,
    pibt: Pibt<'a>,
    nodes: Vec<Node>,
    node_indices: FxHashMap<Rc<[Cell]>, usize>,
    stack: Vec<usize>,
    byte_count: usize,
}

impl<'a> Lacam<'a> {
    /// `None` if the distance fields would take too much memory.
    pub(crate) fn new(
        model: &'a Model<'a>,
        rng: Rng,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        let agent_count = model.agents.len();
        if agent_count * DistanceField::compute_size(&model.graph) > MAX_FIELD_BYTES {
            return Ok(None);
        }
        let fields = (0..agent_count).map(|agent| {
            let field = model.compute_field(agent, UNREACHABLE);
            meter.add_work(field.work()).map(|()| field)
        });
        let mut lacam = Self {
            model,
            pibt: Pibt::new(&model.graph, fields.collect::<Result<_, _>>()?, rng),
            nodes: Vec::new(),
            node_indices: FxHashMap::default(),
            stack: Vec::new(),
            byte_count: 0,
        };
        let mut order: Vec<_> = (0..agent_count as u16).collect();
        order.sort_by_key(|&agent| Reverse(model.distances[usize::from(agent)]));
        lacam.push_node(model.agents.iter().map(|agent| agent.start).collect(), None, order);
        Ok(Some(lacam))
    }

    pub(crate) fn run(
        &mut self,
        work_budget: u64,
        meter: &mut Meter,
    ) -> Result<LacamResult, Limit> {
        let agents = self.model.agents;
        let work_limit = meter.work() + work_budget;
        while let Some(&index) = self.stack.last() {
            let (node_count, node) = (self.nodes.len(), &mut self.nodes[index]);
            if node.configuration.iter().eq(agents.iter().map(|agent| &agent.goal)) {
                return Ok(LacamResult::Solved(self.build_paths(index)));
            }
            if self.byte_count > MAX_NODE_BYTES * agents.len().div_ceil(1000) {
                return Ok(LacamResult::OutOfMemory);
            }
            if node_count > meter.max_states() {
                return Err(Limit::States);
            }
            if meter.work() >= work_limit {
                return Ok(LacamResult::Suspended);
            }
            let Some(constraint) = node.constraints.pop_front() else {
                self.stack.pop();
                continue;
            };
            meter.expand()?;
            meter.add_work(AGENT_WORK * (agents.len() + 4))?;
            if let Some(&agent) = node.order.get(constraint.len()) {
                let mut cells: Vec<_> =
                    self.model.graph.successors(node.configuration[usize::from(agent)]).collect();
                cells.shuffle(&mut self.pibt.rng);
                self.byte_count += cells.len() * (64 + size_of_val(&constraint[..]));
                node.constraints
                    .extend(cells.into_iter().map(|cell| [&constraint[..], &[cell]].concat()));
            }
            if let Some(next) =
                self.pibt.compute_step(&node.configuration, &node.order, &constraint)
            {
                meter.generate(1);
                self.visit_configuration(next, index);
            }
        }
        Ok(LacamResult::Unsolvable)
    }

    fn visit_configuration(&mut self, configuration: Vec<Cell>, parent: usize) {
        if let Some(&known) = self.node_indices.get(&configuration[..]) {
            self.stack.push(known);
            return;
        }
        // Agents on their goals drop to the end, and the rest keep their relative priority.
        let (mut order, mut arrived): (Vec<_>, Vec<_>) =
            self.nodes[parent].order.iter().partition(|&&agent| {
                configuration[usize::from(agent)] != self.model.agents[usize::from(agent)].goal
            });
        order.append(&mut arrived);
        order.shrink_to_fit();
        self.push_node(configuration.into(), Some(parent), order);
    }

    fn push_node(&mut self, configuration: Rc<[Cell]>, parent: Option<usize>, order: Vec<u16>) {
        self.byte_count += 256 + size_of_val(&*configuration) + size_of_val(&order[..]);
        self.node_indices.insert(Rc::clone(&configuration), self.nodes.len());
        self.stack.push(self.nodes.len());
        self.nodes.push(Node { configuration, parent, order, constraints: [Vec::new()].into() });
    }

    fn build_paths(&self, last_index: usize) -> Vec<Path> {
        let mut indices: Vec<_> =
            std::iter::successors(Some(last_index), |&index| self.nodes[index].parent).collect();
        indices.reverse();
        let build_path = |agent: usize| {
            let mut path =
                indices.iter().map(|&index| self.nodes[index].configuration[agent]).collect();
            trim_final_waits(&mut path);
            path
        };
        (0..self.model.agents.len()).map(build_path).collect()
    }
}
