//! The result of one instance, and the output formats of `fewest mapf solve`.

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use mapf::{Instance, Options, Outcome, Solution, Summary};
use serde::Serialize;
use serde_json::Serializer;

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
struct Record {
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
    /// The record's only null, in whose position [`PathsFormatter`] writes the paths.
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<()>,
}

/// Streams the paths through the library's encoder. A plan has up to tens of millions of cells, and
/// serializing each one can take longer than solving.
struct PathsFormatter<'a>(Option<&'a Solution>);

impl serde_json::ser::Formatter for PathsFormatter<'_> {
    fn write_null<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.0.map_or(Ok(()), |solution| solution.write_json_paths(output))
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
                let record = Record { paths: solution.map(|_| ()), ..self.create_record() };
                record.serialize(&mut Serializer::with_formatter(
                    &mut *output,
                    PathsFormatter(solution),
                ))?;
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
    fn create_record(&self) -> Record {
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
