import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from fewest import mapf

OBSTACLES = [[0, 0, 0], [1, 0, 1]]
STARTS, GOALS = [(0, 0), (0, 2)], [(0, 2), (0, 0)]
PATHS = [[(0, 0), (0, 1), (1, 1), (0, 1), (0, 2)], [(0, 2), (0, 2), (0, 1), (0, 0)]]
MAP_TEXT = "type octile\nheight 2\nwidth 3\nmap\n...\n@.@\n"
INSTANCE_FILES = {
    "a.scen": "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t2\n0\ta.map\t3\t2\t2\t0\t0\t0\t2\n",
    "a.txt": "2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n",
    "a.yaml": "map: {dimensions: [3, 2], obstacles: [[0, 1], [2, 1]]}\nagents:\n"
    "- {name: z, start: [0, 0], goal: [2, 0]}\n- {name: y, start: [2, 0], goal: [0, 0]}\n",
}


def test_each_objective_is_minimized():
    # Agent 0 passes through the goals of two others. They step aside, or it takes a detour.
    obstacles = [[1, 0, 1, 0, 1], [0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]
    starts, goals = [(1, 0), (1, 1), (1, 3)], [(1, 4), (1, 1), (1, 3)]
    shortest = mapf.solve(obstacles, starts, goals)
    assert (shortest.status, shortest.makespan, shortest.lower_bound) == ("solved", 4, 4)
    cheapest = mapf.solve(obstacles, starts, goals, objective="sum-of-costs")
    assert (cheapest.status, cheapest.sum_of_costs, cheapest.lower_bound) == ("solved", 8, 8)
    assert cheapest.makespan == 8
    for result in (shortest, cheapest):
        assert [(path[0], path[-1]) for path in result.paths] == list(
            zip(starts, goals, strict=True)
        )
        assert sum(len(path) - 1 for path in result.paths) == result.sum_of_costs
        assert mapf.check(obstacles, starts, goals, result.paths)


@pytest.mark.parametrize("dtype", [bool, np.uint8, ">i4", np.float32, object])
def test_arrays_read_like_lists(dtype):
    expected = mapf.solve(OBSTACLES, STARTS, GOALS, jobs=1).paths
    array = np.array(OBSTACLES, dtype=dtype)
    strided = np.repeat(array, 2, axis=1)[:, ::2]
    for obstacles in (array, np.asfortranarray(array), strided, list(array), map(list, array)):
        starts, goals = np.array(STARTS, dtype=float), list(np.array(GOALS))
        assert mapf.solve(obstacles, starts, goals, jobs=1).paths == expected


def test_results_without_a_plan():
    unsolvable = mapf.solve([[0, 0, 0]], STARTS, GOALS)
    assert (unsolvable.status, unsolvable.lower_bound) == ("unsolvable", None)
    assert unsolvable.paths is unsolvable.makespan is unsolvable._repr_svg_() is None
    stopped = mapf.solve(OBSTACLES, STARTS, GOALS, time_limit=0)
    assert stopped.status == "stopped"
    assert stopped.lower_bound <= 4


def test_no_agents_need_no_steps():
    result = mapf.solve(OBSTACLES, [], [], time_limit=float("inf"))
    assert (result.status, result.makespan, result.paths) == ("solved", 0, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"obstacles": None}, "obstacles: expected a list or an array, found None"),
        ({"obstacles": []}, "obstacles: expected a width and height from 1 to 2048, found 0x0"),
        ({"obstacles": ["...", "@.@"]}, "obstacles[0]: expected a list or an array, found '...'"),
        ({"obstacles": [[0, 0, 0], [0]]}, "obstacles[1]: expected 3 items as in row 0, found 1"),
        ({"obstacles": [[0, 255]]}, "obstacles[0][1]: expected 0, 1 or a bool, found 255"),
        ({"obstacles": np.array([[0, np.nan]])}, "obstacles[0][1]: expected 0, 1 or a bool"),
        ({"obstacles": np.array([["0"]])}, "obstacles[0][0]: expected 0, 1 or a bool, found '0'"),
        ({"obstacles": np.zeros((2, 3, 3))}, "sides of at most 2048, found (2, 3, 3)"),
        ({"obstacles": np.broadcast_to(0, (10**6, 10**6))}, "found (1000000, 1000000)"),
        ({"starts": [(0, 0), (1, 0)]}, "starts[1]: (1, 0) is an obstacle"),
        ({"starts": [(0, 0), (0, 0)]}, "starts[1]: (0, 0) is also starts[0]"),
        ({"starts": set(STARTS)}, "starts: expected a list or an array, found {"),
        ({"starts": iter(lambda: (0, 0), None)}, "starts: expected at most 10000 items"),
        (
            {"goals": [(0, 0), (2, 1)]},
            "goals[1]: (2, 1) is outside obstacles, whose shape is (2, 3)",
        ),
        (
            {"goals": [(0, -1)]},
            "goals[0]: expected a cell (row, column) of the grid, found (0, -1)",
        ),
        ({"goals": [(0, 0.5)]}, "found (0, 0.5)"),
        ({"goals": [(0, 0, 0)]}, "found (0, 0, 0)"),
        ({"goals": [(0, 0)]}, "goals: expected 2 cells as in starts, found 1"),
        ({"objective": "soc"}, "objective: expected 'makespan' or 'sum-of-costs', found 'soc'"),
        ({"time_limit": -1}, "time_limit: expected 0 or more seconds, found -1"),
        ({"refine_time": float("nan")}, "refine_time: expected 0 or more seconds, found nan"),
        ({"jobs": 0}, "jobs: expected an integer from 1 to 4294967295, found 0"),
        ({"seed": 2**64}, "seed: expected an integer from 0 to"),
    ],
)
def test_errors_name_the_argument_and_the_value(arguments, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        mapf.solve(**{"obstacles": OBSTACLES, "starts": STARTS, "goals": GOALS} | arguments)


def test_check_finds_the_first_violation():
    valid = mapf.check(OBSTACLES, STARTS, GOALS, PATHS)
    assert (bool(valid), valid.violation, valid.makespan, valid.sum_of_costs) == (True, None, 4, 7)
    colliding = np.array([[(0, 0), (0, 1), (0, 2)], [(0, 2), (0, 1), (0, 0)]])
    invalid = mapf.check(OBSTACLES, STARTS, GOALS, colliding)
    assert not invalid
    assert "agents 0 and 1" in invalid.violation
    for paths in ([], [[], []], [[(9, 9)], [(0, 2)]], colliding):
        result = mapf.check(OBSTACLES, STARTS, GOALS, paths)
        assert not result
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    with pytest.raises(ValueError, match=re.escape("paths[1][0]: expected a cell")):
        mapf.check(OBSTACLES, STARTS, GOALS, [[(0, 0)], [7]])


def test_a_result_keeps_its_own_copy_and_can_be_pickled():
    obstacles = np.array(OBSTACLES)
    result = mapf.solve(obstacles, STARTS, GOALS)
    picture = result._repr_svg_()
    obstacles[:] = 0
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.paths, copy.to_svg()) == (result.paths, picture)
    assert "makespan 4" in picture


@pytest.mark.parametrize("name", INSTANCE_FILES)
def test_each_instance_format_is_read(tmp_path, name):
    (tmp_path / "a.map").write_text(MAP_TEXT)
    (tmp_path / name).write_text(INSTANCE_FILES[name])
    names = ["z", "y"] if name == "a.yaml" else []
    assert mapf.read_scenario(tmp_path / name) == mapf.Scenario(OBSTACLES, STARTS, GOALS, names)
    first = mapf.read_scenario(str(tmp_path / name), agent_count=1)
    assert (first.goals, first.agent_names) == (GOALS[:1], names[:1])


def test_file_errors_name_the_file_and_the_remedy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.scen").write_text(INSTANCE_FILES["a.scen"])
    Path("b.map").write_text(MAP_TEXT)
    Path("course").write_text(INSTANCE_FILES["a.txt"])
    with pytest.raises(OSError, match="missing: cannot open"):
        mapf.read_plan("missing")
    with pytest.raises(OSError, match="pass map_path"):
        mapf.read_scenario("a.scen")
    with pytest.raises(ValueError, match=r"course:\d+: .*pass input_format"):
        mapf.read_scenario("course")
    assert mapf.read_scenario("a.scen", map_path="b.map").starts == STARTS
    assert mapf.read_scenario("course", input_format="course").starts == STARTS


def test_plans_are_read_in_the_order_of_the_agents(tmp_path):
    path = tmp_path / "plan"
    path.write_text("Agent 0: (0,0)->(0,1)->\nAgent 1: (1,1)->\n")
    assert mapf.read_plan(path) == [[(0, 0), (0, 1)], [(1, 1)]]
    path.write_text("schedule:\n  y: [{x: 2, y: 0, t: 0}]\n  z: [{x: 1, y: 1, t: 0}]\n")
    assert mapf.read_plan(path, agent_names=["z", "y"]) == [[(1, 1)], [(0, 2)]]
