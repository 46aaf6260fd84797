//! One step for all agents, by priority inheritance with backtracking (PIBT: Okumura et al., 2022),
//! with the swap operation for corridors (Okumura, 2023).
//!
//! Among equally near cells, an agent prefers those that are not ahead of the agent that pushes it or
//! that it pulls. It thus steps aside, and is not pushed along a whole corridor.

use std::rc::Rc;

use rand::RngExt;
use search_core::{Limit, Meter};

use super::guide::Guide;
use crate::Cell;
use crate::graph::{Direction, Graph};
use crate::tuning::SWAP_SKIP_PERIOD;
use crate::upper_bound::Rng;

/// The longest chain of agents that one agent pushes. It bounds the recursion.
const MAX_PUSH_DEPTH: usize = 1000;

pub(super) struct Pibt<'a> {
    graph: &'a Graph,
    pub(super) guides: Vec<Guide>,
    next: Vec<Option<Cell>>,
    /// The agent on each cell, now and after the step.
    current_agents: Vec<Option<u16>>,
    next_agents: Vec<Option<u16>>,
    /// A dead end with at most this many cells is not used for passing.
    pub(super) max_stub_size: usize,
    pub(super) rng: Rng,
}

impl<'a> Pibt<'a> {
    pub(super) fn new(graph: &'a Graph, guides: Vec<Guide>, rng: Rng) -> Self {
        let next_agents = vec![None; graph.cell_count()];
        let mut current_agents = next_agents.clone();
        for (guide, agent) in guides.iter().zip(0..) {
            current_agents[graph.index(guide.cell)] = Some(agent);
        }
        Self {
            graph,
            next: vec![None; guides.len()],
            guides,
            current_agents,
            next_agents,
            max_stub_size: 0,
            rng,
        }
    }

    /// Makes `configuration`, which is one step away, the current one.
    pub(super) fn move_agents(
        &mut self,
        configuration: &[Cell],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        for ((guide, &cell), agent) in self.guides.iter_mut().zip(configuration).zip(0..) {
            if guide.cell != cell {
                // A follower may have entered the cell already.
                self.current_agents[self.graph.index(guide.cell)].take_if(|other| *other == agent);
                self.current_agents[self.graph.index(cell)] = Some(agent);
                guide.move_to(self.graph, cell, meter)?;
            }
        }
        Ok(())
    }

    /// A successor of the current configuration. The agents in `constraint` go to its cells, and the
    /// others move in `order`. `None` if that causes a conflict.
    pub(super) fn compute_step(
        &mut self,
        order: &[u16],
        constraint: &[(usize, Cell)],
    ) -> Option<Rc<[Cell]>> {
        let mut agents = order.iter().map(|&agent| usize::from(agent));
        let is_valid = constraint.iter().all(|&(agent, to)| self.try_reserve(agent, to))
            && agents.all(|agent| {
                let Guide { cell, goal, .. } = self.guides[agent];
                self.next[agent].is_some()
                    || (cell == goal && self.try_reserve(agent, cell))
                    || self.move_agent(agent, None, 0)
            });
        let take_cell = |(next, guide): (&mut Option<Cell>, &Guide)| {
            let cell = next.take().unwrap_or(guide.cell);
            self.next_agents[self.graph.index(cell)] = None;
            cell
        };
        let successor = self.next.iter_mut().zip(&self.guides).map(take_cell).collect();
        is_valid.then_some(successor)
    }

    fn get_occupant(&self, cell: Cell) -> Option<usize> {
        self.current_agents[self.graph.index(cell)].map(usize::from)
    }

    fn reserve(&mut self, agent: usize, cell: Cell) {
        self.next[agent] = Some(cell);
        self.next_agents[self.graph.index(cell)] = Some(agent as u16);
    }

    /// Sends `agent` to `cell`, unless that causes a vertex or swap conflict.
    fn try_reserve(&mut self, agent: usize, cell: Cell) -> bool {
        let is_swap = |other| self.next[other] == Some(self.guides[agent].cell);
        let is_free = self.next_agents[self.graph.index(cell)].is_none()
            && !self.get_occupant(cell).is_some_and(is_swap);
        if is_free {
            self.reserve(agent, cell);
        }
        is_free
    }

    /// The cells that `agent` can move to, the best first, padded with `None`. With a `partner`, it
    /// retreats from its goal.
    fn rank_moves(
        &mut self,
        agent: usize,
        pusher: Option<usize>,
        partner: Option<usize>,
    ) -> [Option<Cell>; 5] {
        let Guide { cell, progress_mask, .. } = self.guides[agent];
        let get_mask = |other: usize| self.guides[other].field.get_progress_mask(self.graph, cell);
        let hindering_masks = [pusher, partner].map(|other| other.map_or(0, get_mask));
        let preferred_mask = if partner.is_some() { !progress_mask } else { progress_mask };
        let tie_breaks = self.rng.random::<u32>().to_le_bytes();
        // The rank, the hindrance, a tie break and the direction, from the highest byte to the lowest.
        let mut keys = [u32::MAX; 5];
        keys[4] = u32::from_be_bytes([1, 0, 0, 4]);
        for direction in Direction::list_in(self.graph.get_edge_mask(cell)) {
            let get_bit = |mask: u8| mask >> direction as u8 & 1;
            let is_stub = partner.is_some() && self.is_stub(cell, direction.apply(cell));
            let hindrance = 4 * u8::from(is_stub) + hindering_masks.map(get_bit).iter().sum::<u8>();
            let (rank, index) = (2 * get_bit(!preferred_mask), direction as usize);
            keys[index] = u32::from_be_bytes([rank, hindrance, tie_breaks[index], direction as u8]);
        }
        keys.sort_unstable();
        keys.map(|key| match key as u8 {
            index @ 0..4 => Some(Direction::ALL[usize::from(index)].apply(cell)),
            index => (index == 4).then_some(cell),
        })
    }

    /// Moves `agent`, and pushes others aside. On failure it stays, and takes its cell back.
    fn move_agent(&mut self, agent: usize, pusher: Option<usize>, depth: usize) -> bool {
        let cell = self.guides[agent].cell;
        let mut candidates = self.rank_moves(agent, pusher, None);
        let partner = candidates[0]
            .filter(|&preferred| pusher.is_none_or(|other| self.guides[other].cell != preferred))
            .and_then(|preferred| self.find_swap_partner(agent, preferred))
            .filter(|_| !self.rng.random_ratio(1, SWAP_SKIP_PERIOD));
        if partner.is_some() {
            candidates = self.rank_moves(agent, pusher, partner);
        }
        for to in candidates.into_iter().flatten() {
            if depth == MAX_PUSH_DEPTH || !self.try_reserve(agent, to) {
                continue;
            }
            let occupant = self.get_occupant(to).filter(|&other| self.next[other].is_none());
            if occupant.is_some_and(|other| !self.move_agent(other, Some(agent), depth + 1)) {
                continue;
            }
            if let Some(partner) = partner.filter(|&other| self.next[other].is_none()) {
                self.try_reserve(partner, cell);
            }
            return true;
        }
        self.reserve(agent, cell);
        false
    }

    fn is_progress(&self, agent: usize, from: Cell, to: Cell) -> bool {
        self.guides[agent].field.is_progress(from, to)
    }

    /// An agent that `agent` should pull back to a junction, instead of moving to `preferred`.
    fn find_swap_partner(&self, agent: usize, preferred: Cell) -> Option<usize> {
        let cell = self.guides[agent].cell;
        if preferred == cell {
            return None;
        }
        let ahead = self.get_occupant(preferred).filter(|&other| {
            self.next[other].is_none() && self.is_swap_required(agent, other, cell, preferred)
        });
        let find_behind = || {
            let others = self.graph.neighbors(cell).filter(|&neighbor| neighbor != preferred);
            others
                .filter_map(|neighbor| self.get_occupant(neighbor))
                .find(|&other| self.is_swap_required(other, agent, cell, preferred))
        };
        ahead.or_else(find_behind).filter(|_| self.leads_to_junction(preferred, cell))
    }

    /// Whether `agent` on `back` and `other` on `front` must exchange positions, and `agent` reaches
    /// its goal or a dead end before `other` can step aside.
    fn is_swap_required(
        &self,
        agent: usize,
        other: usize,
        mut back: Cell,
        mut front: Cell,
    ) -> bool {
        if !self.is_progress(agent, back, front) {
            return back == self.guides[agent].goal && self.is_progress(other, front, back);
        }
        loop {
            let mask = self.guides[agent].field.get_progress_mask(self.graph, front);
            let Some(next) = Direction::list_in(mask).next().map(|to| to.apply(front)) else {
                // `front` is the goal, from which `other` is pushed one cell further.
                let mut exits = self.list_exits(back, front);
                return match (exits.next(), exits.next()) {
                    (None, _) => self.is_progress(other, front, back),
                    (Some(next), None) => self.is_progress(other, next, front),
                    _ => false,
                };
            };
            if self.list_exits(back, front).any(|side| side != next) {
                return false;
            }
            (back, front) = (front, next);
        }
    }

    fn leads_to_junction(&self, origin: Cell, mut front: Cell) -> bool {
        let mut back = origin;
        // A cycle without a junction may be entered from outside, so the length is bounded too.
        for _ in 0..self.graph.vertex_count() {
            let mut exits = self.list_exits(back, front);
            match (exits.next(), exits.next()) {
                (Some(_), Some(_)) => return true,
                (Some(next), None) if next != origin => (back, front) = (front, next),
                _ => break,
            }
        }
        false
    }

    /// The cells after the move from `back` to `front`, without stubs beside a longer branch.
    fn list_exits(&self, back: Cell, front: Cell) -> impl Iterator<Item = Cell> + use<'_, 'a> {
        let is_corridor = self.graph.degree(front) <= 2;
        self.graph
            .neighbors(front)
            .filter(move |&next| next != back && (is_corridor || !self.is_stub(front, next)))
    }

    /// Whether the branch that starts with the move from `back` to `front` is a dead end that is too
    /// small for passing, or a single cell on which an agent has arrived.
    #[inline]
    fn is_stub(&self, back: Cell, front: Cell) -> bool {
        let is_settled =
            || self.get_occupant(front).is_some_and(|agent| self.guides[agent].is_on_goal());
        (self.graph.degree(front) == 1 && is_settled())
            || (self.max_stub_size > 0
                && self.subtract_branch(back, front, self.max_stub_size).is_some())
    }

    /// `cell_count` minus the size of that branch. `None` if it is larger, or has a cycle.
    fn subtract_branch(&self, back: Cell, front: Cell, cell_count: usize) -> Option<usize> {
        let mut exits = self.graph.neighbors(front).filter(|&next| next != back);
        exits.try_fold(cell_count.checked_sub(1)?, |count, next| {
            self.subtract_branch(front, next, count)
        })
    }
}
