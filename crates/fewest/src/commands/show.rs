//! `fewest show`: each step of a solution, as text or as an SVG picture.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, bail};
use judge_text::draw::{DrawError, Storyboard};
use search_core::{Limit, Limits, Outcome};

use super::{SolveOptions, Subcommand};
use crate::output::atomic_file::write_atomic;
use crate::output::diagnostics::print_note;
use crate::output::progress::run_with_progress;
use crate::output::storyboard::draw_outcome;
use crate::output::terminal::{HEADING, get_terminal_width};
use crate::puzzle::{MethodOptions, Puzzle, describe_size_limit};
use crate::signals::check_cancelled;
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Show {
    #[command(flatten)]
    options: SolveOptions,
    #[command(flatten)]
    search: MethodOptions,
    /// Write one case, by default the first, as a picture
    #[arg(long, value_name = "OUT.svg", value_parser = super::parse_svg_path)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,
}

impl Subcommand for Show {
    fn run<P: Puzzle>(mut self, status: &mut Status) -> Result<()> {
        self.search.validate()?;
        if self.svg.is_some() {
            self.options.case.get_or_insert(NonZeroU64::MIN);
        }
        let mut separator = "";
        self.options.for_each_case::<P>(self.options.open_input()?, |location, case| {
            let number = location.number;
            let (storyboard, is_stopped) = self.solve_and_draw::<P>(number, &case);
            if is_stopped {
                *status = Status::Stopped;
            }
            match (&self.svg, storyboard) {
                (Some(path), Ok(storyboard)) => {
                    write_atomic(path, storyboard.to_svg().as_bytes())?;
                    print_note(format_args!("drew case {number} in {}", path.display()));
                }
                (Some(_), Err(reason)) if !is_stopped => {
                    bail!("no picture of case {number}: {reason}");
                }
                (_, storyboard) => {
                    let text = match storyboard {
                        Ok(storyboard) => storyboard.to_text(get_terminal_width()),
                        Err(reason) => reason + "\n",
                    };
                    let name = location.name.map_or_default(|name| format!(" ({name})"));
                    write!(
                        anstream::stdout(),
                        "{separator}{HEADING}Case {number}{name}:{HEADING:#} {text}"
                    )?;
                    separator = "\n";
                }
            }
            Ok(check_cancelled()?)
        })
    }
}

impl Show {
    /// Returns the storyboard of `case` or the reason why there is none, and whether a limit on the
    /// search is that reason.
    fn solve_and_draw<P: Puzzle>(
        &self,
        number: u64,
        case: &P::Case,
    ) -> (Result<Storyboard, String>, bool) {
        if let Err(error) = P::check_drawable(case) {
            return (Err(error.to_string()), false);
        }
        let outcome = run_with_progress(Some(number), self.options.time_limit, |limits| {
            self.search.solve::<P>(case, &Limits { cost: P::MAX_DRAWN_COST, ..*limits }).outcome
        });
        if let Outcome::Stopped { by: Limit::Cost, lower_bound, .. } = outcome
            && let Some(max_cost) = P::MAX_DRAWN_COST
        {
            let found = format!("a solution that costs at least {lower_bound}");
            let error = DrawError::TooLarge { found, limit: max_cost.to_string() };
            return (Err(error.to_string()), false);
        }
        let is_stopped = matches!(outcome, Outcome::Stopped { .. });
        match describe_size_limit::<P, _>(case, self.search.method, &outcome) {
            Some(reason) => (Err(reason), is_stopped),
            None => {
                (draw_outcome::<P>(case, outcome, &self.options.format.read_options), is_stopped)
            }
        }
    }
}
