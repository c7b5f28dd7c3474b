"""Eight numbers that are worked on at once, one for each column and a spare.

An operator does to each lane what it would do to a number, so the same helper serves one
board or all seven of its children. A comparison gives -1 (every bit set) or 0 in each lane,
and `>>` brings in zeros, so mask what you shift out of a negative number.
LLVM turns all this into the widest vector instructions that the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes: TypeAlias = int
"""For readers and type checkers; numba infers the real type."""

WIDTH = 8
_WORD = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, WIDTH)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: _LanesType) -> None:
        super().__init__(manager, lanes_type, _WORDS)


LANES = _LanesType()


def _widest(*argument_types: Any) -> Any:
    return LANES if LANES in argument_types else types.int64


def _operands(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments in one type: a plain number is copied into every lane."""
    common = _widest(*signature.args)
    operands = []
    for value, value_type in zip(arguments, signature.args, strict=True):
        if value_type != LANES:
            value = context.cast(builder, value, value_type, types.int64)
            if common == LANES:
                first = builder.insert_element(_WORDS(None), value, _WORD(0))
                everywhere = ir.VectorType(ir.IntType(32), WIDTH)(None)
                value = builder.shuffle_vector(first, first, everywhere)
        operands.append(value)
    return operands


def call_llvm(builder: Any, name: str, result_type: Any, *operands: Any) -> Any:
    suffix = "i64" if operands[0].type == _WORD else f"v{WIDTH}i64"
    function_type = ir.FunctionType(result_type, [operand.type for operand in operands])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"{name}.{suffix}")
    return builder.call(function, operands)


def _define(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    def result_type(*argument_types: Any) -> Any:
        return LANES if LANES in argument_types else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, *_operands(context, builder, signature, arguments))

    if arity == 1:
        type_callable(function)(lambda _: lambda value: result_type(value))
        lower_builtin(function, _LanesType)(lower)
        return
    type_callable(function)(lambda _: lambda left, right: result_type(left, right))
    for pair in ((_LanesType,) * 2, (_LanesType, types.Integer), (types.Integer, _LanesType)):
        lower_builtin(function, *pair)(lower)


def _instruction(name: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, name)(a, b)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), _WORDS)


def _extreme(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.icmp_signed(symbol, a, b), a, b)


for _plain, _in_place, _name in (
    (operator.add, operator.iadd, "add"),
    (operator.sub, operator.isub, "sub"),
    (operator.mul, operator.imul, "mul"),
    (operator.and_, operator.iand, "and_"),
    (operator.or_, operator.ior, "or_"),
    (operator.xor, operator.ixor, "xor"),
    (operator.lshift, operator.ilshift, "shl"),
    (operator.rshift, operator.irshift, "lshr"),
):
    _define(_plain, 2, _instruction(_name))
    _define(_in_place, 2, _instruction(_name))
for _test, _symbol in (
    (operator.eq, "=="),
    (operator.ne, "!="),
    (operator.lt, "<"),
    (operator.ge, ">="),
):
    _define(_test, 2, _comparison(_symbol))
_define(max, 2, _extreme(">"))
_define(min, 2, _extreme("<"))
_define(operator.invert, 1, lambda builder, value: builder.xor(value, _WORDS([-1] * WIDTH)))
_define(operator.neg, 1, lambda builder, value: builder.sub(_WORDS(None), value))


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    return cast(Callable[..., int], intrinsic(definition))


def _primitive(result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_operands(context, builder, signature, values))

    return result(*arguments), lower


def _elementwise(name: str, value: Any) -> Any:
    return _primitive(
        _widest(value), (value,), lambda builder, bits: call_llvm(builder, name, bits.type, bits)
    )


@_intrinsic
def popcount(_: Any, value: Any) -> Any:
    return _elementwise("llvm.ctpop", value)


@_intrinsic
def reversed_bytes(_: Any, value: Any) -> Any:
    return _elementwise("llvm.bswap", value)


@_intrinsic
def where(_: Any, test: Any, if_set: Any, if_zero: Any) -> Any:
    """`if_set` where `test` is not zero, and `if_zero` elsewhere."""

    def emit(builder: Any, tested: Any, yes: Any, no: Any) -> Any:
        return builder.select(builder.icmp_signed("!=", tested, tested.type(None)), yes, no)

    return _primitive(_widest(test, if_set, if_zero), (test, if_set, if_zero), emit)


@_intrinsic
def largest(_: Any, lanes: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return call_llvm(builder, "llvm.vector.reduce.smax", _WORD, value)

    return _primitive(types.int64, (lanes,), emit)


@_intrinsic
def negative_lanes(_: Any, lanes: Any) -> Any:
    """A bit for each lane that is below zero, as a true comparison is."""

    def emit(builder: Any, value: Any) -> Any:
        signs = builder.icmp_signed("<", value, _WORDS(None))
        return builder.zext(builder.bitcast(signs, ir.IntType(WIDTH)), _WORD)

    return _primitive(types.int64, (lanes,), emit)


@_intrinsic
def lane_numbers(_: Any) -> Any:
    return _primitive(LANES, (), lambda _builder: _WORDS(list(range(WIDTH))))


@_intrinsic
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.int64(lanes, types.int64), lower


@_intrinsic
def gather(_: Any, words: Any, index: Any) -> Any:
    """`words[index]`, for one index or a lane of them."""

    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        base, offsets = values
        if offsets.type == _WORD:
            return builder.load(builder.gep(base, [offsets]))
        result = _WORDS(None)
        for number in range(WIDTH - 1):
            offset = builder.extract_element(offsets, _WORD(number))
            word = builder.load(builder.gep(base, [offset]))
            result = builder.insert_element(result, word, _WORD(number))
        return result

    return _widest(index)(words, _widest(index)), lower
