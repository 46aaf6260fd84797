//! Refutes one horizon for some of the agents by a reduction to SAT (Surynek, 2012).
//!
//! A variable says that an agent is on a cell at a time, and exists if the distances from its start
//! and to its goal allow that. The clauses say that a true one has a successor and a predecessor,
//! that two agents share no cell, and that an edge is used in one direction at a time. For an agent
//! with too many variables, the times far from both ends of the horizon are omitted, together with
//! every clause that would mention them.
//!
//! Proof of the bound. A plan for all agents gives an assignment: a variable is true if its agent is
//! there. That satisfies every clause, so an unsatisfiable formula refutes the horizon.

use std::cell::RefCell;
use std::ops::Range;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;
use search_core::{Cost, Limit, Meter};

use super::SubsetResult;
use crate::distance::DistanceMap;
use crate::graph::{Graph, Path};
use crate::model::Model;
use crate::tuning::{MAX_LAYER_COUNT, MAX_VARIABLE_COUNT, MIN_AGENT_VARIABLE_COUNT};
use crate::{Agent, Cell};

/// The work units for encoding one variable, and for one decision of the SAT solver.
const VARIABLE_WORK: usize = 200;
const DECISION_WORK: usize = 400;

pub(crate) enum SatResult {
    Refuted,
    /// A plan for the subset within the horizon.
    Solved(Vec<Path>),
    /// The budget was exhausted, or the formula is satisfiable but omits some times.
    Unknown,
}

/// One agent's variables at each time. An omitted time has none.
type Layers = Vec<Vec<(Cell, Lit)>>;

/// Stops the SAT solver at the work limit, or at a limit of the meter.
struct Budget<'a, 'limits> {
    meter: RefCell<&'a mut Meter<'limits>>,
    work_limit: u64,
}

impl Callbacks for Budget<'_, '_> {
    fn stop(&self) -> bool {
        let mut meter = self.meter.borrow_mut();
        meter.work() > self.work_limit || meter.add_work(DECISION_WORK).is_err()
    }
}

struct Formula<'a, 'limits> {
    graph: &'a Graph,
    solver: batsat::Solver<Budget<'a, 'limits>>,
    /// For each cell and time, a literal implied by each agent encoded so far being there.
    occupied: FxHashMap<(Cell, usize), Lit>,
    /// For each edge and time, a literal that gives the direction in which it may be used.
    directions: FxHashMap<(Cell, Cell, usize), Lit>,
}

/// Tries `horizons` in order, and raises the lower bound of `meter` while `agents` alone have no plan.
pub(crate) fn solve_subset(
    model: &Model,
    agents: &[usize],
    horizons: Range<Cost>,
    work_budget: u64,
    meter: &mut Meter,
) -> Result<SubsetResult, Limit> {
    let work_limit = meter.work() + work_budget;
    let max_variable_count =
        MAX_VARIABLE_COUNT.min(work_budget as usize / (2 * VARIABLE_WORK)) / agents.len();
    let layer_count = agents.len() * horizons.start as usize;
    if max_variable_count < MIN_AGENT_VARIABLE_COUNT || layer_count > MAX_LAYER_COUNT {
        return Ok(SubsetResult::Open);
    }
    for horizon in horizons {
        match decide_horizon(model, agents, horizon, max_variable_count, work_limit, meter)? {
            SatResult::Refuted => meter.raise_lower_bound_checked(horizon + 1)?,
            SatResult::Solved(paths) => return Ok(SubsetResult::Solved(paths)),
            SatResult::Unknown => break,
        }
        if meter.work() >= work_limit {
            break;
        }
    }
    Ok(SubsetResult::Open)
}

/// Decides whether `agents` alone have a plan within `horizon`, with about `max_variable_count`
/// variables for each.
pub(crate) fn decide_horizon(
    model: &Model,
    agents: &[usize],
    horizon: Cost,
    max_variable_count: usize,
    work_limit: u64,
    meter: &mut Meter,
) -> Result<SatResult, Limit> {
    let (graph, horizon) = (&model.graph, horizon as usize);
    let budget = Budget { work_limit, meter: RefCell::new(meter) };
    let solver = batsat::Solver::new(SolverOpts::default(), budget);
    let mut formula =
        Formula { graph, solver, occupied: FxHashMap::default(), directions: FxHashMap::default() };
    let mut all_layers = Vec::new();
    for agent in agents.iter().map(|&agent| model.agents[agent]) {
        let distances = [agent.start, agent.goal].map(|cell| DistanceMap::new(graph, &[cell]));
        formula.solver.cb().meter.borrow_mut().poll()?;
        let layers = formula.create_variables(agent, &distances, horizon, max_variable_count);
        formula.add_clauses(&layers);
        let work =
            4 * graph.vertex_count() + VARIABLE_WORK * layers.iter().map(Vec::len).sum::<usize>();
        formula.solver.cb().meter.borrow_mut().add_work(work)?;
        all_layers.push(layers);
    }
    let status = formula.solver.solve_limited(&[]);
    if status == lbool::FALSE {
        return Ok(SatResult::Refuted);
    }
    let paths = (status == lbool::TRUE)
        .then(|| all_layers.iter().map(|layers| formula.extract_path(layers)).collect());
    drop(formula);
    meter.poll()?;
    Ok(paths.flatten().map_or(SatResult::Unknown, SatResult::Solved))
}

impl Formula<'_, '_> {
    fn create_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// Creates about `max_count` variables at most, in layers that are sorted by cell. `distances`
    /// are those from the start of `agent` and to its goal.
    fn create_variables(
        &mut self,
        agent: Agent,
        [from_start, to_goal]: &[DistanceMap; 2],
        horizon: usize,
        max_count: usize,
    ) -> Layers {
        let mut layers = vec![Vec::new(); horizon + 1];
        let mut variable_count = 0;
        // The layers grow inward from both ends of the horizon, each from the successors of the last.
        let mut candidates = [vec![agent.start], vec![agent.goal]];
        for index in 0..=horizon {
            let time = if index % 2 == 0 { index / 2 } else { horizon - index / 2 };
            let cells = &mut candidates[index % 2];
            cells.retain(|&cell| {
                from_start.get(cell) as usize <= time
                    && time + to_goal.get(cell) as usize <= horizon
            });
            cells.sort_unstable();
            cells.dedup();
            layers[time] = cells.iter().map(|&cell| (cell, self.create_literal())).collect();
            variable_count += cells.len();
            if variable_count > max_count {
                break;
            }
            *cells = cells.iter().flat_map(|&cell| self.graph.successors(cell)).collect();
        }
        layers
    }

    fn add_clauses(&mut self, layers: &Layers) {
        for layer in
            [&layers[0], &layers[layers.len() - 1]].into_iter().filter(|layer| !layer.is_empty())
        {
            self.add_clause([layer[0].1]);
        }
        for (time, layer) in layers.iter().enumerate() {
            let adjacent_times = [time.wrapping_sub(1), time + 1];
            for &(cell, position) in layer {
                self.forbid_vertex_conflicts(cell, time, position);
                for other_time in adjacent_times {
                    let Some(other_layer) =
                        layers.get(other_time).filter(|layer| !layer.is_empty())
                    else {
                        continue;
                    };
                    let steps: Vec<_> = list_steps(self.graph, cell, other_layer).collect();
                    self.add_clause(steps.iter().map(|&(_, literal)| literal).chain([!position]));
                    for &(to, next_position) in
                        steps.iter().filter(|&&(to, _)| to != cell && other_time > time)
                    {
                        let direction = self.get_direction_literal(cell, to, time);
                        self.add_clause([!position, !next_position, direction]);
                    }
                }
            }
        }
    }

    /// Extends the sequential at-most-one constraint of `cell` at `time` by `position`.
    fn forbid_vertex_conflicts(&mut self, cell: Cell, time: usize, position: Lit) {
        let mut occupied = position;
        if let Some(&earlier) = self.occupied.get(&(cell, time)) {
            occupied = self.create_literal();
            for clause in [[!earlier, !position], [!earlier, occupied], [!position, occupied]] {
                self.add_clause(clause);
            }
        }
        self.occupied.insert((cell, time), occupied);
    }

    /// The literal that allows a move between these cells at `time`. Its negation allows the reverse.
    fn get_direction_literal(&mut self, from: Cell, to: Cell, time: usize) -> Lit {
        let create_literal = || Lit::new(self.solver.new_var_default(), true);
        let literal = *self
            .directions
            .entry((from.min(to), from.max(to), time))
            .or_insert_with(create_literal);
        if from < to { literal } else { !literal }
    }

    /// Follows true variables from the start. `None` if a time is omitted.
    fn extract_path(&self, layers: &Layers) -> Option<Path> {
        let mut path = vec![layers[0][0].0];
        for layer in &layers[1..] {
            let mut steps = list_steps(self.graph, path[path.len() - 1], layer);
            path.push(
                steps.find(|&(_, position)| self.solver.value_lit(position) == lbool::TRUE)?.0,
            );
        }
        Some(path)
    }
}

/// The variables of `layer` that are one step from `cell`.
fn list_steps(
    graph: &Graph,
    cell: Cell,
    layer: &[(Cell, Lit)],
) -> impl Iterator<Item = (Cell, Lit)> {
    graph
        .successors(cell)
        .filter_map(|to| Some(layer[layer.binary_search_by_key(&to, |&(cell, _)| cell).ok()?]))
}
