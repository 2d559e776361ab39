"""Predictions to golds, and to each other where they are samples of one question."""
