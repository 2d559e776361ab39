"""Predictions matched to golds: on ids, else on the question, else by position."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice, repeat
from typing import Any, NamedTuple
from unicodedata import normalize

from normeval.base.errors import InputError, counted, excerpt
from normeval.readers.formats.documents import first_of
from normeval.readers.held import Held, Values, are_equal, like, picked

BY_POSITION = "by position"


class Side(NamedTuple):
    """Predictions or golds, whose ids are distinct."""

    label: str
    rows: Held
    # Whether `questions` are known to be the questions, and not prompts made from them.
    has_plain_questions: bool = True
    # Whether these are the lines of a text file, which may end in spare blank ones.
    is_text: bool = False


class Joined(NamedTuple):
    rows: Held
    method: str
    warnings: list[str]


def join(predicted: Side, gold: Side) -> Joined:
    """Every gold question, in the golds' order, with its prediction or None."""
    ours, theirs = predicted.rows, gold.rows
    if ours.has_ids and theirs.has_ids:
        return _join_on("id", predicted, gold, ours.ids, theirs.ids)
    # A map may be keyed by the questions.
    asked, wanted = _question_keys(ours), _question_keys(theirs)
    both_plain = predicted.has_plain_questions and gold.has_plain_questions
    is_certain = bool(ours.questions and theirs.questions and both_plain)
    if asked and wanted and (is_certain or not set(filter(None, asked)).isdisjoint(wanted)):
        if not are_equal(asked, wanted):
            _check_distinct(predicted.label, asked, " If they are samples, use score --samples.")
            _check_distinct(gold.label, wanted, "")
        return _join_on("question", predicted, gold, asked, wanted)
    return _join_by_position(predicted, gold)


def _question_keys(rows: Held) -> Values:
    texts = rows.questions or (rows.ids if rows.has_ids else [])
    return like(texts, (" ".join(normalize("NFC", text or "").split()) for text in texts))


def _check_distinct(label: str, questions: Values, cure: str) -> None:
    for row, question in enumerate(questions, 1):
        if not question:
            raise InputError(
                f"{label}, row {row}: there is no question to join on. "
                "Add it, or give both files ids."
            )
    question, times = Counter(questions).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"{label}: duplicate question {excerpt(question)}, so the rows cannot be joined on "
            f"it. Give both files ids.{cure}"
        )


def _join_on(key: str, predicted: Side, gold: Side, ours: Values, theirs: Values) -> Joined:
    method = "on ids" if key == "id" else "on the question"
    if are_equal(ours, theirs):
        return _combine(method, predicted, gold, range(len(theirs)), [])
    rows = array("q", map(dict(zip(ours, count())).get, theirs, repeat(-1)))
    missing = rows.count(-1)
    if missing == len(rows):
        raise InputError(
            f"{predicted.label} and {gold.label} have no {key}s in common: the one starts with "
            f"{excerpt(first_of(ours))}, the other with {excerpt(first_of(theirs))}. Check that "
            "they belong together, or name the ids with --id-field."
        )
    warnings = []
    if missing:
        warnings.append(
            f"{predicted.label}: {counted(missing, key)} of {len(rows):,} missing, such as "
            f"{excerpt(first_of(islice(theirs, rows.index(-1), None)))}; each is scored 0."
        )
    if extra := len(ours) - (len(rows) - missing):
        known = set(theirs)
        example = next(name for name in ours if name not in known)
        warnings.append(
            f"{predicted.label}: {counted(extra, f'extra {key}')} not in {gold.label}, such as "
            f"{excerpt(example)}; left out."
        )
    return _combine(method, predicted, gold, rows, warnings)


def _join_by_position(predicted: Side, gold: Side) -> Joined:
    ours, theirs = predicted.rows, gold.rows
    size = min(len(ours), len(theirs))
    spare = islice(ours.predictions, size, None)
    spare_predictions = not predicted.is_text or any(text not in ("", [""]) for text in spare)
    spare_golds = not gold.is_text or any(islice(theirs.answers, size, None))
    if (len(ours) > size and spare_predictions) or (len(theirs) > size and spare_golds):
        raise InputError(
            f"{predicted.label} has {counted(len(ours), 'row')} and {gold.label} has "
            f"{len(theirs):,}, with no ids or questions to join them on. "
            "Give both files ids, or the same rows in the same order."
        )
    ids = theirs.ids if theirs.has_ids else theirs.ids[:size]
    gold = gold._replace(rows=theirs.changed(partial(picked, range(size)), ids))
    warnings = []
    if ours.has_ids or theirs.has_ids:
        warnings.append(
            f"Only one of {predicted.label} and {gold.label} has ids, so they were joined by "
            "position. Check that their order is the same."
        )
    return _combine(BY_POSITION, predicted, gold, range(size), warnings)


def _combine(
    method: str, predicted: Side, gold: Side, rows: Sequence[int], warnings: list[str]
) -> Joined:
    ours, theirs = predicted.rows, gold.rows
    takes_our_ids = ours.has_ids and not theirs.has_ids and -1 not in rows
    taken = ours.changed(
        partial(picked, rows), picked(rows, ours.ids) if takes_our_ids else theirs.ids
    )
    fields = {**theirs.fields, **taken.fields}
    for name in theirs.fields.keys() & taken.fields.keys():
        fields[name] = like(fields[name], map(_either, taken.fields[name], theirs.fields[name]))
    both_plain = predicted.has_plain_questions and gold.has_plain_questions
    if both_plain and (differing := _differing(taken.questions, theirs.questions)):
        warnings.append(
            f"{predicted.label}: joined {method}, the question differs from that in {gold.label} "
            f"in {counted(differing, 'row')}. Check that the files belong together."
        )
    joined = replace(
        taken,
        answers=theirs.answers,
        questions=theirs.questions or taken.questions,
        fields=fields,
        may_have_spans=ours.may_have_spans or theirs.may_have_spans,
    )
    return Joined(joined, method, warnings)


def _either(own: Any, other: str | None) -> Any:
    if isinstance(own, list):
        return [_either(sample, other) for sample in own]
    return other if own is None else own


def _differing(ours: Iterable[str | None], theirs: Iterable[str | None]) -> int:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))

    pairs = zip(ours, theirs, strict=False)
    return sum(letters(a) != letters(b) for a, b in pairs if a and b and a != b)
