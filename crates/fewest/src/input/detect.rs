//! Suggests the right format for an input that is invalid in the judge's format.

use std::io::{self, Read};

use anyhow::anyhow;

use super::ParseError;
use crate::puzzle::Puzzle;

/// Enough for a row of the widest matrix of integers.
const MAX_PREFIX_BYTES: usize = 16 * 1024;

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
        // The last line may be truncated.
        let end = self.prefix.iter().rposition(|byte| b"\n\r".contains(byte));
        let end =
            end.filter(|_| self.prefix.len() == MAX_PREFIX_BYTES).unwrap_or(self.prefix.len());
        if error.is::<ParseError>()
            && let Some([format, arguments]) = P::suggest_format(&self.prefix[..end])
        {
            return anyhow!(
                "{error}\nthis looks like {format}; to read it, use `fewest solve {arguments}`"
            );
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
