"""Fourfall's Python API: all that `game` exports, under a name that your own files do not hide.

>>> solve("4453")
-2
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game import *  # noqa: F403
else:
    from fourfall._loading import load as _load

    _package = _load()
    __all__ = list(_package.__all__)
    globals().update({name: getattr(_package, name) for name in __all__})
