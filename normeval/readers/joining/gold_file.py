"""A gold file, read once, and the checks that a file of predictions belongs with it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from normeval.base.errors import InputError
from normeval.base.headers import fold, is_unnamed
from normeval.base.input_files import InputFile
from normeval.readers.fields.notices import (
    EMPTY,
    FLOATS,
    POINT_ZERO,
    ROWS,
    count_point_zero,
    warnings_for,
)
from normeval.readers.formats.detection import TEXT_LINES
from normeval.readers.formats.names import ANSWER
from normeval.readers.formats.table import Table
from normeval.readers.joining.buffered import BufferedRows, are_equal
from normeval.readers.joining.grouping import read_systems
from normeval.readers.joining.matching import BY_POSITION, JoinInput, JoinResult, join
from normeval.readers.recognition import RecognisedFile

# No system gives this share of the golds letter for letter.
_TOO_GOOD = 0.95


class GoldFile:
    def __init__(self, file: RecognisedFile) -> None:
        self.file = file
        systems, self._counts = read_systems(file)
        first, *others = systems.values()
        if not all(are_equal(other.answers, first.answers) for other in others):
            raise InputError(f"{file.label} holds several sets of golds. Choose one with --rows.")
        self._input = _join_input(file, first)

    def join(self, file: RecognisedFile, predicted: BufferedRows) -> JoinResult:
        """The warnings are those of the gold file and of the join."""
        rows, method, warnings = join(_join_input(file, predicted), self._input)
        if method == BY_POSITION:
            self._check_order(file)
        column = file.paths.prediction.name if file.paths.prediction else ""
        if fold(column) == ANSWER and _are_the_golds(rows):
            warnings.append(
                f"{file.label}: column {column!r} was scored, and equals the golds. "
                "If the predictions are elsewhere, use --prediction-field."
            )
        if not (file.paths.samples or self._counts[FLOATS]):
            near = Counter(
                {POINT_ZERO: count_point_zero(rows.predictions, rows.answers), ROWS: len(rows)}
            )
            has_cells = file.paths.has_cells or self.file.paths.has_cells
            warnings += warnings_for(file.label, near, has_cells)
        # Spare blank lines at the end of a text are no questions.
        spare = Counter({EMPTY: len(self._input.rows) - len(rows)})
        encodings = [*_encoding_warnings(file.input), *_encoding_warnings(self.file.input)]
        return JoinResult(
            rows, method, [*encodings, *self.file.warnings(self._counts - spare), *warnings]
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
    return JoinInput(file.label, rows, is_plain, file.table.shape == TEXT_LINES)


def _are_the_golds(rows: BufferedRows) -> bool:
    same = [text in golds or text == " ".join(golds) for text, golds in _pairs(rows)]
    return sum(same) > _TOO_GOOD * len(same)


def _pairs(rows: BufferedRows) -> Iterator[tuple[str, list[str]]]:
    for given, golds in zip(rows.predictions, rows.answers, strict=True):
        texts = given if isinstance(given, list) else [given]
        yield from ((text, golds) for text in texts if text is not None)


def _encoding_warnings(file: InputFile) -> list[str]:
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
