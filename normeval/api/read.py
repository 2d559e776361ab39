"""Files, or values in memory, as examples."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from typing import ParamSpec, Protocol, cast

from normeval.base.errors import InputError, counted
from normeval.base.input_files import InputFile, PathLike
from normeval.readers import (
    InputFrame,
    ReadOptions,
    SourcesByDataset,
    as_tuple,
    files_by_dataset,
    is_frame,
    memory_source,
    open_datasets,
)
from normeval.scoring.batch import Example, Source

P = ParamSpec("P")
# A column's name in a file, or its values for data in memory.
Column = str | Iterable[object] | None


class Frame(Protocol):
    """A pandas or Polars frame, an Arrow table or a Hugging Face data set."""

    @property
    def shape(self) -> tuple[int, ...]: ...


@dataclass(eq=False, repr=False)
class _ReadArguments(ReadOptions):
    """The arguments of `read`."""

    path: PathLike | Frame | Sequence[PathLike | Frame]
    gold: PathLike | Frame | None = None
    names: str | Sequence[str] = field(default=(), kw_only=True)
    datasets: str | Sequence[str] = field(default=(), kw_only=True)


class Dataset:
    """Predictions joined to their golds. Pass it to `evaluate`, `audit` or `calibrate`.

    Iterating gives each system's `Example`s in turn. Large files are streamed, not held.
    """

    def __init__(self, given: _ReadArguments) -> None:
        paths = _inputs(given.path)
        gold = None if given.gold is None else _input(given.gold, "golds")
        # It remembers its files, so that standard input and pipes can be read again.
        self.input_file = cache(InputFile)
        self.options, self._wanted = given, as_tuple(given.datasets)
        self._files = files_by_dataset(paths, gold, as_tuple(given.names), self._wanted)
        # By data set. The key is None outside a study.
        self.sources: SourcesByDataset = {}
        for named in self._files:
            self.sources |= self._open(named, given)
        # What was opened again for further columns or samples: all data sets of those files.
        self._reopened: dict[object, SourcesByDataset] = {}
        self._all_sources = [source for sources in self.sources.values() for source in sources]

    @property
    def datasets(self) -> list[str]:
        """Those of a study: from a pattern with {dataset}, `dataset_field`, or a stored study."""
        return [dataset for dataset in self.sources if dataset is not None]

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(own.run_of or own.name for own in self._all_sources))

    @property
    def notes(self) -> list[str]:
        """Which layout, fields and join were used."""
        notes = list(dict.fromkeys(note for source in self._all_sources for note in source.notes))
        has_runs = any(source.run_of for source in self._all_sources)
        return _merged(notes) if self.datasets or has_runs else notes

    @property
    def warnings(self) -> list[str]:
        """Complete once the examples have been read through."""
        return list(dict.fromkeys(text for source in self._all_sources for text in source.warnings))

    @property
    def paths(self) -> list[PathLike]:
        """Every file that is read."""
        inputs = (path for own in self._files.values() for path in [*own.paths, own.gold])
        return [path for path in inputs if path and not isinstance(path, InputFrame)]

    @property
    def first_path(self) -> PathLike | None:
        """That of the first predictions, unless they are a frame."""
        first = next(iter(self._files.values())).paths[0]
        return None if isinstance(first, InputFrame) else first

    def __iter__(self) -> Iterator[Example]:
        for source in self._all_sources:
            for batch in source.batches():
                yield from map(batch.example, range(len(batch)))

    def __repr__(self) -> str:
        return f"<Dataset of {', '.join(self.systems)}>"

    def _open(self, named: str | None, options: ReadOptions) -> SourcesByDataset:
        """The files whose paths name this data set, or name none."""
        paths, gold, names, run_of = self._files[named]
        wanted = self._wanted if named is None else ()
        found = open_datasets(paths, gold, options, names, wanted, self.input_file, run_of)
        if named is None:
            return found
        if len(found) > 1 or options.dataset_field:
            raise InputError(
                f"Both the path and the rows of {paths[0]} name data sets. "
                "Leave {dataset} out of the pattern, or leave out --dataset-field."
            )
        [sources] = found.values()
        return {named: sources}

    def sources_with(
        self,
        dataset: str | None,
        fields: Sequence[str],
        samples: bool,
        optional: Sequence[str] = (),
    ) -> list[Source]:
        """A data set's sources, opened again if they lack these columns or the samples."""
        if dataset not in self.sources:
            raise InputError("This takes one data set at a time. Write its name for {dataset}.")
        given = self.options
        has_columns = set(fields) <= set(given.fields) and set(optional) <= set(given.all_fields)
        if has_columns and samples <= given.samples:
            return self.sources[dataset]
        more = replace(
            given,
            fields=(*given.fields, *fields),
            optional_fields=(*given.optional_fields, *optional),
            samples=samples or given.samples,
        )
        named = dataset if dataset in self._files else None
        key = (named, tuple(fields), tuple(optional), more.samples)
        if key not in self._reopened:
            self._reopened[key] = self._open(named, more)
        return self._reopened[key][dataset]


def _inputs(given: object) -> list[PathLike | InputFrame]:
    is_one = isinstance(given, str | os.PathLike) or is_frame(given)
    listed = list(given) if isinstance(given, Iterable) and not is_one else [given]
    if not listed:
        raise InputError("The list of prediction files is empty.")
    if len(listed) == 1:
        return [_input(listed[0], "predictions")]
    return [_input(own, f"frame-{number}") for number, own in enumerate(listed, 1)]


def _input(given: object, name: str) -> PathLike | InputFrame:
    return given if isinstance(given, str | os.PathLike) else InputFrame.of(given, name)


def _merged(notes: Sequence[str]) -> list[str]:
    """One note for all the files that were read alike."""
    files: dict[str, list[str]] = {}
    for note in notes:
        file, colon, text = note.partition(": ")
        files.setdefault(colon + text, []).append(file)
    return [
        f"{first} and {counted(len(others), 'other file')}{text}" if others else first + text
        for text, (first, *others) in files.items()
    ]


def _with_arguments_of(
    kind: Callable[P, _ReadArguments],
) -> Callable[[Callable[[_ReadArguments], Dataset]], Callable[P, Dataset]]:
    """Spell out a function's one argument, for callers, `help` and type checkers alike."""

    def decorate(function: Callable[[_ReadArguments], Dataset]) -> Callable[P, Dataset]:
        @wraps(function)
        def spelled_out(*args: P.args, **kwargs: P.kwargs) -> Dataset:
            return function(kind(*args, **kwargs))

        signature = inspect.signature(kind).replace(return_annotation=Dataset)
        spelled_out.__signature__ = signature  # type: ignore[attr-defined]
        return spelled_out

    return decorate


@_with_arguments_of(_ReadArguments)
def read(given: _ReadArguments) -> Dataset:
    """Read one or several prediction files as the command line does, with the same options.

    A pandas or Polars frame, an Arrow table or a Hugging Face data set may stand for any file.
    A path may be a pattern such as 'pred/{system}/{dataset}-{run}.jsonl', and `dataset_field`
    names a column that holds each row's data set. Either makes a study, of which `datasets` picks
    some. Several `prediction_field`s are several systems.
    `fields` names further columns to keep in each `Example`, and `optional_fields` ones that a
    file need not have.
    """
    return Dataset(given)


@dataclass
class Given:
    """The rows as a caller passed them: a `Dataset`, frames, or lists and what goes with them."""

    predictions: object
    answers: object = None
    ids: Iterable[object] | None = None
    questions: Column = None
    fields: Mapping[str, Column] | None = None
    samples: bool = False

    def __post_init__(self) -> None:
        if is_frame(self.predictions) and (self.answers is None or is_frame(self.answers)):
            frames = cast(Frame, self.predictions), cast(Frame | None, self.answers)
            self.predictions, self.answers = read(*frames, samples=self.samples), None

    @property
    def datasets(self) -> list[str | None]:
        """None stands for the rows of anything but a study."""
        return list(self.predictions.sources) if isinstance(self.predictions, Dataset) else [None]

    @property
    def has_names(self) -> bool:
        """Whether the caller named the systems."""
        return isinstance(self.predictions, Dataset) and bool(self.predictions.options.names)

    @property
    def has_several_prediction_fields(self) -> bool:
        given = self.predictions
        return isinstance(given, Dataset) and len(as_tuple(given.options.prediction_field)) > 1

    @property
    def paths(self) -> list[PathLike]:
        return self.predictions.paths if isinstance(self.predictions, Dataset) else []


def column_name(column: Column, default: str) -> str | None:
    """The name by which a run knows a column that was given by name or by its values."""
    return column if column is None or isinstance(column, str) else default


def sources_of(
    given: Given,
    needed: Mapping[str, Column] | None = None,
    dataset: str | None = None,
    optional: Sequence[str] = (),
) -> list[Source]:
    """A source for each system. A `needed` column is read by name, unless its values were given.

    The `optional` ones are read from a file that has them.
    """
    passed = {**(given.fields or {}), "question": given.questions}
    columns = dict(needed or {}) | {name: own for name, own in passed.items() if own is not None}
    named = [column for column in columns.values() if isinstance(column, str)]
    predictions, answers = given.predictions, given.answers
    if isinstance(predictions, Dataset):
        if answers is not None or given.ids is not None or len(named) < len(columns):
            raise InputError(
                "A Dataset brings its own answers, ids and columns. "
                "Pass the other arguments by keyword, and columns by name."
            )
        return predictions.sources_with(dataset, named, given.samples, optional)
    if answers is None:
        raise InputError(
            "Pass a list of predictions and a list of answers, a data frame, "
            "or normeval.read(path) for a file."
        )
    if named:
        raise InputError(
            f"Lists have no column '{named[0]}'. Pass its values, one for each row, "
            "in place of its name, or under `fields` if a policy selects by it."
        )
    fields = {name: values for name, values in columns.items() if values is not None}
    return [
        memory_source(predictions, answers, ids=given.ids, fields=fields, samples=given.samples)
    ]
