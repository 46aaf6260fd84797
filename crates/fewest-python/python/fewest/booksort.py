"""Booksort: sort a permutation with the fewest exchanges of two adjacent blocks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _native
from ._drawing import Drawable
from ._types import Array, Status

__all__ = ["Result", "solve"]


@dataclass(frozen=True)
class Result(Drawable):
    """The shortest move sequence found, and what is proved about it.

    Attributes:
        status: "solved" if the sequence is optimal, or "stopped" if a limit ended the search.
        lower_bound: No sequence has fewer moves.
        moves: Each move (i, j, k) exchanges the slices [i:j] and [j:k] of the current order.
            None if the search stopped before it found a sequence.
    """

    status: Status
    lower_bound: int
    moves: list[tuple[int, int, int]] | None
    _shelf: _native.Shelf = field(repr=False, compare=False)

    @property
    def cost(self) -> int | None:
        """The number of moves. If solved, it is the transposition distance."""
        return None if self.moves is None else len(self.moves)

    def to_svg(self) -> str:
        """Draw each move, with the books numbered by their final positions from 1.

        Raise ValueError if there is no sequence, or there are over 60 books.
        """
        if self.moves is None:
            raise ValueError("there is no move sequence to draw")
        return self._shelf.draw(self.moves)


def solve(
    books: Array | Iterable[object],
    *,
    target: Array | Iterable[object] | None = None,
    time_limit: float | None = None,
) -> Result:
    """Find the fewest block transpositions that sort `books`.

    Args:
        books: A permutation of 0 to n - 1, of 1 to n, or of `target`, with up to 10,000 items.
        target: The goal order, in any labels. Labels are compared by their `str`.
        time_limit: The seconds after which the best sequence so far is returned, or None.

    Raises:
        ValueError: If an argument is invalid.
    """
    shelf = _native.Shelf(books, target)
    return Result(*shelf.solve(time_limit), shelf)
