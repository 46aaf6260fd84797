//! Recognizes the format of a plan file. Each submodule reads one format.

#[cfg(feature = "json")]
mod json;
mod paths;
mod scanner;
#[cfg(feature = "yaml")]
mod schedule;
mod steps;

use std::io::Read;
use std::path::Path;

use crate::files::{decode_text, has_extension, open_file};
use crate::{FileError, FileErrorKind, Solution};

/// The number of leading bytes that decide the format.
const PREFIX_SIZE: u64 = 64 << 10;
const OTHER_FORMATS: &str = "a plan may also be `Agent 0:` paths, JSON or a YAML `schedule`";

#[derive(Clone, Copy, Debug)]
enum PlanFormat {
    Steps,
    Paths,
    Json,
    Yaml,
}

impl Solution {
    /// Reads a plan in any of these formats, which it recognizes from the contents. `path` names
    /// `source` in errors. Paths may differ in length.
    ///
    /// | Format | Written by | Feature |
    /// | --- | --- | --- |
    /// | `t:(x,y),(x,y),` for each time step | [`write_plan`](Self::write_plan), LaCAM | |
    /// | `Agent 0: (row,column)->…` for each agent | [`write_paths`](Self::write_paths), EECBS, MAPF-LNS2 | |
    /// | A JSON array of paths of `[row,column]`, alone or in the field `paths` | [`write_json_paths`](Self::write_json_paths), serde | `json` |
    /// | A YAML `schedule` of `x`, `y` and `t` | `write_schedule`, libMultiRobotPlanning | `yaml` |
    ///
    /// The keys of a schedule are either all among `agent_names`, which
    /// [`Scenario::agent_names`](crate::Scenario::agent_names) returns, or all of the form `agent0`,
    /// `agent1` and so on. An agent waits during the time steps that its schedule omits.
    ///
    /// ```
    /// let text = "Agent 0: (0,4)->(0,5)->\n";
    /// let solution = mapf::Solution::read_any_format(text.as_bytes(), "paths.txt".as_ref(), &[])?;
    /// assert_eq!(solution.position(0, 1), Some(mapf::Cell { row: 0, column: 5 }));
    /// # Ok::<(), mapf::FileError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `source` fails, violates its format, or has more than
    /// [`MAX_AGENT_COUNT`](crate::MAX_AGENT_COUNT) agents. Conflicts are reported by
    /// [`replay`](Self::replay).
    #[cfg_attr(not(feature = "yaml"), expect(unused_variables))]
    pub fn read_any_format(
        source: impl Read,
        path: &Path,
        agent_names: &[String],
    ) -> Result<Self, FileError> {
        let (mut source, mut prefix) = (decode_text(source), Vec::new());
        source.by_ref().take(PREFIX_SIZE).read_to_end(&mut prefix).map_err(|error| {
            FileError::new(path, None, format!("cannot read: {error}")).with_kind(FileErrorKind::Io)
        })?;
        let source = prefix.as_slice().chain(source);
        let convert_error = |error| FileError::from_read_error(path, &error);
        let Some(format) = detect_format(&String::from_utf8_lossy(&prefix), path) else {
            // The header of the step format may be longer than the prefix.
            return Self::read_plan(source).map_err(|error| {
                let cause = format!("{}; {OTHER_FORMATS}", error.kind());
                FileError::new(path, Some(error.line_number()), cause)
            });
        };
        match format {
            PlanFormat::Steps => Self::read_plan(source).map_err(convert_error),
            PlanFormat::Paths => paths::read_paths(source).map_err(convert_error),
            #[cfg(feature = "json")]
            PlanFormat::Json => json::read_json(source, &prefix, path),
            #[cfg(feature = "yaml")]
            PlanFormat::Yaml => schedule::read_schedule(source, path, agent_names),
            #[cfg(not(all(feature = "json", feature = "yaml")))]
            format => {
                let feature = format!("{format:?}").to_lowercase();
                Err(FileError::new(path, None, format!("this plan needs the `{feature}` feature")))
            }
        }
    }

    /// Opens `path` and calls [`read_any_format`](Self::read_any_format), with no agent names.
    ///
    /// # Errors
    ///
    /// If the file is unreadable or malformed.
    pub fn from_plan_file(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_named_plan_file(path, &[])
    }

    /// Opens `path` and calls [`read_any_format`](Self::read_any_format).
    ///
    /// # Errors
    ///
    /// If the file is unreadable or malformed.
    pub fn from_named_plan_file(
        path: impl AsRef<Path>,
        agent_names: &[String],
    ) -> Result<Self, FileError> {
        Self::read_any_format(open_file(path.as_ref())?, path.as_ref(), agent_names)
    }
}

/// Returns the format of the first line that only one format can have.
fn detect_format(prefix: &str, path: &Path) -> Option<PlanFormat> {
    let prefix = prefix.trim_start_matches('\u{feff}').trim_start();
    let line_format = prefix.split(['\n', '\r']).map(str::trim).find_map(|line| {
        if steps::is_step(line) {
            Some(PlanFormat::Steps)
        } else if paths::is_path(line) {
            Some(PlanFormat::Paths)
        } else {
            ["schedule:", "\"schedule\":"]
                .iter()
                .any(|key| line.starts_with(key) || prefix.starts_with('{') && line.contains(key))
                .then_some(PlanFormat::Yaml)
        }
    });
    // Other keys may push `schedule` past the prefix.
    line_format.or(prefix.starts_with(['{', '[']).then_some(PlanFormat::Json)).or(has_extension(
        path,
        &["yaml", "yml"],
    )
    .then_some(PlanFormat::Yaml))
}
