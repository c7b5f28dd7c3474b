"""A cache for drawn pictures, limited by their size so that resizing cannot fill the memory."""

import functools
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from pygame import Surface

Arguments = ParamSpec("Arguments")
# The busiest screen needs 1.8 windows of pictures. The spare pixels hold an animation's frames.
_WINDOWS_OF_PIXELS, _SPARE_PIXELS = 2, 2_500_000


class _Cache:
    def __init__(self) -> None:
        self.budget = _SPARE_PIXELS
        self._pixels = 0
        self._sprites: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable, draw: Callable[[], Surface]) -> Surface:
        if key in self._sprites:
            self._sprites.move_to_end(key)
            return self._sprites[key]
        sprite = draw()
        self._sprites[key] = sprite
        self._pixels += _cost(sprite)
        while self._pixels > self.budget and len(self._sprites) > 1:
            self._pixels -= _cost(self._sprites.popitem(last=False)[1])
        return sprite


def _cost(sprite: Surface) -> int:
    return sprite.width * sprite.height + 500


_cache = _Cache()


def fit_budget_to(screen: Surface) -> None:
    _cache.budget = _SPARE_PIXELS + _WINDOWS_OF_PIXELS * screen.width * screen.height


def sprite(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Cache a drawing function. Callers must not change what it returns."""

    @functools.wraps(draw)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        return _cache.get((draw, args, *kwargs.items()), lambda: draw(*args, **kwargs))

    return cached
