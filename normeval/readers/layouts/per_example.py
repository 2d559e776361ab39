"""normeval's own per-example files."""

import json
from functools import partial
from typing import Any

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


def _tells_rows_apart(key: str, table: Table) -> bool:
    seen: dict[str, Any] = {}
    return key in table.columns and any(
        seen.setdefault(repr((dig(row, "system"), dig(row, "id"))), dig(row, key)) != dig(row, key)
        for row in table.records()
    )


@register_tool
class PerExample(Tool):
    """A `--per-example` file, to score again. A result for each system."""

    name = "normeval"
    title = "normeval per-example rows"
    usage = "per-example.jsonl"
    marks = ("system", "policy", "id", "prediction", "answers", "normalized_prediction")
    prediction: Where = Computed("prediction", _prediction)
    copy = "policy"
    names_systems = True

    def adapt(self, table: Table, options: ReadOptions) -> None:
        further = ["dataset"] if options.samples else ["dataset", "sample"]
        keys = ["system", *(key for key in further if _tells_rows_apart(key, table))]
        has_cells = table.has_cells and {"question", "missing"} <= set(table.columns)
        self.system = Computed(" and ".join(keys), partial(_system, keys, has_cells))
        if has_cells:
            self.id = Computed("id", partial(_unescaped, "id"))
            self.question = Computed("question", partial(_unescaped, "question"))
            self.prediction = Computed("prediction", _prediction_cell)
        elif table.has_cells:
            self.prediction = "prediction"
