"""Facts in, whole sentences out. Everything that the window says is here."""
