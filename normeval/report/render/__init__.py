"""Blocks to terminal text, Markdown, LaTeX, HTML and CSV."""
