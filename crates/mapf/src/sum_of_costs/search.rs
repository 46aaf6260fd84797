//! One agent's earliest route around the reserved ones, by breadth-first search over cell and time.
//!
//! Each step advances whole tiles. Level `k` of a tile holds the cells that are reachable with at
//! most `k` collisions. A tile is active from the frontier's arrival until the time plus its least
//! distance exceeds the cutoff.

mod backtrace;

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use search_core::{Meter, Stats};

pub(super) use self::backtrace::{Collider, Preferences};
use super::goal_distances::GoalDistances;
use super::problem::{Problem, Route};
use super::table::Table;
use super::tiling::{CellSet, Tiling, Vertex, has_cells, shift_cells};
use super::tuning;
use crate::upper_bound::Rng;

/// The most collisions that a search can allow.
pub(super) const MAX_COLLISIONS: usize = 3;
/// The work units of a search, besides its steps.
const SEARCH_WORK: usize = 40;

/// Asks for the route that minimizes the arrival time plus the cost of its collisions. It keeps the
/// agent's reserved prefix.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) agent: usize,
    /// The latest arrival.
    pub(super) cutoff: usize,
    pub(super) max_collisions: usize,
    pub(super) collision_cost: f32,
    /// Whether the agents that arrived in an earlier epoch count as collisions, or else as walls.
    pub(super) can_cross_parked: bool,
    /// From this time on, the search ends as soon as it meets the old route without a collision.
    pub(super) rejoin_time: usize,
}

impl Query {
    pub(super) fn without_collisions(agent: usize, cutoff: usize) -> Self {
        Self {
            agent,
            cutoff,
            max_collisions: 0,
            collision_cost: 0.0,
            can_cross_parked: false,
            rejoin_time: usize::MAX,
        }
    }
}

/// The last node of a route, or the node at which it rejoins the old route.
#[derive(Clone, Copy)]
struct Endpoint {
    vertex: Vertex,
    time: usize,
    level: usize,
}

/// The part of the history that one tile has.
#[derive(Clone, Default)]
struct TileHistory {
    is_opened: bool,
    times: Range<usize>,
    /// The index in the history of the tile's first time.
    offset: usize,
}

struct ActiveTile {
    /// The crossings into tiles that may not be opened yet.
    border: CellSet,
    tile: usize,
    history: TileHistory,
}

/// The buffers of a search, and its result.
pub(super) struct Search {
    /// The route found by the last successful search.
    pub(super) route: Route,
    /// The agents that `route` collides with. One can appear several times.
    pub(super) colliders: Vec<Collider>,
    /// The searches and work units since [`take_work`](Self::take_work).
    count: u64,
    pub(super) work: usize,
    /// The levels of each tile, at the current and the next time.
    frontiers: [Vec<CellSet>; 2],
    /// The levels of each opened tile at each of its times.
    history: Vec<CellSet>,
    history_length: usize,
    tile_histories: Vec<TileHistory>,
    opened: Vec<usize>,
    active: Vec<ActiveTile>,
    /// The indices in `active` of the tiles whose frontier touches their border.
    triggered: Vec<usize>,
}

/// What stays constant during one search.
struct Scope<'a> {
    problem: &'a Problem,
    table: &'a Table,
    distances: &'a GoalDistances,
    query: Query,
    start: Vertex,
    start_time: usize,
    /// The last times at which other agents visit the goal, latest first.
    goal_visits: ArrayVec<usize, { MAX_COLLISIONS + 1 }>,
}

impl Search {
    pub(super) fn new(tiling: &Tiling) -> Self {
        let tile_count = tiling.tile_count();
        Self {
            route: Route::new(),
            colliders: Vec::new(),
            count: 0,
            work: 0,
            frontiers: [(); 2].map(|()| vec![CellSet::EMPTY; tile_count * (MAX_COLLISIONS + 1)]),
            history: Vec::new(),
            history_length: 0,
            tile_histories: vec![TileHistory::default(); tile_count],
            opened: Vec::new(),
            active: Vec::new(),
            triggered: vec![0; tile_count + 1],
        }
    }

    /// Returns whether a route was found. The route of the agent must be released in `table`.
    pub(super) fn find_route(
        &mut self,
        problem: &Problem,
        table: &Table,
        mut query: Query,
        preferences: &Preferences,
        rng: &mut Rng,
    ) -> bool {
        let Query { agent, max_collisions, .. } = query;
        query.cutoff = query.cutoff.min(table.max_time());
        self.count += 1;
        self.work += SEARCH_WORK;
        let start_time = table.get_release_time(agent).expect("the caller releases the route");
        let start = table.routes()[agent][start_time];
        let goal_visits: ArrayVec<_, _> =
            table.list_goal_visits(agent).take(max_collisions + 1).collect();
        let vacant_time = goal_visits.get(max_collisions).map_or(0, |time| time + 1);
        if query.cutoff < vacant_time.max(problem.trips[agent].distance) {
            return false;
        }
        let distances = problem.get_distances(agent);
        let scope = Scope { problem, table, distances, query, start, start_time, goal_visits };
        match max_collisions {
            0 => self.run::<1>(&scope, preferences, rng),
            1 => self.run::<2>(&scope, preferences, rng),
            2 => self.run::<3>(&scope, preferences, rng),
            _ => self.run::<4>(&scope, preferences, rng),
        }
    }

    /// Moves the number of searches to `meter`, and returns their work.
    pub(super) fn take_work(&mut self, meter: &mut Meter) -> usize {
        meter.add(Stats { expanded: std::mem::take(&mut self.count), ..Stats::default() });
        std::mem::take(&mut self.work)
    }

    fn run<const LEVELS: usize>(
        &mut self,
        scope: &Scope,
        preferences: &Preferences,
        rng: &mut Rng,
    ) -> bool {
        let endpoint =
            dispatch!(Level::new(), simd => self.find_endpoint::<_, LEVELS>(simd, scope));
        if let Some(endpoint) = endpoint {
            self.trace_route::<LEVELS>(scope, endpoint, preferences, rng);
        }
        for tile in self.opened.drain(..) {
            self.tile_histories[tile] = TileHistory::default();
            for frontier in &mut self.frontiers {
                frontier.as_chunks_mut::<LEVELS>().0[tile] = [CellSet::EMPTY; LEVELS];
            }
        }
        self.active.clear();
        self.history_length = 0;
        endpoint.is_some()
    }

    #[inline(always)]
    fn find_endpoint<S: Simd, const LEVELS: usize>(
        &mut self,
        simd: S,
        scope: &Scope,
    ) -> Option<Endpoint> {
        let Scope { query, start, start_time, .. } = *scope;
        let (goal, old_route) =
            (scope.problem.trips[query.agent].goal, &scope.table.routes()[query.agent]);
        self.open_tile::<LEVELS>(scope, start.tile(), start_time);
        self.active.first()?;
        let mut origin = CellSet::EMPTY;
        origin.toggle(start);
        self.history[..LEVELS].fill(origin);
        self.frontiers[0].as_chunks_mut().0[start.tile()] = [origin; LEVELS];
        self.open_neighbors::<S, LEVELS>(simd, scope, 0, start_time + 1);

        let (mut best, mut best_value) = (None, f32::INFINITY);
        for time in start_time.. {
            let frontier = self.frontiers[0].as_chunks::<LEVELS>().0;
            if time >= query.rejoin_time
                && let Some(&vertex) = old_route.get(time)
                && vertex != goal
                && frontier[vertex.tile()][0].contains(vertex)
            {
                return Some(Endpoint { vertex, time, level: 0 });
            }
            if frontier[goal.tile()][LEVELS - 1].contains(goal) {
                let level = frontier[goal.tile()].partition_point(|cells| !cells.contains(goal));
                let collisions = level + scope.goal_visits.partition_point(|&visit| visit > time);
                let value = time as f32 + query.collision_cost * collisions as f32;
                if collisions < LEVELS && value < best_value {
                    (best, best_value) = (Some(Endpoint { vertex: goal, time, level }), value);
                }
            }
            let is_finished = time >= query.cutoff || (time + 1) as f32 >= best_value;
            if is_finished || !self.advance::<S, LEVELS>(simd, scope, time + 1) {
                break;
            }
        }
        best
    }

    /// Computes the frontier at `time` from the one before. Returns whether it has a cell.
    #[inline(always)]
    fn advance<S: Simd, const LEVELS: usize>(
        &mut self,
        simd: S,
        scope: &Scope,
        time: usize,
    ) -> bool {
        let Scope { problem, table, .. } = *scope;
        let [current, next] = &mut self.frontiers;
        let (current, next) = (current.as_chunks::<LEVELS>().0, next.as_chunks_mut::<LEVELS>().0);
        let history = self.history.as_chunks_mut::<LEVELS>().0;
        let empty = u16x16::splat(simd, 0);
        let crossable_parked = if scope.query.can_cross_parked { !empty } else { empty };
        let (mut all_cells, mut triggered_count, mut index) = (empty, 0, 0);
        self.work += self.active.len() * (LEVELS + 2) / 3 + 1;
        while let Some(active) = self.active.get(index) {
            let (tile, times) = (active.tile, &active.history.times);
            if time >= times.end {
                // An expired tile stays for two steps, to clear both frontiers.
                next[tile] = [CellSet::EMPTY; LEVELS];
                if time > times.end {
                    self.active.swap_remove(index);
                } else {
                    index += 1;
                }
                continue;
            }
            let previous = table.get_layer(tile, time - 1);
            let [low, high] = [previous.exits[0].load(simd), previous.exits[1].load(simd)];
            let exits = [
                previous.occupied.load(simd) & !(low | high),
                low & !high,
                high & !low,
                low & high,
            ];
            let passable = problem.tiling[tile].passable.load(simd);
            let unparked = passable & !table.get_parked(tile, time).load(simd);
            let vacant = unparked & !table.get_layer(tile, time).occupied.load(simd);
            let crossable = unparked | passable & crossable_parked;

            let neighbors = problem.tiling[tile].neighbors.map(|other| &current[other as usize]);
            let (levels, outputs) = (&current[tile], &mut next[tile]);
            let record = &mut history[active.history.offset + time - times.start];
            let (mut cells, mut collided) = (empty, empty);
            for level in 0..LEVELS {
                let center = levels[level].load(simd);
                let [left, right, up, down] =
                    shift_cells(center, neighbors.map(|levels| &levels[level]));
                let entered =
                    left & !exits[0] | right & !exits[1] | up & !exits[2] | down & !exits[3];
                cells = (center | entered) & vacant | collided;
                outputs[level].store(cells);
                record[level].store(cells);
                collided = (center | left | right | up | down) & crossable;
            }
            all_cells |= cells;
            self.triggered[triggered_count] = index;
            triggered_count += usize::from(has_cells(cells & active.border.load(simd)));
            index += 1;
        }
        self.frontiers.swap(0, 1);
        for trigger in 0..triggered_count {
            self.open_neighbors::<S, LEVELS>(simd, scope, self.triggered[trigger], time + 1);
        }
        has_cells(all_cells)
    }

    /// Opens the tiles that the frontier of the active tile at `index` can enter at `time`.
    #[inline(always)]
    fn open_neighbors<S: Simd, const LEVELS: usize>(
        &mut self,
        simd: S,
        scope: &Scope,
        index: usize,
        time: usize,
    ) {
        let tile_index = self.active[index].tile;
        let tile = &scope.problem.tiling[tile_index];
        let cells = self.frontiers[0][tile_index * LEVELS + LEVELS - 1].load(simd);
        let mut border = u16x16::splat(simd, 0);
        for (crossings, &neighbor) in tile.crossings.iter().zip(&tile.neighbors) {
            if self.tile_histories[neighbor as usize].is_opened {
                continue;
            }
            if has_cells(cells & crossings.load(simd)) {
                self.open_tile::<LEVELS>(scope, neighbor as usize, time);
            } else {
                border |= crossings.load(simd);
            }
        }
        self.active[index].border.store(border);
    }

    /// Activates `tile` from `time` on, unless it is too far from the goal or the history is full.
    fn open_tile<const LEVELS: usize>(&mut self, scope: &Scope, tile: usize, time: usize) {
        self.opened.push(tile);
        self.tile_histories[tile].is_opened = true;
        let times =
            time..(scope.query.cutoff + 1).saturating_sub(scope.distances.get_least_distance(tile));
        let capacity = (self.history_length + times.len()) * LEVELS;
        if times.is_empty() || capacity * size_of::<CellSet>() > tuning::MAX_HISTORY_BYTES {
            return;
        }
        if self.history.len() < capacity {
            self.history.resize(capacity, CellSet::EMPTY);
        }
        let history = TileHistory { is_opened: true, offset: self.history_length, times };
        self.history_length += history.times.len();
        self.tile_histories[tile] = history.clone();
        self.active.push(ActiveTile { border: CellSet::FULL, tile, history });
    }
}
