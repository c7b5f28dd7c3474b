import io

import numpy as np
import pytest

from game.assets_folder import asset
from game.engine.solver import solver
from game.engine.solver.weights import fallback_weights, load_weights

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
    assert np.array_equal(solver.Solver(0.01).networks, fallback_weights())
    assert "missing or damaged" in caplog.text


def test_sound_weights_are_used_as_they_are(caplog):
    assert np.array_equal(load_weights(BUNDLED), np.load(BUNDLED).ravel())
    assert not caplog.text
