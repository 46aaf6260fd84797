//! The sizes of a picture's parts, chosen from the map's size and the number of agents.

use crate::Grid;

// Lengths in pixels.
const MAX_MAP_WIDTH: f64 = 1500.0;
const MAX_MAP_HEIGHT: f64 = 1000.0;
const MAX_CELL_SIZE: f64 = 36.0;
/// On a map with small cells, agents grow beyond their cell up to this radius, which fits a label.
const LEGIBLE_RADIUS: f64 = 9.0;
const MIN_LABELED_RADIUS: f64 = 7.0;
const MIN_RADIUS: f64 = 1.5;

/// In cells. Agents that follow each other around a corner are about twice this far apart.
const AGENT_RADIUS: f64 = 0.4;
/// Agents grow only while the squares around them cover at most this share of the passable area.
const MAX_AGENT_COVERAGE: f64 = 0.12;
/// In cells. A shorter line would hardly show beside its agent.
const MIN_LOOKAHEAD: usize = 4;

pub(super) struct Layout {
    /// In pixels.
    pub(super) cell_size: f64,
    /// The radius of an agent, in cells.
    pub(super) radius: f64,
    pub(super) has_labels: bool,
    /// The number of cells of a path that are drawn ahead of its agent. Together the lines are no
    /// longer than the passable cells are many, so that they do not hide each other.
    pub(super) lookahead: Option<usize>,
}

impl Layout {
    pub(super) fn new(grid: &Grid, agent_count: usize) -> Self {
        let cell_size = (MAX_MAP_WIDTH / grid.width() as f64)
            .min(MAX_MAP_HEIGHT / grid.height() as f64)
            .min(MAX_CELL_SIZE);
        // Whole pixels keep the walls sharp.
        let cell_size = if cell_size < 1.0 { 0.5 } else { cell_size.floor() };
        let passable_count = grid.rows().flatten().filter(|&&is_passable| is_passable).count();
        let cells_per_agent = passable_count / agent_count.max(1);
        let max_radius = (MAX_AGENT_COVERAGE * cells_per_agent as f64).sqrt() / 2.0 * cell_size;
        let radius = max_radius.clamp(MIN_RADIUS, LEGIBLE_RADIUS).max(AGENT_RADIUS * cell_size);
        Self {
            cell_size,
            radius: radius / cell_size,
            has_labels: radius >= MIN_LABELED_RADIUS,
            lookahead: (cells_per_agent >= MIN_LOOKAHEAD).then_some(cells_per_agent),
        }
    }
}
