"""Records as a data frame of the caller's library."""

import json
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec

from normeval.base.errors import InputError, suggest

_LIBRARIES = ("pandas", "polars", "pyarrow")


def to_frame(records: Sequence[Mapping[str, object]], library: str | None) -> object:
    if library is not None and library not in _LIBRARIES:
        raise InputError(f"There is no frame library '{library}'. {suggest(library, _LIBRARIES)}")
    wanted = [library] if library else _LIBRARIES
    if not (installed := [name for name in wanted if find_spec(name)]):
        raise InputError(
            f"to_frame() needs {' or '.join(wanted)}. Install it: pip install {wanted[0]}"
        )
    import narwhals

    keys = dict.fromkeys(key for record in records for key in record)
    columns = {key: _of_one_type([record.get(key) for record in records]) for key in keys}
    return narwhals.from_dict(columns, backend=import_module(installed[0])).to_native()


def _of_one_type(values: Sequence[object]) -> Sequence[object]:
    """A frame's column cannot mix texts and lists, so an answer of several spans becomes JSON."""
    if any(isinstance(value, str) for value in values):
        return list(map(_spelled, values))
    return [list(map(_spelled, value)) if isinstance(value, list) else value for value in values]


def _spelled(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
