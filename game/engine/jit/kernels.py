"""What every kernel is built with: two decorators, the types of its signature, and bare pointers.

`WORD(WORD_ARRAY, WORD)` is the signature of a kernel that gives a word. A recursive kernel passes
pointers on far more cheaply than arrays.
"""

import shutil
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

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

    # The cache's folder is a global setting of numba's, and two threads may load kernels at once.
    @global_compiler_lock
    def compile_or_load(function: Function) -> Function:
        # Numba names its cache files by this, and one source file may serve several boards.
        function.__qualname__ = f"{function.__module__.split('.')[-2]}.{function.__name__}"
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

    return cast(Callable[[Function], Function], compile_or_load)


for _helper in (bits.playable, bits.four_starts, bits.gaps_in_threes):
    inlined(_helper)
inlined(count_node)


NOTHING = types.void
WORD = types.int64
WORD_ARRAY = types.int64[::1]
WORD_MATRIX = types.int64[:, ::1]
WORD_POINTER = types.CPointer(types.int64)
BYTES = numba.typeof(b"")
BYTE_ARRAY = types.int8[::1]
SHORT_ARRAY = types.int16[::1]
SHORT_POINTER = types.CPointer(types.int16)
INT_ARRAY = types.int32[::1]
INT_POINTER = types.CPointer(types.int32)
FLOAT_ARRAY = types.float32[::1]
FLOAT_POINTER = types.CPointer(types.float32)


def tuple_of(fields: list[Any], named: type | None = None) -> Any:
    """The type of a tuple with these fields, or of the NamedTuple class `named`."""
    return types.BaseTuple.from_types(fields, named)


Pointer: TypeAlias = Any


@intrinsic
def pointer_to(_: Any, array: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), lower


@intrinsic
def prefetch(_: Any, words: Any, index: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        flag = ir.IntType(32)
        address = builder.bitcast(builder.gep(values[0], [values[1]]), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading, into_every_cache, as_data = flag(0), flag(3), flag(1)
        builder.call(function, [address, for_reading, into_every_cache, as_data])
        return context.get_dummy_value()

    return types.void(words, types.int64), lower
