"""Benchmarks, and the tools that make the project's own assets."""

# Imported first because it keeps pygame's greeting off standard output.
import game.ui  # noqa: F401
