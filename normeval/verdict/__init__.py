"""Right or wrong, with a reason."""
