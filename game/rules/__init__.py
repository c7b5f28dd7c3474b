"""Positions, outcomes and notation. Nothing here needs pygame or numba."""
