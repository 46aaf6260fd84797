//! Lines that are pasted from a web page along with the data: titles, underlines and Markdown
//! code fences.

use std::fmt::Display;

use super::tokens::quote_excerpt;
use super::{MAX_LOOKAHEAD, Reader, TableRow, is_separator, split_list_items};
use crate::{Error, Place};

/// These bound the time and memory to reject a file of another format.
const MAX_TITLE_LINE_COUNT: u64 = 1000;
const MAX_TITLE_LENGTH: usize = 16 << 20;

/// The length of a date such as `20240301`. A longer run of digits is a row of data.
const MAX_TITLE_NUMBER_LENGTH: usize = 8;

/// The characters of an underline or a code fence. A line of `#` is a wall of a map.
pub(super) const RULE_CHARACTERS: &[u8] = b"-=~`";

/// A larger number at the start of a line identifies a problem, as in `3460 booksort`.
const MAX_LEADING_COUNT: u32 = 999;

/// The words that label a number of a header.
const HEADER_LABELS: [&str; 11] =
    ["size", "width", "height", "rows", "columns", "cases", "tests", "w", "h", "n", "t"];

/// The words that programs write for a missing or boolean cell.
const CELL_WORDS: [&str; 10] =
    ["na", "<na>", "n/a", "#n/a", "nan", "null", "none", "inf", "true", "false"];

/// Whether `line` is text, such as `POJ 3460 Booksort`, and not mistyped or labeled data.
///
/// A title has a word, or has a letter and no digits, or names columns. It has no two adjacent
/// numbers, as `Input: 3 3` does, and no long run of digits.
fn is_title(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) || is_annotated_number(line) || is_table_row(line) {
        return false;
    }
    let tokens: Vec<_> = line.split(is_separator).filter(|token| !token.is_empty()).collect();
    let has_word =
        line.split(|next: char| !next.is_alphabetic()).any(|run| run.chars().count() > 1);
    let is_text = has_word || !line.contains(char::is_numeric) || are_column_names(line);
    let has_adjacent_numbers = tokens.array_windows().any(|[left, right]| {
        left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric)
    });
    let has_long_number = line
        .split(|next: char| !next.is_ascii_digit())
        .any(|run| run.len() > MAX_TITLE_NUMBER_LENGTH);
    is_text && !has_adjacent_numbers && !has_long_number && !is_header_in_words(&tokens)
}

/// Whether `line` is a row of cells, although it has letters: `NA 1 NA`, `1,yes` or `array([[1],`.
fn is_table_row(line: &str) -> bool {
    let is_cell = |item: &str| {
        item.parse::<f64>().is_ok() || CELL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(item))
    };
    let mut fields = line.split([',', ';', '\t']);
    split_list_items(line).all(is_cell)
        || fields.any(|field| is_count(field.trim().trim_matches('"')))
        || line.contains("[[")
}

fn is_count(token: &str) -> bool {
    token.parse().is_ok_and(|count: u32| count <= MAX_LEADING_COUNT)
}

/// Whether the items of `line` are one prefix with consecutive numbers, such as `V1 V2 V3`.
fn are_column_names(line: &str) -> bool {
    fn split_name(name: &str) -> Option<(&str, u64)> {
        let (prefix, number) = name.split_at(name.find(char::is_numeric)?);
        Some((prefix, number.parse::<u32>().ok()?.into()))
    }
    let tokens: Vec<_> = split_list_items(line).collect();
    let Some((prefix, first_number @ 0..=1)) = tokens.first().copied().and_then(split_name) else {
        return false;
    };
    let mut names = tokens.iter().zip(first_number..);
    tokens.len() > 1 && names.all(|(token, number)| split_name(token) == Some((prefix, number)))
}

/// Whether `tokens` start like `2 cases` or `width 3 height 2`.
fn is_header_in_words(tokens: &[&str]) -> bool {
    let is_label = |token: &str| {
        let word = token.split([':', '=']).next().unwrap_or(token);
        HEADER_LABELS.iter().any(|label| label.eq_ignore_ascii_case(word))
    };
    let [first, second, ..] = *tokens else { return false };
    let has_number = tokens.iter().any(|token| token.ends_with(char::is_numeric));
    is_count(first) && second.starts_with(char::is_lowercase) || is_label(first) && has_number
}

/// Whether `line` is one number with a label or a comment, such as `n = 3` or `3 # cases`.
fn is_annotated_number(line: &str) -> bool {
    let data =
        line.split_once('#').or_else(|| line.split_once("//")).map_or(line, |(data, _)| data);
    let label_and_value = data.split_once([':', '=', '：']);
    let value = label_and_value
        .filter(|(label, _)| !label.contains(char::is_numeric))
        .map_or(data, |(_, value)| value);
    value.trim().parse::<u32>().is_ok()
}

/// Whether `line` is an underline or a code fence.
fn is_rule_or_fence(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && line.bytes().all(|byte| RULE_CHARACTERS.contains(&byte))
}

impl Reader<'_> {
    /// Skips the titles, underlines and fences before the data, and returns how many lines that is.
    /// It stops at a line for which `is_data` is true.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn skip_titles(&mut self, is_data: impl Fn(&str) -> bool) -> Result<u64, Error> {
        self.skip_lines(|_, line| {
            let is_readable =
                line.len() < MAX_LOOKAHEAD && !line.contains(char::REPLACEMENT_CHARACTER);
            let text = line.trim_matches(is_separator);
            is_readable
                && (text.is_empty() || is_rule_or_fence(text) || is_title(line))
                && !is_data(text)
        })
    }

    /// Skips up to 1000 lines while `is_title` is true, and returns their number. Blank lines are
    /// skipped too, and not counted. `is_title` gets a line's position and its first 32 KiB.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or a skipped line has a NUL byte or exceeds 16 MiB.
    pub fn skip_lines(
        &mut self,
        mut is_title: impl FnMut(Place, &str) -> bool,
    ) -> Result<u64, Error> {
        let mut line_count = 0;
        while self.seek_line()?
            && is_title(self.token_start, &self.peek_line()?)
            && line_count < MAX_TITLE_LINE_COUNT
        {
            let mut title = String::new();
            self.append_text(&mut title, b'\n', MAX_TITLE_LENGTH)?;
            let requirement = "a file must have no title or other text";
            self.record_violation(self.token_start, requirement, quote_excerpt(&title));
            self.table.title = Some(TableRow { start: self.token_start, text: title });
            line_count += 1;
        }
        Ok(line_count)
    }

    /// Advances to the next token, and returns `false` at the end of the data: the end of the
    /// input, or a closing code fence before it.
    ///
    /// # Errors
    ///
    /// If a token follows a closing code fence, or the input cannot be read.
    #[inline(always)]
    pub fn seek_data(&mut self) -> Result<bool, Error> {
        Ok(self.is_at_digit() || self.skip_line_break_before_digit() || self.seek_data_slow()?)
    }

    #[inline(never)]
    fn seek_data_slow(&mut self) -> Result<bool, Error> {
        if !self.seek_token()? {
            return Ok(false);
        }
        if !RULE_CHARACTERS.contains(&self.buffer[self.cursor])
            || self.skip_lines(|_, line| is_rule_or_fence(line))? == 0
        {
            return Ok(true);
        }
        if self.seek_token()? {
            return Err(self.reject_token("nothing after the line that closes the data"));
        }
        Ok(false)
    }

    /// Fails, with `expected` in the message, unless the cursor is at the end of the data.
    pub(crate) fn expect_end(&mut self, expected: impl Display) -> Result<(), Error> {
        if self.seek_data()? { Err(self.reject_token(expected)) } else { Ok(()) }
    }
}
