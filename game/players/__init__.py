"""Whatever can take a seat, and the thread that it thinks in."""
