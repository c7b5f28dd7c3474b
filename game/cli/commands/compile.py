"""Compile the engine now, so that no later command or timed game has to wait for it."""

import argparse

from ...engine.compiled import LATER_KERNELS
from ...engine.control import Control
from ...engine.jit import loading
from ...engine.jit.cache import cache_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> int:
    for name in (*loading.KERNELS, *LATER_KERNELS):
        loading.load(name, Control())
    print(f"The engine is compiled, in {cache_folder()}")
    return 0
