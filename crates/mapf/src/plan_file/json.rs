//! Reads a JSON array of paths, alone or in the field `paths` of an object.

use std::io::{BufReader, Read};
use std::path::Path;

use judge_text::FormatVersion;
use serde::Deserialize;

use crate::files::agent_list::AgentList;
use crate::{Cell, FileError, FileErrorKind, Solution};

type Paths = AgentList<Vec<Cell>>;

/// The record of `fewest mapf solve`, or the serde form of [`Solution`], which has a version.
#[derive(Deserialize)]
struct Record {
    #[serde(default, rename = "version")]
    _version: FormatVersion,
    paths: Paths,
}

/// `prefix` is a copy of the first bytes of `source`.
pub(super) fn read_json(
    source: impl Read,
    prefix: &[u8],
    path: &Path,
) -> Result<Solution, FileError> {
    let source = BufReader::new(source);
    let paths = if prefix.trim_ascii_start().starts_with(b"[") {
        serde_json::from_reader(source)
    } else {
        serde_json::from_reader(source).map(|record: Record| record.paths)
    };
    paths.map(|AgentList(paths)| Solution::from_paths(paths)).map_err(|error| {
        let kind = if error.is_io() { FileErrorKind::Io } else { FileErrorKind::Invalid };
        FileError::new(path, Some(error.line().max(1) as u64), error).with_kind(kind)
    })
}
