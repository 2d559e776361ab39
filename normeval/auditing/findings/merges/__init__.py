"""The ways in which steps make two different answers one, a kind a module."""
