"""The results of tools that test applications: promptfoo, DeepEval, ragas, MLflow, FlashRAG."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any

from normeval.base.errors import InputError, counted, excerpt
from normeval.readers.fields.messages import answer_or_missing
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import JsonObject, dig, is_array
from normeval.readers.formats.names import PREDICTIONS, named
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_ASSERTIONS_WITH_ONE_GOLD = (
    *("equals", "contains", "icontains", "starts-with", "similar", "levenshtein", "factuality"),
    *("model-graded-factuality", "rouge-n", "bleu", "gleu", "meteor"),
)


def _promptfoo_answer(row: JsonObject) -> object:
    is_finished = dig(row, "response", "finishReason") in (None, "stop")
    return answer_or_missing(dig(row, "response", "output"), not is_finished)


def _promptfoo_golds(row: JsonObject) -> object:
    variables = dig(row, "testCase", "vars") or row.get("vars") or {}
    if golds := list(_expected(dig(row, "testCase", "assert") or (), variables)):
        return golds
    raise InputError(
        "No assertion of this test states an expected answer. Name a variable that does, as in "
        "--gold-field vars.answer, or leave such tests out with --rows."
    )


def _expected(assertions: Any, variables: JsonObject) -> Iterator[object]:
    for assertion in assertions:
        kind = assertion["type"].partition(":")[0]
        if kind == "assert-set":
            yield from _expected(assertion["assert"], variables)
        elif kind in _ASSERTIONS_WITH_ONE_GOLD:
            yield from items_of(_rendered(assertion["value"], variables))
        elif kind.removeprefix("i") in ("contains-any", "contains-all"):
            texts = _rendered(assertion["value"], variables)
            if isinstance(texts, str):
                texts = _comma_separated(texts)
            yield from texts if kind.endswith("any") else [texts]


def _comma_separated(text: str) -> list[str]:
    return [
        part.strip()
        for line in csv.reader(text.splitlines(), skipinitialspace=True)
        for part in line
    ]


def _rendered(value: object, variables: JsonObject) -> Any:
    """An assertion is saved as it was written, with its `{{variable}}` not filled in."""
    if isinstance(value, list):
        return [_rendered(item, variables) for item in value]
    if not isinstance(value, str):
        return value

    def filled(match: re.Match[str]) -> str:
        given = variables.get(match[1])
        return given if isinstance(given, str) else match[0]

    text = re.sub(r"\{\{\s*+(\w++)\s*+}}", filled, value)
    if "{{" in text or "{%" in text or text.startswith("file://"):
        raise InputError(
            f"Only promptfoo can work out the expected answer {excerpt(value)}. "
            "Name a variable that holds it, as in --gold-field vars.answer."
        )
    return text


def _provider_and_prompt(row: JsonObject) -> str:
    provider = dig(row, "provider", "label") or dig(row, "provider", "id")
    return f"{provider}:prompt-{row['promptIdx']}"


@register_tool
class Promptfoo(Tool):
    """`response.output` against the assertions that state an expected answer, such as `equals`
    and `contains-any`; never `not-*`. A result for each provider and prompt."""

    name = "promptfoo"
    title = "promptfoo results"
    usage = "results.json"
    marks = ("testCase", "success")
    id = "testIdx"
    question = ("vars.question", "vars.query", "vars.input")
    prediction = Computed("response.output", _promptfoo_answer)
    gold = Computed("testCase.assert", _promptfoo_golds)
    scores = {"exact_match": "success"}
    reads = (*marks, "response", "vars", "provider", "promptIdx")
    is_ordered = False

    def holds(self, document: JsonObject) -> bool:
        return dig(document, "results", "results", 0, "testCase") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        yield from document["results"]["results"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "promptIdx" in table.columns:
            self.system = Computed("provider and prompt", _provider_and_prompt)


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
    policy = "flashrag"
    scores = {"exact_match": "output.metric_score.em", "f1": "output.metric_score.f1"}
    reads = (*marks, "choices", "output.pred")

    def recognises(self, table: Table) -> bool:
        has_output = any(isinstance(dig(row, "output"), dict) for row in table.sample)
        return super().recognises(table) and (has_output or "choices" in table.columns)

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "choices" in table.columns:
            self.gold = Computed("golden_answers", _flashrag_golds)
