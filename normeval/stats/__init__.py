"""Intervals, tests and ranks, on plain arrays."""
