"""The table that mlflow.evaluate logs."""

from normeval.readers.fields.names import PREDICTIONS, named
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Mlflow(Tool):
    """`outputs` against `ground_truth`, `target` or another usual name."""

    name = "mlflow"
    title = "MLflow evaluation table"
    usage = "eval_results_table.json"
    marks = ("outputs",)
    question = ("question", "inputs")
    prediction = "outputs"
    scores = {"exact_match": '"exact_match/v1/score"'}

    def recognises(self, table: Table) -> bool:
        has_sign = any(name == "inputs" or name.endswith("/score") for name in table.columns)
        return super().recognises(table) and has_sign and not named(table.columns, PREDICTIONS)
