//! `fewest mapf`: multi-agent path finding on grids.

mod bench;
mod check;
mod files;
mod report;
mod show;
mod solve;
mod solver_options;

use anyhow::Result;

use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Mapf {
    /// Find a plan of minimum makespan or sum of costs
    #[command(
        after_help = "Examples:\n  fewest mapf solve room.scen --agents 100 --svg room.svg\n  \
        fewest mapf solve input.yaml --objective sum-of-costs --format yaml > output.yaml"
    )]
    Solve(solve::Solve),
    /// Validate any solver's plan, and report its first conflict
    #[command(after_help = "Example:\n  fewest mapf check room.scen plan.txt")]
    Check(check::Check),
    /// Draw any solver's plan as an animation, and mark its first conflict
    #[command(after_help = "Example:\n  fewest mapf show room.scen plan.txt --svg room.svg")]
    Show(show::Show),
    /// Solve many instances, and print a CSV table
    #[command(
        after_help = "Example:\n  fewest mapf bench *.scen --agents 10,50 --time-limit 5s > table.csv"
    )]
    Bench(bench::Bench),
}

impl Mapf {
    pub(crate) fn run(self, status: &mut Status) -> Result<()> {
        match self {
            Self::Solve(command) => command.run(status),
            Self::Check(command) => command.run(status),
            Self::Show(command) => command.run(status),
            Self::Bench(command) => command.run(status),
        }
    }
}
