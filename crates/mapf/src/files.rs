//! What the readers of scenarios and plans share: opening, decoding, limits and errors.

#[cfg(any(feature = "json", feature = "yaml"))]
pub(crate) mod agent_list;
#[cfg(feature = "yaml")]
pub(crate) mod yaml;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A file that is unreadable or invalid. It displays as `PATH:LINE: CAUSE`.
#[derive(Clone, Debug)]
pub struct FileError {
    path: PathBuf,
    line_number: Option<u64>,
    kind: FileErrorKind,
    cause: String,
}

/// The category of a [`FileError`], from which a caller can choose a remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file cannot be opened or read.
    Io,
    /// The map that a Moving AI scenario names was not found.
    MissingMap,
    /// The first record of a scenario is malformed, so the file may have another format.
    WrongFormat,
    /// The contents violate the format or a limit.
    Invalid,
}

impl FileError {
    pub(crate) fn new(path: &Path, line_number: Option<u64>, cause: impl fmt::Display) -> Self {
        let kind = FileErrorKind::Invalid;
        Self { path: path.to_owned(), line_number, kind, cause: cause.to_string() }
    }

    pub(crate) fn from_read_error(path: &Path, error: &moving_ai::Error) -> Self {
        let is_io = matches!(error.kind(), moving_ai::ErrorKind::Io(_));
        let kind = if is_io { FileErrorKind::Io } else { FileErrorKind::Invalid };
        Self::new(path, Some(error.line_number()), error.kind()).with_kind(kind)
    }

    /// Replaces the kind [`FileErrorKind::Invalid`] with the more specific `kind`.
    pub(crate) fn with_kind(self, kind: FileErrorKind) -> Self {
        if self.kind == FileErrorKind::Invalid { Self { kind, ..self } } else { self }
    }

    /// The path of the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line number, from 1. `None` if the error concerns the whole file.
    pub fn line_number(&self) -> Option<u64> {
        self.line_number
    }

    /// The category.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line_number {
            Some(line_number) => write!(f, "{}:{line_number}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

impl std::error::Error for FileError {}

pub(crate) fn open_file(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|error| {
        FileError::new(path, None, format!("cannot open: {error}")).with_kind(FileErrorKind::Io)
    })
}

/// Whether the extension of `path` is among `extensions`, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|name| found.eq_ignore_ascii_case(name)))
}

/// With the `utf16` feature, transcodes UTF-16 to UTF-8 and removes a byte order mark.
pub(crate) fn decode_text(source: impl Read) -> impl Read {
    #[cfg(feature = "utf16")]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    source
}
