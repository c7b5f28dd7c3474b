"""Benchmarks, and the tools that make the project's own assets."""
