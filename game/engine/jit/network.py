"""A neural network with one hidden layer, whose inputs are small counts.

The first layer is a table: for each input and each value that it can have, what that adds to the
hidden units. So an input costs one vector addition, on any processor, and no sum is ever rounded.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from game.engine.jit.lanes import LANES, WIDTH, call_llvm

HIDDEN = 32
VALUES = 49
"""An input runs from 0 to 48. An odd number of rows spreads the inputs over the cache."""

_WORD = ir.IntType(64)
_UNITS = ir.VectorType(ir.IntType(16), HIDDEN)
_WIDE_UNITS = ir.VectorType(ir.IntType(32), HIDDEN)


def network_size(inputs: int) -> int:
    """VALUES rows for each input, then the output weights."""
    return (inputs * VALUES + 1) * HIDDEN


def _spilled(builder: Any, lanes: Any) -> Any:
    """A lane that is chosen at run time is quickest to read from memory."""
    return builder.bitcast(cgutils.alloca_once_value(builder, lanes), _WORD.as_pointer())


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


@intrinsic
def network_output(_: Any, sets: Any, numbers: Any, networks: Any, start: Any, wanted: Any) -> Any:
    """What the network at `networks[start]` makes of each lane whose bit is set in `wanted`.

    Its inputs are the sizes of `sets`, then `numbers`. Both are tuples of lanes.
    """

    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        inputs = [
            _spilled(builder, lanes)
            for group in values[:2]
            for lanes in cgutils.unpack_tuple(builder, group)
        ]
        network = builder.gep(values[2], [values[3]])

        def row(number: int, value: Any) -> Any:
            first = builder.gep(network, [_WORD(number * VALUES * HIDDEN)])
            address = builder.gep(first, [builder.mul(value, _WORD(HIDDEN))])
            return builder.load(builder.bitcast(address, _UNITS.as_pointer()), align=2 * HIDDEN)

        outputs = cgutils.alloca_once_value(builder, ir.VectorType(_WORD, WIDTH)(None))
        before, loop, after = builder.block, *(builder.append_basic_block() for _ in range(2))
        builder.branch(loop)
        builder.position_at_end(loop)
        left = builder.phi(_WORD)
        lane = builder.cttz(left, cgutils.true_bit)
        hidden = _UNITS(None)
        for number, words in enumerate(inputs):
            value = builder.load(builder.gep(words, [lane]))
            if number < len(sets):
                value = call_llvm(builder, "llvm.ctpop", _WORD, value)
            hidden = builder.add(hidden, row(number, value))
        output = _output(builder, hidden, row(len(inputs), _WORD(0)))
        builder.store(output, builder.gep(builder.bitcast(outputs, _WORD.as_pointer()), [lane]))
        rest = builder.and_(left, builder.sub(left, _WORD(1)))
        left.add_incoming(values[4], before)
        left.add_incoming(rest, loop)
        builder.cbranch(builder.icmp_unsigned("!=", rest, _WORD(0)), loop, after)
        builder.position_at_end(after)
        return builder.load(outputs)

    return LANES(sets, numbers, networks, types.int64, types.int64), lower
