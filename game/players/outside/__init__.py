"""Runs somebody else's code: a program, a Python file, or a function."""
