"""A file of labels joined to the predictions, whatever a spreadsheet has done to it.

Spreadsheets save the id 007 as 7, 1-2 as a date and a long number as 1.2E+17, and can turn one
row's id into another's. So where the file also has the question or the prediction, they must agree.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from normeval.base.errors import InputError, Notice, counted, excerpt
from normeval.labels.labels import JoinedLabels, read_label
from normeval.scoring.batch import Source

TEXT_COLUMNS = ("question", "prediction")

# Texts that a spreadsheet may take for a number, a date or a truth value, and write otherwise.
_CONVERTIBLE = re.compile(r"(?i)(?=.*\d)(?:[^a-z]|[a-z]{1,9}(?![a-z])){1,24}$")
# They survive any encoding, and the start survives the limit on a cell's length.
_LETTERS_AND_DIGITS = re.compile("[0-9A-Za-z]+")
_COMPARED_LENGTH = 2000


class _Identity(NamedTuple):
    id: str
    # What is left of the question and the prediction; None where that cannot be relied on.
    texts: tuple[str | None, ...]

    def agrees_with(self, other: "_Identity") -> bool:
        pairs = zip(self.texts, other.texts, strict=True)
        return all(ours is None or theirs is None or ours == theirs for ours, theirs in pairs)


def join_labels(
    source: Source,
    expression: str,
    columns: Mapping[str, list[str | None]],
    place: Callable[[int], str],
) -> tuple[JoinedLabels, list[Notice]]:
    """`columns` are the file's, and `place` names one of its rows. Also gives the warnings."""
    labels = dict(_labels(expression, columns, place))
    if not labels:
        raise InputError(f"{place(0)}: no row has a label in '{expression}' yet. Fill it in.")
    entries = {n: _entry(columns, n) for n in labels}
    candidates = _candidates(source, set(entries.values()))
    by_id: dict[str, bool] = {}
    for n, entry in entries.items():
        try:
            id = _match(entry, candidates, source.name)
        except InputError as error:
            raise InputError(f"{place(n)}: {error}") from None
        if id in by_id:
            raise InputError(f"{place(n)}: a second label for {excerpt(id)}. Keep one of them.")
        by_id[id] = labels[n]
    blank = len(columns["id"]) - len(labels)
    warning = (
        f"The labels file has {counted(blank, 'row')} without a label, left out. If hard cases "
        "were skipped, the estimate is biased."
    )
    return JoinedLabels(by_id), [Notice("blank-labels", warning)] if blank else []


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


def _entry(columns: Mapping[str, list[str | None]], n: int) -> _Identity:
    texts = (_gist(columns[name][n]) if name in columns else None for name in TEXT_COLUMNS)
    return _Identity((columns["id"][n] or "").strip(), tuple(texts))


def _gist(text: str | None) -> str | None:
    start = (text or "").strip()[:_COMPARED_LENGTH]
    if start.startswith(("#", "=")) or _CONVERTIBLE.match(start):
        return None
    return "".join(_LETTERS_AND_DIGITS.findall(start))[: _COMPARED_LENGTH // 10].lower() or None


def _keys(row: _Identity) -> list[object]:
    """Ways to find a row, the surest first."""
    id = row.id.removeprefix("'")
    try:
        loose: object = float(id.replace(",", "."))
    except ValueError:
        loose = id.casefold()
    question, prediction = row.texts
    texts = (
        [("question", question)] if question else [("prediction", prediction)] * bool(prediction)
    )
    return [("id", row.id), ("loose id", loose), *texts]


def _candidates(source: Source, entries: set[_Identity]) -> dict[object, list[_Identity]]:
    wanted = {key for entry in entries for key in _keys(entry)}
    found: dict[object, list[_Identity]] = defaultdict(list)
    for batch in source.batches():
        for example in map(batch.example, range(len(batch))):
            row = _Identity(example.id, (_gist(example.question), _gist(example.prediction)))
            for key in wanted.intersection([*_keys(row), ("prediction", row.texts[1])]):
                found[key].append(row)
    return found


def _match(entry: _Identity, candidates: Mapping[object, list[_Identity]], system: str) -> str:
    exact, loose, *by_text = _keys(entry)
    # Only an id that looks converted may be replaced by the texts.
    is_converted = bool(_CONVERTIBLE.match(entry.id))
    for key in [exact, loose, *(by_text if is_converted else [])]:
        agreeing = [row.id for row in candidates.get(key, ()) if row.agrees_with(entry)]
        if len(agreeing) == 1:
            return agreeing[0]
    if exact in candidates:
        raise InputError(
            f"the question or prediction is not that of {excerpt(entry.id)} in {system}. "
            "Labels hold for the run that they were sampled from; pass that run."
        )
    raise InputError(
        f"no single row of {system} has the id {excerpt(entry.id)}. If a spreadsheet changed "
        "it, put it back, and import the id column as text."
    )
