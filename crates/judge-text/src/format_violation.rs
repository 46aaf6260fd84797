//! Text that is readable, but not in the statement's format.

use std::fmt::{self, Display};

use crate::Place;

/// Text that the reader accepts, but that a solution that uses `scanf` and `fgets` cannot read. It
/// displays as `LINE:COLUMN: REQUIREMENT: found …`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatViolation {
    /// The position of the first occurrence.
    pub position: Place,
    /// The requirement, such as `a file must have no byte order mark`.
    pub requirement: &'static str,
    /// What the text contains instead.
    pub found: String,
}

impl Display for FormatViolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: found {}", self.position, self.requirement, self.found)
    }
}
