//! The choice of a search, and the observers of the textbook searches.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use search_core::{Event, GeneratedNode, Limits, Report, SearchOptions};
use serde::Serialize;

use super::{Method, Puzzle};

/// The search of the textbook and uninformed methods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// A*, which stores every state that it generates
    #[value(name = "astar")]
    AStar,
    /// IDA*, which stores one path
    #[value(name = "idastar")]
    IdaStar,
}

impl Algorithm {
    /// The options that run this algorithm for `method`, which must not be the fast one.
    pub(crate) fn to_options(self, method: Method) -> SearchOptions {
        let algorithm = match self {
            Self::AStar => search_core::Algorithm::AStar,
            Self::IdaStar => search_core::Algorithm::IdaStar,
        };
        SearchOptions { algorithm, is_informed: method == Method::Textbook }
    }
}

// The options of `solve` and `show` that select a search. A doc comment here would replace their
// help text.
#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct MethodOptions {
    /// The search method
    #[arg(long, value_enum, default_value_t)]
    pub(crate) method: Method,
    /// The search of `--method textbook` or `uninformed` [default: the puzzle's classic one]
    #[arg(long, value_enum)]
    algorithm: Option<Algorithm>,
}

impl MethodOptions {
    pub(crate) fn validate(self) -> Result<()> {
        let is_valid = self.algorithm.is_none() || self.method != Method::Fast;
        ensure!(is_valid, "`--algorithm` requires `--method textbook` or `--method uninformed`");
        Ok(())
    }

    #[inline]
    pub(crate) fn solve<P: Puzzle>(self, case: &P::Case, limits: &Limits) -> Report<P::Solution> {
        match self.algorithm {
            None => P::solve(case, self.method, limits),
            Some(algorithm) => {
                let options = algorithm.to_options(self.method);
                P::solve_recorded(case, options, limits, &mut StateCounter::default())
            }
        }
    }
}

/// An observer of any puzzle's textbook search.
pub trait Recorder {
    /// Receives `event`, and stops the search with `Break`. `format_node` describes the move and the
    /// state of a node.
    fn record<S, M>(
        &mut self,
        event: Event<S, M>,
        format_node: impl Fn(&GeneratedNode<S, M>) -> String,
    ) -> ControlFlow<()>;
}

/// Finds the largest number of states that a search stores at once.
#[derive(Default)]
pub(crate) struct StateCounter {
    pub(crate) max_count: u64,
}

impl Recorder for StateCounter {
    #[inline]
    fn record<S, M>(
        &mut self,
        event: Event<S, M>,
        _: impl Fn(&GeneratedNode<S, M>) -> String,
    ) -> ControlFlow<()> {
        if let Event::Generated(GeneratedNode { index: Some(index), .. }) = event {
            self.max_count = self.max_count.max(index as u64 + 1);
        }
        ControlFlow::Continue(())
    }
}
