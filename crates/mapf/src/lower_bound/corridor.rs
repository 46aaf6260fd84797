//! The corridor bound: traffic through a corridor loses time whenever it reverses.
//!
//! A corridor is a chain of `L` cells of degree 2 between two end cells, `a` and `b`. A traversal
//! leaves one end and stays inside until it exits on the other. Let `T` be the horizon, and `d'` the
//! distance avoiding the corridor.
//!
//! Proof. Erase the loops of an agent's path. What remains avoids the corridor or traverses it once,
//! and such a traversal is one of the original path too. So if `d'(start, goal)` and
//! `d'(start, b) + L + 1 + d'(a, goal)` both exceed `T`, the agent traverses from `a` to `b`. It
//! exits no earlier than `d(start, a) + L + 1`, and no later than `T - d(b, goal)`.
//!
//! Two exits in one direction are at least 1 step apart. Agents cannot pass inside, so after an exit
//! on `b`, an opposing agent is on `b` at least 1 step later, and exits at least `L + 2` steps later.
//! The `k`-th exit in one direction is no earlier than the `k`-th smallest release time, and no later
//! than the `k`-th smallest deadline. A dynamic program over the interleavings of the two directions
//! decides whether all this can hold. If not, no plan has makespan `T`.

use search_core::{Limit, Meter};

use super::find_unrefuted_horizon;
use super::subgraph::Subgraph;
use crate::Cell;
use crate::distance::{DistanceMap, UNREACHABLE};
use crate::graph::Graph;
use crate::model::Model;

pub(super) struct Corridor {
    /// In ascending order.
    pub(super) cells: Vec<Cell>,
    ends: [Cell; 2],
}

/// An agent whose shortest path traverses the corridor.
struct Traversal {
    agent: usize,
    /// The earliest exit.
    release_time: u32,
    /// The distance from the exit to the goal.
    tail: u32,
    /// The length of the shortest simple path without this traversal.
    detour: u32,
}

impl Corridor {
    /// The longest corridor that contains `cell`. `None` if there is none, or it is a cycle.
    pub(super) fn find(graph: &Graph, cell: Cell) -> Option<Self> {
        let mut ends: [Cell; 2] = graph.neighbors(cell).collect::<Vec<_>>().try_into().ok()?;
        let mut cells = vec![cell];
        for end in &mut ends {
            let mut previous = cell;
            while graph.degree(*end) == 2 {
                cells.push(*end);
                let next = graph.neighbors(*end).find(|&next| next != previous && next != cell)?;
                previous = std::mem::replace(end, next);
            }
        }
        cells.sort_unstable();
        Some(Self { cells, ends })
    }

    /// A lower bound on the makespan, of at least `lower_bound`.
    pub(super) fn compute_bound(
        &self,
        model: &Model,
        lower_bound: u32,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        let move_count = self.cells.len() as u32 + 1;
        let subgraph = Subgraph::new(&model.graph, &self.cells);
        meter.poll()?;
        let from_ends = self.ends.map(|end| DistanceMap::new(&subgraph.graph, &[end]));
        meter.add_work(4 * model.graph.vertex_count())?;
        // The moves up to the exit and those after it, for a traversal from the end `entry`.
        let compute_head_and_tail = |agent: usize, entry: usize| {
            let head = from_ends[entry].get(model.agents[agent].start);
            (head + move_count, from_ends[1 - entry].get(model.agents[agent].goal))
        };
        // On a shortest path, `d'` equals `d` from the start to the entry and from the exit on.
        let mut traversals = [0, 1].map(|entry| {
            let create_traversal = |agent| {
                let (release_time, tail) = compute_head_and_tail(agent, entry);
                let (reverse_head, reverse_tail) = compute_head_and_tail(agent, 1 - entry);
                let detour = reverse_head + reverse_tail;
                let traversal = Traversal { agent, release_time, tail, detour };
                (release_time + tail == model.distances[agent]).then_some(traversal)
            };
            (0..model.agents.len()).filter_map(create_traversal).collect::<Vec<_>>()
        });
        // Detours are expensive to compute, and can only weaken the bound.
        if is_schedulable(&traversals, move_count + 1, lower_bound, meter)? {
            return Ok(lower_bound);
        }
        for traversal in traversals.iter_mut().flatten() {
            let distance = subgraph.compute_distance(model.agents[traversal.agent], meter)?;
            traversal.detour = traversal.detour.min(distance);
        }
        find_unrefuted_horizon(lower_bound, |horizon| {
            Ok(!is_schedulable(&traversals, move_count + 1, horizon, meter)?)
        })
    }
}

/// Whether the `traversals` of the two directions can be interleaved, with `reversal_gap` steps
/// between opposing exits. `horizon` is at least every distance.
fn is_schedulable(
    traversals: &[Vec<Traversal>; 2],
    reversal_gap: u32,
    horizon: u32,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let windows = traversals.each_ref().map(|traversals| {
        let forced = traversals.iter().filter(|traversal| traversal.detour > horizon);
        let (mut release_times, mut deadlines): (Vec<_>, Vec<_>) =
            forced.map(|traversal| (traversal.release_time, horizon - traversal.tail)).unzip();
        release_times.sort_unstable();
        deadlines.sort_unstable();
        release_times.into_iter().zip(deadlines).collect::<Vec<_>>()
    });
    // Given the earliest next exit in each direction, takes the one in `direction`.
    let append_exit = |ready_times: [u32; 2], direction: usize, index: usize| {
        let (release_time, deadline) = windows[direction][index];
        let exit_time = ready_times[direction].max(release_time);
        let get_gap = |next| if next == direction { 1 } else { reversal_gap };
        [0, 1]
            .map(|next| if exit_time <= deadline { exit_time + get_gap(next) } else { UNREACHABLE })
    };
    // `row[j]` holds those earliest times after `i` exits in direction 0 and `j` in direction 1.
    let mut row = vec![[UNREACHABLE; 2]; windows[1].len() + 1];
    row[0] = [0, 0];
    for i in 0..=windows[0].len() {
        for j in 0..row.len() {
            if i > 0 {
                row[j] = append_exit(row[j], 0, i - 1);
            }
            if j > 0 {
                let other = append_exit(row[j - 1], 1, j - 1);
                row[j] = [0, 1].map(|direction| row[j][direction].min(other[direction]));
            }
        }
        meter.add_work(row.len())?;
    }
    Ok(row[windows[1].len()][0] < UNREACHABLE)
}
