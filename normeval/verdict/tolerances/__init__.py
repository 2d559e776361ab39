"""Differences that a verdict overlooks, one family a module."""
