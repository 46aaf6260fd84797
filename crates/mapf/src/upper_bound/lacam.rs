//! LaCAM (Okumura, 2023): depth-first search over configurations, with lazily generated successors.
//!
//! Each visit to a node fixes the moves of some agents by a constraint, and [PIBT](pibt) moves the
//! rest. The first visits have no constraint, and later ones enumerate longer constraints in
//! breadth-first order. Every successor is eventually generated, so the search is complete.
//!
//! When the nodes fill their memory, the path to the current one becomes a prefix of the plan, and
//! the search starts again from there. Every step can be undone, so that loses no solvable instance.

mod guide;
mod pibt;

use std::cmp::Reverse;
use std::rc::Rc;

use rand::RngExt;
use rustc_hash::FxHashMap;
use search_core::{Limit, Meter};

use self::guide::Guide;
use self::pibt::Pibt;
use super::Rng;
use crate::Cell;
use crate::graph::{Graph, Path};
use crate::model::Model;
use crate::tuning::{self, MAX_FIELD_BYTES, MAX_NODE_BYTES, MAX_PLAN_CELL_COUNT};

/// The work units of moving one agent.
const AGENT_WORK: usize = 10;
/// The size of a node without its agents, in all collections.
const NODE_BYTES: usize = 160;

pub(crate) enum LacamResult {
    Solved(Vec<Path>),
    Unsolvable,
    /// The budget was exhausted. The search can be resumed.
    Suspended,
    /// The plan has grown beyond [`MAX_PLAN_CELL_COUNT`]. The search cannot be resumed.
    OutOfMemory,
}

struct Node {
    configuration: Rc<[Cell]>,
    parent: Option<usize>,
    visit_count: u64,
    /// The agents in the order in which constraints fix them. Most nodes never need one, so it is
    /// empty until the first constraint.
    order: Box<[u16]>,
    /// Varies the order in which constraints try the moves of an agent.
    rotation: u8,
}

impl Node {
    /// The constraint with this `index`: the next cells of the first agents in `order`. The
    /// constraints of one length are the numbers whose digits are the moves of those agents.
    fn decode_constraint(&self, graph: &Graph, mut index: u64) -> Option<Vec<(usize, Cell)>> {
        let mut agents = self.order.iter().map(|&agent| usize::from(agent));
        let mut constraint = Vec::new();
        while index > 0 {
            let agent = agents.next()?;
            let cell = self.configuration[agent];
            let radix = graph.degree(cell) as u64 + 1;
            let digit = (index + u64::from(self.rotation)) % radix;
            constraint.push((agent, graph.successors(cell).nth(digit as usize)?));
            index = (index - 1) / radix;
        }
        Some(constraint)
    }
}

pub(crate) struct Lacam<'a> {
    graph: &'a Graph,
    /// It is always on the configuration of the top of `stack`, which is a walk.
    pibt: Pibt<'a>,
    /// The agents by descending priority.
    order: Vec<u16>,
    nodes: Vec<Node>,
    node_indices: FxHashMap<Rc<[Cell]>, usize>,
    stack: Vec<usize>,
    byte_count: usize,
    /// The paths to the first node, without their final waits, and the time of that node.
    prefixes: Vec<Path>,
    prefix_time: usize,
    step_count: u64,
    /// The least sum of the distances to the goals, at the times when `order` was sorted.
    min_distance_sum: u64,
}

impl<'a> Lacam<'a> {
    pub(crate) fn new(model: &'a Model<'a>, rng: Rng, meter: &mut Meter) -> Result<Self, Limit> {
        let agents = model.agents;
        let (graph, max_field_bytes) = (&model.graph, MAX_FIELD_BYTES / agents.len().max(1));
        let create_guide = |&agent| Guide::new(graph, agent, max_field_bytes, meter);
        let guides: Vec<_> = agents.iter().map(create_guide).collect::<Result<_, _>>()?;
        let mut lacam = Self {
            graph,
            prefixes: guides.iter().map(|guide| vec![guide.cell]).collect(),

            pibt: Pibt::new(graph, guides, rng),
            order: (0..agents.len() as u16).collect(),
            nodes: Vec::new(),
            node_indices: FxHashMap::default(),
            stack: Vec::new(),
            byte_count: 0,
            prefix_time: 0,
            step_count: 0,
            min_distance_sum: u64::MAX,
        };
        lacam.update_order();
        lacam.push_configuration(lacam.prefixes.iter().map(|path| path[0]).collect(), None);
        Ok(lacam)
    }

    pub(crate) fn run(
        &mut self,
        work_budget: u64,
        meter: &mut Meter,
    ) -> Result<LacamResult, Limit> {
        let work_limit = meter.work().saturating_add(work_budget);
        while let Some(&index) = self.stack.last() {
            let is_solved = self.pibt.guides.iter().all(Guide::is_on_goal);
            if is_solved || self.byte_count > MAX_NODE_BYTES {
                if !self.extend_prefixes(index, meter)? {
                    return Ok(LacamResult::OutOfMemory);
                }
                if is_solved {
                    return Ok(LacamResult::Solved(std::mem::take(&mut self.prefixes)));
                }
                continue;
            }
            if self.nodes.len() > meter.max_states() {
                return Err(Limit::States);
            }
            if meter.work() >= work_limit {
                return Ok(LacamResult::Suspended);
            }
            meter.expand()?;
            meter.add_work(AGENT_WORK * (self.order.len() + 4))?;
            self.visit_node(index, meter)?;
        }
        Ok(LacamResult::Unsolvable)
    }

    /// Generates the next successor of the node on top of the stack, or backtracks.
    fn visit_node(&mut self, index: usize, meter: &mut Meter) -> Result<(), Limit> {
        let node = &mut self.nodes[index];
        let constraint_index = node.visit_count.saturating_sub(tuning::LACAM_RETRY_COUNT);
        if constraint_index == 1 {
            (node.order, node.rotation) = (self.order[..].into(), self.pibt.rng.random());
            self.byte_count += size_of_val(&*node.order);
        }
        let constraint = node.decode_constraint(self.graph, constraint_index);
        node.visit_count += 1;
        if let Some(constraint) = constraint {
            let Some(next) = self.pibt.compute_step(&self.order, &constraint) else {
                return Ok(());
            };
            meter.generate(1);
            self.push_configuration(next, Some(index));
        } else {
            self.stack.pop();
        }
        if let Some(&index) = self.stack.last() {
            self.pibt.move_agents(&self.nodes[index].configuration, meter)?;
            self.update_order();
        }
        Ok(())
    }

    /// Agents on their goals drop to the end, and the rest keep their relative priority for a period.
    /// Then the farthest come first, and if they made little progress they pass each other elsewhere.
    fn update_order(&mut self) {
        let get_distance = |agent: &u16| self.pibt.guides[usize::from(*agent)].distance;
        let mut arrived: Vec<_> =
            self.order.extract_if(.., |agent| get_distance(agent) == 0).collect();
        if self.step_count.is_multiple_of(tuning::PRIORITY_PERIOD) {
            self.order.sort_by_key(|agent| Reverse(get_distance(agent)));
            let sum: u64 = self.order.iter().map(get_distance).map(u64::from).sum();
            let is_stalled = sum >= self.min_distance_sum / 100 * tuning::LACAM_PROGRESS_PERCENT;
            let max_exponent = if is_stalled { tuning::MAX_STUB_EXPONENT } else { 0 };
            self.pibt.max_stub_size = (1 << self.pibt.rng.random_range(0..=max_exponent)) - 1;
            self.min_distance_sum = self.min_distance_sum.min(sum);
        }
        self.order.append(&mut arrived);
        self.step_count += 1;
    }

    fn push_configuration(&mut self, configuration: Rc<[Cell]>, parent: Option<usize>) {
        let entry = self.node_indices.entry(configuration);
        self.stack.push(*entry.or_insert_with_key(|configuration| {
            self.byte_count += NODE_BYTES + size_of_val(&**configuration);
            let (configuration, order) = (Rc::clone(configuration), Box::default());
            self.nodes.push(Node { configuration, parent, visit_count: 0, order, rotation: 0 });
            self.nodes.len() - 1
        }));
    }

    /// Appends the path to the node `last_index` to the prefixes, and makes that node the only one.
    /// Returns whether the prefixes fit in memory.
    fn extend_prefixes(&mut self, last_index: usize, meter: &mut Meter) -> Result<bool, Limit> {
        let indices: Vec<_> =
            std::iter::successors(Some(last_index), |&index| self.nodes[index].parent).collect();
        let mut cell_count: usize = self.prefixes.iter().map(Vec::len).sum();
        for &[index, parent] in indices.array_windows().rev() {
            self.prefix_time += 1;
            let steps =
                self.nodes[parent].configuration.iter().zip(&*self.nodes[index].configuration);
            for (path, (&from, &to)) in self.prefixes.iter_mut().zip(steps) {
                if from != to {
                    cell_count += self.prefix_time + 1 - path.len();
                    if cell_count > MAX_PLAN_CELL_COUNT {
                        return Ok(false);
                    }
                    path.resize(self.prefix_time, from);
                    path.push(to);
                }
            }
            meter.add_work(self.prefixes.len())?;
        }
        let configuration = Rc::clone(&self.nodes[last_index].configuration);
        (self.nodes, self.node_indices, self.stack, self.byte_count) = Default::default();
        self.push_configuration(configuration, None);
        Ok(true)
    }
}
