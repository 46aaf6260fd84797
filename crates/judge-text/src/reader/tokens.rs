//! Separators between tokens, and the error for an unexpected token.

use std::fmt::Display;

use super::{Reader, is_line_break, is_separator};
use crate::{Error, Place};

/// The maximum number of characters of a token that a message quotes.
pub(super) const MAX_QUOTED_LENGTH: usize = 32;

impl Reader<'_> {
    /// Advances to the next token, and returns `false` at the end of the input.
    #[inline(always)]
    pub(crate) fn seek_token(&mut self) -> Result<bool, Error> {
        Ok(self.is_at_digit()
            || self.skip_line_break_before_digit()
            || self.skip_while(is_separator)?.is_some())
    }

    /// Advances to the next token on this line, and returns `false` at the end of the line.
    #[inline]
    pub(crate) fn seek_token_on_line(&mut self) -> Result<bool, Error> {
        if self.buffer[self.cursor] == b'\n' {
            return Ok(false);
        }
        let next = self.skip_while(|next| !is_line_break(next) && is_separator(next))?;
        Ok(next.is_some_and(|next| !is_line_break(next)))
    }

    #[inline(always)]
    pub(super) fn is_at_digit(&self) -> bool {
        self.buffer[self.cursor].is_ascii_digit()
    }

    /// Consumes an LF or a CRLF if a digit follows it, and returns whether it did.
    #[inline(always)]
    pub(super) fn skip_line_break_before_digit(&mut self) -> bool {
        let index = self.cursor + usize::from(self.buffer[self.cursor] == b'\r');
        let is_match = matches!(self.buffer[index..], [b'\n', b'0'..=b'9', ..]);
        if is_match {
            self.cursor = index + 1;
            self.line += 1;
            self.line_origin = self.cursor as u64;
        }
        is_match
    }

    /// Records a violation unless `scanf` skips `separator`, which is at `position`.
    #[inline]
    pub(super) fn check_separator(&mut self, separator: char, position: Place) {
        if self.violations.is_some()
            && is_separator(separator)
            && !matches!(separator, ' ' | '\t'..='\r')
        {
            let found = format_args!("`{}`", separator.escape_debug());
            let requirement = "separators must be ASCII whitespace";
            self.record_violation(position, requirement, found);
        }
    }

    /// Consumes the token at the cursor if it is `0`, and returns whether it did.
    #[inline(always)]
    pub(crate) fn skip_zero(&mut self) -> Result<bool, Error> {
        let is_zero =
            self.buffer[self.cursor] == b'0' && self.peek_char(1)?.is_none_or(is_separator);
        self.cursor += usize::from(is_zero);
        Ok(is_zero)
    }

    /// Creates the error for the token at the cursor, where the format requires `expected`.
    #[cold]
    pub(crate) fn reject_token(&mut self, expected: impl Display) -> Error {
        match self.describe_token() {
            Ok(found) => Error::unexpected(self.cursor_position(), expected, found),
            Err(error) => error,
        }
    }

    fn describe_token(&mut self) -> Result<String, Error> {
        if self.peek_char(0)?.is_none() {
            return Ok("the end of the input".to_owned());
        }
        let line = self.peek_line()?.into_owned();
        self.token_start = self.cursor_position();
        self.check_encoding(&line)?;
        Ok(describe_found(line.split(is_separator).next().unwrap_or_default(), &line))
    }
}

/// Describes the unexpected `token` of `line`.
pub(super) fn describe_found(token: &str, line: &str) -> String {
    if is_output_heading(line) {
        let advice = "the sample output is not input: remove it and its heading";
        format!("{} ({advice})", quote_excerpt(line.trim_end()))
    } else if token.starts_with("...") {
        "`...` (numpy prints only part of a large array: use `numpy.savetxt`)".to_owned()
    } else if token.is_empty() {
        "the end of the line".to_owned()
    } else {
        quote_excerpt(token)
    }
}

/// Quotes the start of `text`. Escaping keeps control characters from reaching a terminal.
pub(super) fn quote_excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LENGTH) {
        Some((end, _)) => format!("`{}…`", text[..end].escape_debug()),
        None => format!("`{}`", text.escape_debug()),
    }
}

/// Whether `line` introduces the sample output, in English, Chinese or Japanese.
fn is_output_heading(line: &str) -> bool {
    let line = line.to_lowercase();
    ["output", "输出", "出力"].iter().any(|word| line.contains(word))
}
