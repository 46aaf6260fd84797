//! The YAML instance of libMultiRobotPlanning. A cell is `[x, y]`.

#![expect(clippy::zero_sized_map_values, reason = "a set would deserialize from a sequence")]

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use moving_ai::Point;
use rustc_hash::FxHashSet;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use super::{AgentRecord, Scenario};
use crate::files::agent_list::AgentList;
use crate::files::decode_text;
use crate::files::yaml::{format_default_name, parse_yaml};
use crate::grid::check_size;
use crate::{FileError, Grid, InvalidGrid};

/// In characters. A name becomes a key of the schedule, and YAML limits a key to 1,024 with escapes.
const MAX_NAME_LENGTH: usize = 100;

/// A mapping whose values are skipped.
type Keys = BTreeMap<String, IgnoredAny>;

#[derive(Deserialize)]
struct Document {
    map: Spanned<MapNode>,
    agents: AgentList<Spanned<AgentNode>>,
    /// An extension of some SIPP solvers.
    dynamic_obstacles: Option<Spanned<Keys>>,
}

#[derive(Deserialize)]
struct MapNode {
    dimensions: Dimensions,
    obstacles: Option<Vec<Obstacle>>,
    #[serde(flatten)]
    unknown_keys: Keys,
}

/// Validated while it is parsed, so that an oversized map is rejected before its obstacles.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[usize; 2]")]
struct Dimensions {
    width: usize,
    height: usize,
}

impl TryFrom<[usize; 2]> for Dimensions {
    type Error = InvalidGrid;

    fn try_from([width, height]: [usize; 2]) -> Result<Self, InvalidGrid> {
        check_size(width, height).map(|()| Self { width, height })
    }
}

#[derive(Deserialize)]
struct AgentNode {
    name: Option<String>,
    #[serde(deserialize_with = "deserialize_cell")]
    start: [usize; 2],
    #[serde(deserialize_with = "deserialize_cell")]
    goal: [usize; 2],
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Obstacle(#[serde(deserialize_with = "deserialize_cell")] [i32; 2]);

/// Replaces the parser's own messages, which name YAML events and Rust types.
fn deserialize_cell<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<[T; 2], D::Error> {
    Deserialize::deserialize(deserializer)
        .map_err(|_| Error::custom("expected a cell `[x, y]`, with integers from 0"))
}

pub(super) fn read_scenario(source: impl Read, path: &Path) -> Result<Scenario, FileError> {
    let Document { map, agents: AgentList(agents), dynamic_obstacles } =
        parse_yaml(decode_text(source), path)?;
    if let Some(node) = dynamic_obstacles.filter(|node| !node.value.is_empty()) {
        let cause = "`dynamic_obstacles` must be empty: moving obstacles are not supported";
        return Err(FileError::new(path, Some(node.referenced.line()), cause));
    }
    let grid = create_grid(map.value)
        .map_err(|cause| FileError::new(path, Some(map.referenced.line()), cause))?;
    let records = agents.iter().map(|agent| {
        let [start, goal] = [agent.value.start, agent.value.goal].map(|[x, y]| Point { x, y });
        Ok(AgentRecord { line_number: agent.referenced.line(), start, goal })
    });
    let scenario = Scenario::from_records(path, grid, records)?;
    Ok(Scenario { agent_names: collect_names(agents, path)?, ..scenario })
}

fn create_grid(map: MapNode) -> Result<Grid, String> {
    // A misspelled key would otherwise give an open map.
    if let (None, Some(key)) = (&map.obstacles, map.unknown_keys.keys().next()) {
        return Err(format!("expected a list of `obstacles` in `map`, found the key {key:?}"));
    }
    let Dimensions { width, height } = map.dimensions;
    let mut rows = vec![vec![true; width]; height];
    // libMultiRobotPlanning also ignores an obstacle outside the map.
    for Obstacle([x, y]) in map.obstacles.unwrap_or_default() {
        if let Some(cell) = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *cell = false;
        }
    }
    Grid::from_fn(width, height, |cell| rows[usize::from(cell.row)][usize::from(cell.column)])
        .map_err(|error| error.to_string())
}

fn collect_names(agents: Vec<Spanned<AgentNode>>, path: &Path) -> Result<Vec<String>, FileError> {
    let mut earlier_names = FxHashSet::default();
    let names = agents.into_iter().enumerate().map(|(agent, node)| {
        let name = node.value.name.unwrap_or_else(|| format_default_name(agent));
        let cause = if name.chars().count() > MAX_NAME_LENGTH {
            format!("the name of agent {agent} exceeds {MAX_NAME_LENGTH} characters")
        } else if !earlier_names.insert(name.clone()) {
            format!("agent {agent} repeats the name {name:?}")
        } else {
            return Ok(name);
        };
        Err(FileError::new(path, Some(node.referenced.line()), cause))
    });
    names.collect()
}
