"""Scores worked out in advance."""
