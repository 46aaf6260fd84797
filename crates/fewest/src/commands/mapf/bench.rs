//! `fewest mapf bench`: solves each scenario at each agent count, and prints one CSV row for each.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, iter, thread};

use anyhow::{Context, Result};
use mapf::{Limits, Options, Scenario, Solution};

use super::files::ScenarioFlags;
use super::report::Report;
use super::solver_options::SolverOptions;
use crate::output::diagnostics::print_error;
use crate::output::progress::ProgressBar;
use crate::signals::{check_cancelled, install_interrupt_handler, request_cancel};
use crate::status::Status;

/// The fields of [`Row`], in order.
const COLUMN_NAMES: [&str; 7] =
    ["scenario", "agents", "status", "makespan", "sum_of_costs", "lower_bound", "seconds"];

#[derive(Debug, clap::Args)]
pub(crate) struct Bench {
    /// Moving AI .scen files, a course's .txt instances or .yaml instances
    #[arg(value_name = "SCENARIO", required = true, value_hint = clap::ValueHint::FilePath)]
    scenario_paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScenarioFlags,
    /// Solve each scenario's first N agents, for each N [default: all agents]
    #[arg(long = "agents", value_name = "N,...", value_delimiter = ',')]
    agent_counts: Vec<NonZeroUsize>,
    #[command(flatten)]
    solver: SolverOptions,
    /// The number of instances solved side by side, on one thread each, up to the number of cores
    #[arg(long = "jobs", short = 'j', value_name = "N", default_value = "1")]
    job_count: NonZeroUsize,
}

/// One row to compute. Its instance is created on demand, because each has a copy of the map.
struct Task<'a> {
    path: &'a Path,
    scenario: Arc<Scenario>,
    agent_count: Option<usize>,
}

#[derive(serde::Serialize)]
struct Row {
    scenario: String,
    agents: usize,
    status: &'static str,
    makespan: Option<u32>,
    sum_of_costs: Option<u64>,
    /// In the objective's unit.
    lower_bound: Option<u64>,
    seconds: String,
    #[serde(skip)]
    is_stopped: bool,
}

impl Bench {
    pub(super) fn run(self, status: &mut Status) -> Result<()> {
        let options = self.solver.create_options()?;
        let tasks = self.load_tasks(status);
        if tasks.is_empty() {
            return Ok(());
        }
        install_interrupt_handler()?;
        let core_count = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let (progress_bar, next_index) = (&ProgressBar::start(), AtomicUsize::new(0));
        // The line stays visible between instances.
        progress_bar.begin_task();
        let take_task = || {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            check_cancelled().is_ok().then_some((index, tasks.get(index)?))
        };
        let (sender, receiver) = mpsc::channel();
        let run_worker = |sender: Sender<_>| {
            while let Some((index, task)) = take_task()
                && let Some(row) = self.compute_row(task, index, &options, progress_bar)
                && sender.send((index, row)).is_ok()
            {}
        };
        thread::scope(|scope| {
            for sender in iter::repeat_n(sender, self.job_count.min(core_count).get()) {
                thread::Builder::new()
                    .spawn_scoped(scope, move || run_worker(sender))
                    .inspect_err(|_| request_cancel())
                    .context("cannot start a thread")?;
            }
            write_rows(receiver, progress_bar, status)
                .inspect_err(|_| request_cancel())
                .context("cannot write the table")
        })
    }

    /// Reports every invalid scenario or count before a long run begins, and returns the others.
    fn load_tasks(&self, status: &mut Status) -> Vec<Task<'_>> {
        let mut agent_counts: Vec<_> = self.agent_counts.iter().map(|n| Some(n.get())).collect();
        if agent_counts.is_empty() {
            agent_counts.push(None);
        }
        let mut report_error = |error: anyhow::Error| {
            print_error(error);
            *status = Status::Refused;
        };
        let mut tasks = Vec::new();
        for path in &self.scenario_paths {
            let scenario = self.flags.load_scenario(path).map_err(&mut report_error);
            let Ok(scenario) = scenario.map(Arc::new) else { continue };
            for &agent_count in &agent_counts {
                match scenario.create_instance(agent_count) {
                    Ok(_) => tasks.push(Task { path, scenario: scenario.clone(), agent_count }),
                    Err(error) => report_error(error.into()),
                }
            }
        }
        tasks
    }

    /// Returns `None` if the run is cancelled: such a row would pass for one that had its full time.
    fn compute_row(
        &self,
        task: &Task,
        index: usize,
        options: &Options,
        progress_bar: &ProgressBar,
    ) -> Option<Row> {
        let instance = task.scenario.create_instance(task.agent_count).expect("it was validated");
        let callback = |progress| progress_bar.update(Some(index as u64 + 1), progress);
        let progress = progress_bar.is_enabled().then_some(&callback as _);
        let options = Options { limits: Limits { progress, ..options.limits }, ..*options };
        progress_bar.begin_task();
        let report = Report::solve_instance(&instance, self.solver.objective, &options);
        progress_bar.end_task(1);
        check_cancelled().ok()?;
        let solution = report.summary.solution();
        Some(Row {
            scenario: format_path(task.path),
            agents: instance.agents().len(),
            status: report.get_status_name(),
            makespan: solution.map(Solution::cost),
            sum_of_costs: solution.map(Solution::sum_of_costs),
            lower_bound: report.summary.lower_bound(),
            seconds: format!("{:.6}", report.seconds),
            is_stopped: report.is_stopped(),
        })
    }
}

/// Writes each row as soon as all earlier ones are written, or once no further row can arrive.
fn write_rows(
    receiver: Receiver<(usize, Row)>,
    progress_bar: &ProgressBar,
    status: &mut Status,
) -> io::Result<()> {
    // The header is written at once, so that an interrupted run leaves a valid table.
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(io::stdout());
    writer.write_record(COLUMN_NAMES)?;
    writer.flush()?;
    let mut write_row = |row: Row| {
        if row.is_stopped && *status == Status::Done {
            *status = Status::Stopped;
        }
        writer.serialize(row)?;
        progress_bar.suspend(|| writer.flush())
    };
    let (mut pending_rows, mut next_index) = (BTreeMap::new(), 0);
    for (index, row) in receiver {
        pending_rows.insert(index, row);
        while let Some(row) = pending_rows.remove(&next_index) {
            write_row(row)?;
            next_index += 1;
        }
    }
    pending_rows.into_values().try_for_each(write_row)
}

/// Prepends `./` to a path that a spreadsheet would evaluate as a formula.
fn format_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_formula = text.len() > 1 && text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    format!("{}{text}", if is_formula { "./" } else { "" })
}
