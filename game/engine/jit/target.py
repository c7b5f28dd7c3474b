"""What numba compiles for, found without importing numba, which is slow to load."""

import os

_SETTINGS = ("NUMBA_ENABLE_AVX", "NUMBA_OPT", "NUMBA_BOUNDSCHECK")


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
