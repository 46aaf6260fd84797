import _thread
import re
import runpy
import signal
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import fewest

CELLS = [(row, column) for row in range(16) for column in range(16)]
ROWS, COLUMNS = np.indices((1000, 1000))
# Each of these NP-hard instances is many times larger than any that can be proved optimal.
ENDLESS_CALLS = {
    "mapf": lambda: fewest.mapf.solve(
        np.zeros((16, 16)), CELLS[:200], CELLS[:-201:-1], objective="sum-of-costs", time_limit=None
    ),
    "carpets": lambda: fewest.carpets.solve(
        (ROWS % 4 > 0)
        | ((COLUMNS + ROWS // 2) % 4 > 0)
        | (np.random.default_rng(1).random(ROWS.shape) < 0.03)
    ),
    "booksort": lambda: fewest.booksort.solve(
        [6 * block + book for block in range(100) for book in (5, 4, 3, 2, 1, 6)]
    ),
}


def test_the_readme_example_runs(tmp_path):
    readme = (Path(__file__).parents[1] / "README.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    script = tmp_path / "example.py"
    script.write_text(example)
    runpy.run_path(str(script))


@pytest.mark.parametrize("name", ENDLESS_CALLS)
def test_a_solve_releases_the_gil_and_is_interrupted(name):
    def interrupt_native_call():
        # This thread runs during the call only if the call releases the GIL.
        while not is_in_native_solve.is_set():
            time.sleep(0.01)
        _thread.interrupt_main()

    def observe_call(_frame, event, function):
        if event == "c_call" and function.__name__ == "solve":
            is_in_native_solve.set()

    is_in_native_solve = threading.Event()
    # A background job inherits SIGINT as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_native_call, daemon=True).start()
    sys.setprofile(observe_call)
    try:
        with pytest.raises(KeyboardInterrupt):
            ENDLESS_CALLS[name]()
    finally:
        sys.setprofile(None)
    assert fewest.booksort.solve([2, 1]).cost == 1
