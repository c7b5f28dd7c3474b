"""Facts about positions and games. The sentences for them are in text/."""
