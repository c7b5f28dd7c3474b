"""The searches for five in a row."""
