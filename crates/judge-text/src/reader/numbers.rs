//! Unsigned decimal numbers.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::tokens::MAX_QUOTED_LENGTH;
use super::{Reader, is_separator};
use crate::Error;

impl Reader<'_> {
    /// Reads a number in `range`. Error messages call it `name`, such as `"a width"`.
    ///
    /// # Errors
    ///
    /// If the next token is not a number in `range`.
    #[inline(always)]
    #[doc(alias = "read_number")]
    pub fn number(&mut self, name: &str, range: RangeInclusive<u32>) -> Result<u32, Error> {
        if self.buffer[self.cursor] == b' ' {
            self.cursor += 1;
        } else {
            self.skip_line_break_before_digit();
        }
        match parse_short_number(&self.buffer[self.cursor..]) {
            Some((value, length, next)) if next.is_ascii_whitespace() && range.contains(&value) => {
                self.token_start = self.cursor_position();
                self.cursor += length;
                Ok(value)
            }
            _ => self.seek_and_parse_number(name, range),
        }
    }

    #[inline(never)]
    fn seek_and_parse_number(
        &mut self,
        name: &str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, Error> {
        self.seek_token()?;
        self.token_start = self.cursor_position();
        let (mut value, mut length) = (0_u64, 0);
        let next = loop {
            match self.peek_char(length)? {
                Some(digit @ '0'..='9') if length < MAX_QUOTED_LENGTH => {
                    let digit = u64::from(digit) - u64::from('0');
                    value = value.saturating_mul(10).saturating_add(digit);
                    length += 1;
                }
                next => break next,
            }
        };
        let (min, max) = (range.start(), range.end());
        match u32::try_from(value) {
            Ok(value) if length > 0 && next.is_none_or(is_separator) && range.contains(&value) => {
                self.cursor += length;
                Ok(value)
            }
            _ if *max == u32::MAX => Err(self.reject_token(name)),
            _ => Err(self.reject_token(format_args!("{name} from {min} to {max}"))),
        }
    }
}

/// The fast path: returns the value and the length of the one or two digits that start `bytes`, and
/// the byte after them. It does not branch on the length, which is unpredictable.
#[inline(always)]
fn parse_short_number(bytes: &[u8]) -> Option<(u32, usize, u8)> {
    let &[first, second, third] = bytes.first_chunk()?;
    let (tens, units) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
    let has_two_digits = units < 10;
    let (value, next) = select_unpredictable(
        has_two_digits,
        (10 * u32::from(tens) + u32::from(units), third),
        (u32::from(tens), second),
    );
    (tens < 10).then_some((value, 1 + usize::from(has_two_digits), next))
}
