"""Seats, matches, the background thinker, the coach and the arena. Nothing here needs pygame."""
