"""Which languages the user has told their system that they read."""

import os
import sys

import pygame


def preferred_locales() -> list[str]:
    """Best first. As for any gettext program, LANGUAGE goes before the system's own choice."""
    wanted = [each for each in os.environ.get("LANGUAGE", "").split(":") if each]
    if sys.platform in ("win32", "darwin"):
        return wanted + [
            f"{each['language']}_{each['country'] or ''}"
            for each in pygame.system.get_pref_locales()
        ]
    # SDL would read LANG alone, and miss the two that override it.
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return [*wanted, next(filter(None, settings), "C")]
