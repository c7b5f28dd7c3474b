"""What numba compiles for, found without importing numba, which is slow to load."""

import os
import sys

from ...rules.errors import UnsupportedError

_SETTINGS = ("NUMBA_ENABLE_AVX", "NUMBA_OPT", "NUMBA_BOUNDSCHECK")

INSTRUCTION_SETS = {
    "avx512": ("icelake-server", "avx512vbmi2"),
    "avx2": ("haswell", "avx2"),
    "sse4": ("x86-64-v2", "sse4.2"),
}
"""LLVM's name for a processor that has each, and the feature that shows that this one can."""


def compile_for(instructions: str) -> None:
    """Have this process use no newer instructions. Numba reads the choice when it is imported."""
    from llvmlite import binding

    processor, feature = INSTRUCTION_SETS[instructions]
    if not binding.get_host_cpu_features().get(feature):
        raise UnsupportedError(f"this processor cannot run {instructions} code")
    if "numba" in sys.modules:
        raise UnsupportedError("the engine is loaded already, so run this in a new process")
    os.environ.update(NUMBA_CPU_NAME=processor, NUMBA_CPU_FEATURES="")


def target() -> str:
    """The processor as numba chooses it, and the settings that change the machine code."""
    from llvmlite import binding

    name, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if features is None and str(name).lower() != "generic":
        try:
            features = binding.get_host_cpu_features().flatten()
        except RuntimeError:
            features = ""
    if name is None:
        name = binding.get_host_cpu_name()
    settings = [os.environ.get(each) for each in _SETTINGS]
    return f"{binding.get_process_triple()} {name} {features or ''} {settings}"
