"""A policy's tests, from a table of predictions and golds with the outcome that each expects."""

from itertools import chain

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import PathLike
from normeval.policy.tests import PolicyTest
from normeval.readers.options import ReadOptions
from normeval.readers.side_files import read_columns
from normeval.readers.systems import open_sources

# By column, what true and false in it expect.
_EXPECTED = {"match": ("match", "differ"), "accept": ("accept", "reject")}
_KNOWN = "known_failure"
_TRUE, _FALSE = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0")


def read_tests(path: PathLike) -> list[PolicyTest]:
    """Predictions, golds and questions are found as in any file that is scored."""
    columns, place = read_columns(path, (), (*_EXPECTED, _KNOWN))
    sources = open_sources([path], None, ReadOptions())
    batches = chain.from_iterable(source.batches() for source in sources)
    rows = [batch.example(position) for batch in batches for position in range(len(batch))]
    if any(len(cells) != len(rows) for cells in columns.values()):
        raise InputError(f"{path}: each row must be one test. Remove its column of ids.")
    tests: list[PolicyTest] = []
    for number, row in enumerate(rows):
        where = f"{place(number)}: "
        marks = {name: _truth(cells[number], name, where) for name, cells in columns.items()}
        expected = [
            if_true if marks[name] else if_false
            for name, (if_true, if_false) in _EXPECTED.items()
            if marks.get(name) is not None
        ]
        if not expected:
            raise InputError(f"{where}a test needs true or false in a column `match` or `accept`.")
        texts = row.prediction or "", row.answers, row.question
        tests += (PolicyTest(own, *texts, bool(marks.get(_KNOWN)), where) for own in expected)
    return tests


def _truth(cell: str | None, column: str, where: str) -> bool | None:
    """None for a blank."""
    text = (cell or "").strip().lower()
    if text and text not in _TRUE + _FALSE:
        raise InputError(f"{where}'{column}' is {excerpt(cell)}. Write true or false.")
    return text in _TRUE if text else None
