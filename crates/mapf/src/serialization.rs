//! The serde formats. Deserialization calls the validating constructors.

use judge_text::FormatVersion;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Agent, Cell, Grid, Instance, Solution};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Instance")]
struct InstanceRepr<Agents> {
    version: FormatVersion,
    rows: Vec<String>,
    agents: Agents,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution")]
struct SolutionRepr<Paths> {
    version: FormatVersion,
    paths: Paths,
}

/// The format is `[row, column]`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|[row, column]: [u16; 2]| Self { row, column })
    }
}

/// The format is `{"version":1,"rows":["..@"],"agents":[{"start":[0,0],"goal":[0,1]}]}`.
impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let format_row = |row: &[bool]| {
            row.iter().map(|&is_passable| if is_passable { '.' } else { '@' }).collect()
        };
        let rows = self.grid().rows().map(format_row).collect();
        InstanceRepr { version: FormatVersion, rows, agents: self.agents() }.serialize(serializer)
    }
}

/// Fails if [`Grid::from_rows`] or [`Instance::new`] does.
impl<'de> Deserialize<'de> for Instance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let repr = InstanceRepr::<Vec<Agent>>::deserialize(deserializer)?;
        let grid = Grid::from_rows(repr.rows).map_err(Error::custom)?;
        Self::new(grid, repr.agents).map_err(Error::custom)
    }
}

/// The format is `{"version":1,"paths":[[[0,0],[0,1]]]}`, without the waits at the end of a path.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SolutionRepr { version: FormatVersion, paths: self.paths() }.serialize(serializer)
    }
}

/// The costs are recomputed. Call [`Solution::replay`] to check the paths against an instance.
impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SolutionRepr::deserialize(deserializer).map(|repr| Self::from_paths(repr.paths))
    }
}
