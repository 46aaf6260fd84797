//! `fewest mapf check`: replays a plan file on its scenario.

use anyhow::Result;

use super::files::PlanFiles;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    files: PlanFiles,
}

impl Check {
    pub(super) fn run(self, status: &mut Status) -> Result<()> {
        let plan = self.files.load_plan()?;
        Ok(plan.print_verdict(plan.solution.replay(&plan.instance), status)?)
    }
}
