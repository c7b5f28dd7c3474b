"""Checks for the optional packages that a few commands need."""

import importlib.util
import sys

from ..rules.errors import UnsupportedError


def require_packages(**package_of_module: str) -> None:
    if getattr(sys, "frozen", False):
        raise UnsupportedError("this needs packages that the app lacks; run it from a checkout")
    if not all(map(importlib.util.find_spec, package_of_module)):
        packages = " ".join(package_of_module.values())
        raise UnsupportedError(f"this needs more packages: pip install {packages}")
