"""A neural network with one hidden layer, whose inputs are small counts.

The first layer is a table: for each input and each value that it can have, what that adds to the
hidden units. So an input costs one vector addition, on any processor, and no sum is ever rounded.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .lanes import LANES, WIDTH, call_llvm

HIDDEN = 32
VALUES = 49
"""An input runs from 0 to 48. An odd number of rows spreads the inputs over the cache."""

_WORD = ir.IntType(64)
_LANES = ir.VectorType(_WORD, WIDTH)
_UNITS = ir.VectorType(ir.IntType(16), HIDDEN)
_WIDE_UNITS = ir.VectorType(ir.IntType(32), HIDDEN)


def network_size(inputs: int) -> int:
    """VALUES rows for each input, then the output weights."""
    return (inputs * VALUES + 1) * HIDDEN


@intrinsic(prefer_literal=True)
def input_buffer(_: Any, inputs: Any) -> Any:
    """Room on the stack for a constant number of inputs, each of them in every lane."""

    def lower(_context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(_LANES, size=inputs.literal_value)
        return builder.bitcast(room, _WORD.as_pointer())

    return types.CPointer(types.int64)(inputs), lower


@intrinsic
def set_input(_: Any, buffer: Any, number: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        inputs = builder.bitcast(values[0], _LANES.as_pointer())
        builder.store(values[2], builder.gep(inputs, [values[1]]))
        return context.get_dummy_value()

    return types.void(buffer, types.int64, lanes), lower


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


@intrinsic(prefer_literal=True)
def network_output(
    _: Any, buffer: Any, sets: Any, inputs: Any, networks: Any, start: Any, wanted: Any
) -> Any:
    """What the network at `networks[start]` makes of each lane whose bit is set in `wanted`.

    Of the buffer's `inputs`, the first `sets` are bits to be counted. Both are constants.
    """

    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        network = builder.gep(values[3], [values[4]])

        def row(number: int, value: Any) -> Any:
            first = builder.gep(network, [_WORD(number * VALUES * HIDDEN)])
            address = builder.gep(first, [builder.mul(value, _WORD(HIDDEN))])
            return builder.load(builder.bitcast(address, _UNITS.as_pointer()), align=2 * HIDDEN)

        outputs = cgutils.alloca_once_value(builder, _LANES(None))
        before, loop, after = builder.block, *(builder.append_basic_block() for _ in range(2))
        builder.branch(loop)
        builder.position_at_end(loop)
        left = builder.phi(_WORD)
        lane = builder.cttz(left, cgutils.true_bit)
        hidden = _UNITS(None)
        for number in range(inputs.literal_value):
            value = builder.load(builder.gep(values[0], [builder.add(lane, _WORD(number * WIDTH))]))
            if number < sets.literal_value:
                value = call_llvm(builder, "llvm.ctpop", _WORD, value)
            hidden = builder.add(hidden, row(number, value))
        output = _output(builder, hidden, row(inputs.literal_value, _WORD(0)))
        builder.store(output, builder.gep(builder.bitcast(outputs, _WORD.as_pointer()), [lane]))
        rest = builder.and_(left, builder.sub(left, _WORD(1)))
        left.add_incoming(values[5], before)
        left.add_incoming(rest, loop)
        builder.cbranch(builder.icmp_unsigned("!=", rest, _WORD(0)), loop, after)
        builder.position_at_end(after)
        return builder.load(outputs)

    return LANES(buffer, sets, inputs, networks, types.int64, types.int64), lower
