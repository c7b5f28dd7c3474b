"""The way into the window. It checks pygame before importing anything that relies on it."""

import importlib

from ..rules.errors import FourfallError
from ..session.series import Series


def open_window(series: Series | None = None) -> int:
    try:
        is_sound = getattr(importlib.import_module("pygame"), "IS_CE", False)
    except ImportError:
        is_sound = False
    if not is_sound:
        raise FourfallError(
            "the window needs pygame-ce, which is missing or overwritten by another pygame. "
            "Run: pip uninstall -y pygame pygame-ce, and then: pip install pygame-ce"
        )
    from .startup import run_window

    run_window(series)
    return 0
