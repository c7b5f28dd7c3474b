"""Benchmarks."""

# Imported first because it keeps pygame's greeting off standard output.
from ... import ui  # noqa: F401
