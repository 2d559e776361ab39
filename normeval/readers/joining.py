"""Predictions matched to golds: on ids, else on the question, else by position."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from normeval.errors import InputError, counted, excerpt
from normeval.readers.columns import Columns

BY_POSITION = "by position"


class Side(NamedTuple):
    """Predictions or golds, whose ids are distinct."""

    label: str
    columns: Columns
    # Whether `questions` are known to be the questions, and not prompts made from them.
    has_plain_questions: bool = True
    # Whether these are the lines of a text file, which may end in spare blank ones.
    is_text: bool = False


class Joined(NamedTuple):
    columns: Columns
    method: str
    warnings: list[str]


def join(predicted: Side, gold: Side) -> Joined:
    """Every gold question, in the golds' order, with its prediction or None."""
    ours, theirs = predicted.columns, gold.columns
    if isinstance(ours.ids, list) and isinstance(theirs.ids, list):
        return _join_on("id", predicted, gold, ours.ids, theirs.ids)
    # A map may be keyed by the questions.
    asked, wanted = _question_keys(ours), _question_keys(theirs)
    both_plain = predicted.has_plain_questions and gold.has_plain_questions
    is_certain = bool(ours.questions and theirs.questions and both_plain)
    if asked and wanted and (is_certain or set(filter(None, asked)).intersection(wanted)):
        if asked == wanted:
            return _combine("on the question", predicted, gold, range(len(wanted)), [])
        _check_distinct(predicted.label, asked)
        _check_distinct(gold.label, wanted)
        return _join_on("question", predicted, gold, asked, wanted)
    return _join_by_position(predicted, gold)


def _question_keys(columns: Columns) -> list[str]:
    texts: Sequence[str | None] = columns.questions or (
        columns.ids if isinstance(columns.ids, list) else []
    )
    return [" ".join(normalize("NFC", text or "").split()) for text in texts]


def _check_distinct(label: str, questions: list[str]) -> None:
    if "" in questions:
        raise InputError(
            f"{label}, row {questions.index('') + 1}: there is no question to join on. "
            "Add it, or give both files ids."
        )
    question, times = Counter(questions).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"{label}: duplicate question {excerpt(question)}, so the rows cannot be joined on "
            "it. Give both files ids."
        )


def _join_on(key: str, predicted: Side, gold: Side, ours: list[str], theirs: list[str]) -> Joined:
    rows = list(map(dict(zip(ours, range(len(ours)), strict=True)).get, theirs))
    missing = rows.count(None)
    if missing == len(rows):
        raise InputError(
            f"{predicted.label} and {gold.label} have no {key}s in common: the one starts with "
            f"{excerpt(ours[0])}, the other with {excerpt(theirs[0])}. Check that they belong "
            "together, or name the ids with --id-field."
        )
    warnings = []
    if missing:
        warnings.append(
            f"{predicted.label}: {counted(missing, key)} of {len(rows):,} missing, such as "
            f"{excerpt(theirs[rows.index(None)])}; each is scored 0."
        )
    if extra := len(ours) - (len(rows) - missing):
        known = set(theirs)
        example = next(name for name in ours if name not in known)
        warnings.append(
            f"{predicted.label}: {counted(extra, f'extra {key}')} not in {gold.label}, such as "
            f"{excerpt(example)}; left out."
        )
    return _combine("on ids" if key == "id" else "on the question", predicted, gold, rows, warnings)


def _join_by_position(predicted: Side, gold: Side) -> Joined:
    ours, theirs = predicted.columns, gold.columns
    count = min(len(ours.ids), len(theirs.ids))
    spare_predictions = not predicted.is_text or any(ours.predictions[count:])
    spare_golds = not gold.is_text or any(theirs.answers[count:])
    if (len(ours.ids) > count and spare_predictions) or (len(theirs.ids) > count and spare_golds):
        raise InputError(
            f"{predicted.label} has {counted(len(ours.ids), 'row')} and {gold.label} has "
            f"{len(theirs.ids):,}, with no ids or questions to join them on. "
            "Give both files ids, or the same rows in the same order."
        )
    gold = gold._replace(columns=theirs.take(lambda column: column[:count], theirs.ids[:count]))
    warnings = []
    if isinstance(ours.ids, list) or isinstance(theirs.ids, list):
        warnings.append(
            f"Only one of {predicted.label} and {gold.label} has ids, so they were joined by "
            "position. Check that their order is the same."
        )
    return _combine(BY_POSITION, predicted, gold, range(count), warnings)


def _combine(
    method: str, predicted: Side, gold: Side, rows: Sequence[int | None], warnings: list[str]
) -> Joined:
    def pick(column: Sequence[Any]) -> list[Any]:
        return [None if row is None else column[row] for row in rows]

    ours, theirs = predicted.columns, gold.columns
    ids = theirs.ids
    if isinstance(ids, range) and isinstance(ours.ids, list) and None not in rows:
        ids = pick(ours.ids)
    taken = ours.take(pick, ids)
    fields = {**theirs.fields, **taken.fields}
    for name in theirs.fields.keys() & taken.fields.keys():
        pairs = zip(taken.fields[name], theirs.fields[name], strict=True)
        fields[name] = [other if own is None else own for own, other in pairs]
    both_plain = predicted.has_plain_questions and gold.has_plain_questions
    if both_plain and (differing := _differing(taken.questions, theirs.questions)):
        warnings.append(
            f"{predicted.label}: joined {method}, the question differs from that in {gold.label} "
            f"in {counted(differing, 'row')}. Check that the files belong together."
        )
    questions = theirs.questions or taken.questions
    spans = ours.may_have_spans or theirs.may_have_spans
    columns = Columns(ids, taken.predictions, theirs.answers, questions, fields, spans)
    return Joined(columns, method, warnings)


def _differing(ours: list[str | None] | None, theirs: list[str | None] | None) -> int:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))

    pairs = zip(ours or (), theirs or (), strict=False)
    return sum(letters(a) != letters(b) for a, b in pairs if a and b and a != b)
