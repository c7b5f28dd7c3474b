"""Exact scores for the 7x6 board: the solver and its books."""
