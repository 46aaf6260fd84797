//! `fewest mapf show`: draws a plan file on its scenario.

use std::path::PathBuf;

use anyhow::Result;

use super::files::PlanFiles;
use crate::commands::parse_svg_path;
use crate::output::atomic_file::write_atomic;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Show {
    #[command(flatten)]
    files: PlanFiles,
    /// The file for the animation
    #[arg(long = "svg", value_name = "OUT.svg", value_parser = parse_svg_path)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    svg_path: PathBuf,
}

impl Show {
    pub(super) fn run(self, status: &mut Status) -> Result<()> {
        let plan = self.files.load_plan()?;
        let verdict = plan.solution.replay(&plan.instance);
        let description = match verdict {
            Ok(()) => plan.describe(),
            Err(_) => format!("{}, invalid plan", plan.format_agent_count()),
        };
        let caption = self.files.scenario.format_caption(&description);
        let agent_names = plan.scenario.agent_names();
        let svg = mapf::draw_plan(&plan.instance, &plan.solution, &caption, agent_names);
        write_atomic(&self.svg_path, svg.as_bytes())?;
        Ok(plan.print_verdict(verdict, status)?)
    }
}
