"""Named columns of a table that need not hold predictions or golds, such as one of labels."""

from collections.abc import Callable, Sequence

from normeval.base.input_files import InputFile, PathLike
from normeval.readers.fields import columns
from normeval.readers.fields.planning import found_path, nothing_at
from normeval.readers.fields.plans import Plan
from normeval.readers.options import ReadOptions
from normeval.readers.recognition import plain_table


def read_columns(
    path: PathLike,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str | None = None,
) -> tuple[dict[str, list[str | None]], Callable[[int], str]]:
    """The columns that the table has, as text, and a function that names a row's place."""
    options = ReadOptions(encoding=encoding, fields=(*required, *optional))
    table = plain_table(InputFile(path, encoding), options)
    paths = {name: found for name in options.fields if (found := found_path(table, name))}
    for name in required:
        if name not in paths:
            raise nothing_at(name, "", [table])
    plan = Plan(table.label, table.columns, table.has_cells, fields=paths)
    values: dict[str, list[str | None]] = {name: [] for name in paths}
    for chunk in table.chunks():
        for name, part in columns.read_columns(plan, chunk).fields.items():
            values[name] += part
    return values, lambda row: f"{table.label}, {table.place(row)}"
