"""Heuristics, searches, solvers and books.

Imports point one way: five/ uses minimax/, and minimax/ and solver/ use jit/ and the modules here.
Only jit/ imports numba. The modules that hold kernels are imported on first use, so that a window
can open before the engine is loaded.
"""
