"""Run with `python -m tests.benchmark`. docs/performance.md gives the method and the figures."""
