"""A reader and a writer for each way of writing a position."""
