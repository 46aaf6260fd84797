//! What precedes a table's cells: column names, an index column, and Python's `array(`.
//!
//! pandas names the columns `0,1,2` by default. That is also a permutation, and `0,1` is also a row
//! of a matrix, so the next row decides.

use super::TableRow;
use crate::reader::lists::parse_integer;
use crate::{Error, Reader, split_list_items};

impl TableRow {
    fn list_items(&self) -> Vec<&str> {
        split_list_items(&self.text).collect()
    }

    /// Whether the row is `0`, `1` and so on, without brackets.
    fn has_column_numbers(&self) -> bool {
        let items = self.list_items();
        items.len() > 1
            && !self.text.contains([']', ')', '}'])
            && (0..).zip(items).all(|(number, item)| parse_integer(item) == Some(number))
    }

    /// Whether `row` starts with an index: one more item, to the left of this header's first name.
    fn is_header_of_indexed(&self, row: &Self) -> bool {
        let (names, items) = (self.list_items(), row.list_items());
        // `,0,1` may be a row whose first cell is missing.
        names.len() > 1
            && names != ["0", "1"]
            && items.len() == names.len() + 1
            && row.locate(items[0]).column < self.locate(names[0]).column
    }

    /// Whether these column numbers cannot be data of the same kind as `row`.
    fn is_header_of(&self, row: &Self) -> bool {
        let (mut names, mut items) = (self.list_items(), row.list_items());
        names.sort_unstable();
        items.sort_unstable();
        let are_bits = names.len() == 2 && items.iter().all(|item| names.contains(item));
        self.is_header_of_indexed(row) || items.len() == names.len() && items != names && !are_bits
    }
}

impl Reader<'_> {
    /// Prepares [`read_table_row`](Self::read_table_row) for the table after the titles, and returns
    /// whether it skipped a line of column numbers.
    ///
    /// The first row is such a header if it is `0,1,2` and so on, and the second row has as many
    /// items but is neither a permutation of it nor two bits. If a header's first name is empty, as
    /// in `,0,1,2` or `,a,b`, the first item of each row is an index, and is removed.
    ///
    /// # Errors
    ///
    /// If the first row cannot be read within `max_length` bytes.
    pub fn skip_table_header(&mut self, max_length: usize) -> Result<bool, Error> {
        self.skip_python_prefix()?;
        let Some(first) = self.read_row_with_index(max_length)? else { return Ok(false) };
        let second = if first.has_column_numbers() {
            self.read_row_with_index(max_length).transpose()
        } else {
            None
        };
        let table = &mut self.table;
        let has_header = if let Some(Ok(second)) = &second
            && first.is_header_of(second)
        {
            table.has_index = first.is_header_of_indexed(second);
            true
        } else {
            // Words between spaces are prose.
            let names = table.title.take().filter(|title| !title.text.trim().contains(' '));
            table.has_index = names.is_some_and(|names| names.is_header_of_indexed(&first));
            table.pending_rows.push_back(Ok(first));
            false
        };
        table.pending_rows.extend(second);
        Ok(has_header)
    }

    /// Skips a prefix such as `array(` or `mask =` before the table's `[`.
    fn skip_python_prefix(&mut self) -> Result<(), Error> {
        let line = self.peek_line()?;
        let prefix = line.split_once('[').map_or("", |(prefix, _)| prefix.trim());
        if prefix.starts_with(char::is_alphabetic) && prefix.ends_with(['(', '=']) {
            self.table.is_in_call = prefix.ends_with('(');
            self.skip_while(|next| next != '[')?;
        }
        Ok(())
    }
}
