//! The YAML parser's settings and errors.

use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use crate::{FileError, FileErrorKind};

/// Deserializes the UTF-8 `source` as a stream, without building a document tree.
pub(crate) fn parse_yaml<T: DeserializeOwned>(
    source: impl Read,
    path: &Path,
) -> Result<T, FileError> {
    // The default size budgets reject legal maps and plans. Those against alias expansion remain.
    let budget = serde_saphyr::budget! {
        max_reader_input_bytes: None,
        max_events: usize::MAX,
        max_nodes: usize::MAX,
        max_total_scalar_bytes: usize::MAX,
    };
    let options = serde_saphyr::options! { budget: budget, with_snippet: false };
    serde_saphyr::from_reader_with_options(source, options).map_err(|error| {
        let line_number = error.location().map(|location| location.line());
        let error = error.original_error();
        // The message can quote the input.
        let message = UserMessageFormatter.format_standalone_message(error);
        let message = message.replace(char::is_control, "\u{fffd}");
        let is_io = matches!(error, serde_saphyr::Error::IOError { .. });
        let kind = if is_io { FileErrorKind::Io } else { FileErrorKind::Invalid };
        FileError::new(path, line_number, message).with_kind(kind)
    })
}

/// The name that libMultiRobotPlanning's solvers give to the agent with index `agent`.
pub(crate) fn format_default_name(agent: usize) -> String {
    format!("agent{agent}")
}
