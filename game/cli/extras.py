"""Which commands need optional packages, and the check for them."""

import importlib.util
import sys

from ..rules.errors import UnsupportedError

MEASURING_BENCHMARKS = ("depth", "perfect", "window", "celebration", "idle", "soak", "stream")
EXTRAS = {
    **{("bench", name): "bench" for name in MEASURING_BENCHMARKS},
    ("make", "pictures"): "bench",
    ("make", "app"): "app",
}


def require_packages(**package_of_module: str) -> None:
    if getattr(sys, "frozen", False):
        raise UnsupportedError("this needs packages that the app lacks; run it from a checkout")
    if not all(map(importlib.util.find_spec, package_of_module)):
        packages = " ".join(package_of_module.values())
        raise UnsupportedError(f"this needs more packages: pip install {packages}")
