//! The arguments that name scenarios and plans, and their loading.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::ValueHint;
use mapf::{
    FileErrorKind, Instance, ReplayError, Scenario, ScenarioFormat, ScenarioOptions, Solution,
};
use thousands::Separable;

use crate::output::diagnostics::pluralize;
use crate::status::Status;

/// The path that stands for standard input.
const STDIN_PATH: &str = "-";
/// Names standard input in errors. It has no directory, so a map is looked for in the current one.
const STDIN_NAME: &str = "<stdin>";

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum InputFormat {
    /// A Moving AI scenario, which names its .map file
    #[value(alias = "scen")]
    MovingAi,
    /// `rows columns`, a grid of . and @, then the agents as row and column pairs
    Course,
    /// libMultiRobotPlanning's instance
    Yaml,
}

// Doc comments on the argument structs would replace the help text of their subcommands.
#[derive(Debug, clap::Args)]
pub(super) struct ScenarioFlags {
    /// The .map file [default: the one that the scenario names, in the scenario's directory]
    #[arg(long = "map", value_name = "FILE", value_hint = ValueHint::FilePath)]
    map_path: Option<PathBuf>,
    /// The scenario's format [default: yaml for .yaml and .yml, course for .txt, else moving-ai]
    #[arg(long, value_enum, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
}

impl ScenarioFlags {
    pub(super) fn load_scenario(&self, path: &Path) -> Result<Scenario> {
        let format = self.input_format.map(|format| match format {
            InputFormat::MovingAi => ScenarioFormat::MovingAi,
            InputFormat::Course => ScenarioFormat::Course,
            InputFormat::Yaml => ScenarioFormat::Yaml,
        });
        let options = ScenarioOptions { format, map_path: self.map_path.as_deref() };
        let scenario = if path == STDIN_PATH {
            Scenario::read(io::stdin().lock(), STDIN_NAME.as_ref(), options)
        } else {
            Scenario::from_file(path, options)
        };
        scenario.map_err(|error| match error.kind() {
            FileErrorKind::MissingMap => anyhow!("{error}; give its path with --map"),
            FileErrorKind::WrongFormat if format.is_none() => {
                anyhow!("{error}; if the file has another format, select it with --input-format")
            }
            _ => error.into(),
        })
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct ScenarioFile {
    /// A Moving AI .scen file, a course's .txt instance or a .yaml instance; - is standard input
    #[arg(value_name = "SCENARIO", value_hint = ValueHint::FilePath)]
    scenario_path: PathBuf,
    #[command(flatten)]
    flags: ScenarioFlags,
}

impl ScenarioFile {
    pub(super) fn load_scenario(&self) -> Result<Scenario> {
        self.flags.load_scenario(&self.scenario_path)
    }

    /// Formats the caption of a picture: the scenario's name, then `description`.
    pub(super) fn format_caption(&self, description: &str) -> String {
        match self.scenario_path.file_stem().filter(|&name| name != STDIN_PATH) {
            Some(name) => format!("{}: {description}", name.display()),
            None => description.to_owned(),
        }
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct PlanFiles {
    #[command(flatten)]
    pub(super) scenario: ScenarioFile,
    /// A plan in any format that `mapf solve` writes, from any solver; - is standard input
    #[arg(value_name = "PLAN", value_hint = ValueHint::FilePath)]
    plan_path: PathBuf,
    /// Require a plan for exactly the scenario's first N agents [default: as many as the plan has]
    #[arg(long = "agents", value_name = "N")]
    agent_count: Option<NonZeroUsize>,
}

/// A plan that may be invalid, and the instance that it is meant to solve.
pub(super) struct LoadedPlan {
    pub(super) scenario: Scenario,
    pub(super) instance: Instance,
    pub(super) solution: Solution,
}

impl PlanFiles {
    pub(super) fn load_plan(&self) -> Result<LoadedPlan> {
        let is_stdin = self.plan_path == Path::new(STDIN_PATH);
        ensure!(
            !is_stdin || self.scenario.scenario_path != self.plan_path,
            "only one of SCENARIO and PLAN can be standard input"
        );
        let scenario = self.scenario.load_scenario()?;
        let agent_names = scenario.agent_names();
        let solution = if is_stdin {
            Solution::read_any_format(io::stdin().lock(), STDIN_NAME.as_ref(), agent_names)
        } else {
            Solution::from_named_plan_file(&self.plan_path, agent_names)
        }?;
        // At least 1, so that a plan without agents is invalid.
        let agent_count = self.agent_count.map_or(solution.paths().len().max(1), usize::from);
        let instance = scenario.create_instance(Some(agent_count))?;
        Ok(LoadedPlan { scenario, instance, solution })
    }
}

impl LoadedPlan {
    /// Formats the agent count: `4 agents`, or `1 of 4 agents` if the scenario has more.
    pub(super) fn format_agent_count(&self) -> String {
        let (count, total) = (self.instance.agents().len(), self.scenario.agent_count());
        let agents = pluralize(total as u64, "agent");
        match (self.scenario.is_complete(), count == total) {
            (true, true) => agents,
            (true, false) => format!("{} of {agents}", count.separate_with_commas()),
            (false, _) => {
                let agents = pluralize(total as u64 + 1, "agent");
                format!("{} of at least {agents}", count.separate_with_commas())
            }
        }
    }

    /// Formats the agent count and both costs.
    pub(super) fn describe(&self) -> String {
        let (makespan, sum) = (self.solution.cost(), self.solution.sum_of_costs());
        format!("{}, makespan {makespan}, sum of costs {sum}", self.format_agent_count())
    }

    /// Prints `verdict`, the result of the plan's replay, and sets `status` to match.
    pub(super) fn print_verdict(
        &self,
        verdict: Result<(), ReplayError>,
        status: &mut Status,
    ) -> io::Result<()> {
        match verdict {
            Ok(()) => writeln!(io::stdout(), "valid: {}", self.describe()),
            Err(error) => {
                *status = Status::FoundFault;
                writeln!(io::stdout(), "invalid: {error}")
            }
        }
    }
}
