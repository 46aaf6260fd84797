//! Rows of a map, in which a space is a cell and not a separator.

use super::{MAX_LOOKAHEAD, Reader};
use crate::{Error, Place};

impl Reader<'_> {
    /// Fills `cells` from the next non-blank line, trimmed, and returns the position of its first cell.
    ///
    /// # Errors
    ///
    /// If the current line has another token, or the length of the row is not `cells.len()`.
    #[doc(alias = "read_map_row")]
    pub fn cell_row(&mut self, cells: &mut [char]) -> Result<Place, Error> {
        let width = cells.len();
        if self.seek_token_on_line()? {
            return Err(self.reject_token("a line break before the map row"));
        }
        let previous_line = self.line;
        if !self.seek_line()? {
            return Err(self.reject_token(format_args!("a map row of {width} cells")));
        }
        self.check_row_start(previous_line);
        let line = self.read_line(width.saturating_mul(char::MAX_LEN_UTF8).max(MAX_LOOKAHEAD))?;
        let row = line.trim_end();
        let length = row.chars().count();
        if length == width {
            cells.iter_mut().zip(row.chars()).for_each(|(cell, symbol)| *cell = symbol);
            for (column, padding) in (width..).zip(line[row.len()..].chars()) {
                self.check_separator(padding, self.token_start.right(column));
            }
            return Ok(self.token_start);
        }
        let advice = if length < width {
            " (web pages collapse runs of spaces: type `.` for each)"
        } else {
            ""
        };
        let expected = format!("a map row of {width} cells");
        Err(Error::unexpected(self.token_start, expected, format_args!("{length}{advice}")))
    }

    /// Records a violation unless `fgets`, called after `previous_line`, would return this row.
    fn check_row_start(&mut self, previous_line: u64) {
        let found = match self.token_start {
            Place { line, .. } if line > previous_line + 1 => "a blank line before it",
            Place { line, .. } if line == self.line_after_cr => "a CR without an LF before it",
            Place { column: 2.., .. } => "indentation",
            _ => return,
        };
        self.record_violation(
            self.token_start,
            "a map row must start on the next line, in column 1",
            found,
        );
    }
}
