"""Lets `values.comparing` round, use the question's scale and read a percentage as a ratio."""
