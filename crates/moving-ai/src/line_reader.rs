//! Splits a byte stream into numbered, non-blank lines.

use std::fmt;
use std::io::Read;

use judge_text::Reader;

use crate::{Error, ErrorKind};

/// Bounds the memory for input that has no line breaks.
const MAX_LINE_MIB: usize = 16;
/// Maximum number of input characters in an error message.
const MAX_EXCERPT_LENGTH: usize = 40;

/// The line reader under both formats, public for related formats such as plan files.
///
/// A line ends with LF, CRLF or CR. Bytes that are not UTF-8 become U+FFFD.
#[derive(Debug)]
pub struct LineReader<'a> {
    reader: Reader<'a>,
    text: String,
}

/// A non-blank line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The line number, from 1.
    pub number: u64,
    /// The text, without surrounding whitespace or byte order marks.
    pub text: &'a str,
}

impl<'a> LineReader<'a> {
    /// Creates a buffered reader over `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { reader: Reader::new(source), text: String::new() }
    }

    /// Reads the next non-blank line. Returns `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// If the source fails, or the line contains a NUL byte or exceeds 16 MiB.
    pub fn read_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        self.reader.read_next_line(&mut self.text, MAX_LINE_MIB << 20).map_err(convert_error)?;
        let line = Line { number: self.reader.place().line, text: self.text.trim_end() };
        Ok((!line.text.is_empty()).then_some(line))
    }

    /// Skips up to 1000 lines, so that [`read_line`](Self::read_line) returns the first one for which
    /// `is_data` is true. `is_data` gets the first 32 KiB of a line.
    ///
    /// # Errors
    ///
    /// As `read_line`, or if there are titles but no such line. That error quotes the first title
    /// where `expected` should be.
    pub fn skip_titles(
        &mut self,
        expected: impl fmt::Display,
        mut is_data: impl FnMut(&str) -> bool,
    ) -> Result<(), Error> {
        let (mut title_error, mut has_data) = (None, false);
        let result = self.reader.skip_lines(|position, text| {
            let line = Line { number: position.line, text: text.trim_end() };
            has_data = is_data(line.text);
            title_error.get_or_insert_with(|| line.create_error(&expected, line.text));
            !has_data
        });
        result.map_err(convert_error)?;
        title_error.filter(|_| !has_data).map_or(Ok(()), Err)
    }

    /// Creates the error for input that ends before `expected`.
    pub fn create_eof_error(&self, expected: impl fmt::Display) -> Error {
        let end = self.reader.place();
        let is_on_next_line = end.column > 1 || !self.text.is_empty();
        Error::unexpected(end.line + u64::from(is_on_next_line), expected, "the end of the file")
    }
}

fn convert_error(error: judge_text::Error) -> Error {
    let line_number = error.place().line;
    match error.into_kind() {
        judge_text::ErrorKind::Io(error) => Error::new(line_number, ErrorKind::Io(error)),
        judge_text::ErrorKind::Encoding => Error::new(line_number, ErrorKind::Encoding),
        _ => {
            let expected = format_args!("a line of at most {MAX_LINE_MIB} MiB");
            Error::unexpected(line_number, expected, "a longer line")
        }
    }
}

impl Line<'_> {
    /// Creates an error at this line that quotes the start of `found`, with control characters
    /// escaped. An empty `found` stands for the end of the line.
    #[cold]
    pub fn create_error(&self, expected: impl fmt::Display, found: &str) -> Error {
        if found.is_empty() {
            return Error::unexpected(self.number, expected, "the end of the line");
        }
        let excerpt: String = found.chars().take(MAX_EXCERPT_LENGTH).collect();
        let ellipsis = if excerpt.len() < found.len() { "…" } else { "" };
        let found = format_args!("`{}{ellipsis}`", excerpt.escape_debug());
        Error::unexpected(self.number, expected, found)
    }
}
