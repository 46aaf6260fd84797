//! Matrices of 0 and 1, as spreadsheets and numpy export them.

use super::table::TableRow;
use super::{Reader, is_separator};
use crate::{Error, Place};

const EXPECTED_CELL: &str = "a cell of 0 or 1";
const EMPTY_CELL: &str = "an empty cell (fill it with 0)";
/// Bounds the length of a row. `numpy.savetxt` writes 25 bytes per cell.
const MAX_CELL_LENGTH: usize = 64;

/// A parsed row. The rows of an export differ only in their digits, so one layout serves them all.
#[derive(Clone)]
struct RowLayout {
    text: Vec<u8>,
    /// The offset in `text` of each cell's digit.
    digit_offsets: Vec<usize>,
    first_cell: Place,
    /// The number of commas and semicolons after the last cell, or of tabs if there are none.
    trailing_delimiter_count: usize,
}

impl RowLayout {
    /// Parses `row`, which has at least one cell.
    fn new(row: &TableRow) -> Result<Self, Error> {
        let row = &TableRow { start: row.start, text: replace_booleans(&row.text) };
        let body = row.text.strip_suffix(']').unwrap_or(&row.text).trim_matches(is_separator);
        let delimiter = body.chars().find(|&next| is_delimiter(next));
        let is_run = !body.contains(is_separator) && !body.contains('.');
        let mut digit_offsets = Vec::new();
        for field in body.split(delimiter.unwrap_or('\t')).map(str::trim) {
            if field.is_empty() {
                return Err(Error::unexpected(row.locate(field), EXPECTED_CELL, EMPTY_CELL));
            }
            let words = field.split(|next: char| delimiter.is_none() && next.is_whitespace());
            for word in words.filter(|word| !word.is_empty()) {
                let cells = word.trim_matches('"');
                let offset = row.find_offset(cells);
                if is_run && !cells.is_empty() && cells.trim_start_matches(['0', '1']).is_empty() {
                    digit_offsets.extend(offset..offset + cells.len());
                } else if is_cell(cells) {
                    digit_offsets.push(offset);
                } else {
                    return Err(row.reject(word, EXPECTED_CELL));
                }
            }
        }
        Ok(Self {
            text: row.text.clone().into_bytes(),
            digit_offsets,
            first_cell: row.locate(body),
            trailing_delimiter_count: count_delimiters(
                &row.text[row.find_offset(body) + body.len()..],
            ),
        })
    }

    /// Whether `text` differs from the layout's only in its digits. Otherwise the layout is invalid.
    fn update_digits(&mut self, text: &[u8]) -> bool {
        if text.len() == self.text.len() {
            for &offset in &self.digit_offsets {
                self.text[offset] = b'0' | text[offset] & 1;
            }
        }
        self.text == text
    }

    /// Checks that the cells of this row are in the same columns as those of `first_row`.
    fn check_alignment(&self, first_row: &Self) -> Result<(), Error> {
        if self.first_cell.column != first_row.first_cell.column
            && self.trailing_delimiter_count != first_row.trailing_delimiter_count
        {
            let found = format_args!("{EMPTY_CELL} in this row or the first");
            return Err(Error::unexpected(self.first_cell, EXPECTED_CELL, found));
        }
        let (width, first_width) = (self.digit_offsets.len(), first_row.digit_offsets.len());
        if width != first_width {
            let expected = format_args!("a row of {first_width} cells, like the first");
            return Err(Error::unexpected(self.first_cell, expected, width));
        }
        Ok(())
    }

    /// Returns the cells, 64 to a word.
    fn pack_cells(&self) -> Vec<u64> {
        let append_cell = |word, &offset: &usize| word << 1 | u64::from(self.text[offset] & 1);
        self.digit_offsets.chunks(64).map(|offsets| offsets.iter().rfold(0, append_cell)).collect()
    }
}

/// Replaces each boolean of `text` with a cell of the same length, so that positions do not change.
fn replace_booleans(text: &str) -> String {
    let text = ["True", "true", "TRUE"]
        .iter()
        .fold(text.to_owned(), |text, word| text.replace(word, "1.00"));
    ["False", "false", "FALSE"].iter().fold(text, |text, word| text.replace(word, "0.000"))
}

/// Whether `character` is a comma or a semicolon.
fn is_delimiter(character: char) -> bool {
    is_separator(character) && !character.is_whitespace()
}

/// Counts the commas and semicolons in `gap`, or its tabs if it has neither.
fn count_delimiters(gap: &str) -> usize {
    match gap.matches(is_delimiter).count() {
        0 => gap.matches('\t').count(),
        count => count,
    }
}

/// Whether `text` is `0` or `1`, with an optional zero fraction and exponent, as in `1.00e+00`.
fn is_cell(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['0', '1']) else { return false };
    let exponent = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches('0'));
    exponent.is_empty() || matches!(exponent.trim_end_matches('0'), "e+" | "e-" | "E+" | "E-")
}

impl Reader<'_> {
    /// Reads rows of 0 and 1 up to the end of the input, and calls `consume(width, words)` for each
    /// of them. Cell `i` is bit `i % 64` of `words[i / 64]`. There is at least one row.
    ///
    /// A cell may be quoted, be a boolean, or have a zero fraction and exponent, as in `1.0` and
    /// `1.00e+00`. The cells of a row are separated by whitespace, commas, semicolons or nothing.
    /// Rows and headers are those of [`read_table_row`](Self::read_table_row) and
    /// [`skip_table_header`](Self::skip_table_header).
    ///
    /// # Errors
    ///
    /// If a cell is invalid or empty, a row mixes separators, two rows differ in width, or there
    /// are more than `max_side` rows or columns.
    pub fn read_bit_matrix(
        &mut self,
        max_side: usize,
        mut consume: impl FnMut(usize, &[u64]),
    ) -> Result<(), Error> {
        let (mut first_row, mut previous_row) = (None::<RowLayout>, None::<RowLayout>);
        let (mut row_count, mut empty_row_start) = (0, None);
        let max_length = max_side.saturating_add(1).saturating_mul(MAX_CELL_LENGTH);
        self.skip_table_header(max_length)?;
        while let Some(row) = self.read_table_row(max_length)? {
            if row.is_blank() {
                let width = first_row.as_ref().map_or(usize::MAX, |row| row.digit_offsets.len());
                if count_delimiters(&row.text) >= width.max(2) - 1 {
                    empty_row_start.get_or_insert(row.start);
                }
                continue;
            } else if let Some(start) = empty_row_start {
                return Err(Error::unexpected(start, EXPECTED_CELL, EMPTY_CELL));
            }
            previous_row.take_if(|layout| !layout.update_digits(row.text.as_bytes()));
            let layout = match &previous_row {
                Some(layout) => layout,
                None => previous_row.insert(RowLayout::new(&row)?),
            };
            row_count += 1;
            if row_count.max(layout.digit_offsets.len()) > max_side {
                let expected = format_args!("1 to {max_side} rows and columns");
                return Err(Error::unexpected(row.start, expected, "more"));
            }
            layout.check_alignment(first_row.get_or_insert_with(|| layout.clone()))?;
            consume(layout.digit_offsets.len(), &layout.pack_cells());
        }
        if row_count == 0 { Err(self.reject_token(EXPECTED_CELL)) } else { Ok(()) }
    }
}
