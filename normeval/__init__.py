"""Exact Match and token F1 for question answering, under explicit normalization policies."""
