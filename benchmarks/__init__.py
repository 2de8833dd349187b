"""Measurements beside peers. Run each from the root as `python -m benchmarks.<name>`."""
