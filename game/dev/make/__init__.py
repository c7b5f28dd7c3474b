"""The tools that make the project's own assets."""
