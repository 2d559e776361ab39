"""Rows with the usual column names: those of no tool, of NQ-open and of Hugging Face."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from pathlib import PurePath

from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.fields.paths import Converted, Where
from normeval.readers.fields.values import items_of
from normeval.readers.formats.advice import path_to
from normeval.readers.formats.json_values import JsonObject, dig, first_of
from normeval.readers.formats.names import named
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_SAYS_NOTHING = {
    *("dev", "test", "train", "val", "valid", "validation", "eval", "combined", "results"),
    *("gold", "golds", "answers", "pred", "preds", "predictions"),
}
_POLICIES = {
    **{name: name for name in ("triviaqa", "hotpotqa", "musique", "popqa", "drop", "coqa", "gaia")},
    **{name: name for name in ("docvqa", "chartqa", "textvqa", "jsquad", "korquad")},
    **{name: name for name in ("mlqa", "mkqa", "ruler", "kilt")},
    "locomo": "locomo-by-category",
    **dict.fromkeys(("nq", "nqopen", "naturalquestions"), "nq-open"),
    **dict.fromkeys(("2wiki", "2wikimultihopqa"), "2wikimultihopqa"),
    **dict.fromkeys(("squadv1", "squadv11"), "squad-v1"),
    **dict.fromkeys(("squad2", "squadv2", "squadv20"), DEFAULT_POLICY),
    "vqav2": "vqa-v2",
}
_SCORE_COLUMNS = {
    "exact_match": ("exactmatch", "em", "emscore"),
    "f1": ("f1", "f1score", "tokenf1"),
}
_STOP_COLUMNS = ("finishreason", "stopreason", "donereason")
_TOKEN_LIMITS = ("length", "max_tokens", "max_output_tokens", "model_length")


def _score_in(table: Table, column: str) -> Where:
    """The column, as shares if it holds percentages."""
    numbers = (_number(dig(row, column)) for row in table.sample)
    is_percent = any(number is not None and number > 1 for number in numbers)
    if is_percent:
        return Converted(column, _share)
    return path_to(column)


def _number(value: object) -> Decimal | None:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _share(percentage: object) -> Decimal | None:
    number = _number(percentage)
    return number.scaleb(-2) if number is not None and 0 <= number <= 100 else None


def _is_cut_off(reasons: object) -> list[bool]:
    return [str(reason).lower() in _TOKEN_LIMITS for reason in items_of(reasons)]


def _telling_words(label: str) -> list[str]:
    """The words of a file's own name that could say what is in it."""
    stem = PurePath(PurePath(label).name.lower().removesuffix(".gz")).stem
    return [word for word in re.findall(r"[^\W_]+", stem) if word not in _SAYS_NOTHING]


@register_tool
class Flat(Tool):
    """The usual column names, or one answer a line. A file named for a benchmark alone, as
    `triviaqa-dev.jsonl` is, has that benchmark's policy."""

    name = "flat"
    title = "flat rows"
    usage = "rows.csv"

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.policy = _POLICIES.get("".join(_telling_words(table.label)))
        self.scores = {
            metric: _score_in(table, column)
            for metric, names in _SCORE_COLUMNS.items()
            for column in named(table.columns, names)[:1]
        }
        for column in named(table.columns, _STOP_COLUMNS)[:1]:
            self.cut_off = Converted(column, _is_cut_off)


@register_tool
class NqOpen(Tool):
    """Joined on the question; or one file with both."""

    name = "nq-open"
    title = "NQ-open"
    usage = "predictions.jsonl --gold dev.jsonl"
    policy = "nq-open"
    is_gold_file = True

    def recognises(self, table: Table) -> bool:
        """Other open-domain sets are often saved in this layout, under their own names."""
        words = _telling_words(table.label)
        is_named = not words or any(re.fullmatch(r"nq(open|\d*)", word) for word in words)
        has_columns = set(table.columns) - {"prediction"} == {"question", "answer"}
        return is_named and has_columns and isinstance(dig(table.sample[0], "answer"), list)


@register_tool
class Datasets(Flat):
    """`answers.text`, from Parquet, JSON Lines or CSV."""

    name = "hf-datasets"
    title = "Hugging Face datasets"
    usage = "predictions.json --gold validation.parquet"
    marks = ("id", "context", "question", "answers")
    reads = ("id",)
    is_gold_file = True


@register_tool
class Evaluate(Tool):
    """`prediction_text` against `answers.text`."""

    name = "hf-evaluate"
    title = "Hugging Face evaluate"
    usage = "predictions.json --gold references.json"
    marks = ("id", "prediction_text")

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.policy = DEFAULT_POLICY if "no_answer_probability" in table.columns else "squad-v1"


@register_tool
class NBest(Tool):
    """The first of each list. `eval_predictions.json` is a plain map, and `--na-probs` takes
    `eval_null_odds.json`."""

    name = "run-qa"
    title = "n-best lists of transformers' run_qa.py"
    usage = "eval_nbest_predictions.json --gold dev.json"

    def holds(self, document: JsonObject) -> bool:
        first = dig(first_of(document.values()), 0)
        return isinstance(first, dict) and first.keys() >= {"text", "probability"}

    def rows(self, document: JsonObject) -> Iterable[object]:
        # Only where the model may decline does a threshold choose among the list.
        if any(answer["text"] == "" for best in document.values() for answer in best):
            self.warnings = [
                "the first of each n-best list was scored. The final predictions, which apply "
                "the no-answer threshold, are in predictions.json."
            ]
        return {id: dig(best, 0, "text") for id, best in document.items()}
