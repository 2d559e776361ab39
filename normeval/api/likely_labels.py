"""Which column a user who named none, or a missing one, probably has the labels in."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from normeval.api.read import Dataset, Given, sources_of
from normeval.base.errors import InputError
from normeval.labels.labels import SPELLINGS, label_columns
from normeval.readers import MissingColumnError

USUAL_COLUMN = "label"

_LABEL_NAME = re.compile(r"label|correct|judg|verdict|grade|right|accept|human|rating", re.I)
# These can be all yes or no, or all 0 or 1, without being labels.
_OTHER_NAME = re.compile(r"answer|pred|gold|output|response|target|impossible|^id$", re.I)
# Labels in other words, such as "Correct Answer", or grades.
_MOST_WORDINGS = 5
_MOST_NAMED = 3


def _likely_columns(first_values: Mapping[str, Sequence[object]], asked: str = "") -> list[str]:
    """Those that look like labels by their values and name, or else by one of the two."""
    distinct = {
        column: {str(value).strip().lower() for value in values if value is not None} - {""}
        for column, values in first_values.items()
    }
    few_valued = [column for column, own in distinct.items() if 0 < len(own) <= _MOST_WORDINGS]
    two_valued = [column for column in few_valued if distinct[column] <= SPELLINGS.keys()]
    misspelt = get_close_matches(asked, few_valued, n=1, cutoff=0.8)
    by_name = [column for column in few_valued if _LABEL_NAME.search(column)]
    by_values = [column for column in two_valued if not _OTHER_NAME.search(column)]
    by_both = [column for column in by_name if column in two_valued]
    return (misspelt or by_both or by_name or by_values)[:_MOST_NAMED]


def _hint(columns: Sequence[str]) -> str:
    options = " or ".join(f"--label {shlex.quote(column)}" for column in columns)
    return f"Did you mean {options}?"


@contextmanager
def naming_likely_column(expression: str | None) -> Iterator[None]:
    """If the labels' column turns out to be missing, the error names the likely one."""
    try:
        yield
    except MissingColumnError as error:
        asked = label_columns(expression) if expression else []
        if error.column in asked and (likely := _likely_columns(error.first_values, asked[-1])):
            raise InputError(f"{error} {_hint(likely)}") from None
        raise


def labels_not_named(given: Given) -> InputError:
    problem = "Say where the labels are: --label COLUMN, or --labels FILE."
    if isinstance(given.predictions, Dataset) and (likely := _label_columns_of(given)):
        return InputError(f"{problem} {_hint(likely)} In Python, pass labels=.")
    return InputError(
        f"{problem} In Python, pass labels=: the name of their column, or a value for each row."
    )


def _label_columns_of(given: Given) -> list[str]:
    """The usual one if the file has it, and else those that look like it."""
    try:
        sources_of(given, {USUAL_COLUMN: USUAL_COLUMN}, given.datasets[0])
    except MissingColumnError as error:
        return _likely_columns(error.first_values)
    return [USUAL_COLUMN]
