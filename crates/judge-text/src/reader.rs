//! The buffered cursor over the input, and its line and column tracking.

mod digits;
mod grids;
mod lines;
mod lists;
mod map_rows;
mod matrices;
mod numbers;
mod swar;
mod table;
mod titles;
mod tokens;

use std::fmt::{self, Display};
use std::io::{self, Read};

pub use self::digits::RowFormat;
pub(crate) use self::grids::CaseContext;
pub use self::lists::split_list_items;
pub use self::swar::Digits;
pub use self::table::TableRow;
use self::table::TableState;
use crate::{Error, ErrorKind, FormatViolation, Place};

/// The buffer doubles whenever it is full, so that a small input touches few pages.
const INITIAL_BUFFER_SIZE: usize = 4 * 1024;
const MAX_BUFFER_SIZE: usize = 64 * 1024;
/// The maximum length, in bytes, of [`Reader::peek_line`]'s result.
const MAX_LOOKAHEAD: usize = MAX_BUFFER_SIZE / 2;
/// The number of zero bytes after the data. They allow a word to be loaded at any offset, and they
/// end every fast path, since a zero byte is neither a digit nor a separator.
const PADDING: usize = 8;

const CTRL_Z: u8 = 0x1a;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The tokenizer from which a [`Case`](crate::Case) reads its numbers, digit rows and map rows.
pub struct Reader<'a> {
    /// `None` after the end of the input.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    cursor: usize,
    end: usize,
    line: u64,
    /// `cursor - line_origin`, modulo 2⁶⁴, is the number of characters before the cursor on its line.
    line_origin: u64,
    /// The number of the line that follows the latest CR. An LF at its start completes a CRLF.
    line_after_cr: u64,
    token_start: Place,
    pub(crate) case: CaseContext,
    table: TableState,
    /// The first violation of each requirement, or `None` if they are not recorded.
    pub(crate) violations: Option<Vec<FormatViolation>>,
}

impl<'a> Reader<'a> {
    /// Creates a reader of `source`, which need not be buffered. [`Cases`](crate::Cases) has its own.
    pub fn new(source: impl Read + 'a) -> Self {
        #[cfg(feature = "utf16")]
        let source =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self::from_parts(Some(Box::new(source)), vec![0; INITIAL_BUFFER_SIZE + PADDING], 0)
    }

    pub(crate) fn from_text(text: &str) -> Self {
        Self::from_parts(None, [text.as_bytes(), &[0; PADDING]].concat(), text.len())
    }

    fn from_parts(source: Option<Box<dyn Read + 'a>>, buffer: Vec<u8>, end: usize) -> Self {
        let token_start = Place { line: 1, column: 1 };
        Self {
            source,
            buffer,
            cursor: 0,
            end,
            line: 1,
            line_origin: 0,
            line_after_cr: 0,
            token_start,
            case: CaseContext::new(token_start),
            table: TableState::default(),
            violations: None,
        }
    }

    /// Returns the bytes that have not been consumed, for another parser to continue with.
    pub fn into_source(mut self) -> impl Read + 'a {
        self.buffer.truncate(self.end);
        let buffered = io::Cursor::new(self.buffer.split_off(self.cursor));
        buffered.chain(self.source.unwrap_or_else(|| Box::new(io::empty())))
    }

    /// The position at which the latest number, list or map row starts.
    #[inline]
    #[doc(alias = "position")]
    pub fn place(&self) -> Place {
        self.token_start
    }

    /// Records that the text at `position` is accepted although it violates the statement's format.
    /// Only the first violation of each `requirement` is kept, and only after
    /// [`Cases::with_format_check`](crate::Cases::with_format_check).
    #[inline]
    pub fn record_violation(
        &mut self,
        position: Place,
        requirement: &'static str,
        found: impl Display,
    ) {
        if let Some(violations) = &mut self.violations
            && violations.iter().all(|violation| violation.requirement != requirement)
        {
            violations.push(FormatViolation { position, requirement, found: found.to_string() });
        }
    }

    #[inline]
    pub(crate) fn cursor_position(&self) -> Place {
        Place { line: self.line, column: (self.cursor as u64).wrapping_sub(self.line_origin) + 1 }
    }

    /// Returns the character `offset` bytes after the cursor, or `None` at the end of the input. It
    /// reads from the source only if that character is not buffered.
    #[inline]
    fn peek_char(&mut self, offset: usize) -> Result<Option<char>, Error> {
        match self.buffer[self.cursor + offset] {
            byte @ 1..0x80 if byte != CTRL_Z => Ok(Some(byte.into())),
            _ => self.decode_char(offset),
        }
    }

    /// The slow path of `peek_char`. It deletes invisible characters from the buffer, so that no
    /// other code has to handle them.
    fn decode_char(&mut self, offset: usize) -> Result<Option<char>, Error> {
        while self.fill_buffer(offset + 1)? {
            let length = self.buffer[self.cursor + offset].leading_ones().clamp(1, 4) as usize;
            self.fill_buffer(offset + length)?;
            let bytes = &self.buffer[self.cursor + offset..][..length];
            match str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
                // UTF-16 contains NULs if it has no byte order mark, and decodes to replacement
                // characters if it is malformed.
                None | Some('\0' | char::REPLACEMENT_CHARACTER) => {
                    return Err(Error::new(self.cursor_position(), ErrorKind::Encoding));
                }
                Some(character) if is_invisible(character) => self.delete_char(offset, character),
                character => return Ok(character),
            }
        }
        Ok(None)
    }

    /// Deletes `character`, which is `offset` bytes after the cursor, by moving the bytes before it.
    #[cold]
    fn delete_char(&mut self, offset: usize, character: char) {
        let (prefix, length) = (self.cursor..self.cursor + offset, character.len_utf8());
        let column_count = String::from_utf8_lossy(&self.buffer[prefix.clone()]).chars().count();
        let requirement = match character {
            BYTE_ORDER_MARK => "a file must have no byte order mark",
            _ => "a file must have no invisible characters",
        };
        let found = format_args!("U+{:04X}", u32::from(character));
        self.record_violation(self.cursor_position().right(column_count), requirement, found);
        self.buffer.copy_within(prefix, self.cursor + length);
        self.cursor += length;
        self.line_origin = self.line_origin.wrapping_add(length as u64);
    }

    /// Consumes `character`, which must be the one at the cursor.
    #[inline]
    fn consume_char(&mut self, character: char) {
        if is_line_break(character) {
            let completes_crlf =
                self.cursor_position() == Place { line: self.line_after_cr, column: 1 };
            self.cursor += 1;
            self.line += u64::from(character == '\r' || !completes_crlf);
            self.line_origin = self.cursor as u64;
            self.line_after_cr = if character == '\r' { self.line } else { 0 };
        } else {
            self.cursor += character.len_utf8();
            self.line_origin = self.line_origin.wrapping_add(character.len_utf8() as u64 - 1);
        }
    }

    /// Consumes characters while `predicate` is true, and returns the first for which it is false.
    #[inline]
    fn skip_while(&mut self, predicate: impl Fn(char) -> bool) -> Result<Option<char>, Error> {
        loop {
            match self.peek_char(0)? {
                Some(character) if predicate(character) => {
                    self.check_separator(character, self.cursor_position());
                    self.consume_char(character);
                }
                next => return Ok(next),
            }
        }
    }

    /// Buffers `byte_count` bytes after the cursor, and returns `false` if the input ends first.
    /// `byte_count` must be less than [`MAX_BUFFER_SIZE`].
    fn fill_buffer(&mut self, byte_count: usize) -> Result<bool, Error> {
        while self.end - self.cursor < byte_count {
            let Some(source) = &mut self.source else { return Ok(false) };
            let mut capacity = self.buffer.len() - PADDING;
            if self.end == capacity && capacity < MAX_BUFFER_SIZE {
                capacity *= 2;
                self.buffer.resize(capacity + PADDING, 0);
            }
            self.buffer.copy_within(self.cursor..self.end, 0);
            self.line_origin = self.line_origin.wrapping_sub(self.cursor as u64);
            (self.cursor, self.end) = (0, self.end - self.cursor);
            let result = source.read(&mut self.buffer[self.end..capacity]);
            self.end += result.as_ref().unwrap_or(&0);
            self.buffer[self.end..][..PADDING].fill(0);
            match result {
                Ok(0) => self.source = None,
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    return Err(Error::new(self.cursor_position(), ErrorKind::Io(error)));
                }
                _ => {}
            }
        }
        Ok(true)
    }
}

#[inline]
fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Whether `character` separates numbers.
#[inline]
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '，' | '、' | '；')
}

/// Whether `character` is zero-width, as web pages insert, or the DOS end-of-file marker.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | BYTE_ORDER_MARK)
        || character == CTRL_Z.into()
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("position", &self.cursor_position()).finish_non_exhaustive()
    }
}
