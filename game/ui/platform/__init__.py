"""The operating system's side of things: the window, input and sound."""
