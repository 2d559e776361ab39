"""Trying other steps on the same rows: the engine, attribution, and the deciding steps."""
