"""Text to text. One family of steps a module, one registry."""
