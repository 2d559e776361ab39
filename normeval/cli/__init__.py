"""Typer commands. `app.py` imports only the module of the command that runs."""
