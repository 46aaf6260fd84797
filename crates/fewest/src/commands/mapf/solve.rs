//! `fewest mapf solve`: solves one instance.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use mapf::{Instance, Options};

use super::files::ScenarioFile;
use super::report::{Format, Report};
use super::solver_options::SolverOptions;
use crate::commands::parse_svg_path;
use crate::output::atomic_file::write_atomic;
use crate::output::diagnostics::{pluralize, print_note};
use crate::output::progress::run_with_progress;
use crate::signals::install_interrupt_handler;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    file: ScenarioFile,
    /// Use only the scenario's first N agents [default: all]
    #[arg(long = "agents", value_name = "N")]
    agent_count: Option<NonZeroUsize>,
    #[command(flatten)]
    solver: SolverOptions,
    /// The maximum number of threads [default: the number of cores]
    #[arg(long = "jobs", short = 'j', value_name = "N")]
    job_count: Option<NonZeroUsize>,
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
        let (start, options) = (Instant::now(), self.solver.create_options()?);
        let scenario = self.file.load_scenario()?;
        let instance = scenario.create_instance(self.agent_count.map(usize::from))?;
        install_interrupt_handler()?;
        // Loading counts toward the time limit.
        let time_limit = options.limits.time.map(|time| time.saturating_sub(start.elapsed()));
        let job_count = self.job_count.unwrap_or(NonZeroUsize::MAX);
        let report = run_with_progress(None, time_limit, |&limits| {
            let options = Options { limits, job_count, ..options };
            Report::solve_instance(&instance, self.solver.objective, &options)
        });
        if report.is_stopped() {
            *status = Status::Stopped;
        }
        // A failure of one output must not lose the other.
        let print_result = report.print(self.format, scenario.agent_names());
        if let Some(svg_path) = &self.svg_path {
            self.write_animation(svg_path, &instance, scenario.agent_names(), &report)?;
        }
        print_result.context("cannot write the result")
    }

    fn write_animation(
        &self,
        path: &Path,
        instance: &Instance,
        agent_names: &[String],
        report: &Report,
    ) -> Result<()> {
        let Some(solution) = report.summary.solution() else {
            print_note(format_args!("{} was not written: there is no plan", path.display()));
            return Ok(());
        };
        let agents = pluralize(instance.agents().len() as u64, "agent");
        let (name, cost) = (report.get_objective_name(), report.format_cost());
        let caption = self.file.format_caption(&format!("{agents}, {name} {cost}"));
        write_atomic(path, mapf::draw_plan(instance, solution, &caption, agent_names).as_bytes())
    }
}
