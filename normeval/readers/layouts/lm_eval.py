"""The sample logs of lm-evaluation-harness, and of lmms-eval, which began as a fork of it."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from normeval.base.errors import InputError
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import read_golds
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_DOC_LISTS = (("answers", "text"), ("answer", "aliases"), ("answers",), ("answer",))


def _responses(row: JsonObject, key: str) -> list[Any]:
    """The answers to a row's first request. lmms-eval leaves out a list around a single item."""
    given = row[key]
    if type(given) is list and (type(given[0]) is list or "doc" in row):
        given = given[0]
    responses = given if type(given) is list else [given]
    if len(responses) == 2 and str(responses[1]) in ("True", "False") and _is_number(responses[0]):
        raise InputError(
            f"{key} holds log-likelihoods, not a generated answer. If an answer is elsewhere, "
            "name it with --prediction-field."
        )
    return responses


def _is_number(value: object) -> bool:
    return bool(re.fullmatch(r"-?(\d+(\.\d+)?(e[+-]?\d+)?|inf)", str(value)))


def _generation(row: JsonObject) -> object:
    responses = _responses(row, "filtered_resps")
    if len(responses) != 1:
        raise InputError(
            "filtered_resps holds several samples, not one generated answer. "
            "Score them all with --samples, or choose one with --prediction-field."
        )
    return responses[0]


def _has_dropped_repeats(row: JsonObject) -> bool:
    """Most filters keep only the first of a request's repeats."""
    kept = len(_responses(row, "filtered_resps"))
    return kept == 1 and bool(row.get("resps")) and len(_responses(row, "resps")) > 1


def _samples(row: JsonObject) -> object:
    return _responses(row, "resps" if _has_dropped_repeats(row) else "filtered_resps")


def _target(row: JsonObject) -> object:
    """The target has been through str(). GSM8K's is a worked solution, with the gold at its end."""
    target = unspelled(row["target"])
    if isinstance(target, str):
        _, mark, result = target.rstrip().rpartition("#### ")
        return result if mark and "\n" not in result else target
    return target


def _listed_or_target(keys: tuple[str, ...], row: JsonObject) -> object:
    """The target is often just the first gold. If it is none of them, the list is no golds."""
    listed, target = dig(row, "doc", *keys), _target(row)
    if not isinstance(listed, list):
        return target
    try:
        entries, targets = (set(map(_bare, read_golds(side))) for side in (listed, target))
    except InputError:
        return listed if target is None else target
    return listed if not entries or entries & targets else target


def _bare(text: str) -> str:
    return "".join(text.replace(",", "").split()).casefold()


@register_tool
class LmEval(Tool):
    """`filtered_resps[0]` against the list of answers in `doc` that holds `target`, else against
    `target`, or what follows its last `#### `. A result for each filter. For `squadv2`, add
    `--no-answer unanswerable`."""

    name = "lm-eval"
    title = "lm-eval samples"
    usage = "samples_TASK_DATE.jsonl"
    marks = ("doc_id", "filtered_resps")
    id = "doc_id"
    gold_file_id = ("doc.id", "doc.question_id")
    question = ("doc.question", "doc.query", "doc.input")
    prediction = Computed("filtered_resps[0]", _generation)
    gold = Computed("target", _target)
    system = "filter"
    scores = {"exact_match": ("exact_match", "em", "acc"), "f1": "f1"}
    row_warnings = {
        "there are repeats in {rows}, and only the filtered answer was scored. "
        "To score them all, use --samples.": _has_dropped_repeats
    }
    reads = (*marks, "doc", "target", "resps")
    # The answers in a GSM8K log are already extracted, and only the flexible rule finds them again.
    _policies: Mapping[str, str] = {
        "nq_open": "lm-eval-nq-open",
        "triviaqa": "lm-eval-triviaqa",
        "gsm8k": "lm-eval-gsm8k-flexible",
        "squadv2": DEFAULT_POLICY,
    }

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and "doc" in table.columns

    def adapt(self, table: Table, options: ReadOptions) -> None:
        name = PurePath(table.label).name.split("samples_", 1)[-1]
        self.policy = self._policies.get(re.split(r"_\d{4}-\d\d-\d\d|\.", name)[0])
        for keys in _DOC_LISTS:
            if any(isinstance(dig(row, "doc", *keys), list) for row in table.sample):
                path = ".".join(("doc", *keys))
                self.gold = Computed(f"{path} or target", partial(_listed_or_target, keys))
                break
        if options.samples:
            self.prediction = Computed("filtered_resps[0], or resps[0] for repeats", _samples)
            self.row_warnings, self.scores = {}, {}


@register_tool
class LmmsEval(LmEval):
    """`filtered_resps` against `target`."""

    name = "lmms-eval"
    title = "lmms-eval samples"
    usage = "DATE_samples_TASK.jsonl"
    prediction = Computed("filtered_resps", _generation)
    scores = {
        "exact_match": ("exact_match", "em", "acc", "relaxed_overall"),
        "f1": ("f1", "anls"),
    }
    _policies = {"chartqa": "chartqa", "docvqa_val": "docvqa", "infovqa_val": "docvqa"}

    def recognises(self, table: Table) -> bool:
        return Tool.recognises(self, table) and "doc" not in table.columns
