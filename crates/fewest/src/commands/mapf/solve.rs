//! `fewest mapf solve`: minimizes the makespan, then optionally refines the sum of costs.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mapf::{Instance, Limits, Options, Outcome};

use super::InstanceFiles;
use super::report::{Format, Report};
use crate::commands::{parse_duration, parse_svg_path};
use crate::output::atomic_file::write_atomic;
use crate::output::diagnostics::{pluralize, print_note};
use crate::output::progress::run_with_progress;
use crate::signals::install_interrupt_handler;
use crate::status::Status;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_mins(1);

#[derive(Debug, clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    files: InstanceFiles,
    /// Use only the scenario's first N agents [default: all]
    #[arg(long = "agents", value_name = "N")]
    agent_count: Option<NonZeroUsize>,
    /// Stop after this time in total, and print the best plan and both bounds [default: 60s, plus
    /// the --refine time]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// The maximum number of threads [default: the number of cores]
    #[arg(long = "jobs", short = 'j', value_name = "N")]
    job_count: Option<NonZeroUsize>,
    /// Spend up to this time on lowering the sum of costs, without raising the makespan
    #[arg(long = "refine", value_name = "TIME", value_parser = parse_duration)]
    refine_time: Option<Duration>,
    /// The seed of the solver's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write the plan as an animation
    #[arg(long = "svg", value_name = "OUT.svg", value_parser = parse_svg_path)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    svg_path: Option<PathBuf>,
}

impl Solve {
    pub(super) fn run(self, status: &mut Status) -> Result<()> {
        let start = Instant::now();
        let instance = self.files.load_instance(self.agent_count.map(usize::from))?;
        install_interrupt_handler()?;
        let report =
            run_with_progress(None, None, |limits| self.solve_instance(&instance, start, limits));
        if matches!(report.summary.outcome, Outcome::Stopped { .. }) {
            *status = Status::Stopped;
        }
        // A failure of one output must not lose the other.
        let print_result = report.print(self.format);
        if let Some(svg_path) = &self.svg_path {
            self.write_animation(svg_path, &instance, &report)?;
        }
        print_result.context("cannot write the result")
    }

    /// Runs every stage, under a time limit that counts from `start`.
    fn solve_instance(&self, instance: &Instance, start: Instant, limits: &Limits) -> Report {
        let refine_time = self.refine_time.unwrap_or_default();
        let total_time = self.time_limit.unwrap_or(DEFAULT_SEARCH_TIME.saturating_add(refine_time));
        let options = Options {
            limits: Limits { time: Some(total_time.saturating_sub(start.elapsed())), ..*limits },
            refine_time,
            job_count: self.job_count.unwrap_or(NonZeroUsize::MAX),
            seed: self.seed,
            ..Options::default()
        };
        Report {
            agent_count: instance.agents().len(),
            summary: mapf::solve_with(instance, &options),
        }
    }

    fn write_animation(&self, path: &Path, instance: &Instance, report: &Report) -> Result<()> {
        let Some(solution) = report.summary.solution() else {
            print_note(format_args!("{} was not written: there is no plan", path.display()));
            return Ok(());
        };
        let name = self.files.scenario_path.file_stem().unwrap_or_default().display();
        let agents = pluralize(report.agent_count as u64, "agent");
        let caption = format!("{name}: {agents}, makespan {}", report.format_makespan());
        write_atomic(path, mapf::draw(instance, solution, &caption)?.as_bytes())
    }
}
