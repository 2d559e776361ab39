"""A file of labels joined to the predictions, whatever a spreadsheet has done to it.

Spreadsheets save the id 007 as 7, 1-2 as a date and a long number as 1.2E+17, and can turn one
row's id into another's. And a label holds only for the text that was labelled. So where the file
also has the question or the prediction, they must agree.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from normeval.base.errors import InputError, Notice, counted, excerpt
from normeval.labels.cells import is_same_but_for_encoding, is_same_cell, may_be_converted, plain
from normeval.labels.labels import BY_RULE, LABELLED_BY, JoinedLabels, read_label
from normeval.labels.sampling import fitted
from normeval.metrics.row import Spans
from normeval.scoring.batch import Example, Source

_TEXT_COLUMNS = ("question", "prediction")
OPTIONAL_COLUMNS = (*_TEXT_COLUMNS, LABELLED_BY)
# How many characters a message shows ahead of the first difference.
_CONTEXT = 20


class _SheetRow(NamedTuple):
    """Its texts are `plain`, or None where the file has no such column."""

    id: str
    question: str | None
    prediction: str | None


def join_labels(
    source: Source,
    expression: str,
    columns: Mapping[str, list[str | None]],
    place: Callable[[int], str],
    encoding: str | None,
) -> tuple[JoinedLabels, list[Notice]]:
    """`columns` are the file's, and `place` names one of its rows. Also gives the warnings."""
    labels = dict(_labels(expression, columns, place))
    if not labels:
        raise InputError(f"{place(0)}: no row has a label in '{expression}' yet. Fill it in.")
    rows = {n: _sheet_row(columns, n) for n in labels}
    matcher = _LabelMatcher(source, list(rows.values()), encoding or "utf-8")
    by_id: dict[str, bool] = {}
    copied = set()
    for n, row in rows.items():
        try:
            id = matcher.id_of(row)
        except InputError as error:
            raise InputError(f"{place(n)}: {error}") from None
        if id in by_id:
            raise InputError(f"{place(n)}: a second label for {excerpt(id)}. Keep one of them.")
        by_id[id] = labels[n]
        if LABELLED_BY in columns and columns[LABELLED_BY][n] == BY_RULE:
            copied.add(id)
    warnings = []
    if blank := len(columns["id"]) - len(labels):
        text = (
            f"The labels file has {counted(blank, 'row')} without a label, left out. If hard cases "
            "were skipped, the estimate is biased."
        )
        warnings.append(Notice("blank-labels", text))
    if matcher.lossy_rows:
        text = (
            f"In {counted(matcher.lossy_rows, 'row')}, the labels file lacks characters that "
            f"{encoding} cannot hold, so those were not compared with the run. Save it as UTF-8."
        )
        warnings.append(Notice("lossy-labels", text))
    return JoinedLabels(by_id, frozenset(copied)), warnings


def _labels(
    expression: str, columns: Mapping[str, list[str | None]], place: Callable[[int], str]
) -> Iterator[tuple[int, bool]]:
    for n in range(len(columns["id"])):
        try:
            label = read_label(expression, columns, n)
        except InputError as error:
            raise InputError(f"{place(n)}: {error}") from None
        if label is not None:
            yield n, label


def _sheet_row(columns: Mapping[str, list[str | None]], n: int) -> _SheetRow:
    texts = (plain(columns[name][n] or "") if name in columns else None for name in _TEXT_COLUMNS)
    return _SheetRow((columns["id"][n] or "").strip(), *texts)


class _LabelMatcher:
    """Finds the run's row for a row of the sheet. It keeps only the rows that could be one."""

    def __init__(self, source: Source, rows: Sequence[_SheetRow], encoding: str) -> None:
        self._system, self._encoding = source.name, encoding
        self.lossy_rows = 0
        wanted = {key for row in rows for key in _keys(row)}
        self._found: dict[object, list[Example]] = defaultdict(list)
        for batch in source.batches():
            for example in map(batch.example, range(len(batch))):
                texts = plain(example.question or ""), plain(example.prediction or "")
                keys = [*_keys(_SheetRow(example.id, *texts)), ("prediction", texts[1])]
                for key in wanted.intersection(keys):
                    self._found[key].append(example)

    def id_of(self, row: _SheetRow) -> str:
        exact, loose, by_text = _keys(row)
        # Only an id that looks converted may be replaced by the texts.
        for key in (exact, loose, by_text) if may_be_converted(row.id) else (exact, loose):
            agreeing = [own for own in self._found.get(key, ()) if not self._difference(own, row)]
            if len(agreeing) == 1:
                self.lossy_rows += bool(_first_difference(agreeing[0], row, is_same_cell))
                return agreeing[0].id
        if exact in self._found:
            raise InputError(
                f"{self._difference(self._found[exact][0], row)} for {excerpt(row.id)} in "
                f"{self._system}. Labels hold for the run that they were sampled from; "
                "pass that run."
            )
        raise InputError(
            f"no single row of {self._system} has the id {excerpt(row.id)}. If a spreadsheet "
            "changed it, put it back, and import the id column as text."
        )

    def _difference(self, example: Example, row: _SheetRow) -> str:
        def agree(text: str, cell: str) -> bool:
            return is_same_cell(text, cell) or is_same_but_for_encoding(text, cell, self._encoding)

        return _first_difference(example, row, agree)


def _first_difference(example: Example, row: _SheetRow, agree: Callable[[str, str], bool]) -> str:
    """Empty if there is none. Questions are compared only if both have one."""
    pairs = {"prediction": (example.prediction or "", row.prediction)}
    if example.question and row.question:
        pairs["question"] = example.question, row.question
    for name, (text, cell) in pairs.items():
        if cell is not None and not any(agree(own, cell) for own in _spellings(text)):
            ours = plain(text)
            same = takewhile(bool, map(str.__eq__, ours, cell))
            start = max(sum(same) - _CONTEXT, 0)
            return f"the {name} has {excerpt(cell[start:])}, but it is {excerpt(ours[start:])}"
    return ""


def _spellings(text: str) -> Iterator[str]:
    """The ways in which a sheet may have been given this text."""
    written = [text]
    if isinstance(text, Spans):
        written += [json.dumps(text.parts, ensure_ascii=False), str(list(text.parts))]
    for own in written:
        yield plain(own)
        yield plain(str(fitted(own)))


def _keys(row: _SheetRow) -> tuple[object, object, object]:
    """Ways to find a row, the surest first."""
    id = row.id.removeprefix("'")
    try:
        loose: object = float(id.replace(",", "."))
    except ValueError:
        loose = id.casefold()
    by_text = ("question", row.question) if row.question else ("prediction", row.prediction)
    return ("id", row.id), ("loose id", loose), by_text
