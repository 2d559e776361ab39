"""Labels as true or false, from a column of the predictions or joined from a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from normeval.base.errors import InputError, RowError, excerpt
from normeval.scoring.batch import Batch

SPELLINGS = {
    **dict.fromkeys(["true", "yes", "1", "1.0"], True),
    **dict.fromkeys(["false", "no", "0", "0.0"], False),
}
_COMPARED = re.compile(r"""\s*([\w.\[\]]+|"[^"]+")\s*(?:[=!]=|[<>])""")

# The column in which `normeval label` says who gave a label, and its value for the policy's rule.
LABELLED_BY, BY_RULE = "labelled_by", "rule"


class Labels(Protocol):
    def of(self, batch: Batch) -> list[bool | None]:
        """Each row's label, or None where it has none."""

    def copied(self, batch: Batch) -> list[bool]:
        """Whether each row's label was copied from a policy's verdict."""


def copies_a_match(labels: Labels, batch: Batch) -> bool:
    """Whether a rule gave the label true for a gold. Empty answers have its label in any case."""
    rows = zip(labels.copied(batch), labels.of(batch), batch.answers, strict=True)
    return any(is_copied and label and golds for is_copied, label, golds in rows)


def label_columns(expression: str) -> list[str]:
    """What to read for a label: the expression and, if it is a comparison, what it compares.

    A blank cell equals no text, and would otherwise pass for the label false.
    """
    compared = _COMPARED.match(expression)
    return [expression, compared[1]] if compared else [expression]


def read_label(expression: str, columns: Mapping[str, list[str | None]], row: int) -> bool | None:
    """None for a blank."""
    column = label_columns(expression)[-1]
    value, source = columns[expression][row] or "", columns[column][row] or ""
    if not source.strip():
        return None
    if (label := SPELLINGS.get(value.strip().lower())) is not None:
        return label
    example = f"{column}=={excerpt(source.strip(), 40)}"
    raise InputError(
        f"the label in '{expression}' is {excerpt(value)}. Write true or false, yes or no, or 1 "
        f'or 0, or give --label an expression that is true for right answers, as in "{example}".'
    )


@dataclass(frozen=True)
class OwnLabels:
    """In a column of the predictions, on every row."""

    expression: str

    def of(self, batch: Batch) -> list[bool | None]:
        return [self._label(batch, row) for row in range(len(batch))]

    def copied(self, batch: Batch) -> list[bool]:
        return [own == BY_RULE for own in batch.fields.get(LABELLED_BY, [None] * len(batch))]

    def _label(self, batch: Batch, row: int) -> bool:
        try:
            label = read_label(self.expression, batch.fields, row)
        except InputError as error:
            raise RowError(f"row {batch.ids[row]}: {error}") from None
        if label is None:
            raise RowError(
                f"row {batch.ids[row]}: the label in '{self.expression}' is missing. Label it, or "
                "name this file with --labels too if only a random sample has labels."
            )
        return label


@dataclass(frozen=True)
class JoinedLabels:
    by_id: Mapping[str, bool]
    copied_ids: frozenset[str]

    def of(self, batch: Batch) -> list[bool | None]:
        return [self.by_id.get(str(id)) for id in batch.ids]

    def copied(self, batch: Batch) -> list[bool]:
        return [str(id) in self.copied_ids for id in batch.ids]
