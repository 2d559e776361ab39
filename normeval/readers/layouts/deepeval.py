"""DeepEval's test runs."""

from collections.abc import Iterable
from typing import Any

from normeval.base.errors import counted
from normeval.readers.formats.documents import dig, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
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

    def holds(self, document: Any) -> bool:
        run = document.get("testRunData", document)
        return is_array(dig(run, "testCases")) and (
            "conversationalTestCases" in run or dig(run, "testCases", 0, "actualOutput") is not None
        )

    def rows(self, document: Any) -> Iterable[Any]:
        run = document.get("testRunData", document)
        if talks := len(run.get("conversationalTestCases") or ()):
            self.warnings = [f"{counted(talks, 'conversational test case')} left out."]
        yield from run["testCases"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        """A name is an id only if no other case has it: one test function may make many."""
        names = [str(dig(row, "name")) for row in table.records()]
        if len(set(names)) == len(names):
            self.id = "name"
