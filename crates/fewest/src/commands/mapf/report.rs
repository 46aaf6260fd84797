//! The output formats of `fewest mapf solve`.

use std::io::{self, BufWriter, Write};

use mapf::{Outcome, Solution, Summary};

use crate::output::diagnostics::{describe_limit, print_note};
use crate::output::record::JsonStatus;

/// The capacity of a Linux pipe.
const BUFFER_SIZE: usize = 64 << 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The makespan and the sum of costs, with their lower bounds
    #[default]
    Text,
    /// One object, with every agent's path
    Json,
    /// One line `t:(x,y),(x,y),` for each time step, for mapf-visualizer and `fewest mapf check`
    Plan,
}

/// The result of a run.
pub(super) struct Report {
    pub(super) agent_count: usize,
    pub(super) summary: Summary,
}

impl Report {
    /// Streams the report to standard output.
    pub(super) fn print(&self, format: Format) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock());
        match format {
            Format::Text => self.write_text(&mut output)?,
            Format::Json => self.write_json(&mut output)?,
            Format::Plan => {
                // The format has no field for the status.
                if !matches!(self.summary.outcome, Outcome::Solved(_)) {
                    print_note(format_args!("makespan: {}", self.format_makespan()));
                }
                self.summary
                    .solution()
                    .map_or(Ok(()), |solution| solution.write_plan(&mut output))?;
            }
        }
        output.flush()
    }

    /// Formats the makespan, with what is proved about it.
    pub(super) fn format_makespan(&self) -> String {
        match &self.summary.outcome {
            Outcome::Solved(solution) => format!("{} (optimal)", solution.cost()),
            Outcome::Unsolvable => "none (unsolvable)".to_owned(),
            Outcome::Stopped { by, lower_bound, best } => {
                let cause = describe_limit(*by);
                let (makespan, status) = match best {
                    Some(solution) => (solution.cost().to_string(), "not proved"),
                    None => ("unknown".to_owned(), "no plan found"),
                };
                format!("{makespan} ({status}, lower bound {lower_bound}, stopped by {cause})")
            }
        }
    }

    fn write_text(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "agents: {}\nmakespan: {}", self.agent_count, self.format_makespan())?;
        if let Some((solution, bound)) =
            self.summary.solution().zip(self.summary.sum_of_costs_lower_bound)
        {
            writeln!(output, "sum of costs: {} (lower bound {bound})", solution.sum_of_costs())?;
        }
        Ok(())
    }

    fn write_json(&self, output: &mut impl Write) -> io::Result<()> {
        let outcome = match self.summary.outcome.as_ref().map(Solution::cost) {
            Outcome::Solved(cost) => Outcome::Solved(cost),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped { by, lower_bound, best } => {
                Outcome::Stopped { by, lower_bound: lower_bound as u32, best }
            }
        };
        let status = serde_json::to_string(&JsonStatus::from(outcome))?;
        output.write_all(status.trim_end_matches('}').as_bytes())?;
        if let Some(solution) = self.summary.solution() {
            write!(output, r#","sum_of_costs":{},"paths":"#, solution.sum_of_costs())?;
            solution.write_json_paths(&mut *output)?;
        }
        writeln!(output, "}}")
    }
}
