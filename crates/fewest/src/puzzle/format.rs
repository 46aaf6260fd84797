//! How an adapter declares the input formats that it reads besides the judge's.

use std::io::Read;
use std::iter;

use anyhow::Result;
use judge_text::{Case, Cases, Place, split_list_items};

/// A value of `--input-format`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFormat {
    /// The judge's input
    Judge,
    /// booksort: one permutation per line, from 0 or from 1. The answers are exact
    List,
    /// carpets: one floor as rows of 0 and 1, without a header
    Matrix,
    /// carpets: a PNG or PBM image, whose dark, opaque pixels are covered
    Image,
    /// carpets: a Moving AI map, whose passable cells are covered
    Map,
}

// The options of particular input formats.
#[derive(Debug, Default, clap::Args)]
#[expect(missing_docs, reason = "a doc comment would replace the subcommands' help text")]
pub struct ReadOptions {
    /// With `--input-format list`: the goal order, in any labels, such as 'atp6 cox1 nad1'
    #[arg(long, value_name = "LABELS", allow_hyphen_values = true)]
    pub target: Option<String>,
    /// With an image: cover the light pixels instead of the dark ones
    #[arg(long)]
    pub invert: bool,
}

impl ReadOptions {
    /// Returns the labels of `--target`, which are none without it.
    pub fn list_labels(&self) -> Vec<&str> {
        split_list_items(self.target.as_deref().unwrap_or_default()).collect()
    }
}

/// A puzzle's reader of one format.
#[derive(Debug)]
pub struct FormatReader<C> {
    /// The format.
    pub format: InputFormat,
    /// The lowercase file extensions that make it the default.
    pub extensions: &'static [&'static str],
    /// Starts to read a source.
    pub read: for<'a> fn(&'a mut dyn Read, &'a ReadOptions) -> Result<CaseStream<'a, C>>,
}

/// The cases of an input, which are parsed on demand.
#[expect(missing_debug_implementations, reason = "the iterator has none")]
pub struct CaseStream<'a, C> {
    /// The number of title lines before the first case.
    pub skipped_line_count: u64,
    /// The cases.
    pub cases: Box<dyn Iterator<Item = Result<CaseEntry<C>>> + 'a>,
}

/// One case of an input.
#[derive(Debug)]
pub struct CaseEntry<C> {
    /// The position at which the case starts.
    pub position: Place,
    /// The name that the input gives it, if any.
    pub name: Option<String>,
    /// The case.
    pub case: C,
}

impl<'a, C: 'a> CaseStream<'a, C> {
    /// Creates the stream of an input that is one `case`.
    pub(super) fn from_case(case: C) -> Self {
        let entry = CaseEntry { position: Place { line: 1, column: 1 }, name: None, case };
        Self { skipped_line_count: 0, cases: Box::new(iter::once(Ok(entry))) }
    }
}

/// The number of cases that must parse in a suggested format, unless the input ends first.
pub(super) const CHECKED_CASE_COUNT: usize = 3;

/// Whether `prefix` starts like a valid file of `C`.
pub(super) fn can_parse<C: Case>(prefix: &[u8]) -> bool {
    let mut cases = Cases::<C>::new(prefix).take(CHECKED_CASE_COUNT).peekable();
    cases.peek().is_some() && cases.all(|case| case.is_ok())
}
