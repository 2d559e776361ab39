"""Files that hold neither predictions nor golds: a table of labels, or no-answer probabilities."""

from collections.abc import Callable, Sequence
from math import isfinite

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile, PathLike
from normeval.readers.fields.batches import read_batch
from normeval.readers.fields.paths import FieldPaths
from normeval.readers.formats.json_text import decode_document
from normeval.readers.layouts.field_choice import found_paths, nothing_at
from normeval.readers.options import ReadOptions
from normeval.readers.recognition import plain_table


def read_columns(
    path: PathLike,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str | None = None,
    encoding_option: str = "--encoding",
) -> tuple[dict[str, list[str | None]], Callable[[int], str]]:
    """The columns that the table has, as text, and a function that names a row's place."""
    options = ReadOptions(encoding=encoding, fields=(*required, *optional))
    table = plain_table(InputFile(path, encoding, encoding_option), options)
    paths = found_paths(table, options.fields)
    for name in required:
        if name not in paths:
            raise nothing_at(name, "", [table])
    fields = FieldPaths(table.label, table.columns, table.has_cells, extra=paths)
    values: dict[str, list[str | None]] = {name: [] for name in paths}
    for chunk in table.chunks():
        batch, _ = read_batch(fields, chunk)
        for name, part in batch.fields.items():
            values[name] += part
    return values, lambda row: f"{table.label}, {table.place(row)}"


def read_probabilities(path: PathLike) -> dict[str, float]:
    """An id-to-number JSON map, in the file's order."""
    file = InputFile(path)
    document = decode_document(file.whole_text(), file.label)
    if not isinstance(document, dict) or not document:
        raise InputError(f'{file.label} must map each id to a number, as in {{"q1": 0.25}}.')
    probabilities = {}
    for id, value in document.items():
        try:
            number = float(value if isinstance(value, str) else "nan")
        except ValueError:
            number = float("nan")
        if not isfinite(number):
            raise InputError(f"{file.label}: the value of {excerpt(id)} must be a finite number.")
        if id.strip() in probabilities:
            raise InputError(f"{file.label}: duplicate id {excerpt(id)}. Keep one of them.")
        probabilities[id.strip()] = number
    return probabilities
