//! `fewest compare`: the cost, node counts and running time of each method.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;
use search_core::{Cost, Limits, Outcome, Progress, Report, Stats};
use serde::Serialize;
use thousands::Separable;

use super::{SolveOptions, Subcommand};
use crate::output::diagnostics::print_note;
use crate::output::progress::run_with_progress;
use crate::output::record::JsonStatus;
use crate::output::terminal::HEADING;
use crate::puzzle::{Algorithm, Method, Puzzle, StateCounter, describe_size_limit};
use crate::signals::check_cancelled;
use crate::status::Status;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop each search after this time on a case [default: 2s]")))]
pub(crate) struct Compare {
    #[command(flatten)]
    options: SolveOptions,
    /// Run only this method; may be repeated [default: all]
    #[arg(long, value_enum)]
    method: Vec<Method>,
    /// Run the textbook and uninformed methods by only this search [default: both]
    #[arg(long, value_enum)]
    algorithm: Vec<Algorithm>,
    /// List the node counts for each lower bound: the iterations of IDA*
    #[arg(long)]
    iterations: bool,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: CompareFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum CompareFormat {
    /// One table per case
    #[default]
    Text,
    /// One JSON object per case and search
    Json,
}

/// The result of one search on one case.
struct Measurement {
    method: Method,
    /// It and `stored_count` are `None` for the fast method, which combines several algorithms.
    algorithm: Option<Algorithm>,
    stored_count: Option<u64>,
    outcome: Outcome<Cost>,
    stats: Stats,
    time: Duration,
    iterations: Option<Vec<Iteration>>,
}

/// The nodes counted while the proved lower bound was `bound`.
#[derive(Serialize)]
struct Iteration {
    bound: Cost,
    expanded: u64,
    generated: u64,
}

#[derive(Serialize)]
struct JsonRecord<'a> {
    case: u64,
    method: String,
    algorithm: Option<Algorithm>,
    #[serde(flatten)]
    status: JsonStatus,
    expanded: u64,
    generated: u64,
    stored: Option<u64>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    iterations: Option<&'a [Iteration]>,
}

impl Subcommand for Compare {
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()> {
        let searches = self.list_searches();
        let (mut out, mut separator) = (anstream::stdout(), "");
        let mut has_zero_expansions = false;
        self.options.for_each_case::<P>(self.options.open_input()?, |location, case| {
            let number = location.number;
            if self.format == CompareFormat::Text {
                write!(out, "{separator}{HEADING}")?;
                let title = format!("case {number}");
                write_row(
                    &mut out,
                    [&title, "algorithm", "cost", "expanded", "stored", "generated", "time"],
                )?;
                write!(out, "{HEADING:#}")?;
                separator = "\n";
            }
            for &(method, algorithm) in &searches {
                let measurement = self.measure_search::<P>(number, &case, method, algorithm);
                if matches!(measurement.outcome, Outcome::Stopped { .. }) {
                    *status = Status::Stopped;
                } else if method == Method::Fast && measurement.stats.expanded == 0 {
                    has_zero_expansions = true;
                }
                match self.format {
                    CompareFormat::Text => measurement.write_rows(&mut out)?,
                    CompareFormat::Json => measurement.write_json(number, &mut out)?,
                }
                if let Some(cause) =
                    describe_size_limit::<P, _>(&case, method, &measurement.outcome)
                {
                    print_note(format_args!("case {number}: {cause}"));
                }
                check_cancelled()?;
            }
            Ok(())
        })?;
        if has_zero_expansions && self.format == CompareFormat::Text {
            print_note(format_args!("`fast` expands 0 nodes when {}", P::ZERO_EXPANSION_REASON));
        }
        Ok(())
    }
}

impl Compare {
    fn list_searches(&self) -> Vec<(Method, Option<Algorithm>)> {
        let methods = if self.method.is_empty() { Method::value_variants() } else { &self.method };
        let algorithms =
            if self.algorithm.is_empty() { Algorithm::value_variants() } else { &self.algorithm };
        let list_algorithms = |method| match method {
            Method::Fast => vec![(method, None)],
            _ => algorithms.iter().map(|&algorithm| (method, Some(algorithm))).collect(),
        };
        methods.iter().copied().flat_map(list_algorithms).collect()
    }

    fn measure_search<P: Puzzle>(
        &self,
        number: u64,
        case: &P::Case,
        method: Method,
        algorithm: Option<Algorithm>,
    ) -> Measurement {
        let mut counter = StateCounter::default();
        // The progress at each increase of the lower bound.
        let checkpoints = Mutex::new(vec![Progress::default()]);
        let time_limit = self.options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let (report, time) = run_with_progress(Some(number), Some(time_limit), |limits| {
            let callback = |progress: Progress| {
                limits.progress.inspect(|update_bar| update_bar(progress));
                if let Ok(mut checkpoints) = checkpoints.lock()
                    && checkpoints
                        .last()
                        .is_some_and(|last| last.lower_bound < progress.lower_bound)
                {
                    checkpoints.push(progress);
                }
            };
            let limits = Limits { progress: Some(&callback), ..*limits };
            let start_time = Instant::now();
            let report = match algorithm {
                None => P::solve(case, method, &limits),
                Some(algorithm) => {
                    P::solve_recorded(case, algorithm.to_options(method), &limits, &mut counter)
                }
            };
            (report, start_time.elapsed())
        });
        let Report { outcome, stats } = report.map(|solution| P::cost(&solution));
        let checkpoints = checkpoints.into_inner().unwrap_or_default();
        let iterations = self.iterations.then(|| list_iterations(&checkpoints, stats));
        let stored_count = algorithm.map(|_| counter.max_count);
        Measurement { method, algorithm, stored_count, outcome, stats, time, iterations }
    }
}

/// Splits the `total` counts at `checkpoints`, and omits the intervals that counted no node.
fn list_iterations(checkpoints: &[Progress], total: Stats) -> Vec<Iteration> {
    let ends = checkpoints.iter().skip(1).map(|next| next.stats).chain([total]);
    let iterations = checkpoints.iter().zip(ends).map(|(start, end)| Iteration {
        bound: start.lower_bound,
        expanded: end.expanded - start.stats.expanded,
        generated: end.generated - start.stats.generated,
    });
    iterations.filter(|iteration| iteration.expanded > 0 || iteration.generated > 0).collect()
}

impl Measurement {
    fn format_method(&self) -> String {
        format!("{:?}", self.method).to_lowercase()
    }

    fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let cost = match self.outcome {
            Outcome::Solved(cost) => cost.to_string(),
            Outcome::Unsolvable => "unsolvable".to_owned(),
            Outcome::Stopped { lower_bound, best, .. } => {
                format!("? {lower_bound}{}", best.map_or_default(|cost| format!(" {cost}")))
            }
        };
        let format_counts = |counts: [u64; 2]| counts.map(|count| count.separate_with_commas());
        let [expanded, generated] = format_counts([self.stats.expanded, self.stats.generated]);
        let time = format!("{:.1?}", self.time);
        let algorithm = self
            .algorithm
            .map_or("-".to_owned(), |algorithm| format!("{algorithm:?}").to_lowercase());
        let stored = self.stored_count.map_or("-".to_owned(), |count| count.separate_with_commas());
        write_row(
            out,
            [&self.format_method(), &algorithm, &cost, &expanded, &stored, &generated, &time],
        )?;
        for iteration in self.iterations.iter().flatten() {
            let [expanded, generated] = format_counts([iteration.expanded, iteration.generated]);
            write_row(
                out,
                ["  bound", "", &iteration.bound.to_string(), &expanded, "", &generated, ""],
            )?;
        }
        Ok(())
    }

    fn write_json(&self, case_number: u64, out: &mut impl Write) -> io::Result<()> {
        let record = JsonRecord {
            case: case_number,
            method: self.format_method(),
            algorithm: self.algorithm,
            status: self.outcome.into(),
            expanded: self.stats.expanded,
            generated: self.stats.generated,
            stored: self.stored_count,
            seconds: self.time.as_secs_f64(),
            iterations: self.iterations.as_deref(),
        };
        writeln!(out, "{}", serde_json::to_string(&record)?)
    }
}

fn write_row(
    out: &mut impl Write,
    [name, algorithm, cost, expanded, stored, generated, time]: [&str; 7],
) -> io::Result<()> {
    let row = format!(
        "{name:<10} {algorithm:<9} {cost:>10} {expanded:>12} {stored:>10} {generated:>13} {time:>9}"
    );
    writeln!(out, "{}", row.trim_end())
}
