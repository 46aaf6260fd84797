#![doc = include_str!("../README.md")]

mod case;
mod cases;
mod constraints;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod format_violation;
#[cfg(feature = "generate")]
pub mod generate;
mod reader;
#[cfg(feature = "serde")]
mod version;

pub use case::{Case, Framing, parse, write_cases};
pub use cases::Cases;
pub use constraints::Promises;
pub use error::{Error, ErrorKind, Place};
pub use format_violation::FormatViolation;
pub use reader::{Digits, Reader, RowFormat, TableRow, split_list_items};
#[cfg(feature = "serde")]
pub use version::FormatVersion;
