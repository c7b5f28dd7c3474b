"""The search tree view."""
