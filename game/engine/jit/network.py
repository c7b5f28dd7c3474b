"""A neural network with one hidden layer, whose inputs are small counts.

The first layer is a table: for each input and each value that it can have, what that adds to the
hidden units. So an input costs one vector addition, on any processor, and no sum is ever rounded.
"""

import functools
from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .lanes import call_llvm

HIDDEN = 32
_WORD = ir.IntType(64)
_CACHE_LINE = ir.VectorType(_WORD, 8)
_UNITS = ir.VectorType(ir.IntType(16), HIDDEN)
_WIDE_UNITS = ir.VectorType(ir.IntType(32), HIDDEN)


def network_size(inputs: int, values: int) -> int:
    """A row for each of the `values` that each input can have, and then the output weights."""
    return (inputs * values + 1) * HIDDEN


@intrinsic(prefer_literal=True)
def input_buffer(_: Any, words: Any) -> Any:
    """Room on the stack for a constant number of words."""

    def lower(_context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(_CACHE_LINE, size=-(-words.literal_value // _CACHE_LINE.count))
        return builder.bitcast(room, _WORD.as_pointer())

    return types.CPointer(types.int64)(words), lower


def _output(builder: Any, hidden: Any, weights: Any) -> Any:
    zero = _UNITS(None)
    active = builder.select(builder.icmp_signed(">", hidden, zero), hidden, zero)
    products = builder.mul(builder.sext(active, _WIDE_UNITS), builder.sext(weights, _WIDE_UNITS))
    total_type = ir.FunctionType(_WIDE_UNITS.element, [_WIDE_UNITS])
    name = f"llvm.vector.reduce.add.v{HIDDEN}i32"
    total = builder.call(
        cgutils.get_or_insert_function(builder.module, total_type, name), [products]
    )
    return builder.sext(total, _WORD)


def network_of(inputs: int, values: int, lanes: int, stride: int, words: Sequence[int]) -> Any:
    """Gives `output(buffer, networks, start, wanted, like)`, for a kernel to call.

    That is what the network at `networks[start]` makes of each lane whose bit is set in `wanted`.
    In the buffer, each input has `stride` words. The first inputs are sets, to be counted, and
    `words` says how many words each set has in a lane.
    """

    @intrinsic
    def output(_: Any, buffer: Any, networks: Any, start: Any, wanted: Any, like: Any) -> Any:
        return like(buffer, networks, types.int64, types.int64, like), lower

    def lower(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        buffer, networks, start, wanted, like = arguments
        network = builder.gep(networks, [start])

        def row(number: int, value: Any) -> Any:
            first = builder.gep(network, [_WORD(number * values * HIDDEN)])
            address = builder.gep(first, [builder.mul(value, _WORD(HIDDEN))])
            return builder.load(builder.bitcast(address, _UNITS.as_pointer()), align=2 * HIDDEN)

        def input_of(number: int, lane: Any) -> Any:
            def word(part: int) -> Any:
                index = builder.add(lane, _WORD(number * stride + part * lanes))
                return builder.load(builder.gep(buffer, [index]))

            if number >= len(words):
                return word(0)
            counts = [
                call_llvm(builder, "llvm.ctpop", _WORD, word(n)) for n in range(words[number])
            ]
            return functools.reduce(builder.add, counts)

        outputs = cgutils.alloca_once_value(builder, like.type(None))
        before, loop, after = builder.block, *(builder.append_basic_block() for _ in range(2))
        builder.branch(loop)
        builder.position_at_end(loop)
        left = builder.phi(_WORD)
        lane = builder.cttz(left, cgutils.true_bit)
        hidden = _UNITS(None)
        for number in range(inputs):
            hidden = builder.add(hidden, row(number, input_of(number, lane)))
        output = _output(builder, hidden, row(inputs, _WORD(0)))
        builder.store(output, builder.gep(builder.bitcast(outputs, _WORD.as_pointer()), [lane]))
        rest = builder.and_(left, builder.sub(left, _WORD(1)))
        left.add_incoming(wanted, before)
        left.add_incoming(rest, loop)
        builder.cbranch(builder.icmp_unsigned("!=", rest, _WORD(0)), loop, after)
        builder.position_at_end(after)
        return builder.load(outputs)

    return output
