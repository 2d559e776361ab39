"""HotpotQA, and 2WikiMultihopQA, which adds evidence triples to its layout."""

from collections.abc import Iterable, Mapping
from typing import Any

from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


@register_tool
class HotpotQa(Tool):
    """Answers only; also 2WikiMultihopQA."""

    name = "hotpotqa"
    title = "HotpotQA"
    usage = "predictions.json --gold dev.json"
    marks = ("supporting_facts", "answer")
    is_gold_file = True

    def holds(self, document: Any) -> bool:
        answers = document.get("answer")
        is_map = isinstance(answers, Mapping) and not ("text" in answers or "aliases" in answers)
        return is_map and document.keys() <= {"answer", "sp", "evidence"}

    def rows(self, document: Any) -> Iterable[Any]:
        if "sp" in document:
            self.policy = "2wikimultihopqa" if "evidence" in document else "hotpotqa"
        answers: Mapping[str, Any] = document["answer"]
        return answers

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "supporting_facts" in table.columns:
            self.policy = "2wikimultihopqa" if "evidences" in table.columns else "hotpotqa"
