"""Files and values in memory as sources of examples."""

from importlib import import_module
from typing import TYPE_CHECKING

from normeval.readers.options import ReadOptions

if TYPE_CHECKING:
    from normeval.readers.any_table import read_columns
    from normeval.readers.fields.values import read_golds, read_prediction
    from normeval.readers.memory import memory_source
    from normeval.readers.opening import open_sources
    from normeval.readers.probabilities import read_probabilities

__all__ = [
    "ReadOptions",
    "memory_source",
    "open_sources",
    "read_columns",
    "read_golds",
    "read_prediction",
    "read_probabilities",
]

# Every command needs the options for its flags, and must not wait for the readers themselves.
_HOMES = {
    "memory_source": "memory",
    "open_sources": "opening",
    "read_probabilities": "probabilities",
    "read_columns": "any_table",
    "read_golds": "fields.values",
    "read_prediction": "fields.values",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
