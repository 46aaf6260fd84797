"""The notebook display of results."""

from abc import ABC, abstractmethod


class Drawable(ABC):
    """A result that Jupyter displays as a picture, or as text if it cannot be drawn."""

    @abstractmethod
    def to_svg(self) -> str:
        """Return a self-contained SVG picture, or raise ValueError."""

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except ValueError:
            return None
