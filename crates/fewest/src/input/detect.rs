//! Suggests the right format for an input that is invalid in the judge's format.

use std::io::{self, Read};

use anyhow::anyhow;
use booksort::Shelf;
use booksort::uva11212::Manuscript;
use judge_text::{Case, Cases, split_list_items};

use super::ParseError;
use super::image::{is_netpbm, is_png};
use super::list::NumberLine;
use super::matrix::Matrix;
use crate::puzzle::Puzzle;

/// Enough for a row of the widest matrix of integers.
const MAX_PREFIX_BYTES: usize = 16 * 1024;
/// The number of cases that must parse in a suggested format, unless the input ends first.
const CHECKED_CASE_COUNT: usize = 3;

/// A reader that keeps a copy of its first bytes, since a pipe cannot be read twice.
pub(crate) struct PrefixRecorder<R> {
    source: R,
    prefix: Vec<u8>,
}

impl<R> PrefixRecorder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, prefix: Vec::new() }
    }

    /// Appends the suggested format, if there is one, to a parse `error`.
    #[cold]
    pub(crate) fn add_suggestion<P: Puzzle>(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<ParseError>()
            && let Some(suggestion) = suggest_format::<P>(&self.prefix)
        {
            return anyhow!("{error}\n{suggestion}");
        }
        error
    }
}

impl<R: Read> Read for PrefixRecorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.source.read(buffer)?;
        let recorded_count = byte_count.min(MAX_PREFIX_BYTES - self.prefix.len());
        self.prefix.extend_from_slice(&buffer[..recorded_count]);
        Ok(byte_count)
    }
}

/// Returns a hint that names the option for an input that starts with `prefix`, if it has another
/// recognizable format.
fn suggest_format<P: Puzzle>(prefix: &[u8]) -> Option<String> {
    // The last line may be truncated.
    let end = prefix.iter().rposition(|byte| b"\n\r".contains(byte)).unwrap_or(prefix.len());
    let (lines, text) = (&prefix[..end], String::from_utf8_lossy(&prefix[..end]));
    let (reads_shelves, reads_floors) = (P::FROM_SHELF.is_some(), P::FROM_FLOOR.is_some());

    let (description, arguments) =
        if is_png(prefix) || text.lines().any(|line| is_netpbm(line.as_bytes())) {
            ("an image", "carpets --input-format image")
        } else if text.contains("type octile") || text.lines().any(|line| line.trim() == "map") {
            ("a Moving AI map", "carpets --input-format map")
        } else if reads_floors && can_parse::<Matrix>(lines) {
            ("a matrix without a header", "carpets --input-format matrix")
        } else if !reads_shelves {
            return None;
        } else if can_parse::<NumberLine>(lines) {
            ("one permutation per line", "booksort --input-format list")
        } else if P::HAS_CASE_PREFIX && can_parse::<Shelf>(lines) {
            ("Booksort input", "booksort")
        } else if !P::HAS_CASE_PREFIX && can_parse::<Manuscript>(lines) {
            ("UVa 11212 input", "uva11212")
        } else if has_permuted_labels(&text) {
            ("one order of labels per line", "booksort --input-format list --target 'LABELS'")
        } else {
            return None;
        };
    Some(format!("this looks like {description}; to read it, use `fewest solve {arguments}`"))
}

fn can_parse<C: Case>(lines: &[u8]) -> bool {
    let mut cases = Cases::<C>::new(lines).take(CHECKED_CASE_COUNT).peekable();
    cases.peek().is_some() && cases.all(|case| case.is_ok())
}

/// Whether the last two lines of `text` have the same items, and these are not all numbers.
fn has_permuted_labels(text: &str) -> bool {
    let mut lines =
        text.lines().rev().filter(|line| line.contains(char::is_alphabetic)).map(|line| {
            let mut items: Vec<_> = split_list_items(line).collect();
            items.sort_unstable();
            items
        });
    lines.next().is_some_and(|last| last.len() > 1 && lines.next() == Some(last))
}
