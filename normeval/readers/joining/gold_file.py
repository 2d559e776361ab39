"""A gold file, read once, and the checks that a file of predictions belongs with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold, is_unnamed
from normeval.readers.fields.notices import (
    EMPTY,
    POINT_ZERO,
    ROWS,
    count_point_zero,
    warnings_for,
)
from normeval.readers.fields.paths import Column
from normeval.readers.formats.advice import describe_columns
from normeval.readers.formats.detection import TEXT_LINES
from normeval.readers.formats.names import ANSWER
from normeval.readers.formats.table import Table
from normeval.readers.joining.buffered import BufferedRows, are_equal
from normeval.readers.joining.datasets import RowsByDataset, split_by_dataset
from normeval.readers.joining.grouping import read_systems
from normeval.readers.joining.matching import BY_POSITION, JoinInput, JoinResult, join
from normeval.readers.recognition import RecognisedFile

# No system gives this share of the golds letter for letter.
_TOO_GOOD = 0.95
_TOO_MANY_TO_BE_RIGHT = 10


class GoldFile:
    def __init__(self, file: RecognisedFile) -> None:
        self.file = file
        # By whether they are split into data sets.
        self._rows: dict[bool, RowsByDataset] = {}
        self._counts: Counter[str] = Counter()

    def join(
        self, file: RecognisedFile, predicted: RowsByDataset, wanted: Sequence[str]
    ) -> Iterator[tuple[str | None, JoinResult]]:
        """Data sets are joined one by one if both files tell them, and else split once joined."""
        golds = self._golds(by_dataset=None not in predicted)
        if None in predicted:
            joined = self._join(file, predicted[None], golds[None])
            label = self.file.label if self.file.dataset_path else file.label
            for dataset, rows in split_by_dataset(joined.rows, label).items():
                yield dataset, joined._replace(rows=rows)
            return
        for dataset in golds | predicted:
            if wanted and dataset not in wanted:
                continue
            if dataset not in golds or dataset not in predicted:
                lacking = file if dataset in golds else self.file
                raise InputError(
                    f"{lacking.label} has no rows of the data set {excerpt(dataset)}. "
                    "Add them, or pick other data sets with --dataset."
                )
            yield dataset, self._join(file, predicted[dataset], golds[dataset])

    def _golds(self, by_dataset: bool) -> RowsByDataset:
        if by_dataset not in self._rows:
            systems, self._counts = read_systems(self.file, by_dataset)
            golds = self._rows[by_dataset] = {}
            for system in systems.values():
                for dataset, rows in system.items():
                    first = golds.setdefault(dataset, rows)
                    if first is not rows and not are_equal(first.answers, rows.answers):
                        raise InputError(
                            f"{self.file.label} holds several sets of golds. "
                            "Choose one with --rows."
                        )
        return self._rows[by_dataset]

    def _join(
        self, file: RecognisedFile, predicted: BufferedRows, golds: BufferedRows
    ) -> JoinResult:
        """The warnings are those of the gold file and of the join."""
        joined = join(_join_input(file, predicted), _join_input(self.file, golds))
        rows, warnings = joined.rows, joined.warnings
        if joined.method == BY_POSITION:
            self._check_order(file)
        self._check_not_the_golds(file, rows)
        if not file.paths.samples:
            near = Counter(
                {POINT_ZERO: count_point_zero(rows.predictions, rows.answers), ROWS: len(rows)}
            )
            has_cells = file.paths.has_cells or self.file.paths.has_cells
            warnings += warnings_for(file.label, near, has_cells)
        # Spare blank lines at the end of a text are no questions.
        spare = Counter({EMPTY: len(golds) - len(rows)})
        return joined._replace(warnings=[*self.file.warnings(self._counts - spare), *warnings])

    def _check_not_the_golds(self, file: RecognisedFile, rows: BufferedRows) -> None:
        """A run often copies the gold into `answer`, and has its own under an unusual name."""
        path = file.paths.prediction
        is_assumed = isinstance(path, Column) and bool(path.synonyms)
        if not (path and is_assumed and fold(path.name) == ANSWER):
            return
        known = {*self.file.table.columns, *(own.name for own in file.paths.all)}
        has_other_columns = not known.issuperset(file.table.columns)
        if (has_other_columns or len(rows) >= _TOO_MANY_TO_BE_RIGHT) and _are_the_golds(rows):
            raise InputError(
                f"{file.label}: the column {path.name!r} equals the golds. Name the predictions "
                f"with --prediction-field, even if it is this one. {describe_columns(file.table)}"
            )

    def _check_order(self, file: RecognisedFile) -> None:
        table, golds = file.table, self.file.table
        if not file.tool.is_ordered:
            raise InputError(
                f"{table.label} is in no fixed order, and {golds.label} has no ids to join "
                "on. Add them, or name their column with --id-field."
            )
        scored = {path.name for path in (file.paths.prediction, self.file.paths.gold) if path}
        for name in table.columns:
            if name in golds.columns and name not in scored:
                _check_same_order(table, golds, name)


def _check_same_order(table: Table, golds: Table, name: str) -> None:
    if is_unnamed(name):
        # A pandas index that was reset is fine; one that was shuffled is not.
        ours, theirs = (_distinct_values(t.records(), name) for t in (table, golds))
        is_shuffled = ours != theirs and set(ours) == set(theirs)
        what, cure = "their index", "Give that column the heading id."
    else:
        ours, theirs = (_distinct_values(t.sample, name) for t in (table, golds))
        is_shuffled = bool(set(ours) & set(theirs)) and any(map(str.__ne__, ours, theirs))
        what, cure = f"column {name!r}", "Name it with --id-field."
    if is_shuffled:
        raise InputError(
            f"{table.label} and {golds.label} have {what} in different orders, "
            f"so they cannot be joined by position. {cure}"
        )


def _distinct_values(rows: Iterable[object], name: str) -> list[str]:
    """A column's values, if they could be ids."""
    values = [row.get(name) if type(row) is dict else None for row in rows]
    texts = [str(value).strip() for value in values if isinstance(value, str | int | float)]
    return texts if len(set(texts)) == len(values) else []


def _join_input(file: RecognisedFile, rows: BufferedRows) -> JoinInput:
    name = fold(file.paths.question.name) if file.paths.question else ""
    is_plain = bool(name) and not name.endswith(("input", "inputs", "prompt", "input.text"))
    return JoinInput(
        file.label, rows.without_numbers(), is_plain, file.table.shape == TEXT_LINES, file.options
    )


def _are_the_golds(rows: BufferedRows) -> bool:
    same = [text in golds or text == " ".join(golds) for text, golds in _pairs(rows)]
    return sum(same) > _TOO_GOOD * len(same)


def _pairs(rows: BufferedRows) -> Iterator[tuple[str, list[str]]]:
    for given, golds in zip(rows.predictions, rows.answers, strict=True):
        texts = given if isinstance(given, list) else [given]
        yield from ((text, golds) for text in texts if text is not None)
