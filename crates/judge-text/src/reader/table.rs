//! The rows of a list or a matrix, as text.

use std::fmt::Display;

use super::titles::RULE_CHARACTERS;
use super::tokens::describe_found;
use super::{Reader, is_separator};
use crate::{Error, Place};

/// One row of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableRow {
    /// The position of the first character of `text`.
    pub start: Place,
    /// The cells and their separators.
    pub text: String,
}

impl TableRow {
    /// Whether the row has only separators, as a spreadsheet exports an empty row.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(is_separator)
    }

    /// Returns the byte offset of `part`, which must be a slice of `self.text`.
    pub(super) fn find_offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Returns the position of `part` of `self.text`.
    pub(super) fn locate(&self, part: &str) -> Place {
        self.start.right(self.text[..self.find_offset(part)].chars().count())
    }

    /// Creates the error for `part` of `self.text`, where the format requires `expected`.
    #[cold]
    pub(super) fn reject(&self, part: &str, expected: impl Display) -> Error {
        Error::unexpected(self.locate(part), expected, describe_found(part, &self.text))
    }
}

impl Reader<'_> {
    /// Reads the next line that is not blank, or returns `None` at the end of the data.
    ///
    /// # Errors
    ///
    /// If it has more than `max_length` bytes, or is not UTF-8.
    pub fn read_table_row(&mut self, max_length: usize) -> Result<Option<TableRow>, Error> {
        // A tab may delimit an empty cell.
        let next = self.skip_while(|next| next.is_whitespace() && next != '\t')?;
        if next.is_none()
            || RULE_CHARACTERS.contains(&self.buffer[self.cursor]) && !self.seek_data()?
        {
            return Ok(None);
        }
        Ok(Some(TableRow { start: self.cursor_position(), text: self.read_line(max_length)? }))
    }
}
