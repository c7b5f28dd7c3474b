"""Rules, positions and outcomes. Nothing here needs pygame or numba."""
