//! The file or stream that a subcommand reads, and its formats.

mod constraints;
mod detect;
mod format;
mod source;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::iter;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use judge_text::{Cases, Place};

pub(crate) use self::constraints::list_violations;
pub(crate) use self::detect::PrefixRecorder;
pub(crate) use self::format::FormatOptions;
pub(crate) use self::source::Source;
use crate::output::diagnostics::{pluralize, print_note};
use crate::puzzle::{CaseEntry, Puzzle};
use crate::signals::{Cancelled, check_cancelled};

// A file, or standard input. A doc comment here would replace the subcommands' help text.
#[derive(Debug, Clone, clap::Args)]
pub(crate) struct Input {
    /// The input file [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,
}

/// The position of a case in its input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CaseLocation<'a> {
    /// The case number, from 1.
    pub(crate) number: u64,
    /// The line and column at which the case starts.
    pub(crate) position: Place,
    /// The name that the input gives the case, if any.
    pub(crate) name: Option<&'a str>,
}

/// A syntax error, prefixed with the name of the input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct ParseError(String);

impl Input {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// The name of the input in messages.
    pub(crate) fn name(&self) -> String {
        self.path().map_or_else(|| "<stdin>".to_owned(), |path| path.display().to_string())
    }

    pub(crate) fn open(&self) -> Result<Source> {
        let source =
            self.path().map_or_else(Source::from_stdin, |path| File::open(path).map(Source::new));
        source.with_context(|| format!("cannot open {}", self.name()))
    }

    /// [`visit_cases`](Self::visit_cases) for `source`, the opened input, in the judge's format.
    #[inline]
    pub(crate) fn visit_judge_cases<P: Puzzle>(
        &self,
        source: impl Read,
        selected_number: Option<NonZeroU64>,
        visit: impl FnMut(CaseLocation, P::Case) -> Result<()>,
    ) -> Result<()> {
        let mut source = PrefixRecorder::new(source);
        let mut cases = Cases::new(&mut source);
        let header_error = cases.read_header(|_| false).err().map(Err);
        let skipped_line_count = cases.skipped_lines();
        let cases = iter::from_fn(move || {
            Some(cases.next()?.map(|case| CaseEntry { position: cases.place(), name: None, case }))
        });
        let cases = header_error.into_iter().chain(cases);
        let result = self.visit_cases(skipped_line_count, cases, selected_number, visit);
        result.map_err(|error| source.add_suggestion::<P>(error))
    }

    /// Calls `visit` for each of `cases`, or only for the one with `selected_number`.
    #[inline]
    fn visit_cases<C>(
        &self,
        skipped_line_count: u64,
        cases: impl Iterator<Item = Result<CaseEntry<C>, impl Display>>,
        selected_number: Option<NonZeroU64>,
        mut visit: impl FnMut(CaseLocation, C) -> Result<()>,
    ) -> Result<()> {
        if skipped_line_count > 0 {
            let lines = pluralize(skipped_line_count, "title line");
            print_note(format_args!("{}: skipped {lines}", self.name()));
        }
        let mut number = 0;
        for next in cases {
            number += 1;
            let CaseEntry { position, name, case } =
                next.map_err(|error| self.convert_error(error))?;
            if selected_number.is_none_or(|selected| selected.get() == number) {
                visit(CaseLocation { number, position, name: name.as_deref() }, case)?;
                if selected_number.is_some() {
                    return Ok(());
                }
            }
        }
        match selected_number {
            Some(selected) => bail!("there is no case {selected}: {} has {number}", self.name()),
            None => Ok(()),
        }
    }

    /// Prefixes a reader's `error` with the input's name, unless cancellation caused it.
    #[cold]
    pub(crate) fn convert_error(&self, error: impl Display) -> anyhow::Error {
        let message = format!("{error:#}");
        // A position continues the name, as in `input.txt:3:1`.
        let padding = if message.starts_with(char::is_numeric) { "" } else { " " };
        match check_cancelled() {
            Ok(()) => anyhow!(ParseError(format!("{}:{padding}{message}", self.name()))),
            Err(Cancelled) => anyhow!(Cancelled),
        }
    }
}
