"""The coach, as every screen with a board shows it."""
