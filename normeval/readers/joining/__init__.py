"""Rows that are read through before scoring: grouped by system or sample, and joined to golds."""
