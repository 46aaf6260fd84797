//! `fewest solve`: a pipeline from a stream of cases to a stream of records.
//!
//! 1. The [`reader`] parses cases into batches.
//! 2. The [`scheduler`] solves chunks of each batch on rayon.
//! 3. The [`reorder_buffer`] writes the records in input order.
//!
//! The buffer is bounded and blocks the reader, so memory use does not grow with the input.

mod context;
mod reader;
mod reorder_buffer;
mod scheduler;

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use self::context::SolveContext;
use self::reader::read_batches;
use self::reorder_buffer::ReorderBuffer;
use self::scheduler::Scheduler;
use super::{SolveOptions, Subcommand};
use crate::output::progress::ProgressBar;
use crate::output::record::{Format, Printer};
use crate::puzzle::{MethodOptions, Puzzle};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    options: SolveOptions,
    #[command(flatten)]
    search: MethodOptions,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The number of cases solved in parallel [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Subcommand for Solve {
    fn run<P: Puzzle>(self, status: &mut Status) -> Result<()> {
        self.search.validate()?;
        let options = &self.options;
        let source = options.open_input()?;
        let is_exact = options.exact || options.format.is_exact();
        let context = SolveContext {
            search: self.search,
            printer: Printer { format: self.format, cap: P::CAP.filter(|_| !is_exact) },
            time_limit: options.time_limit,
            output: ReorderBuffer::new(ProgressBar::start()),
        };
        let first_number = options.case.map_or(1, u64::from);
        let mut scheduler = Scheduler::new(context, self.jobs, first_number);

        let read_result =
            read_batches::<P>(options, source, |batch| scheduler.submit_batch::<P>(batch));
        let (has_stopped_case, write_result) = scheduler.context.output.finish();
        if has_stopped_case {
            *status = Status::Stopped;
        }
        write_result.context("cannot write the answers")?;
        read_result
    }
}
