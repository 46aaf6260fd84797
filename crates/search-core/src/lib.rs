#![doc = include_str!("../README.md")]

mod best_first;
mod breadth_first;
mod collections;
mod cost;
pub mod directed;
mod distance_table;
mod heuristic;
mod ida_star;
mod limits;
mod meter;
mod observer;
mod outcome;
pub mod prelude;
mod problem;
mod stats;
mod storage;
mod threshold;

pub use best_first::a_star::AStar;
pub use best_first::dijkstra::{Dijkstra, ShortestPathTree};
pub use best_first::optimal_paths::OptimalPaths;
pub use best_first::searcher::{Expansion, Searcher};
pub use best_first::weighted::{Weight, WeightedAStar, WeightedOutcome, WeightedReport};
pub use breadth_first::BreadthFirst;
pub use collections::bits::set_bits;
pub use collections::failure_table::FailureTable;
pub use cost::{Cost, CostError, CostValue, DEAD_END, NumericCost};
pub use distance_table::{Distance, DistanceTable};
pub use heuristic::audit::{audit, audit_indexed};
pub use heuristic::finding::{Audit, Fault, Finding};
pub use heuristic::landmarks::Landmarks;
pub use heuristic::pattern_database::{Abstraction, PatternDatabase};
pub use heuristic::table_format::TableError;
pub use heuristic::{Estimate, Max, Sum};
pub use ida_star::IdaStar;
pub use ida_star::duplicates::{
    CycleCheck, DuplicatePolicy, NoCycleCheck, PathLocal, WithFailures,
};
pub use limits::{Limit, Limits, Progress, SearchLimits};
pub use meter::Meter;
pub use observer::{Algorithm, Event, GeneratedNode, NodeStatus, Observer, SearchOptions};
pub use outcome::{Outcome, Path, PathOf, Report};
#[doc(no_inline)]
pub use prelude::NodeRefs;
pub use problem::from_fn::{FromFn, from_fn};
pub use problem::uninformed::Uninformed;
pub use problem::{Flow, Halt, Indexed, Problem, Successor, Visitor, successors};
pub use stats::Stats;
pub use storage::{Dense, Hashed, Storage};
