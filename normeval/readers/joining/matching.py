"""Predictions matched to golds: on ids, else on the question, else by position."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice, product, repeat
from operator import ne
from typing import NamedTuple
from unicodedata import normalize

from normeval.base.errors import InputError, Notice, counted, excerpt
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import first_of
from normeval.readers.formats.spill import LongList
from normeval.readers.joining.buffered import BufferedRows, are_equal
from normeval.readers.options import ReadOptions

BY_POSITION = "by position"
# Fewer ids may well be shifted by chance, with one missing and one extra.
_FEWEST_SHIFTED_IDS = 10
_MOST_DISAGREEMENTS = 1000
_OTHER_CAUSES = " For a run that was resumed, use --keep last; for samples, use score --samples."

# For each pair of different values in a column, ours and the golds', the first id that has it.
Disagreements = dict[tuple[str, str], str]


class JoinInput(NamedTuple):
    """Predictions or golds, whose ids are distinct."""

    label: str
    rows: BufferedRows
    # Whether `questions` are known to be the questions, and not prompts made from them.
    has_plain_questions: bool = True
    # Whether these are the lines of a text file, which may end in spare blank ones.
    is_text: bool = False
    # Those of its file. Values in memory have none, and nothing about them is doubted.
    options: ReadOptions | None = None

    def doubt(self, name: str, message: str) -> None:
        if self.options:
            self.options.doubt(name, message)


class JoinResult(NamedTuple):
    rows: BufferedRows
    method: str
    warnings: list[str]
    disagreements: dict[str, Disagreements]


def join(predicted: JoinInput, gold: JoinInput) -> JoinResult:
    """Every gold question, in the golds' order, with its prediction or None."""
    ours, theirs = predicted.rows, gold.rows
    if isinstance(ours.ids, LongList) and isinstance(theirs.ids, LongList):
        return _join_on("id", predicted, gold, ours.ids, theirs.ids)
    # A map may be keyed by the questions.
    asked, wanted = _question_keys(ours), _question_keys(theirs)
    if not (asked and wanted):
        return _join_by_position(predicted, gold)
    is_certain = ours.questions and theirs.questions and _are_both_plain(predicted, gold)
    if not is_certain and set(filter(None, asked)).isdisjoint(wanted):
        return _join_by_position(predicted, gold)
    if not are_equal(asked, wanted):
        _check_distinct(predicted.label, asked, _OTHER_CAUSES)
        _check_distinct(gold.label, wanted, "")
    return _join_on("question", predicted, gold, asked, wanted)


def _are_both_plain(predicted: JoinInput, gold: JoinInput) -> bool:
    return predicted.has_plain_questions and gold.has_plain_questions


def _question_keys(rows: BufferedRows) -> LongList[str]:
    texts = rows.questions or (rows.ids if isinstance(rows.ids, LongList) else ())
    keys = (" ".join(normalize("NFC", text or "").split()) for text in texts)
    return LongList(keys, rows.questions.spill)


def _check_distinct(label: str, questions: LongList[str], cure: str) -> None:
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


def _join_on(
    key: str, predicted: JoinInput, gold: JoinInput, ours: LongList[str], theirs: LongList[str]
) -> JoinResult:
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
    warnings: list[str] = []
    if missing == 1 and len(ours) == len(theirs) >= _FEWEST_SHIFTED_IDS:
        _doubt_shifted_ids(predicted, gold)
    if missing:
        text = (
            f"{predicted.label}: {counted(missing, key)} of {len(rows):,} missing, such as "
            f"{excerpt(first_of(islice(theirs, rows.index(-1), None)))}; each is scored 0."
        )
        warnings.append(Notice("missing-ids", text))
    if extra := len(ours) - (len(rows) - missing):
        known = set(theirs)
        example = next(name for name in ours if name not in known)
        text = (
            f"{predicted.label}: {counted(extra, f'extra {key}')} not in {gold.label}, such as "
            f"{excerpt(example)}; left out."
        )
        warnings.append(Notice("extra-ids", text))
    return _combine(method, predicted, gold, rows, warnings)


def _doubt_shifted_ids(predicted: JoinInput, gold: JoinInput) -> None:
    ours, theirs = _first_number(predicted.rows), _first_number(gold.rows)
    # Where both have the questions, those tell.
    if {ours, theirs} == {0, 1} and not (predicted.rows.questions and gold.rows.questions):
        predicted.doubt(
            "id-order",
            f"The ids of {predicted.label} count from {ours} and those of {gold.label} from "
            f"{theirs}, so each prediction would meet its neighbour's gold. Number them alike.",
        )


def _first_number(rows: BufferedRows) -> int | None:
    """Where the ids start, if they only count the rows, in any order."""
    ids = set(rows.ids)
    start = 0 if "0" in ids else 1
    return start if all(str(start + row) in ids for row in range(len(rows))) else None


def _join_by_position(predicted: JoinInput, gold: JoinInput) -> JoinResult:
    ours, theirs = predicted.rows, gold.rows
    size = min(len(ours), len(theirs))
    spare = islice(ours.predictions, size, None)
    spare_predictions = not predicted.is_text or any(
        "".join(items_of(text)).strip() for text in spare
    )
    spare_golds = not gold.is_text or any(islice(theirs.answers, size, None))
    if (len(ours) > size and spare_predictions) or (len(theirs) > size and spare_golds):
        raise InputError(
            f"{predicted.label} has {counted(len(ours), 'row')} and {gold.label} has "
            f"{len(theirs):,}, with no ids or questions to join them on. "
            "Give both files ids, or the same rows in the same order."
        )
    gold = gold._replace(rows=theirs.take(range(size)))
    start = _first_number(ours) if ours.has_ids else None
    if start is not None and any(map(ne, ours.ids, map(str, count(start)))):
        predicted.doubt(
            "id-order",
            f"The rows of {predicted.label} are not in the order of their ids, and {gold.label} "
            "has none, so they would be joined by position. Sort them, or give the golds ids.",
        )
    warnings = []
    if ours.has_ids or theirs.has_ids:
        warnings.append(
            f"Only one of {predicted.label} and {gold.label} has ids, so they were joined by "
            "position. Check that their order is the same."
        )
    return _combine(BY_POSITION, predicted, gold, range(size), warnings)


def _combine(
    method: str, predicted: JoinInput, gold: JoinInput, rows: Sequence[int], warnings: list[str]
) -> JoinResult:
    ours, theirs = predicted.rows, gold.rows
    takes_our_ids = ours.has_ids and not theirs.has_ids and -1 not in rows
    taken = ours.take(rows) if takes_our_ids else ours.take(rows, theirs.ids)
    fields = {**theirs.fields, **taken.fields}
    disagreements = {}
    for name in theirs.fields.keys() & taken.fields.keys():
        disagreements[name] = _disagreements(taken.ids, taken.fields[name], theirs.fields[name])
        either = map(_either, taken.fields[name], theirs.fields[name])
        fields[name] = LongList(either, fields[name].spill)
    if _are_both_plain(predicted, gold):
        warnings += _compare_questions(method, predicted, gold, taken.questions)
    joined = replace(
        taken,
        answers=theirs.answers,
        questions=theirs.questions or taken.questions,
        fields=fields,
        has_spans=ours.has_spans or theirs.has_spans,
    )
    return JoinResult(joined, method, warnings, disagreements)


def _either(own: object, other: str | None) -> object:
    if isinstance(own, list):
        return [_either(sample, other) for sample in own]
    return other if own is None else own


def _disagreements(
    ids: Iterable[object], ours: Iterable[object], theirs: Iterable[object]
) -> Disagreements:
    found: Disagreements = {}
    for id, own, other in zip(ids, ours, theirs, strict=True):
        if own != other and len(found) < _MOST_DISAGREEMENTS:
            for pair in product(items_of(own), items_of(other)):
                if all(pair):
                    found.setdefault(pair, str(id))
    return found


def _compare_questions(
    method: str, predicted: JoinInput, gold: JoinInput, asked: Iterable[str | None]
) -> list[str]:
    compared = differing = 0
    example = ""
    for ours, theirs in zip(asked, gold.rows.questions, strict=False):
        if ours and theirs:
            compared += 1
            if ours != theirs and not _is_same_question(ours, theirs):
                differing += 1
                example = example or f"{excerpt(ours)} against {excerpt(theirs)}"
    text = (
        f"{predicted.label}: joined {method}, the question differs from that in {gold.label} in "
        f"{counted(differing, 'row')} of {compared:,}, as in {example}. "
        "Check that the files belong together."
    )
    if differing > compared / 2:
        predicted.doubt("other-questions", text)
    return [Notice("other-questions", text)] if differing else []


def _is_same_question(ours: str, theirs: str) -> bool:
    """One may be the other inside a prompt."""
    shorter, longer = sorted(map(_letters, (ours, theirs)), key=len)
    _, found, rest = longer.rpartition(shorter) if shorter else ("", "", "")
    is_part_of_a_number = shorter[-1:].isdigit() and rest[:1].isdigit()
    return shorter == longer or (bool(found) and not is_part_of_a_number)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))
