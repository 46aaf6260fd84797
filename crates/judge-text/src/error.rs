//! Parse errors and source positions.

use std::{fmt, io};

/// A position in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "position", alias = "location")]
pub struct Place {
    /// The line number, from 1.
    pub line: u64,
    /// The column number, from 1, in characters. Zero-width characters are not counted.
    pub column: u64,
}

impl Place {
    /// The position `column_count` characters to the right.
    pub fn right(self, column_count: usize) -> Self {
        Self { column: self.column.saturating_add(column_count as u64), ..self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A parse error. It displays as `LINE:COLUMN: case N: expected …, found …`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    position: Place,
    case_number: Option<u64>,
    kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text does not match the format.
    Unexpected {
        /// What the format requires at this position.
        expected: String,
        /// What the text contains.
        found: String,
    },
    /// The bytes are not valid text in a supported encoding.
    Encoding,
    /// Reading from the source failed.
    Io(io::Error),
}

impl Error {
    /// Creates the error for text at `position` that is `found` where the format requires `expected`.
    #[cold]
    pub fn unexpected(
        position: Place,
        expected: impl fmt::Display,
        found: impl fmt::Display,
    ) -> Self {
        let (expected, found) = (expected.to_string(), found.to_string());
        Self::new(position, ErrorKind::Unexpected { expected, found })
    }

    #[cold]
    pub(crate) fn new(position: Place, kind: ErrorKind) -> Self {
        Self(Box::new(Details { position, case_number: None, kind }))
    }

    pub(crate) fn with_case_number(mut self, case_number: u64) -> Self {
        self.0.case_number = Some(case_number);
        self
    }

    /// The position of the error.
    #[doc(alias = "position")]
    pub fn place(&self) -> Place {
        self.0.position
    }

    /// The number, from 1, of the case that contains the error.
    pub fn case(&self) -> Option<u64> {
        self.0.case_number
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// Returns the cause, without the position.
    pub fn into_kind(self) -> ErrorKind {
        self.0.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.place())?;
        if let Some(case_number) = self.case() {
            write!(f, "case {case_number}: ")?;
        }
        self.kind().fmt(f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unexpected { expected, found } => write!(f, "expected {expected}, found {found}"),
            Self::Encoding => f.write_str(
                "expected text, found bytes that are not UTF-8 text; save the file as UTF-8",
            ),
            Self::Io(error) => write!(f, "cannot read: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl std::error::Error for ErrorKind {}
