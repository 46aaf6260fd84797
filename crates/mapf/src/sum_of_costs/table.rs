//! The routes of all agents, and a bit-parallel reservation table over them.
//!
//! Reservations are toggled, so two reserved routes must never share a cell at one time. A route can
//! be released from some time on, which keeps its prefix reserved.

use bitvec::prelude::*;
use search_core::Limit;

use super::problem::{Problem, Route, get_position};
use super::tiling::{CellSet, Vertex, encode_move};
use super::tuning;

/// The number of time steps in a page.
pub(super) const EPOCH_LENGTH: usize = 16;
/// The end of a reservation that includes the stay on the goal.
const FOREVER: usize = usize::MAX;
/// The number of position hints that one vector comparison tests.
const HINT_CHUNK_LENGTH: usize = 32;
const WORD_BITS: usize = usize::BITS as usize;

/// The reservations of one tile at one time.
#[derive(Clone, Copy, Default)]
pub(super) struct Layer {
    pub(super) occupied: CellSet,
    /// The low and high bit of each occupant's next move, by [`encode_move`]. They exclude swaps.
    pub(super) exits: [CellSet; 2],
}

/// The layers of one tile in one epoch.
pub(super) type Page = [Layer; EPOCH_LENGTH];

#[derive(Clone)]
pub(super) struct Table {
    routes: Vec<Route>,
    /// Each route is reserved before this time.
    reserved_until: Vec<usize>,
    epoch_count: usize,
    /// The index in `pages` for each tile and epoch. Page 0 stays empty.
    page_indices: Vec<u32>,
    pages: Vec<Page>,
    /// For each tile, the index of its first epoch in `parked`. Tiles without a goal share index 0.
    parked_offsets: Vec<usize>,
    /// The goals of the agents that arrived before each epoch.
    parked: Vec<CellSet>,
    /// For each goal number and time, whether a route is there, other than by staying after its end.
    goal_visits: BitVec,
    /// For each time and agent, the low bits of a vertex. Released entries are stale.
    position_hints: Vec<[u16; HINT_CHUNK_LENGTH]>,
}

impl Table {
    /// A table for arrivals up to at least `max_time`, in which no route is reserved.
    pub(super) fn new(
        problem: &Problem,
        routes: Vec<Route>,
        max_time: usize,
    ) -> Result<Self, Limit> {
        let (tile_count, agent_count) = (problem.tiling.tile_count(), routes.len());
        let epoch_count = max_time / EPOCH_LENGTH + 1;
        let time_count = epoch_count * EPOCH_LENGTH;
        let (mut parked_offsets, mut parked_count) = (vec![0; tile_count], epoch_count);
        for trip in &problem.trips {
            if parked_offsets[trip.goal.tile()] == 0 {
                parked_offsets[trip.goal.tile()] = parked_count;
                parked_count += epoch_count;
            }
        }
        let index_bytes = size_of::<u32>() * tile_count * epoch_count
            + size_of::<CellSet>() * parked_count
            + size_of::<u16>() * time_count * agent_count.next_multiple_of(HINT_CHUNK_LENGTH);
        if index_bytes > tuning::MAX_TABLE_INDEX_BYTES {
            return Err(Limit::States);
        }
        let max_page_count =
            (tile_count * epoch_count).min(2 * tuning::MAX_PAGE_BYTES / size_of::<Page>());
        let mut pages = Vec::with_capacity(max_page_count);
        pages.push(Page::default());
        let hint_count = time_count * agent_count.div_ceil(HINT_CHUNK_LENGTH);
        Ok(Self {
            routes,
            reserved_until: vec![0; agent_count],
            epoch_count,
            page_indices: vec![0; tile_count * epoch_count],
            pages,
            parked_offsets,
            parked: vec![CellSet::EMPTY; parked_count],
            goal_visits: bitvec![0; (agent_count + 1) * time_count],
            position_hints: vec![[0; HINT_CHUNK_LENGTH]; hint_count],
        })
    }

    /// The latest arrival that the table can hold.
    #[inline]
    pub(super) fn max_time(&self) -> usize {
        self.epoch_count * EPOCH_LENGTH - 1
    }

    /// Pages are never freed, so they can outgrow their limit as routes change.
    pub(super) fn is_full(&self) -> bool {
        size_of_val(&self.pages[..]) > tuning::MAX_PAGE_BYTES
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of_val(&self.pages[..])
            + size_of_val(&self.page_indices[..])
            + size_of_val(&self.parked[..])
            + size_of_val(&self.position_hints[..])
    }

    #[inline]
    pub(super) fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub(super) fn into_routes(self) -> Vec<Route> {
        self.routes
    }

    #[inline]
    pub(super) fn get_cost(&self, agent: usize) -> usize {
        self.routes[agent].len() - 1
    }

    /// The first time at which `agent` is not reserved, or `None` if its whole route is.
    #[inline]
    pub(super) fn get_release_time(&self, agent: usize) -> Option<usize> {
        Some(self.reserved_until[agent]).filter(|&time| time != FOREVER)
    }

    /// Exchanges the route of `agent` with `route`. They must agree up to the release time.
    pub(super) fn swap_route(&mut self, agent: usize, route: &mut Route) {
        std::mem::swap(&mut self.routes[agent], route);
    }

    /// Releases the route of `agent` from `time` on, which is at most its cost.
    pub(super) fn release(&mut self, problem: &Problem, agent: usize, time: usize) {
        if time < self.reserved_until[agent] {
            self.toggle_steps(problem, agent, time, self.reserved_until[agent]);
            self.reserved_until[agent] = time;
        }
    }

    /// Reserves the released part of the route of `agent`, which must be free of collisions.
    pub(super) fn reserve(&mut self, problem: &Problem, agent: usize) {
        let begin = std::mem::replace(&mut self.reserved_until[agent], FOREVER);
        self.toggle_steps(problem, agent, begin, FOREVER);
        let chunk_count = self.routes.len().div_ceil(HINT_CHUNK_LENGTH);
        for (time, vertex) in self.routes[agent].iter().enumerate().skip(begin) {
            self.position_hints[time * chunk_count + agent / HINT_CHUNK_LENGTH]
                [agent % HINT_CHUNK_LENGTH] = vertex.0 as u16;
        }
    }

    fn toggle_steps(&mut self, problem: &Problem, agent: usize, begin: usize, end: usize) {
        let route = std::mem::take(&mut self.routes[agent]);
        let time_count = self.max_time() + 1;
        for time in begin..end.min(route.len()) {
            let vertex = route[time];
            let exit = encode_move(vertex, *route.get(time + 1).unwrap_or(&vertex));
            let layer = &mut self.allocate_page(vertex.tile(), time)[time % EPOCH_LENGTH];
            layer.occupied.toggle(vertex);
            layer.exits[0].toggle_if(vertex, exit & 1 != 0);
            layer.exits[1].toggle_if(vertex, exit & 2 != 0);
            let index = problem.get_goal_number(vertex) * time_count + time;
            // Through the raw words, which is branchless.
            self.goal_visits.as_raw_mut_slice()[index / WORD_BITS] ^= 1 << (index % WORD_BITS);
        }
        if end == FOREVER {
            let (goal, arrival) = (route[route.len() - 1], route.len() - 1);
            for layer in &mut self.allocate_page(goal.tile(), arrival)[arrival % EPOCH_LENGTH + 1..]
            {
                layer.occupied.toggle(goal);
            }
            let epochs = &mut self.parked[self.parked_offsets[goal.tile()]..][..self.epoch_count];
            for parked in &mut epochs[arrival / EPOCH_LENGTH + 1..] {
                parked.toggle(goal);
            }
        }
        self.routes[agent] = route;
    }

    #[inline]
    fn allocate_page(&mut self, tile: usize, time: usize) -> &mut Page {
        let index = &mut self.page_indices[tile * self.epoch_count + time / EPOCH_LENGTH];
        if *index == 0 {
            std::hint::cold_path();
            *index = self.pages.len() as u32;
            self.pages.push(Page::default());
        }
        &mut self.pages[*index as usize]
    }

    #[inline]
    pub(super) fn get_layer(&self, tile: usize, time: usize) -> &Layer {
        let index = self.page_indices[tile * self.epoch_count + time / EPOCH_LENGTH];
        &self.pages[index as usize][time % EPOCH_LENGTH]
    }

    /// The goals in `tile` of the agents that arrived before the epoch of `time`. The layers hold
    /// the later arrivals.
    #[inline]
    pub(super) fn get_parked(&self, tile: usize, time: usize) -> &CellSet {
        &self.parked[self.parked_offsets[tile] + time / EPOCH_LENGTH]
    }

    #[inline]
    pub(super) fn is_occupied(&self, vertex: Vertex, time: usize) -> bool {
        self.get_layer(vertex.tile(), time).occupied.contains(vertex)
            | self.get_parked(vertex.tile(), time).contains(vertex)
    }

    /// The next move, by [`encode_move`], of the agent that is on `vertex` at `time`.
    #[inline]
    pub(super) fn get_exit(&self, vertex: Vertex, time: usize) -> Option<usize> {
        let Layer { occupied, exits: [low, high] } = self.get_layer(vertex.tile(), time);
        let exit = usize::from(low.contains(vertex)) | usize::from(high.contains(vertex)) << 1;
        occupied.contains(vertex).then_some(exit)
    }

    /// The time, `time` or the next, at which a step that starts at `time` finds another agent on
    /// `to` and collides with it.
    #[inline]
    pub(super) fn find_collision(&self, from: Vertex, to: Vertex, time: usize) -> Option<usize> {
        if self.is_occupied(to, time + 1) {
            return Some(time + 1);
        }
        (from != to && self.get_exit(to, time) == Some(encode_move(to, from))).then_some(time)
    }

    /// The first time from which the released part of the route of `agent` is free of collisions,
    /// or `None` if another agent visits its goal after it.
    pub(super) fn find_rejoin_time(&self, agent: usize) -> Option<usize> {
        let (route, begin) = (&self.routes[agent], self.reserved_until[agent]);
        if self.list_goal_visits(agent).next().is_some_and(|time| time + 1 >= route.len()) {
            return None;
        }
        let has_collision =
            |&time: &usize| self.find_collision(route[time], route[time + 1], time).is_some();
        Some(match (begin..route.len() - 1).rfind(has_collision) {
            Some(time) => time + 2,
            None => begin + usize::from(self.is_occupied(route[begin], begin)),
        })
    }

    /// Whether the released part of the route of `agent` can be reserved.
    pub(super) fn is_free(&self, agent: usize) -> bool {
        self.find_rejoin_time(agent) == Some(self.reserved_until[agent])
    }

    /// The times at which the goal of `agent` is reserved, latest first.
    pub(super) fn list_goal_visits(&self, agent: usize) -> impl Iterator<Item = usize> {
        let time_count = self.max_time() + 1;
        self.goal_visits[(agent + 1) * time_count..][..time_count].iter_ones().rev()
    }

    /// The agent that has reserved `vertex` at `time`.
    pub(super) fn find_occupant(
        &self,
        problem: &Problem,
        vertex: Vertex,
        time: usize,
    ) -> Option<usize> {
        let is_occupant = |&agent: &usize| {
            self.reserved_until.get(agent).is_some_and(|&end| time < end)
                && get_position(&self.routes[agent], time) == vertex
        };
        let (chunk_count, hint) = (self.routes.len().div_ceil(HINT_CHUNK_LENGTH), vertex.0 as u16);
        problem.get_goal_owner(vertex).filter(is_occupant).or_else(|| {
            (self.position_hints[time * chunk_count..][..chunk_count].iter().enumerate())
                .filter(|(_, chunk)| chunk.contains(&hint))
                .flat_map(|(index, chunk)| (index * HINT_CHUNK_LENGTH..).zip(chunk))
                .filter_map(|(agent, &other)| (other == hint).then_some(agent))
                .find(is_occupant)
        })
    }
}
