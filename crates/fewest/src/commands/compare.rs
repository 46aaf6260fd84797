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
use crate::puzzle::{Method, Puzzle, describe_size_limit};
use crate::signals::check_cancelled;
use crate::status::Status;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop each method after this time on a case [default: 2s]")))]
pub(crate) struct Compare {
    #[command(flatten)]
    options: SolveOptions,
    /// Run only this method; may be repeated [default: all]
    #[arg(long, value_enum)]
    method: Vec<Method>,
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
    /// One JSON object per case and method
    Json,
}

/// The result of one method on one case.
struct Measurement {
    method: Method,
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
    #[serde(flatten)]
    status: JsonStatus,
    expanded: u64,
    generated: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    iterations: Option<&'a [Iteration]>,
}

impl Subcommand for Compare {
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()> {
        let methods = if self.method.is_empty() { Method::value_variants() } else { &self.method };
        let (mut out, mut separator) = (anstream::stdout(), "");
        let mut has_zero_expansions = false;
        self.options.for_each_case::<P>(self.options.open_input()?, |location, case| {
            let number = location.number;
            if self.format == CompareFormat::Text {
                write!(out, "{separator}{HEADING}")?;
                let title = format!("case {number}");
                write_row(&mut out, [&title, "cost", "expanded", "generated", "time"])?;
                write!(out, "{HEADING:#}")?;
                separator = "\n";
            }
            for &method in methods {
                let measurement = self.measure_method::<P>(number, &case, method);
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
    fn measure_method<P: Puzzle>(
        &self,
        number: u64,
        case: &P::Case,
        method: Method,
    ) -> Measurement {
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
            (P::solve(case, method, &limits), start_time.elapsed())
        });
        let Report { outcome, stats } = report.map(|solution| P::cost(&solution));
        let checkpoints = checkpoints.into_inner().unwrap_or_default();
        let iterations = self.iterations.then(|| list_iterations(&checkpoints, stats));
        Measurement { method, outcome, stats, time, iterations }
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
        write_row(out, [&self.format_method(), &cost, &expanded, &generated, &time])?;
        for iteration in self.iterations.iter().flatten() {
            let [expanded, generated] = format_counts([iteration.expanded, iteration.generated]);
            write_row(out, ["  bound", &iteration.bound.to_string(), &expanded, &generated, ""])?;
        }
        Ok(())
    }

    fn write_json(&self, case_number: u64, out: &mut impl Write) -> io::Result<()> {
        let record = JsonRecord {
            case: case_number,
            method: self.format_method(),
            status: self.outcome.into(),
            expanded: self.stats.expanded,
            generated: self.stats.generated,
            seconds: self.time.as_secs_f64(),
            iterations: self.iterations.as_deref(),
        };
        writeln!(out, "{}", serde_json::to_string(&record)?)
    }
}

fn write_row(
    out: &mut impl Write,
    [name, cost, expanded, generated, time]: [&str; 5],
) -> io::Result<()> {
    let row = format!("{name:<11} {cost:>13} {expanded:>14} {generated:>14} {time:>9}");
    writeln!(out, "{}", row.trim_end())
}
