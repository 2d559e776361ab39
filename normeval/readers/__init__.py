"""Files and values in memory as sources of examples."""

from normeval.readers.memory import memory_source
from normeval.readers.opening import open_sources, read_probabilities
from normeval.readers.options import ReadOptions
from normeval.readers.values import read_golds, read_prediction

__all__ = [
    "ReadOptions",
    "memory_source",
    "open_sources",
    "read_golds",
    "read_prediction",
    "read_probabilities",
]
