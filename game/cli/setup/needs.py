"""Which commands need which of the optional packages."""

MEASURING_BENCHMARKS = ("depth", "perfect", "window", "celebration", "idle", "soak", "stream")
EXTRAS = {
    **{("bench", name): "bench" for name in MEASURING_BENCHMARKS},
    ("make", "pictures"): "bench",
    ("make", "app"): "app",
}
