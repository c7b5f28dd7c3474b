"""The launcher's first run. It uses only the standard library, as the launcher does."""
