"""One object for each mode."""
