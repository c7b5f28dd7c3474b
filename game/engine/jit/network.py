"""The tiny network that picks which move the solver tries first.

Its weights change only the solver's speed, never a score. `game.bench.ordering` trains them.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from game.engine.jit.lanes import LANES, WIDTH
from game.engine.solver.features import FEATURES

HIDDEN = 16
NETWORK_SIZE = (FEATURES + 2) * HIDDEN
"""A row of weights for each feature, then the biases, then the output weights."""

_RESOLUTION = 1024.0
_INDEX = ir.IntType(32)
_FLOAT = ir.FloatType()


def _shuffle(builder: Any, vector: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(picks))(picks))


@intrinsic
def promise(_: Any, seen: Any, networks: Any, start: Any) -> Any:
    """Higher in the lanes whose move is likely to prove its score cheaply.

    It is `relu(seen @ weights + biases) @ output`, unrolled, with two hidden units to a vector.
    """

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

        hidden = {unit: weights(FEATURES, unit) for unit in units}
        for row in range(FEATURES):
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
            total = add_product(total, active, weights(FEATURES + 1, unit))
        halves = [_shuffle(builder, total, list(range(half, 2 * WIDTH, 2))) for half in (0, 1)]
        scaled = builder.fmul(builder.fadd(*halves), halves[0].type([_RESOLUTION] * WIDTH))
        whole = builder.fptosi(scaled, ir.VectorType(_INDEX, WIDTH))
        return builder.sext(whole, ir.VectorType(ir.IntType(64), WIDTH))

    return LANES(seen, networks, types.int64), lower
