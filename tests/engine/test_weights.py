import io

import numpy as np
import pytest
from support import random_position

from fourfall.bootstrap import asset
from fourfall.engine.jit.network import HIDDEN
from fourfall.engine.solver import solver
from fourfall.engine.solver.describe import describe_moves
from fourfall.engine.solver.move_order import FEATURES, VALUES
from fourfall.engine.solver.weights import as_tables, fallback_weights, load_weights
from fourfall.rules.rules import Rules

BUNDLED = asset(solver.NETWORKS_FILE)


def changed(where, value, save=np.save):
    weights, file = np.load(BUNDLED), io.BytesIO()
    weights[where] = value
    save(file, weights)
    return file.getvalue()


DAMAGED = {
    "missing": None,
    "empty": b"",
    "cut short": BUNDLED.read_bytes()[:5000],
    "broken header": BUNDLED.read_bytes().replace(b"}", b"(", 1),
    "an archive": changed(0, 1, np.savez),
    "not a number": changed((1, 2, 3), np.nan),
    "wild": changed((1, 2, 3), 1e9),
    "one network blank": changed(3, 0),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_without_its_weights_the_solver_warns_and_uses_the_rule_of_thumb(
    damage, tmp_path, monkeypatch, caplog
):
    path = tmp_path / "weights.npy"
    if DAMAGED[damage] is not None:
        path.write_bytes(DAMAGED[damage])
    monkeypatch.setattr(solver, "asset", lambda name: path)
    assert np.array_equal(solver.Solver(0.01).networks, as_tables(fallback_weights()))
    assert "missing or damaged" in caplog.text


def test_sound_weights_are_used_as_they_are(caplog):
    assert np.array_equal(load_weights(BUNDLED), np.load(BUNDLED))
    assert not caplog.text


def test_the_features_are_those_that_the_weights_were_trained_on():
    """If this changes on purpose, run `make ordering`."""
    totals = np.zeros(FEATURES, np.int64)
    for discs in range(8, 36):
        position = random_position(Rules.POINTS, discs, 0)
        seen, bounds = np.zeros((7, FEATURES), np.int64), np.zeros((7, 2), np.int64)
        describe_moves(seen, bounds, True, position.own, position.other, position.empty, 1)
        totals += seen[position.legal_moves()].sum(axis=0)
    assert " ".join(map(str, totals)) == (
        "3057 1506 651 165 388 207 210 751 1063 133 36 23 17 462 512 2886 1335 433 137 332 122"
        " 149 674 1004 99 55 32 19 401 413 152 171 3511 1047 547 404 82 282 4229 1262 2983"
    )


def test_the_tables_add_up_to_the_trained_network():
    weights = load_weights(BUNDLED)
    tables = as_tables(weights).reshape(len(weights), -1, HIDDEN)
    for discs in range(8, 36):
        position = random_position(Rules.POINTS, discs, 0)
        seen, bounds = np.zeros((7, FEATURES), np.int64), np.zeros((7, 2), np.int64)
        describe_moves(seen, bounds, True, position.own, position.other, position.empty, 1)
        counts = seen[position.legal_moves()].clip(0)
        for network, table in zip(weights, tables, strict=True):
            hidden = table[np.arange(FEATURES) * VALUES + counts].sum(axis=1, dtype=np.int16)
            assert np.allclose(hidden / 256, counts @ network[:-2] + network[-2], atol=0.1)
