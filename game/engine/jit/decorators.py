"""The two decorators that every kernel is built with."""

import shutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from ...rules import bits
from ..signals import count_node
from .cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so reference counting and division checks would only slow them.
# Nothing calls them from C, and a wrapper for that would compile each body a second time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: Function) -> Function:
    """Let kernels call `function`, at no cost for the call."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function that runs without the GIL.

    One explicit signature keeps a cached recursive kernel from crashing on its second run.
    """

    def compile_or_load(function: Function) -> Function:
        decorate = numba.njit(signature, nogil=True, cache=True, **_OPTIONS)
        users_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_folder())
        try:
            return cast(Function, decorate(function))
        except Exception:
            # A damaged cache fails in many ways; a real fault will simply be raised again.
            shutil.rmtree(cache_folder(), ignore_errors=True)
            return cast(Function, numba.njit(signature, nogil=True, **_OPTIONS)(function))
        finally:
            numba.config.CACHE_DIR = users_folder

    return compile_or_load


for _helper in (bits.playable, bits.four_starts, bits.any_four, bits.gaps_in_threes, bits.threats):
    inlined(_helper)
inlined(count_node)
