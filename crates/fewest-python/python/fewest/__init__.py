"""Provably optimal solvers: multi-agent path finding, square covers and block transpositions."""

from . import booksort, carpets, mapf
from ._native import VERSION

__all__ = ["booksort", "carpets", "mapf"]
__version__ = VERSION
