//! Reads and writes the YAML `schedule` of libMultiRobotPlanning: a list of states for each name.

use std::fmt;
use std::io::{self, Read, Write};
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use crate::files::yaml::{format_default_name, parse_yaml};
use crate::{Cell, FileError, InvalidInstance, MAX_AGENT_COUNT, Solution};

/// Each omitted time step is stored, so this bounds the memory that a short file can claim.
const MAX_OMITTED_STEP_COUNT: usize = 1 << 24;

impl Solution {
    /// Writes the `statistics` and the `schedule` of libMultiRobotPlanning's YAML output, in which
    /// `cost` is the sum of costs. Agents past the end of `agent_names` are named by index, as in
    /// `agent7`. Each cell takes a few writes, so `output` should be buffered.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_schedule(&self, mut output: impl Write, agent_names: &[String]) -> io::Result<()> {
        let (sum_of_costs, makespan) = (self.sum_of_costs(), self.cost());
        writeln!(output, "statistics:\n  cost: {sum_of_costs}\n  makespan: {makespan}")?;
        writeln!(output, "schedule:{}", if self.paths().is_empty() { " {}" } else { "" })?;
        for (agent, path) in self.paths().iter().enumerate() {
            let name = agent_names.get(agent).cloned();
            let name = name.unwrap_or_else(|| format_default_name(agent));
            // The rules for a value in a flow collection cover every key but the merge key.
            let key = if name == "<<" { "'<<'".into() } else { serde_saphyr::quote_scalar(&name) };
            writeln!(output, "  {key}:{}", if path.is_empty() { " []" } else { "" })?;
            for (time, Cell { row, column }) in path.iter().enumerate() {
                writeln!(output, "    - x: {column}\n      y: {row}\n      t: {time}")?;
            }
        }
        Ok(())
    }
}

pub(super) fn read_schedule(
    source: impl Read,
    path: &Path,
    agent_names: &[String],
) -> Result<Solution, FileError> {
    let Document { schedule: Schedule(entries) } = parse_yaml(source, path)?;
    let mut indices: FxHashMap<_, _> = agent_names.iter().cloned().zip(0..).collect();
    // The C++ solvers ignore the instance's names, and number the agents.
    let is_numbered = |key: &str| parse_default_name(key).is_some();
    if !entries.iter().all(|(key, _)| indices.contains_key(&key.value))
        && entries.iter().all(|(key, _)| is_numbered(&key.value) || agent_names.is_empty())
    {
        let keys = entries.iter().map(|(key, _)| &key.value);
        indices = keys.filter_map(|key| Some((key.clone(), parse_default_name(key)?))).collect();
    }
    // An agent that is missing below the last one keeps an empty path, which fails the replay.
    let mut paths = Vec::new();
    for (key, cells) in entries {
        let &agent = indices.get(&key.value).ok_or_else(|| {
            let cause = format!("the scenario has no agent named {:?}", key.value);
            FileError::new(path, Some(key.referenced.line()), cause)
        })?;
        paths.resize(paths.len().max(agent + 1), Vec::new());
        paths[agent] = cells;
    }
    Ok(Solution::from_paths(paths))
}

/// The inverse of [`format_default_name`].
fn parse_default_name(name: &str) -> Option<usize> {
    let agent = name.strip_prefix("agent")?.parse().ok()?;
    (agent < MAX_AGENT_COUNT && name == format_default_name(agent)).then_some(agent)
}

#[derive(Deserialize)]
struct Document {
    schedule: Schedule,
}

/// The keys and their paths. The parser rejects a repeated key.
#[derive(Default)]
struct Schedule(Vec<(Spanned<String>, Vec<Cell>)>);

impl<'de> Deserialize<'de> for Schedule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Schedule {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping from agent names to lists of states")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut path_reader = PathReader::default();
        while let Some(key) = map.next_key()? {
            if self.0.len() == MAX_AGENT_COUNT {
                return Err(Error::custom(InvalidInstance::TooManyAgents));
            }
            self.0.push((key, map.next_value_seed(&mut path_reader)?));
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, Deserialize)]
struct State {
    x: u16,
    y: u16,
    t: u32,
}

/// Converts a list of states to a path as it is parsed.
#[derive(Default)]
struct PathReader {
    path: Vec<Cell>,
    /// The total over all paths so far.
    omitted_step_count: usize,
}

impl PathReader {
    fn push_state(&mut self, State { x, y, t }: State) -> Result<(), String> {
        let (time, next_time) = (t as usize, self.path.len());
        match self.path.last() {
            _ if time == next_time => {}
            // SIPP solvers list only the ends of a wait.
            Some(&last) if time > next_time => {
                if time - next_time > MAX_OMITTED_STEP_COUNT - self.omitted_step_count {
                    return Err(format!(
                        "at `t: {t}` the schedule has omitted more than \
                         {MAX_OMITTED_STEP_COUNT} time steps"
                    ));
                }
                self.omitted_step_count += time - next_time;
                self.path.resize(time, last);
            }
            _ => return Err(format!("expected `t: {next_time}`, found `t: {t}`")),
        }
        self.path.push(Cell { row: y, column: x });
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut PathReader {
    type Value = Vec<Cell>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Cell>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut PathReader {
    type Value = Vec<Cell>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of states with `x`, `y` and `t`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Vec<Cell>, A::Error> {
        while states.next_element_seed(StateReader(self))?.is_some() {}
        Ok(std::mem::take(&mut self.path))
    }
}

/// Reads one state, so that an error has the line of that state and not of its list.
struct StateReader<'a>(&'a mut PathReader);

impl<'de> DeserializeSeed<'de> for StateReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        // The parser's own messages name YAML events and Rust types.
        let state = State::deserialize(deserializer).map_err(|_| {
            Error::custom("expected a state with `x`, `y` and `t`, which are integers from 0")
        })?;
        self.0.push_state(state).map_err(Error::custom)
    }
}
