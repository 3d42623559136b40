"""Benchmarks: each reports a ratio to a peer measured in the same run."""
