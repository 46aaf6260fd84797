//! The result of one instance, and the output formats of `fewest mapf solve`.

use std::io::{self, BufWriter, Write};
use std::iter;
use std::time::Instant;

use mapf::{Cell, Instance, Options, Outcome, Solution, Summary};
use serde::{Serialize, Serializer};

use super::solver_options::Objective;
use crate::output::diagnostics::{describe_limit, print_note};

/// The capacity of a Linux pipe.
const BUFFER_SIZE: usize = 64 << 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The makespan and the sum of costs, with what is proved about them
    #[default]
    Text,
    /// One object, with every agent's path
    Json,
    /// One line `t:(x,y),(x,y),` for each time step, for mapf-visualizer
    Plan,
    /// One line `Agent 0: (row,column)->` for each agent, as EECBS and MAPF-LNS2 write it
    Paths,
    /// libMultiRobotPlanning's `schedule`
    Yaml,
}

/// The result of one instance.
pub(super) struct Report {
    pub(super) summary: Summary,
    objective: Objective,
    agent_count: usize,
    /// The solver's wall time, in whole microseconds.
    pub(super) seconds: f64,
}

/// The JSON output, and the start of the YAML output. Costs and bounds are in the objective's unit.
#[derive(Serialize)]
struct Record<'a> {
    status: &'static str,
    objective: Objective,
    agent_count: usize,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    makespan: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum_of_costs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<PaddedPath<'a>>>,
}

/// A path that waits on its last cell until it has `cell_count` cells.
struct PaddedPath<'a> {
    cells: &'a [Cell],
    cell_count: usize,
}

impl Serialize for PaddedPath<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let waits = iter::repeat_n(self.cells.last(), self.cell_count - self.cells.len());
        serializer.collect_seq(self.cells.iter().chain(waits.flatten()))
    }
}

impl Report {
    /// Solves `instance`. `objective` names the one in `options`.
    pub(super) fn solve_instance(
        instance: &Instance,
        objective: Objective,
        options: &Options,
    ) -> Self {
        let start = Instant::now();
        let summary = mapf::solve_with(instance, options);
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        Self { summary, objective, agent_count: instance.agents().len(), seconds }
    }

    pub(super) fn is_stopped(&self) -> bool {
        matches!(self.summary.outcome, Outcome::Stopped { .. })
    }

    pub(super) fn get_status_name(&self) -> &'static str {
        match self.summary.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::Stopped { .. } => "stopped",
        }
    }

    pub(super) fn get_objective_name(&self) -> &'static str {
        match self.objective {
            Objective::Makespan => "makespan",
            Objective::SumOfCosts => "sum of costs",
        }
    }

    /// Formats the objective's value, with what is proved about it.
    pub(super) fn format_cost(&self) -> String {
        match (&self.summary.outcome, self.summary.cost()) {
            (Outcome::Stopped { by, lower_bound, .. }, cost) => {
                let cause = describe_limit(*by);
                let (cost, status) = match cost {
                    Some(cost) => (cost.to_string(), "not proved"),
                    None => ("unknown".to_owned(), "no plan found"),
                };
                format!("{cost} ({status}, lower bound {lower_bound}, stopped by {cause})")
            }
            (_, Some(cost)) => format!("{cost} (optimal)"),
            (_, None) => "none (unsolvable)".to_owned(),
        }
    }

    /// Streams the report to standard output.
    pub(super) fn print(&self, format: Format, agent_names: &[String]) -> io::Result<()> {
        // These formats have no field for the status.
        if matches!(format, Format::Plan | Format::Paths) && self.get_status_name() != "solved" {
            print_note(format_args!("{}: {}", self.get_objective_name(), self.format_cost()));
        }
        let output = &mut BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock());
        match (format, self.summary.solution()) {
            (Format::Text, _) => self.write_text(output)?,
            (Format::Json, solution) => {
                let record = Record { paths: solution.map(pad_paths), ..self.create_record() };
                serde_json::to_writer(&mut *output, &record)?;
                writeln!(output)?;
            }
            (Format::Yaml, solution) => {
                let text = serde_saphyr::to_string(&self.create_record());
                output.write_all(text.map_err(io::Error::other)?.as_bytes())?;
                if let Some(solution) = solution {
                    solution.write_schedule(&mut *output, agent_names)?;
                }
            }
            (Format::Plan, Some(solution)) => solution.write_plan(&mut *output)?,
            (Format::Paths, Some(solution)) => solution.write_paths(&mut *output)?,
            (Format::Plan | Format::Paths, None) => {}
        }
        output.flush()
    }

    fn write_text(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "agents: {}", self.agent_count)?;
        writeln!(output, "{}: {}", self.get_objective_name(), self.format_cost())?;
        let Some(solution) = self.summary.solution() else { return Ok(()) };
        match (self.objective, self.summary.sum_of_costs_lower_bound) {
            (Objective::Makespan, Some(bound)) => {
                writeln!(output, "sum of costs: {} (lower bound {bound})", solution.sum_of_costs())
            }
            (Objective::Makespan, None) => Ok(()),
            (Objective::SumOfCosts, _) => writeln!(output, "makespan: {}", solution.cost()),
        }
    }

    /// Returns the record without its paths.
    fn create_record(&self) -> Record<'_> {
        let (summary, is_stopped) = (&self.summary, self.is_stopped());
        Record {
            status: self.get_status_name(),
            objective: self.objective,
            agent_count: self.agent_count,
            seconds: self.seconds,
            cost: summary.cost().filter(|_| !is_stopped),
            lower_bound: summary.lower_bound().filter(|_| is_stopped),
            upper_bound: summary.cost().filter(|_| is_stopped),
            makespan: summary.solution().map(Solution::cost),
            sum_of_costs: summary.solution().map(Solution::sum_of_costs),
            paths: None,
        }
    }
}

fn pad_paths(solution: &Solution) -> Vec<PaddedPath<'_>> {
    let cell_count = solution.cost() as usize + 1;
    solution.paths().iter().map(|cells| PaddedPath { cells, cell_count }).collect()
}
