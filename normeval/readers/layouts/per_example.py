"""normeval's own per-example files."""

import json
from collections.abc import Mapping
from functools import partial
from operator import itemgetter

from normeval.metrics.row import Spans
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import listed_in
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _unescaped(key: str, row: JsonObject) -> str | None:
    """A cell without the apostrophe that kept it from being a formula."""
    cell: str = row[key]
    return cell.removeprefix("'") or None


def _prediction_cell(row: JsonObject) -> object:
    cell = row["prediction"]
    if row["missing"].strip().lower() == "true":
        return None
    spans = listed_in(cell)
    if spans is not None and json.dumps(spans, ensure_ascii=False) == cell:
        return Spans(spans)
    return cell.removeprefix("'")


def _prediction(row: JsonObject) -> object:
    """A list is the spans of one answer, since each sample has a row."""
    given = row["prediction"]
    return Spans(given) if type(given) is list else given


def _system(keys: list[str], has_cells: bool, row: JsonObject) -> str:
    values = ((_unescaped(key, row) if has_cells else row[key]) or "" for key in keys)
    return ":".join(
        f"sample-{value}" if key == "sample" else value
        for key, value in zip(keys, values, strict=True)
    )


def _has_samples(table: Table) -> bool:
    """Whether some question has a second sample."""
    samples = (str(dig(row, "sample")) for row in table.records())
    return "sample" in table.columns and "2" in samples


def _is_study(table: Table) -> bool:
    """Without `study`, a signed file has `dataset` only because it was broken down by it."""
    if "dataset" not in table.columns:
        return False
    if "signature" in table.columns:
        return "study" in table.columns
    return all(dig(row, "dataset") for row in table.records())


def _is_numbered(row: JsonObject) -> bool:
    return str(row.get("numbered")).strip().lower() == "true"


@register_tool
class PerExample(Tool):
    """A `--per-example` file, to score again. A result for each system and data set."""

    name = "normeval"
    title = "normeval per-example rows"
    usage = "per-example.jsonl"
    marks = ("system", "policy", "id", "prediction", "answers", "normalized_prediction")
    prediction: Where = Computed("prediction", _prediction)
    copy = "policy"
    scores: Mapping[str, Where] = {"exact_match": "exact_match", "f1": "f1"}
    names_systems = True
    numbered = Computed("numbered", _is_numbered)

    def adapt(self, table: Table, options: ReadOptions) -> None:
        keys = ["system", "sample"] if not options.samples and _has_samples(table) else ["system"]
        has_cells = table.has_cells and {"question", "missing"} <= set(table.columns)
        self.system = Computed(" and ".join(keys), partial(_system, keys, has_cells))
        if "run_of" in table.columns and "sample" not in keys:
            run_of = partial(_unescaped, "run_of") if has_cells else itemgetter("run_of")
            self.run_of = Computed("run_of", run_of)
        if _is_study(table):
            unescaped = Computed("dataset", partial(_unescaped, "dataset"))
            self.dataset = unescaped if has_cells else "dataset"
        if has_cells:
            self.id = Computed("id", partial(_unescaped, "id"))
            self.question = Computed("question", partial(_unescaped, "question"))
            self.prediction = Computed("prediction", _prediction_cell)
        elif table.has_cells:
            self.prediction = "prediction"
