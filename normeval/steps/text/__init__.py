"""Steps for letters, marks and words."""
