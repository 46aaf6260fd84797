//! Every search, against Bellman-Ford on seeded random graphs.

mod audit;
mod cost_types;
mod graph;
mod imperfect_heuristics;
mod landmarks;
mod limits;
mod meter;
mod observer;
mod optimal;
mod optimal_paths;
mod parallel;
mod prelude;
mod searcher;
mod stored_tables;
mod tables;
