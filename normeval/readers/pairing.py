"""A gold file, read once, and the checks that a file of predictions belongs with it."""

from collections import Counter
from typing import Any

from normeval.errors import InputError
from normeval.readers.columns import Columns
from normeval.readers.containers import TEXT, open_table
from normeval.readers.files import InputFile
from normeval.readers.joining import BY_POSITION, Joined, Side, join
from normeval.readers.names import ANSWER, fold
from normeval.readers.options import ReadOptions
from normeval.readers.plans import Plan, make_plan
from normeval.readers.sources import table_warnings
from normeval.readers.systems import read_systems
from normeval.readers.tables import Table

# No system gives this share of the golds letter for letter.
_TOO_GOOD = 0.95


class GoldFile:
    def __init__(self, file: InputFile, options: ReadOptions) -> None:
        self._file = file
        self.table = open_table(file, options)
        self.plan = make_plan(self.table, options, predictions=False, golds=True)
        systems, self._counts = read_systems(self.table, self.plan)
        first, *others = systems.values()
        if any(other.answers != first.answers for other in others):
            raise InputError(f"{file.label} holds several sets of golds. Choose one with --rows.")
        self._side = _side(self.table, self.plan, first)

    def join(self, file: InputFile, table: Table, plan: Plan, predicted: Columns) -> Joined:
        """The warnings are those of the gold file and of the join."""
        columns, method, warnings = join(_side(table, plan, predicted), self._side)
        if method == BY_POSITION:
            self._check_order(table, plan)
        if plan.prediction and fold(plan.prediction.name) == ANSWER and _are_the_golds(columns):
            warnings.append(
                f"{table.label}: column {plan.prediction.name!r} was scored, and equals the golds. "
                "If the predictions are elsewhere, use --prediction-field."
            )
        # Spare blank lines at the end of a text are no questions.
        spare = Counter(empty=len(self._side.columns.ids) - len(columns.ids))
        own = table_warnings(self.table, self.plan, self._counts - spare)
        doubts = [*_encoding_doubts(file), *_encoding_doubts(self._file)]
        return Joined(columns, method, [*doubts, *own, *warnings])

    def _check_order(self, table: Table, plan: Plan) -> None:
        if not plan.layout.is_ordered:
            raise InputError(
                f"{table.label} is in no fixed order, and {self.table.label} has no ids to join "
                "on. Add them, or name their column with --id-field."
            )
        scored = {path.name for path in (plan.prediction, self.plan.gold) if path}
        for name in table.columns:
            if name not in self.table.columns or name in scored:
                continue
            if not name or name.startswith("Unnamed: "):
                # A pandas index that was reset is fine; one that was shuffled is not.
                ours, theirs = (_distinct_values(t.records(), name) for t in (table, self.table))
                is_shuffled = ours != theirs and set(ours) == set(theirs)
                what, cure = "their index", "Give that column the heading id."
            else:
                ours, theirs = (_distinct_values(t.sample, name) for t in (table, self.table))
                is_shuffled = bool(set(ours) & set(theirs)) and any(map(str.__ne__, ours, theirs))
                what, cure = f"column {name!r}", "Name it with --id-field."
            if is_shuffled:
                raise InputError(
                    f"{table.label} and {self.table.label} have {what} in different orders, "
                    f"so they cannot be joined by position. {cure}"
                )


def _distinct_values(rows: list[Any], name: str) -> list[str]:
    """A column's values, if they could be ids."""
    values = [row.get(name) if type(row) is dict else None for row in rows]
    texts = [str(value).strip() for value in values if isinstance(value, str | int | float)]
    return texts if len(set(texts)) == len(values) else []


def _side(table: Table, plan: Plan, columns: Columns) -> Side:
    name = fold(plan.question.name) if plan.question else ""
    is_plain = bool(name) and not name.endswith(("input", "prompt"))
    return Side(table.label, columns, is_plain, table.container == TEXT)


def _are_the_golds(columns: Columns) -> bool:
    pairs = zip(columns.predictions, columns.answers, strict=True)
    same = [text in golds or text == " ".join(golds) for text, golds in pairs if text is not None]
    return sum(same) > _TOO_GOOD * len(same)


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
