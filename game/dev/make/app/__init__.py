"""The double-click app: Python, our dependencies and our own source in one folder."""
