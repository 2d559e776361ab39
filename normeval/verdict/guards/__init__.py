"""Checks that refuse a match, one family a module."""
