//! The subcommands, and the options that they share. No subcommand imports another.

mod compare;
mod completions;
mod generate;
mod mapf;
mod show;
mod solve;
mod stress;
mod trace;
mod validate;

use std::io::Read;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) use self::compare::Compare;
pub(crate) use self::completions::Completions;
pub(crate) use self::generate::Gen;
pub(crate) use self::mapf::Mapf;
pub(crate) use self::show::Show;
pub(crate) use self::solve::Solve;
pub(crate) use self::stress::Stress;
pub(crate) use self::trace::Trace;
pub(crate) use self::validate::Validate;
use crate::input::{CaseLocation, FormatOptions, Input, Source};
use crate::puzzle::Puzzle;
use crate::signals::install_interrupt_handler;
use crate::status::Status;

/// A subcommand that is generic over the puzzle.
pub(crate) trait Subcommand: clap::Args {
    /// Runs the subcommand for `P`. It updates `status` as soon as the exit status is known,
    /// because a broken pipe ends the run with the current value.
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()>;
}

// The options of `solve`, `show`, `trace` and `compare`. A doc comment here would replace their help text.
#[derive(Debug, clap::Args)]
struct SolveOptions {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
    /// Select only the case with this number, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroU64>,
    /// Stop each case after this time, such as 2s or 500ms, and print its bounds
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Remove Booksort's cap of 4 moves (`show`, `trace` and `compare` always do)
    #[arg(long)]
    exact: bool,
}

impl SolveOptions {
    /// Opens the input, and makes Ctrl-C cancel the run. Opening a FIFO blocks, so it comes first.
    fn open_input(&self) -> Result<Source> {
        let source = self.input.open()?;
        install_interrupt_handler()?;
        Ok(source)
    }

    /// Calls `visit` for each selected case of `source`, the opened input.
    #[inline]
    fn for_each_case<P: Puzzle>(
        &self,
        source: impl Read,
        visit: impl FnMut(CaseLocation, P::Case) -> Result<()>,
    ) -> Result<()> {
        self.format.for_each_case::<P>(&self.input, source, self.case, visit)
    }
}

/// The clap value parser of every duration option.
fn parse_duration(text: &str) -> Result<Duration> {
    // humantime panics on some sums that overflow, so it parses one term at a time.
    let text = text.trim();
    let term_starts =
        text.match_indices(char::is_alphabetic).map(|(index, unit)| index + unit.len());
    let term_starts = term_starts.filter(|&index| {
        text[index..].trim_start().starts_with(|next: char| next.is_ascii_digit())
    });
    let (mut total, mut start) = (Duration::ZERO, 0);
    for end in term_starts.chain([text.len()]) {
        let term = humantime::parse_duration(&text[start..end])?;
        total = total.checked_add(term).context("the duration is too large")?;
        start = end;
    }
    Ok(total)
}

/// The clap value parser of `--svg`.
fn parse_svg_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    ensure!(is_svg, "the name must end in .svg, so that no other file is replaced");
    Ok(path)
}
