//! Lists of unknown length, one per line, as programs print them: `3 1 2`, `[3, 1, 2]`, `"a","b"`.

use std::ops::RangeInclusive;

use super::table::TableRow;
use super::{Reader, is_separator};
use crate::Error;

const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];

#[inline]
fn is_list_delimiter(character: char) -> bool {
    let is_bracket =
        || OPENING_BRACKETS.contains(&character) || CLOSING_BRACKETS.contains(&character);
    !character.is_ascii_digit()
        && (is_separator(character) || is_bracket() || matches!(character, '"' | '\''))
}

/// Splits `line` at its separators, and removes the brackets and quotation marks around the items.
///
/// ```
/// let items: Vec<_> = judge_text::split_list_items("['atp6', 'trnL(UUR)']").collect();
/// assert_eq!(items, ["atp6", "trnL(UUR)"]);
/// ```
pub fn split_list_items(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).map(trim_item).filter(|item| !item.is_empty())
}

/// Removes leading brackets, unmatched trailing brackets and enclosing quotation marks from `item`.
#[inline]
fn trim_item(item: &str) -> &str {
    // Most items have nothing to remove.
    if !item.bytes().any(|byte| byte.is_ascii_punctuation()) {
        return item;
    }
    let mut item = item.trim_start_matches(OPENING_BRACKETS);
    while let Some(rest) = item.strip_suffix(CLOSING_BRACKETS)
        && rest.matches(CLOSING_BRACKETS).count() >= rest.matches(OPENING_BRACKETS).count()
    {
        item = rest;
    }
    // An apostrophe without an opening one is a prime, as in `a'`.
    item.strip_prefix('\'')
        .map_or_else(|| item.trim_matches('"'), |rest| rest.strip_suffix('\'').unwrap_or(rest))
}

/// Parses an integer, which numpy and pandas may have written as `3.0` or `1.2e+01`.
#[inline]
pub(super) fn parse_integer(item: &str) -> Option<u32> {
    item.parse().ok().or_else(|| {
        let value = item.parse::<f64>().ok()?;
        (value.fract() == 0.0).then_some(value as i64)?.try_into().ok()
    })
}

impl Reader<'_> {
    /// Reads the numbers on the rest of this line, and calls `consume` for each of them. They may be
    /// quoted, enclosed in brackets, or have a zero fraction.
    /// Error messages call each number `name`.
    ///
    /// # Errors
    ///
    /// If an item is empty, is not a number in `range`, or follows a closing bracket.
    pub fn read_number_list(
        &mut self,
        name: &str,
        range: RangeInclusive<u32>,
        consume: impl FnMut(u32),
    ) -> Result<(), Error> {
        let row = TableRow { start: self.cursor_position(), text: self.read_line(usize::MAX)? };
        row.parse_numbers(name, range, consume)
    }
}

impl TableRow {
    /// Parses the row as [`Reader::read_number_list`] parses a line.
    ///
    /// # Errors
    ///
    /// If an item is empty, is not a number in `range`, or follows a closing bracket.
    pub fn parse_numbers(
        &self,
        name: &str,
        range: RangeInclusive<u32>,
        mut consume: impl FnMut(u32),
    ) -> Result<(), Error> {
        let mut rest = self.text.trim_start_matches(is_list_delimiter);
        while !rest.is_empty() {
            let (item, after) = rest.split_at(rest.find(is_list_delimiter).unwrap_or(rest.len()));
            let Some(number) = parse_integer(item).filter(|number| range.contains(number)) else {
                let (min, max) = range.into_inner();
                return Err(self.reject(item, format_args!("{name} from {min} to {max}")));
            };
            consume(number);
            rest = after.trim_start_matches(is_list_delimiter);
            let gap = &after[..after.len() - rest.len()];
            if !rest.is_empty() && !matches!(gap, " " | "," | ", ") {
                self.check_gap(gap, name)?;
            }
        }
        Ok(())
    }

    /// Checks the `gap` between two numbers, which error messages call `name`.
    fn check_gap(&self, gap: &str, name: &str) -> Result<(), Error> {
        // Merging the lists would misread cycle notation, such as `(1 3)(2 4)`.
        if gap.contains(CLOSING_BRACKETS) {
            let expected = "one list per line, and nothing after its closing bracket";
            return Err(Error::unexpected(self.locate(gap), expected, "another"));
        }
        if gap.matches([',', ';']).count() > 1 {
            return Err(Error::unexpected(self.locate(gap).right(1), name, "an empty cell"));
        }
        Ok(())
    }
}
