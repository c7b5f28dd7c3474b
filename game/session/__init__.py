"""A match, and a game in progress. Nothing here needs a window."""
