//! Multi-agent path finding.

use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use mapf::{
    Agent, Cell, FileError, FileErrorKind, Grid, InvalidInstance, MAX_AGENT_COUNT, MAX_SIDE,
    Objective, Options, Scenario, ScenarioFormat, ScenarioOptions, Solution,
};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rustc_hash::FxHashMap;

use crate::arguments::{
    Object, create_error, read_choice, read_duration, read_integer, read_list, read_mask,
    read_pair, read_time_limit,
};
use crate::search::{get_status, run_search};

const OBJECTIVES: &[(&str, Objective)] =
    &[("makespan", Objective::Makespan), ("sum-of-costs", Objective::SumOfCosts)];
const FORMATS: &[(&str, ScenarioFormat)] = &[
    ("moving-ai", ScenarioFormat::MovingAi),
    ("course", ScenarioFormat::Course),
    ("yaml", ScenarioFormat::Yaml),
];
/// Ends the reading of an infinite iterator, at 400 MB.
const MAX_PATH_LENGTH: usize = 100_000_000;

/// `(row, column)`.
type CellTuple = (u16, u16);

/// A validated copy of a grid and its agents.
#[pyclass(frozen, module = "fewest._native")]
pub(crate) struct Instance(mapf::Instance);

#[pymethods]
impl Instance {
    #[new]
    fn new(obstacles: &Object, starts: &Object, goals: &Object) -> PyResult<Self> {
        let mask = read_mask("obstacles", obstacles, MAX_SIDE)?;
        let is_passable = |cell: Cell| !mask.get(cell.row.into(), cell.column.into());
        let grid = Grid::from_fn(mask.width, mask.height, is_passable)
            .map_err(|error| create_error("obstacles", error))?;
        let starts = read_cells("starts", starts, MAX_AGENT_COUNT)?;
        let goals = read_cells("goals", goals, MAX_AGENT_COUNT)?;
        if starts.len() != goals.len() {
            let cause =
                format!("expected {} cells as in starts, found {}", starts.len(), goals.len());
            return Err(create_error("goals", cause));
        }
        let agents = starts.into_iter().zip(goals).map(|(start, goal)| Agent { start, goal });
        let shape = (mask.height, mask.width);
        mapf::Instance::new(grid, agents)
            .map(Self)
            .map_err(|error| convert_instance_error(error, shape))
    }

    /// Returns `obstacles`, `starts` and `goals`.
    fn __getnewargs__(&self) -> (Vec<Vec<bool>>, Vec<CellTuple>, Vec<CellTuple>) {
        let grid = self.0.grid();
        let is_blocked = |row, column| !grid.is_passable(Cell { row, column });
        let list_row =
            |row| (0..grid.width() as u16).map(|column| is_blocked(row, column)).collect();
        let endpoints =
            self.0.agents().iter().map(|agent| (to_tuple(agent.start), to_tuple(agent.goal)));
        let (starts, goals) = endpoints.unzip();
        ((0..grid.height() as u16).map(list_row).collect(), starts, goals)
    }

    /// Returns the status, the lower bound and the best plan.
    fn solve(
        &self,
        objective: &Object,
        time_limit: Option<&Object>,
        refine_time: &Object,
        jobs: Option<&Object>,
        seed: &Object,
    ) -> PyResult<(&'static str, Option<u64>, Option<Plan>)> {
        let job_count =
            jobs.map(|jobs| read_integer("jobs", jobs, 1..=u32::MAX.into())).transpose()?;
        let job_count = job_count.and_then(|count| NonZeroUsize::new(count as usize));
        let options = Options {
            objective: read_choice("objective", objective, OBJECTIVES)?,
            refine_time: read_duration("refine_time", refine_time)?,
            job_count: job_count.unwrap_or(NonZeroUsize::MAX),
            seed: read_integer("seed", seed, 0..=u64::MAX)?,
            ..Options::default()
        };
        run_search(objective.py(), read_time_limit(time_limit)?, |&limits| {
            let summary = mapf::solve_with(&self.0, &Options { limits, ..options });
            let plan = summary.solution().cloned().map(Plan);
            (get_status(&summary.outcome), summary.lower_bound(), plan)
        })
    }

    /// Describes the first rule that `plan` violates, if any.
    fn find_violation(&self, py: Python<'_>, plan: &Plan) -> Option<String> {
        py.detach(|| plan.0.replay(&self.0).err().map(|error| error.to_string()))
    }

    fn draw(&self, py: Python<'_>, plan: &Plan, caption: &str) -> String {
        py.detach(|| mapf::draw_plan(&self.0, &plan.0, caption, &[]))
    }
}

/// One path for each agent. Python's lists are made on request, because they can take longer than
/// the search.
#[pyclass(frozen, module = "fewest._native")]
pub(crate) struct Plan(Solution);

#[pymethods]
impl Plan {
    #[new]
    fn new(paths: &Object) -> PyResult<Self> {
        let paths = read_list("paths", paths, MAX_AGENT_COUNT, |agent, path| {
            read_cells(format_args!("paths[{agent}]"), path, MAX_PATH_LENGTH)
        })?;
        Ok(Self(Solution::from_paths(paths)))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Bound<'py, PyList>>,)> {
        Ok((self.list_paths(py)?,))
    }

    #[getter]
    fn makespan(&self) -> u32 {
        self.0.cost()
    }

    #[getter]
    fn sum_of_costs(&self) -> u64 {
        self.0.sum_of_costs()
    }

    /// All visits of a cell share one tuple, which saves most of the time and memory.
    fn list_paths<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let mut tuples = FxHashMap::<Cell, Bound<PyTuple>>::default();
        let mut get_tuple = |&cell: &Cell| match tuples.entry(cell) {
            Entry::Occupied(entry) => Ok(entry.get().clone()),
            Entry::Vacant(entry) => Ok(entry.insert(to_tuple(cell).into_pyobject(py)?).clone()),
        };
        let list_path = |path: &Vec<Cell>| {
            PyList::new(py, path.iter().map(&mut get_tuple).collect::<PyResult<Vec<_>>>()?)
        };
        self.0.paths().iter().map(list_path).collect()
    }
}

/// Returns an instance from a file, and its agents' names.
#[pyfunction]
#[expect(clippy::needless_pass_by_value, reason = "PyO3 converts paths to owned values")]
pub(crate) fn read_scenario(
    py: Python<'_>,
    path: PathBuf,
    agent_count: Option<&Object>,
    map_path: Option<PathBuf>,
    input_format: Option<&Object>,
) -> PyResult<(Instance, Vec<String>)> {
    let read_count = |count| read_integer("agent_count", count, 0..=MAX_AGENT_COUNT as u64);
    let agent_count = agent_count.map(read_count).transpose()?.map(|count| count as usize);
    let format = input_format.map(|name| read_choice("input_format", name, FORMATS)).transpose()?;
    let options = ScenarioOptions { format, map_path: map_path.as_deref() };
    let read_file = || {
        let scenario = Scenario::from_file(&path, options)?;
        let instance = scenario.create_instance(agent_count)?;
        let names = scenario.agent_names().iter().take(instance.agents().len()).cloned().collect();
        Ok((Instance(instance), names))
    };
    py.detach(read_file).map_err(|error| convert_file_error(&error))
}

#[pyfunction]
pub(crate) fn read_plan(py: Python<'_>, path: PathBuf, agent_names: &Object) -> PyResult<Plan> {
    let read_name = |_, name: &Object| name.str()?.extract::<String>();
    let names = read_list("agent_names", agent_names, MAX_AGENT_COUNT, read_name)?;
    let solution = py.detach(|| Solution::from_named_plan_file(path, &names));
    solution.map(Plan).map_err(|error| convert_file_error(&error))
}

fn to_tuple(cell: Cell) -> CellTuple {
    (cell.row, cell.column)
}

fn read_cells(name: impl Display, value: &Object, max_count: usize) -> PyResult<Vec<Cell>> {
    read_list(&name, value, max_count, |index, item| {
        let [row, column] = read_pair(format_args!("{name}[{index}]"), item)?;
        Ok(Cell { row, column })
    })
}

/// Restates `error` in terms of the arguments, whose cells are `(row, column)`.
fn convert_instance_error(error: InvalidInstance, shape: (usize, usize)) -> PyErr {
    let (endpoint, cell, cause) = match error {
        InvalidInstance::OutOfBounds { endpoint, cell, .. } => {
            (endpoint, cell, format!("is outside obstacles, whose shape is {shape:?}"))
        }
        InvalidInstance::Blocked { endpoint, cell, .. } => {
            (endpoint, cell, "is an obstacle".to_owned())
        }
        InvalidInstance::Duplicate { endpoint, cell, agents: [first, _] } => {
            (endpoint, cell, format!("is also {endpoint}s[{first}]"))
        }
        _ => return create_error("starts", error),
    };
    create_error(format!("{endpoint}s[{}]", error.agent()), format!("{:?} {cause}", to_tuple(cell)))
}

fn convert_file_error(error: &FileError) -> PyErr {
    match error.kind() {
        FileErrorKind::Io => PyOSError::new_err(error.to_string()),
        FileErrorKind::MissingMap => PyOSError::new_err(format!("{error}; pass map_path")),
        FileErrorKind::WrongFormat => {
            PyValueError::new_err(format!("{error}; for another format, pass input_format"))
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}
