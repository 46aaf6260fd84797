//! Rows of single digits, which are most of a large input.
//!
//! A row in the judge's form, with one space between its digits, is parsed by [`parse_digits`]. Any
//! other row is parsed token by token, and so is every row that has an error.

use std::ops::{Range, RangeInclusive};

use super::swar::{Digits, parse_digits};
use super::{Reader, is_separator};
use crate::Error;

/// The digits that a row may contain, and their name in error messages.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RowFormat {
    name: &'static str,
    pub(super) digits: RangeInclusive<u8>,
}

impl RowFormat {
    /// Rows of 0 and 1. Error messages call each digit `name`, such as `"a panel"`.
    pub const fn zero_or_one(name: &'static str) -> Self {
        Self { name, digits: 0..=1 }
    }

    /// Rows of 1, 2 and 3. Error messages call each digit `name`.
    pub const fn one_to_three(name: &'static str) -> Self {
        Self { name, digits: 1..=3 }
    }
}

/// Whether a row may continue after a line break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Free,
    SingleLine,
}

/// A row that is parsed on the slow path.
struct Row<'a> {
    format: &'a RowFormat,
    length: usize,
    layout: Layout,
    /// Whether the digits have no separators.
    is_run: bool,
}

impl Reader<'_> {
    /// Reads `length` digits, separated in any layout or as one run. It calls `consume` for each
    /// [`Digits`], with the index of its first digit.
    ///
    /// # Errors
    ///
    /// At the first token that is not a digit of `format`.
    #[inline(always)]
    #[doc(alias = "read_digit_row")]
    pub fn digit_row(
        &mut self,
        format: &RowFormat,
        length: usize,
        mut consume: impl FnMut(usize, Digits),
    ) -> Result<(), Error> {
        self.seek_token()?;
        self.read_row(format, length, Layout::Free, &mut consume)
    }

    #[inline(always)]
    pub(super) fn read_row(
        &mut self,
        format: &RowFormat,
        length: usize,
        layout: Layout,
        consume: &mut impl FnMut(usize, Digits),
    ) -> Result<(), Error> {
        let (mut column, mut is_run) = (0, false);
        while column < length {
            let columns = column..length.min(column + Digits::COUNT);
            if !is_run && let Some(digits) = self.parse_spaced_digits(format, columns.clone()) {
                consume(column, digits);
            } else {
                // A `Row` in memory would keep `format` from being a constant on the fast path.
                let mut row = Row { format, length, layout, is_run };
                consume(column, self.read_digit_tokens(&mut row, columns.clone())?);
                is_run = row.is_run;
            }
            column = columns.end;
        }
        Ok(())
    }

    /// Consumes the digits in `columns` if exactly one space is between each two.
    #[inline(always)]
    fn parse_spaced_digits(&mut self, format: &RowFormat, columns: Range<usize>) -> Option<Digits> {
        let start =
            self.cursor + usize::from(columns.start > 0 && self.buffer[self.cursor] == b' ');
        let (range, count) = (&format.digits, columns.end - columns.start);
        let (digits, length) = parse_digits(&self.buffer[start..], count, *range.end())?;
        let has_no_zero = digits.ones | digits.twos == u64::MAX >> (Digits::COUNT - count);
        let is_valid = range.contains(&0) || has_no_zero;
        (is_valid && matches!(self.buffer[start + length], b'\n' | b'\r' | b' ')).then(|| {
            self.cursor = start + length;
            digits
        })
    }

    /// Reads the digits in `columns`, of which there are at most [`Digits::COUNT`], one at a time.
    #[inline(never)]
    fn read_digit_tokens(&mut self, row: &mut Row, columns: Range<usize>) -> Result<Digits, Error> {
        let is_digit = |next: Option<char>| next.is_some_and(|next| next.is_ascii_digit());
        let (length, is_last) = (row.length, columns.end == row.length);
        if columns.start == 0
            && length > 1
            && is_digit(self.peek_char(0)?)
            && is_digit(self.peek_char(1)?)
        {
            row.is_run = true;
            let requirement = "digits must be separated by spaces";
            self.record_violation(self.cursor_position(), requirement, "a run of digits");
        }
        let mut digits = Digits::default();
        for (bit, column) in columns.enumerate() {
            let digit = u64::from(self.read_digit(row, column)?);
            digits.ones |= (digit & 1) << bit;
            digits.twos |= (digit >> 1) << bit;
        }
        if row.is_run && is_last && !self.peek_char(0)?.is_none_or(is_separator) {
            return Err(self.reject_token(format_args!("the run to end after {length} digits")));
        }
        Ok(digits)
    }

    #[inline(always)]
    fn read_digit(&mut self, row: &Row, column: usize) -> Result<u8, Error> {
        let &Row { format, length, layout, is_run } = row;
        if !is_run {
            match layout {
                Layout::Free => self.seek_token()?,
                Layout::SingleLine => self.seek_token_on_line()?,
            };
        } else if self.peek_char(0)?.is_none_or(is_separator) {
            let mut start = self.cursor_position();
            start.column -= column as u64;
            let expected = format!("{length} digits, separated or as one run");
            return Err(Error::unexpected(start, expected, format_args!("a run of {column}")));
        }
        let digit = self.buffer[self.cursor].wrapping_sub(b'0');
        if format.digits.contains(&digit) && (is_run || self.peek_char(1)?.is_none_or(is_separator))
        {
            self.cursor += 1;
            return Ok(digit);
        }
        let (name, min, max) = (format.name, format.digits.start(), format.digits.end());
        let number = column + 1;
        Err(self
            .reject_token(format_args!("{name} from {min} to {max} (number {number} of {length})")))
    }
}
