//! A file that lists agents on a map, from which instances of any agent count are made.

mod course;
mod moving_ai;
#[cfg(feature = "yaml")]
mod yaml;

use std::io::Read;
use std::path::{Path, PathBuf};

use ::moving_ai::Point;

use crate::files::{has_extension, open_file};
use crate::{Agent, Cell, FileError, Grid, Instance, InvalidInstance, MAX_AGENT_COUNT};

/// The file format of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScenarioFormat {
    /// A Moving AI `.scen` file, which names its `.map` file.
    MovingAi,
    /// The format of many university courses: the line `rows columns`, a grid of `.` and `@`, the
    /// agent count, and for each agent the line `start_row start_column goal_row goal_column`.
    Course,
    /// The YAML instance of libMultiRobotPlanning. Reading it needs the `yaml` feature.
    Yaml,
}

/// How to read a [`Scenario`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ScenarioOptions<'a> {
    /// By default, the extensions `.yaml` and `.yml` select YAML, and `.txt` without a `map_path`
    /// selects the course format. Any other file is a Moving AI scenario.
    pub format: Option<ScenarioFormat>,
    /// The map of a Moving AI scenario. The default is the one that it names, relative to its
    /// directory. If that does not exist, the directories in the name are ignored.
    pub map_path: Option<&'a Path>,
}

/// A map and a list of agents, read from a file. An [`Instance`] takes the first agents of the list.
///
/// A malformed agent is an error only for the instances that include it.
///
/// ```
/// use std::path::Path;
///
/// let text = "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n";
/// let scenario = mapf::Scenario::read(text.as_bytes(), Path::new("a.txt"), Default::default())?;
/// assert_eq!(scenario.agent_count(), 2);
/// assert_eq!(scenario.create_instance(Some(1))?.agents().len(), 1);
/// # Ok::<(), mapf::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    path: PathBuf,
    grid: Grid,
    /// Never empty.
    agents: Vec<Agent>,
    /// The line of each of `agents`.
    line_numbers: Vec<u64>,
    agent_names: Vec<String>,
    /// The error at which reading stopped, after `agents`.
    tail_error: Option<FileError>,
}

/// An agent as a file states it.
struct AgentRecord {
    line_number: u64,
    start: Point,
    goal: Point,
}

impl Scenario {
    /// Opens `path` and calls [`read`](Self::read).
    ///
    /// # Errors
    ///
    /// If the file cannot be opened, or `read` fails.
    pub fn from_file(path: impl AsRef<Path>, options: ScenarioOptions) -> Result<Self, FileError> {
        Self::read(open_file(path.as_ref())?, path.as_ref(), options)
    }

    /// Reads a scenario from `source`. `path` names it in errors, and gives the defaults of `options`.
    ///
    /// # Errors
    ///
    /// If the map or the first agent is missing, unreadable or malformed, or a side of the map
    /// exceeds [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn read(
        source: impl Read,
        path: &Path,
        options: ScenarioOptions,
    ) -> Result<Self, FileError> {
        match (options.select_format(path), options.map_path) {
            (ScenarioFormat::MovingAi, map_path) => {
                moving_ai::read_scenario(source, path, map_path)
            }
            (_, Some(map_path)) => {
                let map_path = map_path.display();
                let cause = format!("this format contains its map, so {map_path} cannot be used");
                Err(FileError::new(path, None, cause))
            }
            (ScenarioFormat::Course, None) => course::read_scenario(source, path),
            #[cfg(feature = "yaml")]
            (ScenarioFormat::Yaml, None) => yaml::read_scenario(source, path),
            #[cfg(not(feature = "yaml"))]
            (ScenarioFormat::Yaml, None) => {
                Err(FileError::new(path, None, "reading YAML needs the `yaml` feature"))
            }
        }
    }

    /// Collects `records` up to the first error.
    fn from_records(
        path: &Path,
        grid: Grid,
        mut records: impl Iterator<Item = Result<AgentRecord, FileError>>,
    ) -> Result<Self, FileError> {
        let (mut agents, mut line_numbers) = (Vec::new(), Vec::new());
        let result = records.try_for_each(|record| {
            let AgentRecord { line_number, start, goal } = record?;
            let create_error = |cause| FileError::new(path, Some(line_number), cause);
            if agents.len() == MAX_AGENT_COUNT {
                return Err(create_error(InvalidInstance::TooManyAgents.to_string()));
            }
            let start = convert_point(&grid, "start", start).map_err(create_error)?;
            let goal = convert_point(&grid, "goal", goal).map_err(create_error)?;
            agents.push(Agent { start, goal });
            line_numbers.push(line_number);
            Ok(())
        });
        if agents.is_empty() {
            return Err(result.err().unwrap_or_else(|| create_empty_error(path)));
        }
        let (path, tail_error) = (path.to_owned(), result.err());
        Ok(Self { path, grid, agents, line_numbers, agent_names: Vec::new(), tail_error })
    }

    /// The number of agents, or a lower bound on it unless the list [is complete](Self::is_complete).
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// False if reading stopped at a malformed agent, or after [`MAX_AGENT_COUNT`] agents.
    pub fn is_complete(&self) -> bool {
        self.tail_error.is_none()
    }

    /// The distinct name of each agent. It is empty if the format has no names.
    pub fn agent_names(&self) -> &[String] {
        &self.agent_names
    }

    /// Creates the instance of the first `agent_count` agents, or of all of them.
    ///
    /// # Errors
    ///
    /// If there are too few agents, one of them is malformed, or the
    /// [instance is invalid](Instance::new).
    pub fn create_instance(&self, agent_count: Option<usize>) -> Result<Instance, FileError> {
        let available_count = self.agents.len();
        let create_error =
            |agent: usize, cause| FileError::new(&self.path, Some(self.line_numbers[agent]), cause);
        let agents = match (agent_count, &self.tail_error) {
            (Some(count), _) if count <= available_count => &self.agents[..count],
            (_, Some(error)) => return Err(error.clone()),
            (Some(count), None) => {
                let cause =
                    format!("expected {count} agents, but the scenario has {available_count}");
                return Err(create_error(available_count - 1, cause));
            }
            (None, None) => &self.agents,
        };
        Instance::new(self.grid.clone(), agents.iter().copied())
            .map_err(|error| create_error(error.agent(), error.to_string()))
    }
}

impl ScenarioOptions<'_> {
    fn select_format(self, path: &Path) -> ScenarioFormat {
        match self.format {
            Some(format) => format,
            None if has_extension(path, &["yaml", "yml"]) => ScenarioFormat::Yaml,
            None if has_extension(path, &["txt"]) && self.map_path.is_none() => {
                ScenarioFormat::Course
            }
            None => ScenarioFormat::MovingAi,
        }
    }
}

impl Instance {
    /// Loads the first `agent_count` agents of a Moving AI scenario, or all of them. [`Scenario`]
    /// reads other formats too.
    ///
    /// `map_path` defaults to the map that the scenario names, relative to the scenario's directory.
    /// If that does not exist, the directories in the name are ignored.
    ///
    /// # Errors
    ///
    /// If a file is unreadable or malformed, the scenario has too few entries or is for another map,
    /// or the [instance is invalid](Self::new).
    pub fn from_files(
        scenario_path: impl AsRef<Path>,
        map_path: Option<&Path>,
        agent_count: Option<usize>,
    ) -> Result<Self, FileError> {
        let options = ScenarioOptions { format: Some(ScenarioFormat::MovingAi), map_path };
        Scenario::from_file(scenario_path, options)?.create_instance(agent_count)
    }
}

fn create_empty_error(path: &Path) -> FileError {
    FileError::new(path, Some(1), "the scenario has no agents")
}

fn convert_point(grid: &Grid, name: &str, Point { x, y }: Point) -> Result<Cell, String> {
    let (width, height) = (grid.width(), grid.height());
    if x >= width || y >= height {
        return Err(format!("the {name} (x={x}, y={y}) is outside the {width}x{height} map"));
    }
    Ok(Cell { row: y as u16, column: x as u16 })
}
