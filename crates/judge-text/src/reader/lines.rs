//! Whole lines, for the formats that are not read token by token.

use std::borrow::Cow;

use super::{MAX_LOOKAHEAD, Reader, is_line_break};
use crate::{Error, ErrorKind};

impl Reader<'_> {
    /// Reads the rest of this line, without its line break. See
    /// [`split_list_items`](crate::split_list_items).
    ///
    /// # Errors
    ///
    /// If it has more than `max_length` bytes, or is not UTF-8.
    pub fn read_line(&mut self, max_length: usize) -> Result<String, Error> {
        let mut line = String::new();
        self.token_start = self.cursor_position();
        self.append_text(&mut line, b'\n', max_length)?;
        self.check_encoding(&line)?;
        Ok(line)
    }

    /// Replaces `line` with the next line that is not blank, without its indentation and line
    /// break. Bytes that are not UTF-8 become U+FFFD. At the end of the input, `line` is empty and
    /// [`place`](Self::place) is that end.
    ///
    /// # Errors
    ///
    /// If the line has more than `max_length` bytes, or a NUL byte.
    pub fn read_next_line(&mut self, line: &mut String, max_length: usize) -> Result<(), Error> {
        line.clear();
        self.seek_line()?;
        self.append_text(line, b'\n', max_length)
    }

    /// Advances to the text of the next line that is not blank, and returns `false` if there is none.
    pub(super) fn seek_line(&mut self) -> Result<bool, Error> {
        let next = self.skip_while(char::is_whitespace);
        self.token_start = self.cursor_position();
        match next {
            Err(error) if matches!(error.kind(), ErrorKind::Encoding) => Ok(true),
            next => Ok(next?.is_some()),
        }
    }

    /// Returns the rest of the line without consuming it, up to about [`MAX_LOOKAHEAD`] bytes.
    pub(super) fn peek_line(&mut self) -> Result<Cow<'_, str>, Error> {
        let length = self.measure_text(b'\n')?;
        Ok(String::from_utf8_lossy(&self.buffer[self.cursor..][..length]))
    }

    /// Appends the rest of the line to `text`, and consumes it. It stops before any `terminator`.
    pub(super) fn append_text(
        &mut self,
        text: &mut String,
        terminator: u8,
        max_length: usize,
    ) -> Result<(), Error> {
        let mut length = MAX_LOOKAHEAD;
        while length >= MAX_LOOKAHEAD {
            length = self.measure_text(terminator)?;
            let bytes = &self.buffer[self.cursor..][..length];
            // `from_utf8` is several times as fast on ASCII.
            let part =
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
            text.push_str(&part);
            self.line_origin =
                self.line_origin.wrapping_add((length - part.chars().count()) as u64);
            self.cursor += length;
            if text.len() > max_length {
                let expected = format_args!("a line of at most {max_length} bytes");
                return Err(Error::unexpected(self.token_start, expected, "a longer line"));
            }
        }
        // This fails if a NUL byte ended the line.
        self.peek_char(0).map(drop)
    }

    /// Fails if `text`, which starts at [`place`](Self::place), had bytes that are not UTF-8.
    pub(super) fn check_encoding(&self, text: &str) -> Result<(), Error> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::new(self.token_start, ErrorKind::Encoding));
        }
        Ok(())
    }

    /// Buffers the text before the next `terminator`, line break or NUL byte, up to about
    /// [`MAX_LOOKAHEAD`] bytes, and returns its length.
    fn measure_text(&mut self, terminator: u8) -> Result<usize, Error> {
        let mut length = 0;
        while length < MAX_LOOKAHEAD {
            let end = self.end.min(self.cursor + MAX_LOOKAHEAD);
            length += count_printable_bytes(&self.buffer[self.cursor + length..end], terminator);
            match self.peek_char(length) {
                Ok(Some(next)) if !is_line_break(next) && next != terminator.into() => {
                    length += next.len_utf8();
                }
                Err(error) if !matches!(error.kind(), ErrorKind::Encoding) => return Err(error),
                Err(_) if self.buffer[self.cursor + length] != 0 => length += 1,
                _ => break,
            }
        }
        Ok(length)
    }
}

/// Counts the printable ASCII characters and tabs at the start of `bytes`, before `terminator`.
#[expect(clippy::needless_bitwise_bool, reason = "short-circuiting prevents vectorization")]
fn count_printable_bytes(bytes: &[u8], terminator: u8) -> usize {
    const BLOCK_SIZE: usize = 16;
    let is_printable =
        |&byte: &u8| ((b' '..=b'~').contains(&byte) | (byte == b'\t')) & (byte != terminator);
    // Unlike `all`, `fold` has no early exit, so it is vectorized.
    let is_printable_block =
        |block: &&[u8; BLOCK_SIZE]| block.iter().fold(true, |all, byte| all & is_printable(byte));
    let start = BLOCK_SIZE * bytes.as_chunks().0.iter().take_while(is_printable_block).count();
    start + bytes[start..].iter().take_while(|byte| is_printable(byte)).count()
}
