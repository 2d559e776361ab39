"""promptfoo's results, as JSON or JSON Lines."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.messages import answer_or_missing
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_ONE_GOLD = (
    *("equals", "contains", "icontains", "starts-with", "similar", "levenshtein", "factuality"),
    *("model-graded-factuality", "rouge-n", "bleu", "gleu", "meteor"),
)


def _answer(row: Any) -> Any:
    is_finished = dig(row, "response", "finishReason") in (None, "stop")
    return answer_or_missing(dig(row, "response", "output"), not is_finished)


def _golds(row: Any) -> Any:
    variables = dig(row, "testCase", "vars") or row.get("vars") or {}
    if golds := list(_expected(dig(row, "testCase", "assert") or (), variables)):
        return golds
    raise InputError(
        "No assertion of this test states an expected answer. Name a variable that does, as in "
        "--gold-field vars.answer, or leave such tests out with --rows."
    )


def _expected(assertions: Any, variables: Any) -> Iterator[Any]:
    for assertion in assertions:
        kind = assertion["type"].partition(":")[0]
        if kind == "assert-set":
            yield from _expected(assertion["assert"], variables)
        elif kind in _ONE_GOLD:
            yield from items_of(_rendered(assertion["value"], variables))
        elif kind.removeprefix("i") in ("contains-any", "contains-all"):
            texts = _rendered(assertion["value"], variables)
            if isinstance(texts, str):
                texts = _parts(texts)
            yield from texts if kind.endswith("any") else [texts]


def _parts(text: str) -> list[str]:
    import csv

    return [
        part.strip()
        for line in csv.reader(text.splitlines(), skipinitialspace=True)
        for part in line
    ]


def _rendered(value: Any, variables: Any) -> Any:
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


def _column(row: Any) -> str:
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
    prediction = Computed("response.output", _answer)
    gold = Computed("testCase.assert", _golds)
    scores = {"exact_match": "success"}
    corrections = {"testCase.assert[].value": gold}
    reads = (*marks, "response", "vars", "provider", "promptIdx")
    is_ordered = False

    def holds(self, document: Any) -> bool:
        return dig(document, "results", "results", 0, "testCase") is not None

    def rows(self, document: Any) -> Iterable[Any]:
        yield from document["results"]["results"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "promptIdx" in table.columns:
            self.system = Computed("provider and prompt", _column)
