//! Negotiated congestion (PathFinder: McMurchie and Ebeling, 1995) at a fixed horizon.
//!
//! Every agent always has a path that ends on its goal at the horizon, and conflicts are allowed.
//! Each sweep replans the conflicting agents at minimum cost, after raising the history of the cells
//! and times at which they conflict. Contested cells thus become expensive, until the agents that
//! have an alternative leave them.

mod congestion;
mod kernel;
mod layout;
mod load;
mod platoons;
mod region;
mod window;
mod zeroed_buffer;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::SliceRandom;
use search_core::{Limit, Meter};

use self::congestion::CongestionTable;
use self::layout::Layout;
use self::platoons::{Door, find_door};
use self::region::{RegionPlanner, Tile, list_tiles};
use self::window::WindowPlanner;
use super::Rng;
use crate::Cell;
use crate::graph::{Path, trim_final_waits};
use crate::model::Model;
use crate::tuning;

/// The work units for one step of a local replan.
const WINDOW_STEP_WORK: usize = 24;
/// The work units for finding that an agent has no conflict.
const CONFLICT_CHECK_WORK: usize = 20;

/// Where a replan may route an agent.
#[derive(Clone, Copy)]
enum Scope {
    /// Near its current path.
    Window,
    /// Anywhere within a detour. The replan covers all times, and prefers any conflict to one with
    /// the agent `partner`.
    Region { partner: Option<usize> },
}

pub(crate) struct Negotiation<'a> {
    model: &'a Model<'a>,
    horizon: usize,
    max_horizon: u32,
    table: CongestionTable,
    /// Each agent's tiles, computed on first use.
    tiles: Vec<Vec<Tile>>,
    tile_byte_count: usize,
    region_planner: RegionPlanner,
    window_planner: WindowPlanner,
    /// The agents that the current sweep has yet to visit.
    sweep: Vec<usize>,
    /// How often each agent has been replanned. Halved with each decay of the history.
    replan_counts: Vec<u32>,
    replans_since_decay: usize,
    /// The work at which the base costs are next updated.
    base_cost_due: u64,
    door: Option<Door>,
    rng: Rng,
}

/// The largest horizon whose table and paths fit in memory.
pub(crate) fn compute_max_horizon(model: &Model) -> u32 {
    let layer_size = Layout::new(&model.graph).layer_size().max(2 * model.agents.len());
    (tuning::MAX_TABLE_SIZE / layer_size - 1) as u32
}

impl<'a> Negotiation<'a> {
    /// Starts from `paths`, which end by `horizon`. An empty one is replaced.
    pub(crate) fn new(
        model: &'a Model<'a>,
        paths: &[Path],
        horizon: u32,
        rng: Rng,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (agent_count, horizon) = (paths.len(), horizon as usize);
        let max_horizon = compute_max_horizon(model);
        let mut negotiation = Self {
            model,
            horizon,
            max_horizon,
            table: CongestionTable::new(&model.graph, agent_count, horizon, max_horizon as usize),
            tiles: vec![Vec::new(); agent_count],
            tile_byte_count: 0,
            region_planner: RegionPlanner::default(),
            window_planner: WindowPlanner::default(),
            sweep: Vec::new(),
            replan_counts: vec![0; agent_count],
            replans_since_decay: 0,
            base_cost_due: 0,
            door: None,
            rng,
        };
        let (replaced, kept): (Vec<_>, Vec<_>) =
            (0..agent_count).partition(|&agent| paths[agent].is_empty());
        for agent in kept {
            negotiation.set_path(agent, &paths[agent]);
            negotiation.table.add_steps(agent, 1..=horizon);
            meter.add_work(4 * horizon)?;
        }
        negotiation.insert_agents(replaced, Scope::Window, meter)?;
        Ok(negotiation)
    }

    fn set_path(&mut self, agent: usize, path: &[Cell]) {
        let mut indices = Vec::with_capacity(self.horizon + 1);
        indices.extend(path.iter().map(|&cell| self.table.layout.index(cell) as u32));
        indices.resize(self.horizon + 1, indices[path.len() - 1]);
        self.table.paths[agent] = indices;
    }

    /// Gives new paths to `agents`, whose steps are not in the table.
    fn insert_agents(
        &mut self,
        mut agents: Vec<usize>,
        scope: Scope,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        agents.sort_by_key(|&agent| Reverse(self.model.distances[agent]));
        for agent in agents {
            self.set_path(agent, &self.model.build_shortest_path(agent));
            meter.add_work(self.insert_steps(agent, 0..=self.horizon, scope))?;
        }
        Ok(())
    }

    pub(crate) fn horizon(&self) -> u32 {
        self.horizon as u32
    }

    pub(crate) fn to_paths(&self) -> Vec<Path> {
        let convert = |indices: &Vec<u32>| {
            let mut path =
                indices.iter().map(|&index| self.table.layout.cell(index as usize)).collect();
            trim_final_waits(&mut path);
            path
        };
        self.table.paths.iter().map(convert).collect()
    }

    /// The agents in descending order of their recent conflicts.
    pub(crate) fn rank_agents(&self) -> Vec<usize> {
        let mut agents: Vec<_> = (0..self.replan_counts.len()).collect();
        agents.sort_by_key(|&agent| Reverse(self.replan_counts[agent]));
        agents
    }

    /// The cells with a history, in descending order of its sum over time.
    pub(crate) fn rank_congested_cells(&self) -> Vec<Cell> {
        let mut sums = self.table.sum_histories();
        sums.sort_by_key(|&(_, sum)| Reverse(sum));
        sums.into_iter().map(|(cell, _)| cell).collect()
    }

    /// Moves the horizon, and keeps the history and every path that fits.
    pub(crate) fn set_horizon(&mut self, horizon: u32, meter: &mut Meter) -> Result<(), Limit> {
        let (old_horizon, horizon) = (self.horizon, horizon as usize);
        (self.horizon, self.door, self.base_cost_due) = (horizon, None, 0);
        let mut late_agents = Vec::new();
        for agent in 0..self.model.agents.len() {
            let goal = self.table.paths[agent][old_horizon];
            self.table.remove_steps(agent, horizon + 1..=old_horizon);
            self.table.paths[agent].resize(horizon + 1, goal);
            self.table.add_steps(agent, old_horizon + 1..=horizon);
            if self.table.paths[agent][horizon] != goal {
                self.table.remove_steps(agent, 1..=horizon);
                late_agents.push(agent);
            }
            meter.add_work(4 * horizon.abs_diff(old_horizon))?;
        }
        self.insert_agents(late_agents, Scope::Region { partner: None }, meter)
    }

    /// Replans until no conflict is left or `work_budget` is used. Returns the least conflict count
    /// seen, which is 0 exactly if the paths are now a valid plan.
    pub(crate) fn run(&mut self, work_budget: u64, meter: &mut Meter) -> Result<usize, Limit> {
        if self.model.graph.vertex_count() * self.horizon > meter.max_states() {
            return Err(Limit::States);
        }
        let work_limit = meter.work() + work_budget;
        let mut min_conflict_count = self.table.conflict_count();
        while self.table.conflict_count() > 0 && meter.work() < work_limit {
            let Some(agent) = self.sweep.pop() else {
                self.start_sweep(meter)?;
                continue;
            };
            meter.expand()?;
            let work = self.replan_agent(agent);
            meter.add_work(work)?;
            min_conflict_count = min_conflict_count.min(self.table.conflict_count());
        }
        Ok(min_conflict_count)
    }

    fn start_sweep(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let agent_count = self.model.agents.len();
        if self.replans_since_decay
            >= tuning::DECAY_PERIOD * agent_count.max(tuning::MIN_DECAY_AGENT_COUNT)
        {
            self.replans_since_decay = 0;
            self.replan_counts.iter_mut().for_each(|count| *count /= 2);
            meter.add_work(self.table.decay_history())?;
        }
        if self.base_cost_due <= meter.work() {
            let work = agent_count * self.horizon / 2 + self.table.layout.size;
            let move_counts = self.table.count_moves();
            self.table.update_base_costs(&move_counts, self.horizon, tuning::MAX_BASE_COST);
            self.door = find_door(&self.model.graph, &self.table, &move_counts, self.horizon);
            self.base_cost_due = meter.work() + tuning::BASE_COST_PERIOD * work as u64;
            meter.add_work(work)?;
        }
        self.sweep.extend((0..agent_count).filter(|&agent| self.table.may_conflict(agent)));
        self.sweep.shuffle(&mut self.rng);
        meter.add_work(agent_count / 4)
    }

    /// Raises the history of the conflicts of `agent`, and replans it. Returns the work units.
    fn replan_agent(&mut self, agent: usize) -> usize {
        let conflict_times = self.table.take_conflict_times(agent);
        if conflict_times.is_empty() {
            return CONFLICT_CHECK_WORK;
        }
        for &time in &conflict_times {
            self.table.raise_history(
                self.table.paths[agent][time],
                time,
                tuning::HISTORY_INCREMENT,
            );
        }
        self.replan_counts[agent] += 1;
        self.replans_since_decay += 1;

        // In a narrow passage only a different timing helps, which a window cannot find.
        let time = conflict_times[self.rng.random_range(0..conflict_times.len())];
        let cell = self.table.layout.cell(self.table.paths[agent][time] as usize);
        if self.model.graph.is_narrow(cell) || self.rng.random_ratio(1, tuning::REGION_PERIOD) {
            let is_residual = self.table.conflict_count() <= tuning::MAX_RESIDUAL_COUNT;
            let partner = self.table.list_conflicts(agent, time).next().filter(|_| is_residual);
            return self.replace_steps(agent, 0..=self.horizon, Scope::Region { partner });
        }
        let mut work = 0;
        for cluster in
            conflict_times.chunk_by(|first, second| second - first <= 2 * tuning::WINDOW_MARGIN)
        {
            let first_time = cluster[0].saturating_sub(tuning::WINDOW_MARGIN);
            let last_time = self.horizon.min(cluster[cluster.len() - 1] + tuning::WINDOW_MARGIN);
            work += self.replace_steps(agent, first_time..=last_time, Scope::Window);
        }
        work
    }

    /// Replans `agent` between the ends of `times`, and returns the work units.
    fn replace_steps(&mut self, agent: usize, times: RangeInclusive<usize>, scope: Scope) -> usize {
        self.table.remove_steps(agent, times.start() + 1..=*times.end());
        self.insert_steps(agent, times, scope)
    }

    /// Like [`replace_steps`](Self::replace_steps), for steps that are not in the table.
    fn insert_steps(&mut self, agent: usize, times: RangeInclusive<usize>, scope: Scope) -> usize {
        let mut saved_loads = self
            .door
            .as_ref()
            .map_or_default(|door| door.apply_bias(&mut self.table, times.clone()));
        if let Scope::Region { partner: Some(partner) } = scope {
            let history = self.rng.random_range(0..tuning::MAX_PARTNER_HISTORY);
            saved_loads.extend(self.table.raise_path_history(partner, history));
        }
        let work = match scope {
            Scope::Window => {
                self.window_planner.replan(&mut self.table, agent, times.clone(), &mut self.rng);
                WINDOW_STEP_WORK * (times.end() - times.start())
            }
            Scope::Region { .. } => self.replan_region(agent),
        };
        for (index, time, load) in saved_loads.into_iter().rev() {
            *self.table.get_load_mut(index, time) = load;
        }
        self.table.add_steps(agent, times.start() + 1..=*times.end());
        work
    }

    fn replan_region(&mut self, agent: usize) -> usize {
        let (graph, mut work) = (&self.model.graph, 16 * self.horizon);
        if self.tiles[agent].is_empty() {
            if self.tile_byte_count > tuning::MAX_TILE_BYTES {
                self.tiles.fill_with(Vec::new);
                self.tile_byte_count = 0;
            }
            let (layout, endpoints) = (&self.table.layout, self.model.agents[agent]);
            self.tiles[agent] = list_tiles(graph, layout, endpoints, self.max_horizon);
            self.tile_byte_count += size_of_val(&self.tiles[agent][..]);
            work += 4 * graph.vertex_count();
        }
        let max_detour = 1 << self.rng.random_range(1..=tuning::MAX_DETOUR_EXPONENT);
        let max_length = self.horizon().min(self.model.distances[agent] + max_detour);
        let tiles = &self.tiles[agent];
        work + self.region_planner.replan(&mut self.table, agent, tiles, max_length, &mut self.rng)
    }
}
