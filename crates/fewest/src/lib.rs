//! The `fewest` command: every subcommand, generic over the [`Puzzle`] trait.
//!
//! This library serves the command and the workspace's own tools. To solve a puzzle from a program,
//! depend on that puzzle's crate.

mod cli;
mod commands;
mod input;
mod output;
mod puzzle;
mod signals;
mod status;
mod timer;

pub use cli::Cli;
pub use output::record::{Format, Printer};
pub use puzzle::{
    Algorithm, Cap, CaseEntry, CaseStream, FormatReader, InputFormat, Method, ProblemId, Puzzle,
    ReadOptions, Recorder, SolveAll, Task,
};
pub use status::Status;
