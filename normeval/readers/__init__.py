"""Files and values in memory as sources of batches. Other packages use these names alone.

`systems.py` leads the way. `recognition.py` opens each file, with `formats/` (bytes to records) and
`layouts/` (who wrote them). `fields/` turns records into batches, which `sources.py` streams, or
hands out once `joining/` has grouped them and matched them to their golds.
"""

from normeval.readers.fields.values import read_golds, read_prediction
from normeval.readers.fitting import fitted, optional_fields
from normeval.readers.formats.advice import MissingColumnError
from normeval.readers.formats.frames import InputFrame, is_frame
from normeval.readers.memory import memory_source
from normeval.readers.options import ReadOptions, as_tuple
from normeval.readers.patterns import file_names, files_by_dataset
from normeval.readers.recognition import plain_table
from normeval.readers.side_files import read_columns, read_probabilities
from normeval.readers.systems import SourcesByDataset, open_datasets, open_sources

__all__ = [
    "InputFrame",
    "MissingColumnError",
    "ReadOptions",
    "SourcesByDataset",
    "as_tuple",
    "file_names",
    "files_by_dataset",
    "fitted",
    "is_frame",
    "memory_source",
    "open_datasets",
    "open_sources",
    "optional_fields",
    "plain_table",
    "read_columns",
    "read_golds",
    "read_prediction",
    "read_probabilities",
]
