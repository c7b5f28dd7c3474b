"""Tools for working on Fourfall: benchmarks, and the makers of its bundled files."""
