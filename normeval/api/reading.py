"""Files, or values in memory, as examples."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from normeval.errors import InputError
from normeval.readers import ReadOptions, memory_source, open_sources
from normeval.report.files import PathLike
from normeval.scoring.examples import Example, Source


class Dataset:
    """Predictions joined to their golds. Pass it to `evaluate`, `audit` or `calibrate`.

    Iterating gives each system's `Example`s in turn. Large files are streamed, not held.
    """

    def __init__(
        self,
        paths: Sequence[PathLike],
        gold: PathLike | None,
        options: ReadOptions,
        names: Sequence[str],
    ) -> None:
        self._paths, self._gold, self._options, self._names = paths, gold, options, names
        self._sources = open_sources(paths, gold, options, names)

    @property
    def systems(self) -> list[str]:
        return [source.name for source in self._sources]

    @property
    def notes(self) -> list[str]:
        """Which layout, fields and join were used."""
        return list(dict.fromkeys(note for source in self._sources for note in source.notes))

    @property
    def warnings(self) -> list[str]:
        """Complete once the examples have been read through."""
        return list(dict.fromkeys(text for source in self._sources for text in source.warnings))

    def __iter__(self) -> Iterator[Example]:
        for source in self._sources:
            for batch in source.batches():
                yield from map(batch.example, range(len(batch)))

    def __repr__(self) -> str:
        return f"<Dataset of {', '.join(self.systems)}>"

    def _with_fields(self, fields: Sequence[str]) -> list[Source]:
        if set(fields) <= set(self._options.fields):
            return self._sources
        if "-" in (*self._paths, self._gold):
            raise InputError(f"Standard input is read only once. Pass fields={fields} to read().")
        options = replace(self._options, fields=(*self._options.fields, *fields))
        return open_sources(self._paths, self._gold, options, self._names)


def read(
    path: PathLike | Sequence[PathLike],
    gold: PathLike | None = None,
    *,
    names: str | Sequence[str] = (),
    input_format: str | None = None,
    encoding: str | None = None,
    gold_separator: str | None = None,
    rows: str | None = None,
    id_field: str | None = None,
    prediction_field: str | None = None,
    gold_field: str | None = None,
    fields: str | Sequence[str] = (),
) -> Dataset:
    """Read one or several prediction files as the command line does, with the same options.

    `fields` names further columns to keep in each `Example`.
    """
    options = ReadOptions(
        input_format=input_format,
        encoding=encoding,
        gold_separator=gold_separator,
        rows=rows,
        id_field=id_field,
        prediction_field=prediction_field,
        gold_field=gold_field,
        fields=(fields,) if isinstance(fields, str) else tuple(fields),
    )
    paths = [path] if isinstance(path, str | os.PathLike) else list(path)
    if not paths:
        raise InputError("The list of prediction files is empty.")
    return Dataset(paths, gold, options, [names] if isinstance(names, str) else names)


def column_name(column: str | Iterable[Any] | None, default: str) -> str | None:
    """A column is given by its name in a file, or by its values for data in memory."""
    return column if column is None or isinstance(column, str) else default


def sources_of(
    predictions: Any,
    answers: Any,
    ids: Any = None,
    columns: Mapping[str, str | Iterable[Any] | None] | None = None,
) -> list[Source]:
    """The sources behind a `Dataset` or parallel lists. See `column_name` for `columns`."""
    given = {name: column for name, column in (columns or {}).items() if column is not None}
    named = [column for column in given.values() if isinstance(column, str)]
    if isinstance(predictions, Dataset):
        if answers is not None or ids is not None or len(named) < len(given):
            raise InputError(
                "A Dataset brings its own answers, ids and columns. "
                "Pass the other arguments by keyword, and columns by name."
            )
        return predictions._with_fields(named)
    if answers is None:
        raise InputError(
            "Pass a list of predictions and a list of answers, or normeval.read(path) for a file."
        )
    if named:
        raise InputError(f"Lists have no column '{named[0]}'. Pass its values, one for each row.")
    return [memory_source(predictions, answers, ids=ids, fields=given)]


def input_paths(predictions: Any) -> list[PathLike]:
    if not isinstance(predictions, Dataset):
        return []
    return [*predictions._paths, *filter(None, [predictions._gold])]
