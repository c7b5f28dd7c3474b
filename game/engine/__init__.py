"""Heuristics, searches, solvers and books.

Only `kernels` imports numba, and the other modules import it on first use, so that
a window can open before the engine is loaded.
"""
