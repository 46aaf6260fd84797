"""Square Carpets: cover a mask exactly with the fewest squares, which may overlap."""

from dataclasses import dataclass, field

from . import _native
from ._drawing import Drawable
from ._types import Matrix, Status

__all__ = ["Result", "solve"]


@dataclass(frozen=True)
class Result(Drawable):
    """The best cover found, and what is proved about it.

    Attributes:
        status: "solved" if the cover is optimal, or "stopped" if a limit ended the search.
        lower_bound: No cover has fewer squares.
        squares: Each square as (row, column, side), by its top left corner. None if the search
            stopped before it found a cover.
    """

    status: Status
    lower_bound: int
    squares: list[tuple[int, int, int]] | None
    _floor: _native.Floor = field(repr=False, compare=False)

    @property
    def cost(self) -> int | None:
        """The number of squares."""
        return None if self.squares is None else len(self.squares)

    def to_svg(self) -> str:
        """Draw the cover. Raise ValueError if there is none, or it has over 100,000 squares."""
        if self.squares is None:
            raise ValueError("there is no cover to draw")
        return self._floor.draw(self.squares)


def solve(mask: Matrix, *, time_limit: float | None = None) -> Result:
    """Find the fewest squares whose union is the true cells of `mask`.

    Args:
        mask: A 2-D array or nested lists of booleans, or of 0 and 1, up to 4096x4096.
        time_limit: The seconds after which the best cover so far is returned, or None.

    Raises:
        ValueError: If an argument is invalid.
    """
    floor = _native.Floor(mask)
    return Result(*floor.solve(time_limit), floor)
