//! The `--input-format` options, and dispatch to the reader of each format.

use std::io::Read;
use std::num::NonZeroU64;

use anyhow::{Context, Result, ensure};

use super::{CaseLocation, Input};
use crate::puzzle::{CaseStream, InputFormat, Puzzle, ReadOptions};

// A doc comment here would replace the subcommands' help text.
#[derive(Debug, clap::Args)]
pub(crate) struct FormatOptions {
    /// The input format [default: image for .png and .pbm, map for .map, otherwise judge]
    #[arg(long, value_enum, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    #[command(flatten)]
    pub(crate) read_options: ReadOptions,
}

impl FormatOptions {
    /// Whether the format implies `--exact`.
    pub(crate) fn is_exact(&self) -> bool {
        self.input_format == Some(InputFormat::List)
    }

    /// Calls `visit` for every case of `source`, the opened `input`, or only for the one with
    /// `selected_number`.
    #[inline]
    pub(crate) fn for_each_case<P: Puzzle>(
        &self,
        input: &Input,
        mut source: impl Read,
        selected_number: Option<NonZeroU64>,
        visit: impl FnMut(CaseLocation, P::Case) -> Result<()>,
    ) -> Result<()> {
        let format = self.select_format::<P>(input)?;
        if format == InputFormat::Judge {
            return input.visit_judge_cases::<P>(source, selected_number, visit);
        }
        let reader = P::FORMAT_READERS.iter().find(|reader| reader.format == format);
        let reader = reader.with_context(|| {
            let name = format!("{format:?}").to_lowercase();
            format!("{} has no `--input-format {name}`; `--help` names its puzzle", P::NAME)
        })?;
        let CaseStream { skipped_line_count, cases } =
            (reader.read)(&mut source, &self.read_options)
                .map_err(|error| input.convert_error(error))?;
        input.visit_cases(skipped_line_count, cases, selected_number, visit)
    }

    /// Returns the explicit or default format, and checks that the other options apply to it.
    fn select_format<P: Puzzle>(&self, input: &Input) -> Result<InputFormat> {
        let extension = input.path().and_then(|path| path.extension()?.to_str());
        let extension = extension.unwrap_or_default().to_ascii_lowercase();
        let default_reader =
            P::FORMAT_READERS.iter().find(|reader| reader.extensions.contains(&&*extension));
        let default_format = default_reader.map_or(InputFormat::Judge, |reader| reader.format);
        let format = self.input_format.unwrap_or(default_format);
        let ReadOptions { target, invert } = &self.read_options;
        let (is_list, is_image) = (format == InputFormat::List, format == InputFormat::Image);
        ensure!(target.is_none() || is_list, "--target requires `--input-format list`");
        ensure!(!invert || is_image, "--invert requires `--input-format image`");
        Ok(format)
    }
}
