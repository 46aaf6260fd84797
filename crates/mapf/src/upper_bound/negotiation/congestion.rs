//! The time-expanded grid: which agents use each cell at each time, and what a step there costs.

use std::ops::{Range, RangeInclusive};

use super::layout::{EPOCH_LENGTH, Layout, get_direction};
use super::load;
use super::zeroed_buffer::ZeroedBuffer;
use crate::Cell;
use crate::graph::Graph;

/// An agent's index plus 1, or 0 at the end of a list.
type Link = u16;

pub(super) struct CongestionTable {
    pub(super) layout: Layout,
    /// Each agent's cell index at every time up to the horizon.
    pub(super) paths: Vec<Vec<u32>>,
    /// The cost of being on each cell at any time. It is `u16::MAX` for an obstacle.
    pub(super) base_costs: Vec<u16>,
    /// The [`load`] of each cell, by position.
    loads: ZeroedBuffer,
    /// The agents on each cell as a linked list, by position.
    list_heads: ZeroedBuffer,
    /// The successor of each agent in its list, by agent and time.
    list_links: Vec<Vec<Link>>,
    /// The positions in `loads` with a nonzero history.
    history_positions: Vec<u32>,
    /// The number of vertex and swap conflicts, counted once for each pair of agents and time.
    conflict_count: usize,
    /// For each agent, a range that contains the times of its conflicts.
    conflict_spans: Vec<Range<usize>>,
}

impl CongestionTable {
    /// An empty table for `horizon`, with capacity for the times up to `max_horizon`.
    pub(super) fn new(
        graph: &Graph,
        agent_count: usize,
        horizon: usize,
        max_horizon: usize,
    ) -> Self {
        let layout = Layout::new(graph);
        let mut base_costs = vec![u16::MAX; layout.size];
        for cell in graph.vertices() {
            base_costs[layout.index(cell)] = 0;
        }
        let create_buffer = || {
            ZeroedBuffer::new(
                layout.layer_size() * (max_horizon + EPOCH_LENGTH),
                layout.layer_size() * horizon,
            )
        };
        Self {
            paths: vec![Vec::new(); agent_count],
            base_costs,
            loads: create_buffer(),
            list_heads: create_buffer(),
            list_links: vec![Vec::new(); agent_count],
            history_positions: Vec::new(),
            conflict_count: 0,
            conflict_spans: vec![0..0; agent_count],
            layout,
        }
    }

    pub(super) fn conflict_count(&self) -> usize {
        self.conflict_count
    }

    /// The loads from the cell with this `index` at `time` on: the rest of its tile, then the tile
    /// at the later times of the epoch.
    #[inline]
    pub(super) fn get_loads(&self, index: usize, time: usize) -> &[u16] {
        &self.loads[self.layout.get_position(index, time)..]
    }

    /// The cell indices of `agent` before and after the step that ends at `time`.
    #[inline]
    fn get_step(&self, agent: usize, time: usize) -> (usize, usize) {
        (self.paths[agent][time - 1] as usize, self.paths[agent][time] as usize)
    }

    /// The agents on the cell with this `index` at `time`.
    #[inline]
    pub(super) fn list_agents(&self, index: usize, time: usize) -> impl Iterator<Item = usize> {
        let follow = |link: Link| usize::from(link).checked_sub(1);
        let head = follow(self.list_heads[self.layout.get_position(index, time)]);
        std::iter::successors(head, move |&agent| follow(self.list_links[agent][time]))
    }

    /// The agents that conflict with the step of `agent` that ends at `time`.
    pub(super) fn list_conflicts(&self, agent: usize, time: usize) -> impl Iterator<Item = usize> {
        let (from, to) = self.get_step(agent, time);
        let is_swapping = move |&other: &usize| from != to && self.get_step(other, time).0 == to;
        let swapping = self.list_agents(from, time).filter(is_swapping);
        self.list_agents(to, time).filter(move |&other| other != agent).chain(swapping)
    }

    /// Whether a step between these cells is a swap, or ends among more than `occupancy` agents.
    #[inline(always)]
    fn is_conflicting(&self, (from, to): (usize, usize), time: usize, occupancy: u16) -> bool {
        let load = self.loads[self.layout.get_position(to, time)];
        let swap_bit = get_direction(to, from).map_or(0, |direction| 1 << direction as u8);
        load::get_occupancy(load) > occupancy || load & swap_bit != 0
    }

    /// `false` if `agent` is known to have no conflict.
    pub(super) fn may_conflict(&self, agent: usize) -> bool {
        !self.conflict_spans[agent].is_empty()
    }

    /// The times at which `agent` has a conflict, in ascending order. The caller must remove and add
    /// those steps, so that the conflicts that remain are recorded again.
    pub(super) fn take_conflict_times(&mut self, agent: usize) -> Vec<usize> {
        let span = std::mem::take(&mut self.conflict_spans[agent]);
        let times = span.start..span.end.min(self.paths[agent].len());
        times.filter(|&time| self.is_conflicting(self.get_step(agent, time), time, 1)).collect()
    }

    /// Enters the steps of `agent` that end at these `times`.
    pub(super) fn add_steps(&mut self, agent: usize, times: RangeInclusive<usize>) {
        self.list_links[agent].resize(self.paths[agent].len(), 0);
        for time in times {
            let (from, to) = self.get_step(agent, time);
            let [source, target] = [from, to].map(|index| self.layout.get_position(index, time));
            if self.is_conflicting((from, to), time, 0) {
                self.record_conflicts(agent, time);
            }
            let occupancy = load::get_occupancy(self.loads[target]);
            self.list_links[agent][time] = self.list_heads[target];
            self.list_heads[target] = agent as Link + 1;
            load::set_occupancy(&mut self.loads[target], occupancy + 1);
            self.loads[source] |= get_direction(from, to).map_or(0, |to| 1 << to as u8);
        }
    }

    fn record_conflicts(&mut self, agent: usize, time: usize) {
        let mut spans = std::mem::take(&mut self.conflict_spans);
        let mut new_count = 0;
        for other in self.list_conflicts(agent, time) {
            new_count += 1;
            for member in [agent, other] {
                let Range { start, end } = spans[member];
                spans[member] =
                    if start < end { start.min(time)..end.max(time + 1) } else { time..time + 1 };
            }
        }
        self.conflict_count += new_count;
        self.conflict_spans = spans;
    }

    /// Withdraws the steps of `agent` that end at these `times`.
    pub(super) fn remove_steps(&mut self, agent: usize, times: RangeInclusive<usize>) {
        for time in times {
            let (from, to) = self.get_step(agent, time);
            let [source, target] = [from, to].map(|index| self.layout.get_position(index, time));
            let (mut occupancy, mut is_move_shared) = (0, false);
            if self.is_conflicting((from, to), time, 1) {
                self.unlink_agent(agent, time);
                self.conflict_count -= self.list_conflicts(agent, time).count();
                for other in self.list_agents(to, time) {
                    occupancy += 1;
                    is_move_shared |= self.get_step(other, time).0 == from;
                }
            } else {
                self.list_heads[target] = 0;
            }
            load::set_occupancy(&mut self.loads[target], occupancy);
            if !is_move_shared {
                self.loads[source] &= !get_direction(from, to).map_or(0, |to| 1 << to as u8);
            }
        }
    }

    fn unlink_agent(&mut self, agent: usize, time: usize) {
        let (index, next_link) = (self.paths[agent][time] as usize, self.list_links[agent][time]);
        match self.list_agents(index, time).take_while(|&other| other != agent).last() {
            Some(predecessor) => self.list_links[predecessor][time] = next_link,
            None => self.list_heads[self.layout.get_position(index, time)] = next_link,
        }
    }

    /// Adds the positive `increment` to the history of the cell with this `index` at `time`.
    #[inline]
    pub(super) fn raise_history(&mut self, index: u32, time: usize, increment: u16) {
        let position = self.layout.get_position(index as usize, time);
        let history = load::get_history(self.loads[position]);
        if history == 0 {
            self.history_positions.push(position as u32);
        }
        load::set_history(&mut self.loads[position], history + increment);
    }

    /// Adds `increment` to the history wherever a step would conflict with `agent`. Returns each index,
    /// time and load to restore, in reverse order.
    pub(super) fn raise_path_history(
        &mut self,
        agent: usize,
        increment: u16,
    ) -> Vec<(usize, usize, u16)> {
        let mut saved_loads = Vec::with_capacity(2 * self.paths[agent].len());
        for time in 1..self.paths[agent].len() {
            let (from, to) = self.get_step(agent, time);
            for index in [to].into_iter().chain((from != to).then_some(from)) {
                let load = self.get_load_mut(index, time);
                saved_loads.push((index, time, *load));
                load::set_history(load, load::get_history(*load) + increment);
            }
        }
        saved_loads
    }

    /// Lowers every history by a tenth, rounded up, and returns how many there were.
    pub(super) fn decay_history(&mut self) -> usize {
        let count = self.history_positions.len();
        self.history_positions.retain(|&position| {
            let load = &mut self.loads[position as usize];
            load::set_history(load, load::get_history(*load) * 9 / 10);
            load::get_history(*load) != 0
        });
        count
    }

    /// Each cell that has a history, with its sum over time.
    pub(super) fn sum_histories(&self) -> Vec<(Cell, u32)> {
        let mut sums = vec![0; self.layout.size];
        for &position in &self.history_positions {
            sums[self.layout.get_index_at(position as usize)] +=
                u32::from(load::get_history(self.loads[position as usize]));
        }
        let nonzero_sums = sums.into_iter().enumerate().filter(|&(_, sum)| sum > 0);
        nonzero_sums.map(|(index, sum)| (self.layout.cell(index), sum)).collect()
    }

    /// The load of the cell with this `index` at `time`.
    pub(super) fn get_load_mut(&mut self, index: usize, time: usize) -> &mut u16 {
        &mut self.loads[self.layout.get_position(index, time)]
    }

    /// The number of moves into each cell, by index.
    pub(super) fn count_moves(&self) -> Vec<u32> {
        let mut move_counts = vec![0; self.layout.size];
        for &[from, to] in self.paths.iter().flat_map(|path| path.array_windows()) {
            move_counts[to as usize] += u32::from(from != to);
        }
        move_counts
    }

    /// Sets each cell's base cost in proportion to the moves into it, up to `max_cost` for a move at
    /// every step. Agents then wait where they obstruct the fewest others.
    pub(super) fn update_base_costs(
        &mut self,
        move_counts: &[u32],
        horizon: usize,
        max_cost: usize,
    ) {
        for (cost, &move_count) in self.base_costs.iter_mut().zip(move_counts) {
            if *cost != u16::MAX {
                *cost =
                    ((max_cost * horizon.min(move_count as usize) + horizon / 2) / horizon) as u16;
            }
        }
    }
}
