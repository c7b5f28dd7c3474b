"""Runs somebody else's Python function: from a file in a child process, or as an object."""
