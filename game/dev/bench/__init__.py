"""Benchmarks."""

# Imported first because it keeps pygame's greeting off standard output.
import game.ui  # noqa: F401
