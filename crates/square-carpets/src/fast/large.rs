//! Solves a floor of any size, and maintains an incumbent to return if a limit stops the search.
//!
//! On a nearly full floor each panel lies under hundreds of squares, and the full instance is far
//! larger than necessary. Such floors are solved by constraint generation: cover a sample of the
//! panels, initially those on the boundary, then add panels that the cover missed, and repeat. A
//! subset of the panels never needs more squares, so each optimum is a lower bound, and the first
//! cover that misses no panel is optimal.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use search_core::{Cost, Limit, Limits, Meter, Report};

use super::component_solver::ComponentSolver;
use super::instance::Instance;
use super::memory::MemoryBudget;
use super::reduce::bitwise::{find_boundary_panels, remove_dominated_panels};
use super::reduce::components::Components;
use super::reduce::dominance::ReducedInstance;
use crate::bitset::grid::{Grid, Word, count_words_under};
use crate::preprocess::forcing::Forcing;
use crate::preprocess::greedy::{GreedyFallback, build_greedy_cover};
use crate::preprocess::maximal::find_maximal_squares;
use crate::rules::Square;

/// The approximate number of edges that one iteration of constraint generation adds.
const EDGES_PER_SAMPLE: u64 = 1 << 22;

pub(super) fn solve(
    scratched: &Grid,
    limits: &Limits,
    memory: MemoryBudget,
) -> Report<Vec<Square>> {
    let mut solver = Solver::new(limits, memory);
    match solver.cover_floor(scratched, limits) {
        Ok(()) => solver.meter.solved(solver.selected),
        Err(limit) => {
            let incumbent = solver.is_complete_cover.then_some(solver.selected);
            let covers = solver.greedy.into_cover(scratched).into_iter().chain(incumbent);
            solver.meter.stopped(limit, covers.min_by_key(Vec::len))
        }
    }
}

struct Solver<'a> {
    meter: Meter<'a>,
    memory: MemoryBudget,
    maximal_square_count: usize,
    greedy: GreedyFallback,
    /// Squares of an optimal cover. After a stop it also contains the components' incumbents.
    selected: Vec<Square>,
    /// After a stop, whether `selected` covers the whole floor.
    is_complete_cover: bool,
}

/// Which of the uncovered panels an instance contains.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// All that are not dominated, so a cover of the instance completes a cover of the floor.
    AllPanels,
    Sample,
}

impl<'a> Solver<'a> {
    fn new(limits: &'a Limits, memory: MemoryBudget) -> Self {
        Self {
            meter: Meter::start(limits),
            memory,
            maximal_square_count: 0,
            greedy: GreedyFallback::default(),
            selected: Vec::new(),
            is_complete_cover: false,
        }
    }

    fn cover_floor(&mut self, scratched: &Grid, limits: &Limits) -> Result<(), Limit> {
        let meter = &mut self.meter;
        let maximal = find_maximal_squares(scratched, meter)?;
        self.maximal_square_count = maximal.len();
        let panel_count = scratched.len() as u64;
        let areas = maximal.iter().map(|square| u64::from(square.side).pow(2));
        let mean_frequency = areas.clone().sum::<u64>() / panel_count.max(1);
        // No square covers more panels than the largest one.
        meter.raise_lower_bound_checked(panel_count.div_ceil(areas.max().unwrap_or(1)) as Cost)?;
        let uses_sampling = mean_frequency >= self.memory.min_sampling_frequency;
        self.greedy = if uses_sampling {
            GreedyFallback(Some(build_greedy_cover(scratched, &maximal, meter)?))
        } else {
            GreedyFallback::new(scratched, &maximal, limits, meter)?
        };
        let Forcing { forced, candidates, uncovered } = Forcing::new(scratched, maximal, meter)?;
        self.selected = forced;
        let find_boundary = || find_boundary_panels(&uncovered, scratched);
        if uses_sampling {
            return self.generate_constraints(
                &uncovered,
                find_boundary(),
                &candidates,
                mean_frequency,
            );
        }
        let panels = remove_dominated_panels(&uncovered, &candidates, meter)?;
        let max_edge_count = self.get_max_edge_count(&panels);
        if panels.len() as u64 * mean_frequency > max_edge_count as u64 {
            // An instance this large takes many seconds to reach its first Lagrangian bound.
            // Reducing the boundary panels alone is fast, and gives a close bound on most regular
            // floors.
            let forced_count = self.selected.len();
            let boundary = remove_dominated_panels(&find_boundary(), &candidates, &mut self.meter)?;
            self.reduce_instance(&boundary, &candidates)?;
            self.selected.truncate(forced_count);
        }
        self.cover_panels(&panels, &candidates, Scope::AllPanels)
    }

    fn get_max_edge_count(&self, panels: &Grid) -> usize {
        self.memory.compute_max_edge_count(panels.len(), self.maximal_square_count)
    }

    /// Covers `uncovered` by constraint generation. The first sample is drawn from `violated`.
    fn generate_constraints(
        &mut self,
        uncovered: &Grid,
        mut violated: Grid,
        squares: &[Square],
        mean_frequency: u64,
    ) -> Result<(), Limit> {
        let forced_count = self.selected.len();
        let mut sample = uncovered.empty_like();
        let mut rng = Pcg32::new(0, 0);
        loop {
            let undominated = remove_dominated_panels(&violated, squares, &mut self.meter)?;
            let sampling_ratio = 1 + undominated.len() as u64 * mean_frequency / EDGES_PER_SAMPLE;
            for (word, &new_panels) in sample.words_mut().iter_mut().zip(undominated.words()) {
                let sample_half = |panels, _| panels & rng.next_u64() as Word;
                *word |=
                    (0..sampling_ratio.next_power_of_two().ilog2()).fold(new_panels, sample_half);
            }
            self.selected.truncate(forced_count);
            self.cover_panels(&sample, squares, Scope::Sample)?;
            let lower_bound = self.selected.len();
            if let Some(greedy) = self.greedy.0.take_if(|greedy| greedy.len() == lower_bound) {
                self.selected = greedy;
                return Ok(());
            }
            violated.clone_from(uncovered);
            for &square in &self.selected[forced_count..] {
                self.meter.add_work(count_words_under(square))?;
                violated.remove(square);
            }
            if violated.is_empty() {
                return Ok(());
            }
        }
    }

    /// Selects a minimum subset of `squares` that covers `panels`.
    fn cover_panels(
        &mut self,
        panels: &Grid,
        squares: &[Square],
        scope: Scope,
    ) -> Result<(), Limit> {
        let max_edge_count = self.get_max_edge_count(panels);
        let components = self.reduce_instance(panels, squares)?;
        let mut pending = components.sort_ids_by_size().into_iter();
        let mut active = Vec::new();
        while active.len() + pending.len() > 0 {
            let admitted = pending.by_ref().take(self.memory.max_active_components - active.len());
            active.extend(
                admitted.map(|id| {
                    ComponentSolver::new(&components.panels[id], &components.squares[id])
                }),
            );
            let round_result = active.iter_mut().try_for_each(|solver| {
                solver.run_round(max_edge_count, self.memory, &mut self.meter)
            });
            for solver in active.extract_if(.., |solver| solver.is_solved()) {
                self.selected.extend(solver.incumbent());
            }

            let selected_count = self.selected.len() as Cost;
            let is_complete_cover = scope == Scope::AllPanels && pending.len() == 0;
            if is_complete_cover {
                let upper_bound: Cost = active.iter().map(ComponentSolver::upper_bound).sum();
                self.meter.found_solution(selected_count + upper_bound);
            }
            let active_bound: Cost = active.iter().map(ComponentSolver::lower_bound).sum();
            // A pending component needs at least one square.
            let lower_bound = selected_count + active_bound + pending.len() as Cost;
            if let Err(limit) = self.meter.raise_lower_bound_checked(lower_bound).and(round_result)
            {
                self.selected.extend(active.iter().flat_map(ComponentSolver::incumbent));
                self.is_complete_cover = is_complete_cover;
                return Err(limit);
            }
        }
        Ok(())
    }

    /// Selects the essential squares, and returns the components that the reductions leave.
    fn reduce_instance(&mut self, panels: &Grid, squares: &[Square]) -> Result<Components, Limit> {
        let max_edge_count = self.get_max_edge_count(panels);
        let meter = &mut self.meter;
        let mut panel_list = Vec::with_capacity(panels.len());
        panels.panels().for_each(|panel| panel_list.push(panel));
        let instance = Instance::new(&panel_list, squares, max_edge_count, meter)?;
        let mut reduced = ReducedInstance::new(&instance, meter)?;
        let result = reduced.apply_rules(meter);
        self.selected.extend(reduced.selected.iter().map(|&square| squares[square as usize]));
        meter.raise_lower_bound_checked(self.selected.len() as Cost)?;
        result?;
        Components::new(&reduced, meter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Floor;

    #[test]
    fn the_cover_of_a_sample_is_never_the_incumbent() {
        let floor =
            Floor::from_fn(27, 27, |row, column| row % 4 != 1 || (column + row / 2) % 4 != 0);
        let panels = floor.unwrap().to_grid().into_owned();
        let limits = Limits { nodes: Some(1), ..Limits::NONE };
        for (scope, expected) in [(Scope::Sample, false), (Scope::AllPanels, true)] {
            let mut solver = Solver::new(&limits, MemoryBudget::DEFAULT);
            let squares = find_maximal_squares(&panels, &mut solver.meter).unwrap();
            assert_eq!(solver.cover_panels(&panels, &squares, scope), Err(Limit::Nodes));
            assert_eq!(solver.is_complete_cover, expected);
        }
    }
}
