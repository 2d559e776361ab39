"""Bytes to records. `detection.py` tells the format, and gives a table or a document."""
