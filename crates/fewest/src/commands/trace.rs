//! `fewest trace`: the textbook search, node by node.

mod posthoc;
mod text;
mod tree;

use std::io::{BufWriter, Write};
use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::{Result, ensure};
use search_core::{Outcome, Report};

use self::tree::SearchTree;
use super::{SolveOptions, Subcommand};
use crate::output::diagnostics::{describe_limit, pluralize, print_note};
use crate::output::progress::run_with_progress;
use crate::output::terminal::HEADING;
use crate::puzzle::{Algorithm, Method, Puzzle, describe_size_limit};
use crate::signals::check_cancelled;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Trace {
    #[command(flatten)]
    options: SolveOptions,
    /// `textbook`, or `uninformed` for the same search without its heuristic
    #[arg(long, value_enum, default_value_t = Method::Textbook, hide_possible_values = true)]
    method: Method,
    /// The search [default: the puzzle's classic one]
    #[arg(long, value_enum)]
    algorithm: Option<Algorithm>,
    /// Stop after this many events: generated nodes and expansions
    #[arg(long, value_name = "N", default_value = "200")]
    max_events: NonZeroUsize,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: TraceFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum TraceFormat {
    /// An indented tree
    #[default]
    Text,
    /// A Posthoc 1.4.0 search trace of one case, by default the first
    Posthoc,
}

impl Subcommand for Trace {
    fn run<P: Puzzle>(mut self, status: &mut Status) -> Result<()> {
        ensure!(
            self.method != Method::Fast,
            "`trace` requires `--method textbook` or `--method uninformed`"
        );
        if self.format == TraceFormat::Posthoc {
            self.options.case.get_or_insert(NonZeroU64::MIN);
        }
        let algorithm = self.algorithm.unwrap_or(P::DEFAULT_ALGORITHM);
        let (mut out, mut separator) = (BufWriter::new(anstream::stdout()), "");
        self.options.for_each_case::<P>(self.options.open_input()?, |location, case| {
            let (number, mut tree) = (location.number, SearchTree::new(self.max_events.get()));
            let report = run_with_progress(Some(number), self.options.time_limit, |limits| {
                P::solve_recorded(&case, algorithm.to_options(self.method), limits, &mut tree)
            });
            match report.outcome {
                Outcome::Solved(_) => tree.mark_solution(),
                Outcome::Stopped { .. } if !tree.is_truncated => *status = Status::Stopped,
                _ => {}
            }
            let summary = self.format_summary::<P>(&case, &report, tree.is_truncated);
            if self.format == TraceFormat::Posthoc {
                posthoc::write_trace(&tree, &mut out)?;
                if report.outcome.solved().is_none() {
                    print_note(format_args!("case {number}: {summary}"));
                }
            } else {
                let name = location.name.map_or_default(|name| format!(" ({name})"));
                let search = if algorithm == Algorithm::AStar { "A*" } else { "IDA*" };
                let heuristic = if self.method == Method::Textbook { "the textbook" } else { "no" };
                write!(out, "{separator}{HEADING}Case {number}{name}:{HEADING:#} ")?;
                writeln!(out, "{search} with {heuristic} heuristic")?;
                text::write_tree(&tree, &mut out)?;
                writeln!(out, "{summary}")?;
                separator = "\n";
            }
            out.flush()?;
            Ok(check_cancelled()?)
        })
    }
}

impl Trace {
    fn format_summary<P: Puzzle>(
        &self,
        case: &P::Case,
        report: &Report<P::Solution>,
        is_truncated: bool,
    ) -> String {
        let outcome = &report.outcome;
        match outcome {
            Outcome::Solved(solution) => {
                let expansions = pluralize(report.stats.expanded, "expansion");
                format!(
                    "solved at cost {} after {expansions}; * marks the solution",
                    P::cost(solution)
                )
            }
            Outcome::Unsolvable => "there is no solution".to_owned(),
            Outcome::Stopped { by, lower_bound, .. } => {
                let reason = if is_truncated {
                    let events = pluralize(self.max_events.get() as u64, "event");
                    format!("stopped after {events} (raise --max-events for more)")
                } else {
                    describe_size_limit::<P, _>(case, self.method, outcome)
                        .unwrap_or_else(|| format!("stopped by {}", describe_limit(*by)))
                };
                format!("{reason}; a solution costs at least {lower_bound}")
            }
        }
    }
}
