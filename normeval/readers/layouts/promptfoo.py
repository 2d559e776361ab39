"""promptfoo's results."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.base.limits import MAX_GOLDS
from normeval.readers.fields.messages import answer_or_missing
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

# Assertions whose value is a whole answer, and those whose value is a part of one.
_WHOLE = (
    *("equals", "similar", "levenshtein", "factuality", "model-graded-factuality"),
    *("rouge-n", "bleu", "gleu", "meteor"),
)
_PART = ("contains", "icontains", "starts-with")
_THINKING = "Thinking: "
_NAME_A_VARIABLE = "Name a variable that does, as in --gold-field vars.answer"


class _Expected(NamedTuple):
    """A text that the reply must have, in any of these forms."""

    forms: tuple[object, ...]
    is_whole: bool = False


def _answer(row: JsonObject) -> object:
    output = dig(row, "response", "output")
    is_finished = dig(row, "response", "finishReason") in (None, "stop")
    if _has_thinking(output):
        output = _after_thinking(output, is_finished)
    return answer_or_missing(output, not is_finished)


def _has_thinking(output: object) -> bool:
    return isinstance(output, str) and output.startswith(_THINKING)


def _after_thinking(output: str, is_finished: bool) -> str:
    """A blank line ends the reasoning, but only a signature before it tells which one does."""
    if signature := _signature(output):
        return output[signature.end() :]
    if "\n\n" not in output:
        return output if is_finished else ""
    return (output.rstrip() if is_finished else output).rpartition("\n\n")[2]


def _signature(output: str) -> re.Match[str] | None:
    return re.search(r"\nSignature: \S*+(\n\n|\Z)", output)


def _has_unclear_thinking(row: JsonObject) -> bool:
    output = row["response"]["output"]
    return _has_thinking(output) and not _signature(output) and output.strip().count("\n\n") > 1


def _cut_off(row: JsonObject) -> bool:
    return bool(dig(row, "response", "finishReason") == "length")


def _golds(row: JsonObject) -> object:
    """All assertions must hold, so several parts are the spans of one gold."""
    test = row["testCase"]
    variables = test.get("vars") or row.get("vars") or {}
    expected = list(_expected(test.get("assert") or (), variables))
    expected = [one for one in expected if one.is_whole] or expected
    forms = list({repr(one.forms): one.forms for one in expected}.values())
    if not forms:
        raise InputError(
            f"No assertion of this test states an expected answer. {_NAME_A_VARIABLE}, "
            "or leave such tests out with --rows."
        )
    if len(forms) == 1:
        return list(forms[0])
    if expected[0].is_whole or _has_threshold(test) or prod(map(len, forms)) > MAX_GOLDS:
        raise InputError(f"This test's assertions do not state one answer. {_NAME_A_VARIABLE}.")
    return list(map(list, product(*forms)))


def _has_threshold(group: JsonObject) -> bool:
    """With one, a test or a set of assertions may pass though some of them fail."""
    sets = (one for one in group["assert"] if one["type"] == "assert-set")
    return group.get("threshold") is not None or any(map(_has_threshold, sets))


def _expected(assertions: Any, variables: JsonObject) -> Iterator[_Expected]:
    for assertion in assertions:
        kind = assertion["type"].partition(":")[0]
        if kind == "assert-set":
            yield from _expected(assertion["assert"], variables)
        elif kind in _WHOLE or kind in _PART:
            forms = items_of(_rendered(assertion["value"], variables))
            yield _Expected(tuple(forms), kind in _WHOLE)
        elif kind.removeprefix("i") in ("contains-any", "contains-all"):
            texts = _rendered(assertion["value"], variables)
            if isinstance(texts, str):
                texts = _comma_separated(texts)
            if kind.endswith("any"):
                yield _Expected(tuple(texts))
            else:
                yield from (_Expected((text,)) for text in texts)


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


class _Repeat(NamedTuple):
    # The `testIdx` of the test's first run, and which run this is, from 1.
    first: int
    number: int


def _repeats(rows: Iterable[Any]) -> dict[int, _Repeat]:
    """By `testIdx`, of which each run of a test has its own. Empty if most tests ran once."""
    runs: dict[str, set[int]] = {}
    for row in rows:
        if (index := str(dig(row, "testIdx"))).isdecimal():
            runs.setdefault(_test_of(row), set()).add(int(index))
    if 2 * sum(len(indexes) > 1 for indexes in runs.values()) <= len(runs):
        return {}
    return {
        index: _Repeat(min(indexes), number)
        for indexes in runs.values()
        for number, index in enumerate(sorted(indexes), 1)
    }


def _test_of(row: JsonObject) -> str:
    variables = row.get("vars") or dig(row, "testCase", "vars")
    if isinstance(variables, dict):
        # promptfoo's own variables, such as the number of the repeat, start so.
        variables = {name: value for name, value in variables.items() if name[:2] != "__"}
    parts = (dig(row, "testCase", key) for key in ("description", "assert", "options"))
    return repr([variables, *parts])


def _first_run(repeats: Mapping[int, _Repeat], row: JsonObject) -> int:
    return repeats[int(str(row["testIdx"]))].first


def _system(repeats: Mapping[int, _Repeat], row: JsonObject) -> str:
    provider = dig(row, "provider", "label") or dig(row, "provider", "id")
    name = f"{provider}:prompt-{row['promptIdx']}"
    return f"{name}:repeat-{repeats[int(str(row['testIdx']))].number}" if repeats else name


@register_tool
class Promptfoo(Tool):
    """`response.output`, without its `Thinking:`, against the assertions that state an expected
    answer; never `not-*`. Several `contains` are the spans of one gold. A result for each
    provider, prompt and repeat."""

    name = "promptfoo"
    title = "promptfoo results"
    usage = "results.json"
    marks = ("testCase", "success")
    id: Where = "testIdx"
    question = ("vars.question", "vars.query", "vars.input")
    prediction = Computed("response.output", _answer)
    gold = Computed("testCase.assert", _golds)
    scores = {"exact_match": "success"}
    cut_off = Computed("response.finishReason", _cut_off)
    row_warnings = {
        "nothing marks the end of the reasoning in {rows}, so the last paragraph was scored. "
        "Run promptfoo with showThinking: false.": _has_unclear_thinking
    }
    reads = (*marks, "response", "vars", "provider", "promptIdx", "testIdx")
    is_ordered = False

    def holds(self, document: JsonObject) -> bool:
        return dig(document, "results", "results", 0, "testCase") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        yield from document["results"]["results"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "promptIdx" not in table.columns:
            return
        self.system = Computed("provider and prompt", partial(_system, {}))
        if repeats := _repeats(table.records()):
            self.id = Computed("testIdx of the first repeat", partial(_first_run, repeats))
            if not options.samples:
                name = "provider, prompt and repeat (--samples takes repeats as samples)"
                self.system = Computed(name, partial(_system, repeats))
