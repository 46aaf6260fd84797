//! The rows of a list or a matrix, as spreadsheets, Python, numpy and pandas write them.
//!
//! A row is a line, or a list in square brackets. Such a list may span lines or share one, inside
//! one outer list.

mod header;

use std::collections::VecDeque;
use std::fmt::Display;

use super::titles::RULE_CHARACTERS;
use super::tokens::describe_found;
use super::{Reader, is_line_break, is_separator};
use crate::{Error, Place};

/// One row of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableRow {
    /// The position of the first character of `text`.
    pub start: Place,
    /// The cells and their separators. If the row was in square brackets, it ends with `]`.
    pub text: String,
}

/// What the reader knows about the table around the cursor.
#[derive(Debug, Default)]
pub(super) struct TableState {
    /// The last title line, which may name the columns.
    pub title: Option<TableRow>,
    /// The rows that were read to recognize a header.
    pending_rows: VecDeque<Result<TableRow, Error>>,
    /// Whether each row starts with its index.
    has_index: bool,
    is_in_outer_list: bool,
    /// Whether the outer list is an argument, as in `array([[0, 1]], dtype=uint8)`.
    is_in_call: bool,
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
        self.text[..self.find_offset(part)].chars().fold(self.start, |position, character| {
            match character {
                '\n' => Place { line: position.line + 1, column: 1 },
                _ => position.right(1),
            }
        })
    }

    /// Creates the error for `part` of `self.text`, where the format requires `expected`.
    #[cold]
    pub(super) fn reject(&self, part: &str, expected: impl Display) -> Error {
        Error::unexpected(self.locate(part), expected, describe_found(part, &self.text))
    }

    fn remove_index(self) -> Self {
        let rest = self.text.trim_start().split_once(is_separator);
        rest.map(|(_, rest)| Self { start: self.locate(rest), text: rest.to_owned() })
            .unwrap_or(self)
    }
}

impl Reader<'_> {
    /// Reads the next row of a table: a line that is not blank, or a list in square brackets, as in
    /// `[[0, 1], [1, 1]]`. Returns `None` at the end of the data.
    ///
    /// # Errors
    ///
    /// If the row has more than `max_length` bytes or is not UTF-8, or its brackets do not match.
    pub fn read_table_row(&mut self, max_length: usize) -> Result<Option<TableRow>, Error> {
        let row = match self.table.pending_rows.pop_front() {
            Some(row) => Some(row?),
            None => self.read_row_with_index(max_length)?,
        };
        Ok(if self.table.has_index { row.map(TableRow::remove_index) } else { row })
    }

    fn read_row_with_index(&mut self, max_length: usize) -> Result<Option<TableRow>, Error> {
        if self.table.is_in_outer_list {
            match self.skip_while(is_separator)? {
                Some('[') => return self.read_bracketed_row(max_length).map(Some),
                Some(']') => self.close_outer_list()?,
                _ => return Err(self.reject_token("`[` or `]`")),
            }
        }
        // A tab may delimit an empty cell.
        let next = self.skip_while(|next| next.is_whitespace() && next != '\t')?;
        if next == Some('[') {
            return self.read_bracketed_row(max_length).map(Some);
        }
        let may_be_fence = RULE_CHARACTERS.contains(&self.buffer[self.cursor]);
        if next.is_none() || may_be_fence && !self.seek_data()? {
            return Ok(None);
        }
        Ok(Some(TableRow { start: self.cursor_position(), text: self.read_line(max_length)? }))
    }

    /// Reads the list that starts at the cursor, or the first row of the outer list that does.
    fn read_bracketed_row(&mut self, max_length: usize) -> Result<TableRow, Error> {
        self.consume_char('[');
        if self.skip_while(char::is_whitespace)? == Some('[') && !self.table.is_in_outer_list {
            self.table.is_in_outer_list = true;
            self.consume_char('[');
        }
        self.token_start = self.cursor_position();
        // A label may have brackets of its own.
        let (mut text, mut depth) = (String::new(), 1);
        while depth > 0 {
            let (length, line) = (text.len(), self.line);
            self.append_text(&mut text, b']', max_length)?;
            depth += text[length..].bytes().filter(|&byte| byte == b'[').count();
            let Some(next) = self.peek_char(0)?.filter(|_| text.len() <= max_length) else {
                return Err(self.reject_token("`]`"));
            };
            self.consume_char(next);
            if !is_line_break(next) {
                text.push(next);
                depth -= 1;
            } else if self.line > line {
                text.push('\n');
            }
        }
        self.check_encoding(&text)?;
        if !self.table.is_in_outer_list {
            self.check_list_end()?;
        }
        Ok(TableRow { start: self.token_start, text })
    }

    fn close_outer_list(&mut self) -> Result<(), Error> {
        self.consume_char(']');
        self.table.is_in_outer_list = false;
        self.check_list_end()
    }

    /// Consumes the rest of any call around the list before the cursor, which must then end its line.
    fn check_list_end(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.table.is_in_call)
            && self.skip_while(|next| next != ')')?.is_some()
        {
            self.consume_char(')');
        }
        if self.seek_token_on_line()? {
            return Err(
                self.reject_token("one list per line, and nothing after its closing bracket")
            );
        }
        Ok(())
    }
}
