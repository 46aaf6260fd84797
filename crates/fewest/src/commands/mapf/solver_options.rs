//! The flags that `solve` and `bench` pass to the solver.

use std::time::Duration;

use anyhow::{Result, ensure};
use mapf::{Limits, Options};

use crate::commands::parse_duration;
use crate::signals::get_cancel_flag;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_mins(1);

/// The command's name for each [`mapf::Objective`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Objective {
    /// The time at which the last agent arrives
    #[default]
    Makespan,
    /// The sum of the agents' arrival times
    SumOfCosts,
}

// A doc comment here would replace the help text of the subcommands.
#[derive(Debug, clap::Args)]
pub(super) struct SolverOptions {
    /// The quantity to minimize
    #[arg(long, value_enum, default_value_t)]
    pub(super) objective: Objective,
    /// Stop an instance after this time in total, with its best plan and both bounds [default: 60s,
    /// plus the --refine time]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Spend up to this time on lowering the sum of costs, without raising the makespan
    #[arg(long = "refine", value_name = "TIME", value_parser = parse_duration)]
    refine_time: Option<Duration>,
    /// The seed of the solver's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl SolverOptions {
    /// Returns the options for one thread, which a signal cancels.
    pub(super) fn create_options(&self) -> Result<Options<'static>> {
        ensure!(
            self.refine_time.is_none() || self.objective == Objective::Makespan,
            "--refine applies only to --objective makespan; use --time-limit"
        );
        let objective = match self.objective {
            Objective::Makespan => mapf::Objective::Makespan,
            Objective::SumOfCosts => mapf::Objective::SumOfCosts,
        };
        let refine_time = self.refine_time.unwrap_or_default();
        let time = self.time_limit.unwrap_or(DEFAULT_SEARCH_TIME.saturating_add(refine_time));
        let limits = Limits { time: Some(time), cancel: Some(get_cancel_flag()), ..Limits::NONE };
        Ok(Options { objective, limits, refine_time, seed: self.seed, ..Options::default() })
    }
}
