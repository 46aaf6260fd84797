#![doc = include_str!("../README.md")]

mod distance;
#[cfg(feature = "draw")]
mod draw;
mod export;
mod files;
mod graph;
mod grid;
mod instance;
mod lower_bound;
mod model;
mod plan_file;
mod pool;
mod replay;
mod scenario;
#[cfg(feature = "serde")]
mod serialization;
mod solution;
mod solver;
mod sum_of_costs;
#[cfg(test)]
mod test_support;
mod tuning;
mod upper_bound;

#[cfg(feature = "draw")]
pub use draw::{draw, draw_plan};
pub use files::{FileError, FileErrorKind};
pub use grid::{Cell, Grid, InvalidGrid, MAX_SIDE};
pub use instance::{Agent, Endpoint, Instance, InvalidInstance, MAX_AGENT_COUNT};
pub use moving_ai;
pub use replay::ReplayError;
pub use scenario::{Scenario, ScenarioFormat, ScenarioOptions};
pub use search_core::{Cost, Limit, Limits, Outcome, Progress, Report, Stats};
pub use solution::Solution;
pub use solver::{Objective, Options, Solver, Summary, solve, solve_with, solve_within};
