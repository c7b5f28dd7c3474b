"""A neural network with one hidden layer, run on all lanes at once."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from game.engine.jit.lanes import LANES, WIDTH

HIDDEN = 16

_RESOLUTION = 1024.0
_INDEX = ir.IntType(32)
_FLOAT = ir.FloatType()


def network_size(inputs: int) -> int:
    """A row of weights for each input, then the biases, then the output weights."""
    return (inputs + 2) * HIDDEN


def _shuffle(builder: Any, vector: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(picks))(picks))


@intrinsic
def network_output(_: Any, seen: Any, networks: Any, start: Any) -> Any:
    """`relu(seen @ weights + biases) @ output` in 1024ths, for the network at `networks[start]`.

    `seen` is a tuple of lanes. The sums are unrolled, with two hidden units to a vector.
    """
    inputs = len(seen)

    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        network = builder.gep(values[1], [values[2]])
        units = range(0, HIDDEN, 2)

        def weights(row: int, unit: int) -> Any:
            address = builder.gep(network, [_INDEX(row * HIDDEN + unit)])
            pair = builder.bitcast(address, ir.VectorType(_FLOAT, 2).as_pointer())
            return _shuffle(builder, builder.load(pair, align=4), [0, 1] * WIDTH)

        def add_product(total: Any, left: Any, right: Any) -> Any:
            # Only fusing is allowed: reordering would chain the independent sums together.
            product = builder.fmul(left, right, flags=["contract"])
            return builder.fadd(total, product, flags=["contract"])

        hidden = {unit: weights(inputs, unit) for unit in units}
        for row in range(inputs):
            narrow = builder.trunc(
                builder.extract_value(values[0], row), ir.VectorType(_INDEX, WIDTH)
            )
            doubled = _shuffle(builder, narrow, [index // 2 for index in range(2 * WIDTH)])
            feature = builder.sitofp(doubled, ir.VectorType(_FLOAT, 2 * WIDTH))
            for unit in units:
                hidden[unit] = add_product(hidden[unit], feature, weights(row, unit))

        total = zero = ir.VectorType(_FLOAT, 2 * WIDTH)(None)
        for unit in units:
            active = builder.select(
                builder.fcmp_ordered(">", hidden[unit], zero), hidden[unit], zero
            )
            total = add_product(total, active, weights(inputs + 1, unit))
        halves = [_shuffle(builder, total, list(range(half, 2 * WIDTH, 2))) for half in (0, 1)]
        scaled = builder.fmul(builder.fadd(*halves), halves[0].type([_RESOLUTION] * WIDTH))
        whole = builder.fptosi(scaled, ir.VectorType(_INDEX, WIDTH))
        return builder.sext(whole, ir.VectorType(ir.IntType(64), WIDTH))

    return LANES(seen, networks, types.int64), lower
