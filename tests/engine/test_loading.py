import os
import subprocess

from support import FOURFALL, ROOT


def test_a_cold_start_a_warm_one_and_one_with_a_damaged_cache(tmp_path):
    def move(cache):
        words = [*FOURFALL, "move", "--player", "depth=6", "--seed", "1", "4453"]
        environment = os.environ | {"FOURFALL_CACHE": str(cache)}
        return subprocess.run(
            words, cwd=ROOT, env=environment, capture_output=True, text=True, check=True
        )

    cold, warm = move(tmp_path), move(tmp_path)
    assert "Compiling" in cold.stderr and "Compiling" not in warm.stderr
    compiled = list(tmp_path.rglob("*.nb?"))
    assert compiled
    for path in (each for each in compiled if each.suffix == ".nbc"):
        data = path.read_bytes()
        path.write_bytes(data[:300] + bytes(3000) + data[3300:])
    (tmp_path / "a-file").touch()
    damaged, unwritable = move(tmp_path), move(tmp_path / "a-file" / "cache")
    assert cold.stdout == warm.stdout == damaged.stdout == unwritable.stdout != ""
