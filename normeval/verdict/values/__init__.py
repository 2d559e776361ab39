"""Judging by value, where the gold is a number."""
