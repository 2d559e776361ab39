"""A gold file, read once, and the checks that a file of predictions belongs with it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from normeval.base.errors import InputError
from normeval.base.headers import fold, is_unnamed
from normeval.base.input_files import InputFile
from normeval.readers.fields import hints
from normeval.readers.fields.names import ANSWER
from normeval.readers.formats.detection import TEXT
from normeval.readers.formats.shelf import parts_of
from normeval.readers.formats.table import CHUNK_ROWS
from normeval.readers.held import Held, are_equal
from normeval.readers.joining.matching import BY_POSITION, Joined, Side, join
from normeval.readers.opened import Opened
from normeval.readers.systems import read_systems

# No system gives this share of the golds letter for letter.
_TOO_GOOD = 0.95


class GoldFile:
    def __init__(self, opened: Opened) -> None:
        self.opened = opened
        systems, self._counts = read_systems(opened)
        first, *others = systems.values()
        if not all(are_equal(other.answers, first.answers) for other in others):
            raise InputError(f"{opened.label} holds several sets of golds. Choose one with --rows.")
        self._side = _side(opened, first)

    def join(self, opened: Opened, predicted: Held) -> Joined:
        """The warnings are those of the gold file and of the join."""
        rows, method, warnings = join(_side(opened, predicted), self._side)
        if method == BY_POSITION:
            self._check_order(opened)
        column = opened.plan.prediction.name if opened.plan.prediction else ""
        if fold(column) == ANSWER and _are_the_golds(rows):
            warnings.append(
                f"{opened.label}: column {column!r} was scored, and equals the golds. "
                "If the predictions are elsewhere, use --prediction-field."
            )
        if not (opened.plan.samples or self._counts[hints.FLOATS]):
            parts = (parts_of(side, CHUNK_ROWS) for side in (rows.predictions, rows.answers))
            near = Counter({hints.POINT_ZERO: sum(map(hints.count_point_zero, *parts))})
            near[hints.ROWS] = len(rows)
            has_cells = opened.plan.has_cells or self.opened.plan.has_cells
            warnings += hints.warnings_for(opened.label, near, has_cells)
        # Spare blank lines at the end of a text are no questions.
        spare = Counter({hints.EMPTY: len(self._side.rows) - len(rows)})
        doubts = [*_encoding_doubts(opened.file), *_encoding_doubts(self.opened.file)]
        return Joined(
            rows, method, [*doubts, *self.opened.warnings(self._counts - spare), *warnings]
        )

    def _check_order(self, opened: Opened) -> None:
        table, golds = opened.table, self.opened.table
        if not opened.tool.is_ordered:
            raise InputError(
                f"{table.label} is in no fixed order, and {golds.label} has no ids to join "
                "on. Add them, or name their column with --id-field."
            )
        scored = {path.name for path in (opened.plan.prediction, self.opened.plan.gold) if path}
        for name in table.columns:
            if name not in golds.columns or name in scored:
                continue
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


def _distinct_values(rows: Iterable[Any], name: str) -> list[str]:
    """A column's values, if they could be ids."""
    values = [row.get(name) if type(row) is dict else None for row in rows]
    texts = [str(value).strip() for value in values if isinstance(value, str | int | float)]
    return texts if len(set(texts)) == len(values) else []


def _side(opened: Opened, rows: Held) -> Side:
    name = fold(opened.plan.question.name) if opened.plan.question else ""
    is_plain = bool(name) and not name.endswith(("input", "inputs", "prompt", "input.text"))
    return Side(opened.label, rows, is_plain, opened.table.container == TEXT)


def _are_the_golds(rows: Held) -> bool:
    same = [text in golds or text == " ".join(golds) for text, golds in _pairs(rows)]
    return sum(same) > _TOO_GOOD * len(same)


def _pairs(rows: Held) -> Iterator[tuple[str, list[str]]]:
    for given, golds in zip(rows.predictions, rows.answers, strict=True):
        texts = given if isinstance(given, list) else [given]
        yield from ((text, golds) for text in texts if text is not None)


def _encoding_doubts(file: InputFile) -> list[str]:
    """--encoding holds for both files, though it is often meant for one."""
    if not file.encoding:
        return []
    with file.binary() as stream:
        head = stream.read(2**22) + stream.readline(2**22)
    try:
        is_misread = head.decode("utf-8-sig") != head.decode(file.encoding).removeprefix("\ufeff")
    except UnicodeError:
        return []
    warning = f"{file.label} looks like UTF-8 but was read as {file.encoding}. Save both alike."
    return [warning] if is_misread else []
