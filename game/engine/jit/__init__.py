"""All that touches numba's insides, and the cache of compiled code."""
