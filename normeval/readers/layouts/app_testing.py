"""The results of tools that test applications: DeepEval, ragas, MLflow and FlashRAG."""

from collections.abc import Iterable
from pathlib import Path

from normeval.base.errors import counted
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import JsonObject, dig, is_array
from normeval.readers.formats.names import PREDICTIONS, named
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, refusal
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


@register_tool
class DeepEval(Tool):
    """`actualOutput` against `expectedOutput`, also from `.latest_test_run.json`."""

    name = "deepeval"
    title = "DeepEval test run"
    usage = "test_run.json"
    marks = ("name", "input", "actualOutput", "success")
    prediction = "actualOutput"
    gold = "expectedOutput"
    scores = {"exact_match": "(metricsData[?name=='Exact Match'].score)[0]"}

    def holds(self, document: JsonObject) -> bool:
        run = document.get("testRunData", document)
        return is_array(dig(run, "testCases")) and (
            "conversationalTestCases" in run or dig(run, "testCases", 0, "actualOutput") is not None
        )

    def rows(self, document: JsonObject) -> Iterable[object]:
        run = document.get("testRunData", document)
        if talks := len(run.get("conversationalTestCases") or ()):
            self.warnings = [f"{counted(talks, 'conversational test case')} left out."]
        yield from run["testCases"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        """A name is an id only if no other case has it: one test function may make many."""
        names = [str(dig(row, "name")) for row in table.records()]
        if len(set(names)) == len(names):
            self.id = "name"


@register_tool
class Ragas(Tool):
    """`response` against `reference`, or the older `answer` against `ground_truth`."""

    name = "ragas"
    title = "ragas"
    usage = "results.csv"
    marks = ("user_input", "response")
    scores = {"exact_match": "exact_match"}

    def recognises(self, table: Table) -> bool:
        is_older = {"answer", "contexts", "ground_truth"} <= set(table.columns)
        return is_older or super().recognises(table)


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


def _flashrag_golds(row: JsonObject) -> object:
    """In the multiple-choice sets, the golds are positions in `choices`."""
    golds, choices = row["golden_answers"], row.get("choices")
    if not (isinstance(golds, list) and choices and all(str(gold).isdecimal() for gold in golds)):
        return golds
    return [items_of(choices)[int(gold)] for gold in golds]


@register_tool
class FlashRag(Tool):
    """`output.pred` against `golden_answers`, or the `choices` that they number."""

    name = "flashrag"
    title = "FlashRAG"
    usage = "intermediate_data.json"
    marks = ("golden_answers",)
    prediction = ("output.pred", "pred")
    policy: str | None = "flashrag"
    scores = {
        "exact_match": "output.metric_score.em",
        "substring_match": "output.metric_score.acc",
        **{name: f"output.metric_score.{name}" for name in ("f1", "precision", "recall")},
    }
    reads = (*marks, "choices", "output.pred")

    def recognises(self, table: Table) -> bool:
        has_output = any(isinstance(dig(row, "output"), dict) for row in table.sample)
        return super().recognises(table) and (has_output or "choices" in table.columns)

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "choices" in table.columns:
            self.gold = Computed("golden_answers", _flashrag_golds)
        # FlashRAG names a run's folder for its data set.
        if any(part.startswith("curatedtrec") for part in Path(table.label).absolute().parts[-2:]):
            self.policy = None
            self.gold = refusal(
                "golden_answers",
                "The golds of curatedtrec are patterns, which no policy matches. "
                "Name a file of plain golds with --gold.",
            )
