"""Importing this compiles all of the five-in-a-row engine."""

from .context import put_stones
from .proof import prove
from .search import search

__all__ = ["prove", "put_stones", "search"]
