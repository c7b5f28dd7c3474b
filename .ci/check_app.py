"""Checks an app from `make app`, with no Python on the path: python .ci/check_app.py ARCHIVE

It unpacks the archive under a name with spaces and accents, and compiles the engine there, so it
takes a minute or two and is not part of the usual run.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_BYTES, MOST_SECONDS = 150_000_000, 180
ABSENT = ("bitbully", "matplotlib", "PIL", "psutil", "pytest", "hypothesis", "PyInstaller", "pip")
FILES = {
    "plain.py": """
import fractions, heapq, statistics, xml.dom.minidom, numpy.linalg, fourfall
def agent(board):
    print("señal ✓")
    return fourfall.best_move(board, player="depth=2").move
def evaluate(board, me):
    return 0
""",
    "own game/game.py": "COLUMN = '6'",
    "own game/heapq.py": "raise SystemExit('not the standard library')",
    "own game/bot.py": "import game\ndef agent(board): return game.COLUMN",
    "wrong.py": "def agent(board):\n    return 1 / 0",
    "stuck.py": "import time\ndef agent(board):\n    time.sleep(600)",
    "compiled.py": """
import numba
@numba.njit
def total(n):
    return sum(range(n))
def agent(board):
    return str(total(3))
""",
    "pool.py": """
import math, multiprocessing
def agent(board):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return str(pool.apply(math.isqrt, [25]))
""",
}
# Each command line, its status, and words that it must print.
CHECKS = [
    (["--version"], 0, "Fourfall "),
    (["compile"], 0, "is compiled"),
    (["solve", "4453"], 0, "-2"),
    (["solve", "--mode", "points", "-"], 0, "draw"),
    (["move", "--mode", "five", "--player", "hard", "h8,a1,h9,a3,h10,a5,h11,h7"], 0, "h12"),
    (["move", "--player", "agent=plain.py", "121212"], 0, "señal ✓"),
    (["move", "--player", "depth=2,heuristic=plain.py", "172736"], 0, " 4\n"),
    (["move", "--player", "agent=own game/bot.py", "-"], 0, " 6\n"),
    (["move", "--player", "agent=wrong.py", "-"], 1, "(wrong.py, line 2)"),
    (["move", "--player", "agent=stuck.py,time=3", "-"], 1, "(stuck.py, line 3)"),
    (["move", "--player", "agent=compiled.py,time=120", "-"], 0, " 3\n"),
    (["move", "--player", "agent=pool.py,time=120", "-"], 0, " 5\n"),
    (["arena", "agent=plain.py", "easy", "--games", "2"], 0, "plain"),
    (["grade", "agent=plain.py"], 0, "plain"),
    (["bench", "kills", "--count", "2"], 0, "ills"),
    (["bench", "remote", "--count", "4"], 0, "renju"),
    (["-c", "import fourfall.web.files as f, segno; print(f.contents('', 'de'))"], 0, "Dein Name"),
    (["make", "app"], 1, "from a checkout"),
    (["-c", f"import importlib.util as u; print(list(filter(u.find_spec, {ABSENT})))"], 0, "[]"),
]


def unpack(archive: Path, folder: Path) -> Path:
    shutil.unpack_archive(archive, folder)
    programs = {"win32": "Fourfall/fourfall.com", "darwin": "Fourfall.app/Contents/MacOS/fourfall"}
    return folder / programs.get(sys.platform, "Fourfall/fourfall")


def check(archive: Path, folder: Path) -> list[str]:
    program, cache = unpack(archive, folder), folder / "caché"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    environment |= {"PATH": "", "PYTHONIOENCODING": "utf-8", "FOURFALL_CACHE": str(cache)}
    environment |= {"FOURFALL_HOME": str(folder / "home"), "SDL_VIDEODRIVER": "dummy"}
    faults, compiled = [], {}
    if archive.stat().st_size > MOST_BYTES:
        faults.append("the archive is too large")
    faults += unlicensed(folder)
    for words, status, wanted in CHECKS:
        done = subprocess.run(
            [program, *words],
            cwd=folder,
            env=environment,
            input=b"",
            capture_output=True,
            timeout=MOST_SECONDS,
        )
        said = (b"\n" + done.stdout + done.stderr).decode(errors="replace").replace("\r", "")
        is_right = done.returncode == status and wanted in said and "Cannot use" not in said
        print("ok   " if is_right else "WRONG", *words, flush=True)
        if not is_right:
            faults.append(f"{' '.join(words)} gave status {done.returncode}:\n{said}")
        compiled = compiled or machine_code(cache)
    if not compiled or compiled.items() - machine_code(cache).items():
        faults.append("the engine was not compiled just once, into our cache")
    return faults


def unlicensed(folder: Path) -> list[str]:
    """Fonts other than ours, and shared libraries that LICENCES.txt does not name."""
    listed = next(folder.rglob("LICENCES.txt")).read_text("utf-8")
    names = {file.name for file in folder.rglob("*") if file.is_file()}
    fonts = {name for name in names if name.endswith((".ttf", ".otf"))}
    libraries = {name for name in names if re.search(r"^lib.*\.so(\.|$)|\.(dll|dylib)$", name)}
    return [
        f"{name} has no licence"
        for name in sorted(fonts | libraries)
        if not name.startswith("Inter-") and f"  {name}: " not in listed
    ]


def machine_code(cache: Path) -> dict[Path, float]:
    return {file: file.stat().st_mtime for file in cache.rglob("*.nb[ci]")}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="José's games ") as scratch:
        sys.exit("\n".join(check(Path(sys.argv[1]), Path(scratch))) or 0)
