"""The files of Hugging Face's datasets, evaluate and transformers."""

from collections.abc import Iterable
from typing import Any

from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.formats.documents import dig, first_of
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.flat import Flat
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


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
    warnings = (
        "the first of each n-best list was scored. The final predictions, which apply the "
        "no-answer threshold, are in predictions.json.",
    )

    def holds(self, document: Any) -> bool:
        first = dig(first_of(document.values()), 0)
        return isinstance(first, dict) and first.keys() >= {"text", "probability"}

    def rows(self, document: Any) -> Iterable[Any]:
        return {id: dig(best, 0, "text") for id, best in document.items()}
