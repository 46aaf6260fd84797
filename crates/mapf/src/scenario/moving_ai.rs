//! A Moving AI scenario and its map.

use std::io::Read;
use std::iter;
use std::path::{Path, PathBuf};

use moving_ai::{Entry, Map, ScenarioReader};

use super::{AgentRecord, Scenario, create_empty_error};
use crate::files::open_file;
use crate::{FileError, FileErrorKind, Grid, MAX_SIDE};

pub(super) fn read_scenario(
    source: impl Read,
    path: &Path,
    map_path: Option<&Path>,
) -> Result<Scenario, FileError> {
    let mut entries = ScenarioReader::new(source)
        .map(|entry| entry.map_err(|error| FileError::from_read_error(path, &error)));
    let first = entries.next().ok_or_else(|| create_empty_error(path))?;
    let first = first.map_err(|error| error.with_kind(FileErrorKind::WrongFormat))?;
    let (grid, map_name) = match map_path {
        Some(map_path) => (read_grid(map_path)?, None),
        None => (read_grid(&find_map(path, &first)?)?, Some(first.map_name.clone())),
    };
    let map_size = [grid.width(), grid.height()];
    let records = iter::once(Ok(first)).chain(entries).map(|entry| {
        let entry @ Entry { line_number, start, goal, .. } = entry?;
        check_map(&entry, map_name.as_deref(), map_size)
            .map_err(|cause| FileError::new(path, Some(line_number), cause))?;
        Ok(AgentRecord { line_number, start, goal })
    });
    Scenario::from_records(path, grid, records)
}

fn find_map(scenario_path: &Path, entry: &Entry) -> Result<PathBuf, FileError> {
    let Entry { map_name, line_number, .. } = entry;
    let relative_path = map_name.replace('\\', "/");
    let file_name = relative_path.rsplit('/').next().unwrap_or_default();
    let candidates = [&relative_path, file_name].map(|name| scenario_path.with_file_name(name));
    candidates.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        let cause = format!("the map {map_name:?} is not in the scenario's directory");
        FileError::new(scenario_path, Some(*line_number), cause)
            .with_kind(FileErrorKind::MissingMap)
    })
}

fn read_grid(path: &Path) -> Result<Grid, FileError> {
    let map = Map::read(open_file(path)?, MAX_SIDE)
        .map_err(|error| FileError::from_read_error(path, &error))?;
    Grid::try_from(&map).map_err(|error| FileError::new(path, None, error))
}

/// Checks that `entry` is for a map of this size, and with `map_name` if there is one.
fn check_map(
    entry: &Entry,
    map_name: Option<&str>,
    [width, height]: [usize; 2],
) -> Result<(), String> {
    if let Some(map_name) = map_name.filter(|&name| name != entry.map_name) {
        return Err(format!("expected the map name {map_name:?}, found {:?}", entry.map_name));
    }
    let Entry { map_width, map_height, .. } = *entry;
    if [0, width].contains(&map_width) && [0, height].contains(&map_height) {
        return Ok(());
    }
    // A file that exchanges the sizes may also have exchanged its coordinates.
    let is_transposed = (map_width, map_height) == (height, width);
    let remedy = if is_transposed { "; the width and x must precede the height and y" } else { "" };
    Err(format!(
        "the entry states the map size {map_width}x{map_height}, but the map is \
         {width}x{height}{remedy}"
    ))
}
