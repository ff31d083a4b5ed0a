"""Benchmarks beside other libraries. Every answer is checked. Run `python -m benchmarks --help`."""
