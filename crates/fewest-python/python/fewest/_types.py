"""The types that the solvers' signatures share."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeAlias


class Array(Protocol):
    """An array of numpy, pandas or a similar library."""

    def __array__(self) -> Any: ...


Matrix: TypeAlias = Array | Iterable[Iterable[float]]
Cell: TypeAlias = tuple[int, int]
Status: TypeAlias = Literal["solved", "unsolvable", "stopped"]
