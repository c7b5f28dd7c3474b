"""Several numbers that are worked on at once, such as one for each column.

An operator does to each lane what it would do to a number, so the same helper serves one
board or all of its children. A comparison gives -1 (every bit set) or 0 in each lane,
and `>>` brings in zeros, so mask what you shift out of a negative number.
LLVM turns all this into the widest vector instructions that the processor has.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes: TypeAlias = int
"""For readers and type checkers; numba infers the real type."""

_WORD, _INDEX, _FLOAT = ir.IntType(64), ir.IntType(32), ir.FloatType()


class _LanesType(types.Type):
    def __init__(self, count: int, bits: int = 64, is_float: bool = False) -> None:
        self.count, self.bits, self.is_float = count, bits, is_float
        super().__init__(name=f"Lanes({count}, {'float' if is_float else bits})")

    @property
    def vector(self) -> Any:
        return ir.VectorType(_FLOAT if self.is_float else ir.IntType(self.bits), self.count)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: _LanesType) -> None:
        super().__init__(manager, lanes_type, lanes_type.vector)


def _widest(*argument_types: Any) -> Any:
    return next((each for each in argument_types if isinstance(each, _LanesType)), types.int64)


def _picked(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    """The lanes of `second` are numbered after those of `first`."""
    numbers = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(numbers))(numbers))


def _operands(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments in one type: a plain number is copied into every lane."""
    common = _widest(*signature.args)
    operands = []
    for value, value_type in zip(arguments, signature.args, strict=True):
        if not isinstance(value_type, _LanesType):
            is_float = getattr(common, "is_float", False)
            plain = types.float32 if is_float else types.int64
            value = context.cast(builder, value, value_type, plain)
            if isinstance(common, _LanesType):
                narrow = value if is_float else builder.trunc(value, common.vector.element)
                first = builder.insert_element(common.vector(None), narrow, _WORD(0))
                value = _picked(builder, first, first, [0] * common.count)
        operands.append(value)
    return operands


def call_llvm(builder: Any, name: str, result_type: Any, *operands: Any) -> Any:
    kind = operands[0].type
    suffix = "i64" if kind == _WORD else f"v{kind.count}{kind.element}"
    function_type = ir.FunctionType(result_type, [operand.type for operand in operands])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"{name}.{suffix}")
    return builder.call(function, operands)


def _define(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    def result_type(*argument_types: Any) -> Any:
        common = _widest(*argument_types)
        return common if isinstance(common, _LanesType) else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return emit(builder, *_operands(context, builder, signature, arguments))

    if arity == 1:
        type_callable(function)(lambda _: lambda value: result_type(value))
        lower_builtin(function, _LanesType)(lower)
        return
    type_callable(function)(lambda _: lambda left, right: result_type(left, right))
    for pair in ((_LanesType,) * 2, (_LanesType, types.Number), (types.Number, _LanesType)):
        lower_builtin(function, *pair)(lower)


def _has_floats(value: Any) -> bool:
    return isinstance(getattr(value.type, "element", None), ir.FloatType)


def _instruction(name: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, f"f{name}" if _has_floats(a) else name)(a, b)


def _compared(builder: Any, symbol: str, a: Any, b: Any) -> Any:
    return (builder.fcmp_ordered if _has_floats(a) else builder.icmp_signed)(symbol, a, b)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), a.type)


def _extreme(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(_compared(builder, symbol, a, b), a, b)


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
_define(
    operator.invert,
    1,
    lambda builder, value: builder.xor(value, value.type([-1] * value.type.count)),
)
_define(operator.neg, 1, lambda builder, value: builder.sub(value.type(None), value))


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., int]:
    return cast(Callable[..., int], intrinsic(prefer_literal=True)(definition))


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
def bit_length(_: Any, number: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return builder.sub(_WORD(64), builder.ctlz(value, cgutils.false_bit))

    return _primitive(types.int64, (number,), emit)


@_intrinsic
def reversed_bytes(_: Any, value: Any) -> Any:
    return _elementwise("llvm.bswap", value)


@_intrinsic
def where(_: Any, test: Any, if_set: Any, if_zero: Any) -> Any:
    """`if_set` where `test` is not zero, and `if_zero` elsewhere."""

    def emit(builder: Any, tested: Any, yes: Any, no: Any) -> Any:
        return builder.select(_compared(builder, "!=", tested, tested.type(None)), yes, no)

    return _primitive(_widest(test, if_set, if_zero), (test, if_set, if_zero), emit)


@_intrinsic
def largest(_: Any, lanes: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        most = call_llvm(builder, "llvm.vector.reduce.smax", value.type.element, value)
        return builder.sext(most, _WORD)

    return _primitive(types.int64, (lanes,), emit)


@_intrinsic
def total(_: Any, lanes: Any) -> Any:
    """Floats are added in one fixed order, so that every processor gets the same sum."""

    def emit(builder: Any, value: Any) -> Any:
        if not lanes.is_float:
            whole = call_llvm(builder, "llvm.vector.reduce.add", value.type.element, value)
            return builder.sext(whole, _WORD)
        while half := value.type.count // 2:
            parts = (_picked(builder, value, value, range(at, at + half)) for at in (0, half))
            value = builder.fadd(*parts)
        return builder.extract_element(value, _WORD(0))

    return _primitive(types.float32 if lanes.is_float else types.int64, (lanes,), emit)


@_intrinsic
def lowest_bit(_: Any, number: Any) -> Any:
    """Its place, in a number that is not zero."""
    return _primitive(
        types.int64, (number,), lambda builder, value: builder.cttz(value, cgutils.true_bit)
    )


@_intrinsic
def negative_lanes(_: Any, lanes: Any) -> Any:
    """A bit for each lane that is below zero, as a true comparison is."""

    def emit(builder: Any, value: Any) -> Any:
        signs = builder.icmp_signed("<", value, value.type(None))
        return builder.zext(builder.bitcast(signs, ir.IntType(lanes.count)), _WORD)

    return _primitive(types.int64, (lanes,), emit)


def _with_constants(result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """For a primitive that takes its arguments as they are."""
    return result(*arguments), lambda _context, builder, _signature, values: emit(builder, *values)


@_intrinsic
def numbered_lanes(_: Any, count: Any, bits: Any) -> Any:
    """0, 1, 2 and so on. Both arguments are constants."""
    lanes = _LanesType(count.literal_value, bits.literal_value)
    return _with_constants(lanes, (count, bits), lambda *_: lanes.vector(list(range(lanes.count))))


@_intrinsic
def float_lanes(_: Any, count: Any) -> Any:
    """A constant number of zeros, of 32 bits."""
    lanes = _LanesType(count.literal_value, 32, is_float=True)
    return _with_constants(lanes, (count,), lambda *_: lanes.vector(None))


@_intrinsic
def converted(_: Any, lanes: Any, like: Any) -> Any:
    """To wider whole numbers, or to or from floats."""
    name = "sitofp" if like.is_float else "fptosi" if lanes.is_float else "sext"
    return _with_constants(
        like, (lanes, like), lambda builder, value, _: getattr(builder, name)(value, like.vector)
    )


@_intrinsic
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def emit(builder: Any, value: Any, number: Any) -> Any:
        return builder.sext(builder.extract_element(value, number), _WORD)

    return _with_constants(types.int64, (lanes, types.int64), emit)


@_intrinsic
def joined(_: Any, first: Any, second: Any) -> Any:
    """Twice as many lanes."""
    lanes = _LanesType(2 * first.count, first.bits, first.is_float)
    return _with_constants(
        lanes, (first, second), lambda builder, a, b: _picked(builder, a, b, range(lanes.count))
    )


@_intrinsic
def lanes_from(_: Any, lanes: Any, start: Any, count: Any) -> Any:
    """`count` lanes from `start` on, with 0 where there is none. Both are constants."""
    wanted = range(start.literal_value, start.literal_value + count.literal_value)

    def emit(builder: Any, value: Any, *_: Any) -> Any:
        numbers = (each if 0 <= each < lanes.count else lanes.count for each in wanted)
        return _picked(builder, value, value.type(None), numbers)

    result = _LanesType(len(wanted), lanes.bits, lanes.is_float)
    return _with_constants(result, (lanes, start, count), emit)


@_intrinsic
def reversed_lanes(_: Any, lanes: Any) -> Any:
    backwards = range(lanes.count)[::-1]
    return _with_constants(
        lanes, (lanes,), lambda builder, value: _picked(builder, value, value, backwards)
    )


@_intrinsic
def word_of(_: Any, lanes: Any, index: Any) -> Any:
    """Narrow lanes, 64 bits at a time."""

    def emit(builder: Any, value: Any, number: Any) -> Any:
        words = builder.bitcast(value, ir.VectorType(_WORD, lanes.count * lanes.bits // 64))
        return builder.extract_element(words, number)

    return _with_constants(types.int64, (lanes, types.int64), emit)


def _address(builder: Any, pointer: Any, index: Any, lanes: _LanesType) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), lanes.vector.as_pointer())


@_intrinsic
def load_lanes(_: Any, pointer: Any, index: Any, like: Any) -> Any:
    """Lanes of the same shape as `like`, from `pointer[index]` on."""

    def emit(builder: Any, base: Any, offset: Any, _: Any) -> Any:
        return builder.load(_address(builder, base, offset, like), align=like.bits // 8)

    return _with_constants(like, (pointer, types.int64, like), emit)


@_intrinsic
def store_lanes(_: Any, pointer: Any, index: Any, lanes: Any) -> Any:
    def emit(builder: Any, base: Any, offset: Any, value: Any) -> Any:
        builder.store(value, _address(builder, base, offset, lanes), align=lanes.bits // 8)
        return value

    return _with_constants(lanes, (pointer, types.int64, lanes), emit)


@_intrinsic
def gather(_: Any, words: Any, index: Any, count: Any) -> Any:
    """`words[index]`, for one index or the first `count` lanes of them. That is a constant."""

    def emit(builder: Any, base: Any, offsets: Any, _: Any) -> Any:
        if offsets.type == _WORD:
            return builder.load(builder.gep(base, [offsets]))
        result = offsets.type(None)
        for number in range(count.literal_value):
            offset = builder.extract_element(offsets, _WORD(number))
            word = builder.load(builder.gep(base, [offset]))
            result = builder.insert_element(result, word, _WORD(number))
        return result

    return _with_constants(_widest(index), (words, _widest(index), count), emit)
