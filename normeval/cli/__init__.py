"""Typer commands. They import the rest of the package only when they run."""
