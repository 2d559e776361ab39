"""Files and values in memory as sources of batches. Other packages use these names alone."""

from normeval.readers.any_table import read_columns
from normeval.readers.fields.values import read_golds, read_prediction
from normeval.readers.memory import memory_source
from normeval.readers.opening import open_sources
from normeval.readers.options import ReadOptions, as_tuple
from normeval.readers.patterns import files_by_dataset
from normeval.readers.probabilities import read_probabilities
from normeval.readers.recognition import plain_table
from normeval.readers.systems import file_names

__all__ = [
    "ReadOptions",
    "as_tuple",
    "file_names",
    "files_by_dataset",
    "memory_source",
    "open_sources",
    "plain_table",
    "read_columns",
    "read_golds",
    "read_prediction",
    "read_probabilities",
]
