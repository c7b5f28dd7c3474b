"""The depth-limited search and its heuristics."""
