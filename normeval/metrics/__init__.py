"""A prediction and its golds to named numbers, one family a module."""
