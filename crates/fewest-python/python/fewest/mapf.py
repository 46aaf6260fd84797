"""Multi-agent path finding on a grid. A cell is (row, column), from 0 at the top left.

In each time step, every agent waits or moves to one of its four neighbors. No two agents may
occupy one cell or exchange cells. An agent stays on its last cell after its path ends.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Literal, TypeAlias

from . import _native
from ._drawing import Drawable
from ._types import Array, Cell, Matrix, Status

__all__ = [
    "CheckResult",
    "Objective",
    "Result",
    "Scenario",
    "check",
    "read_plan",
    "read_scenario",
    "solve",
]

Objective: TypeAlias = Literal["makespan", "sum-of-costs"]


@dataclass(frozen=True, eq=False)
class Result(Drawable):
    """The best plan found, and what is proved about it.

    Attributes:
        status: "solved" if the plan is optimal, "unsolvable" if no plan exists, or "stopped" if a
            limit ended the search. A stopped search usually has a valid plan.
        objective: The quantity that was minimized.
        lower_bound: No plan has a lower value of the objective. None if unsolvable.
        makespan: The time of the last move of any agent. None without a plan.
        sum_of_costs: The sum over all agents of the time of their last move. None without a plan.
    """

    status: Status
    objective: Objective
    lower_bound: int | None
    makespan: int | None
    sum_of_costs: int | None
    _instance: _native.Instance = field(repr=False)
    _plan: _native.Plan | None = field(repr=False)

    @cached_property
    def paths(self) -> list[list[Cell]] | None:
        """For each agent, its cells from time 0 to its last move. None without a plan."""
        return None if self._plan is None else self._plan.list_paths()

    def to_svg(self) -> str:
        """Draw the plan as a looping animation. Raise ValueError if there is no plan."""
        if self._plan is None:
            raise ValueError(f"there is no plan to draw: the status is {self.status!r}")
        bound = "optimal" if self.status == "solved" else f"at least {self.lower_bound}"
        caption = f"makespan {self.makespan}, sum of costs {self.sum_of_costs}"
        return self._instance.draw(self._plan, f"{caption} ({self.objective}: {bound})")


@dataclass(frozen=True, eq=False)
class CheckResult(Drawable):
    """The result of `check`. It is true if the plan is valid.

    Attributes:
        violation: The earliest violation of a rule, or None. It writes a cell as (x=column, y=row).
        makespan: The time of the last move of any agent.
        sum_of_costs: The sum over all agents of the time of their last move.
    """

    violation: str | None
    makespan: int
    sum_of_costs: int
    _instance: _native.Instance = field(repr=False)
    _plan: _native.Plan = field(repr=False)

    def __bool__(self) -> bool:
        return self.violation is None

    def to_svg(self) -> str:
        """Draw the plan as a looping animation, which stops at the violation and marks it."""
        caption = f"makespan {self.makespan}, sum of costs {self.sum_of_costs}"
        return self._instance.draw(self._plan, caption)


@dataclass(frozen=True)
class Scenario:
    """The contents of an instance file.

    Attributes:
        obstacles: For each row and column, whether the cell is blocked.
        starts: The start of each agent.
        goals: The goal of each agent.
        agent_names: The name of each agent. It is empty unless the file is YAML.
    """

    obstacles: list[list[bool]] = field(repr=False)
    starts: list[Cell]
    goals: list[Cell]
    agent_names: list[str]


def solve(
    obstacles: Matrix,
    starts: Matrix,
    goals: Matrix,
    *,
    objective: Objective = "makespan",
    time_limit: float | None = 60.0,
    refine_time: float = 0.0,
    jobs: int | None = None,
    seed: int = 0,
) -> Result:
    """Find a conflict-free plan that minimizes `objective`.

    Args:
        obstacles: A 2-D array or nested lists, up to 2048x2048. True or 1 is a blocked cell, and
            False or 0 a free one.
        starts: A distinct free cell for each of up to 10,000 agents.
        goals: A distinct free cell for each agent.
        objective: "makespan" or "sum-of-costs".
        time_limit: The seconds after which the best plan so far is returned, or None.
        refine_time: The seconds for lowering the sum of costs once the makespan is minimized. It
            takes at most half of `time_limit` from the search.
        jobs: The maximum number of threads. None uses every core.
        seed: The seed of all random choices.

    Raises:
        ValueError: If an argument is invalid.
    """
    instance = _native.Instance(obstacles, starts, goals)
    status, lower_bound, plan = instance.solve(objective, time_limit, refine_time, jobs, seed)
    makespan, sum_of_costs = (None, None) if plan is None else (plan.makespan, plan.sum_of_costs)
    return Result(status, objective, lower_bound, makespan, sum_of_costs, instance, plan)


def check(
    obstacles: Matrix, starts: Matrix, goals: Matrix, paths: Array | Iterable[Matrix]
) -> CheckResult:
    """Validate any solver's plan.

    Args:
        obstacles: As for `solve`.
        starts: As for `solve`.
        goals: As for `solve`.
        paths: For each agent, its cell at each time step from 0. Paths may differ in length.

    Raises:
        ValueError: If an argument is malformed. A plan that violates a rule raises nothing.
    """
    instance, plan = _native.Instance(obstacles, starts, goals), _native.Plan(paths)
    violation = instance.find_violation(plan)
    return CheckResult(violation, plan.makespan, plan.sum_of_costs, instance, plan)


def read_scenario(
    path: str | PathLike[str],
    *,
    agent_count: int | None = None,
    map_path: str | PathLike[str] | None = None,
    input_format: Literal["moving-ai", "course", "yaml"] | None = None,
) -> Scenario:
    """Read an instance file.

    Args:
        path: A Moving AI scenario, a course instance (.txt), or libMultiRobotPlanning's YAML
            (.yaml, .yml).
        agent_count: The number of agents to take, from the first. None takes all.
        map_path: The map of a Moving AI scenario, if it is not beside the scenario.
        input_format: Overrides the extension of `path`.

    Raises:
        OSError: If a file cannot be read.
        ValueError: If a file or an argument is invalid. The message has the file and the line.
    """
    instance, agent_names = _native.read_scenario(path, agent_count, map_path, input_format)
    return Scenario(*instance.__getnewargs__(), agent_names)


def read_plan(path: str | PathLike[str], *, agent_names: Iterable[str] = ()) -> list[list[Cell]]:
    """Read a plan, and return each agent's cells from time 0 to its last move.

    Args:
        path: A plan in the format of EECBS and MAPF-LNS2, of libMultiRobotPlanning, of
            mapf-visualizer, or of `fewest mapf solve --format json`. The contents decide.
        agent_names: `Scenario.agent_names`, by which a YAML schedule is put in the agents' order.

    Raises:
        OSError: If the file cannot be read.
        ValueError: If the file is invalid. The message has the file and the line.
    """
    return _native.read_plan(path, agent_names).list_paths()
