"""Timings. Run `python -m benchmarks [PART ...]` in a checkout."""
