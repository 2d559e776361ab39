"""The sample logs of lm-evaluation-harness, and of lmms-eval, which began as a fork of it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import PurePath
from typing import Any, NamedTuple

from normeval.base.errors import InputError
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import read_golds
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, final_result, refusal
from normeval.readers.layouts.long_context import LONGBENCH_POLICIES
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_DOC_LISTS = (("answers", "text"), ("answer", "aliases"), ("answers",), ("answer",))
_DOC_OPTIONS = (("choices",), ("choices", "text"), ("options",))
# What a filter gives where it finds no answer.
_NOT_FOUND = "[invalid]"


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
    return [None if response == _NOT_FOUND else response for response in responses]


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


def _first_line(row: JsonObject) -> object:
    text = _generation(row)
    return text.strip().partition("\n")[0] if isinstance(text, str) else text


def _has_no_filtered_answer(row: JsonObject) -> bool:
    return None in _responses(row, "filtered_resps")


def _has_dropped_repeats(row: JsonObject) -> bool:
    """Most filters keep only the first of a request's repeats."""
    kept = len(_responses(row, "filtered_resps"))
    return kept == 1 and bool(row.get("resps")) and len(_responses(row, "resps")) > 1


def _samples(row: JsonObject) -> object:
    return _responses(row, "resps" if _has_dropped_repeats(row) else "filtered_resps")


def _target(row: JsonObject) -> object:
    """The target has been through str()."""
    return final_result(unspelled(row["target"]))


def _listed_or_target(keys: tuple[str, ...], row: JsonObject) -> object:
    """The target is often just the first gold. If it is none of them, the list is no golds."""
    listed, target = dig(row, "doc", *keys), _target(row)
    if not isinstance(listed, list):
        return target
    answer = row["doc"].get("answer")
    # DROP's template joins the keys of an object, where it means its values.
    if isinstance(answer, dict) and target == ",".join(answer):
        return listed
    try:
        entries, targets = (set(map(_bare, read_golds(side))) for side in (listed, target))
    except InputError:
        return listed if target is None else target
    return listed if not entries or entries & targets else target


def _bare(text: str) -> str:
    return "".join(text.replace(",", "").split()).casefold()


def _is_marked_right(row: object) -> bool:
    return str(dig(row, "exact_match")) in ("1", "1.0")


def _reply(row: object) -> str:
    given = dig(row, "filtered_resps")
    return str(dig(given, 0) if isinstance(given, list) else given)


def _has_indexes(rows: Sequence[object]) -> bool:
    """Whether the targets number a task's choices. The log does not say, but its scores show."""
    targets = [str(dig(row, "target")) for row in rows]
    if not all(re.fullmatch(r"\d\d?", target) for target in targets):
        return False
    pairs = list(zip(rows, targets, strict=True))
    if right := [(row, target) for row, target in pairs if _is_marked_right(row)]:
        return 2 * sum(target not in _reply(row) for row, target in right) > len(right)
    are_labels = all(str(dig(row, "doc", "label")) == target for row, target in pairs)
    return are_labels and not any(re.search(r"\d", _reply(row)) for row in rows)


def _option(keys: tuple[str, ...], row: object) -> object:
    return dig(row, "doc", *keys, int(str(dig(row, "target"))))


def _indexed_gold(rows: Sequence[object]) -> Computed:
    """The options in `doc` are the task's choices if the right replies are found among them."""
    right = list(filter(_is_marked_right, rows))
    for keys in _DOC_OPTIONS:
        if right and all(_bare(str(_option(keys, row))) == _bare(_reply(row)) for row in right):
            return Computed(f"doc.{'.'.join(keys)} at target", partial(_option, keys))
    return refusal(
        "target",
        "The target is an index into choices that the log does not hold. Name a file of golds "
        "with --gold, or their place with --gold-field.",
    )


def _score_at_its_length(row: JsonObject) -> object:
    """RULER's tasks have a score for each length of context, which is -1 for all but the row's."""
    return max((score for key, score in row.items() if key.isdecimal()), key=float)


class _Task(NamedTuple):
    policy: str | None = None
    scores: Mapping[str, Where] = {
        "exact_match": ("exact_match", "em", "acc"),
        "f1": "f1",
        "anls": "anls",
        "relaxed_accuracy": "relaxed_overall",
    }


_RULER = _Task("ruler-all", {"string_match": Computed("score", _score_at_its_length)})
_LONGBENCH_F1 = {"f1": ("qa_f1_score", "qa_f1_zh_score")}
_MLQA_LANGUAGES = ("ar", "de", "en", "es", "hi", "vi", "zh")
_LM_EVAL_TASKS = {
    "nq_open": _Task("lm-eval-nq-open"),
    "triviaqa": _Task("lm-eval-triviaqa"),
    # The answers in a GSM8K log are already extracted, and only the flexible rule finds them again.
    "gsm8k": _Task("lm-eval-gsm8k-flexible"),
    "squadv2": _Task(DEFAULT_POLICY),
    "drop": _Task("drop"),
    "coqa": _Task("coqa"),
    **{f"mlqa_{a}_{b}": _Task(f"mlqa-{a}") for a, b in product(_MLQA_LANGUAGES, repeat=2)},
    # Unlike LongBench, lm-eval does not cut TriviaQA's replies at their first line.
    **{
        f"longbench_{task}{variant}": _Task(policy, _LONGBENCH_F1)
        for task, policy in (LONGBENCH_POLICIES | {"triviaqa": "longbench"}).items()
        for variant in ("", "_e")
    },
    **{f"niah_{kind}_{n}": _RULER for kind in ("single", "multikey") for n in (1, 2, 3)},
    **dict.fromkeys(("niah_multiquery", "niah_multivalue"), _RULER),
    # Unlike RULER, lm-eval asks for all golds in the QA tasks too.
    **{f"ruler_{task}": _RULER for task in ("vt", "cwe", "fwe", "qa_squad", "qa_hotpot")},
}
_LMMS_EVAL_TASKS = {
    "chartqa": _Task("chartqa"),
    **dict.fromkeys(("docvqa_val", "infovqa_val"), _Task("docvqa")),
    **dict.fromkeys(
        ("textvqa_val", "vqav2_val", "ok_vqa_val2014"), _Task(None, {"vqa_accuracy": "exact_match"})
    ),
}


@register_tool
class LmEval(Tool):
    """`filtered_resps[0]` against the list of answers in `doc` that holds `target`, else against
    `target`, or what follows its last `#### `. A result for each filter. `[invalid]` is
    missing. On `squadv2`, lm-eval gives the reply `unanswerable` 0; `--no-answer unanswerable`
    departs from that."""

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
    row_warnings = {
        "there are repeats in {rows}, and only the filtered answer was scored. "
        "To score them all, use --samples.": _has_dropped_repeats,
        "the filter found no answer in {rows}.": _has_no_filtered_answer,
    }
    reads = (*marks, "doc", "target", "resps")
    _tasks: Mapping[str, _Task] = _LM_EVAL_TASKS

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and "doc" in table.columns

    def adapt(self, table: Table, options: ReadOptions) -> None:
        name = PurePath(table.label).name.split("samples_", 1)[-1]
        task = re.split(r"_\d{4}-\d\d-\d\d|\.", name)[0]
        self.policy, self.scores = self._tasks.get(task, _Task())
        if task == "coqa":
            self.prediction = Computed("first line of filtered_resps[0]", _first_line)
        for keys in _DOC_LISTS:
            if any(isinstance(dig(row, "doc", *keys), list) for row in table.sample):
                path = ".".join(("doc", *keys))
                self.gold = Computed(f"{path} or target", partial(_listed_or_target, keys))
                break
        if _has_indexes(table.sample):
            self.gold = _indexed_gold(table.sample)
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
    _tasks = _LMMS_EVAL_TASKS

    def recognises(self, table: Table) -> bool:
        return Tool.recognises(self, table) and "doc" not in table.columns
