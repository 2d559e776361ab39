"""Batches to row scores. `run.py` has the loop, and `results/` what is made of the scores."""
