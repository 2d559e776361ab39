"""DROP."""

from collections.abc import Iterable
from typing import Any

from normeval.readers.formats.documents import dig, first_of
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _answer(answer: Any) -> Any:
    if answer.get("number") not in (None, ""):
        return answer["number"]
    if answer.get("spans"):
        return answer["spans"]
    parts = [str(answer["date"][part]) for part in ("day", "month", "year")]
    return " ".join(filter(None, parts))


@register_tool
class Drop(Tool):
    """`answer` and `validated_answers`: a number, else spans, else a date."""

    name = "drop"
    title = "DROP"
    usage = "predictions.json --gold dev.json"
    policy = "drop"
    is_gold_file = True

    def holds(self, document: Any) -> bool:
        return dig(first_of(document.values()), "qa_pairs") is not None

    def rows(self, document: Any) -> Iterable[Any]:
        for name, passage in document.items():
            for pair in passage["qa_pairs"]:
                answers = [pair["answer"], *(pair.get("validated_answers") or ())]
                row = {key: value for key, value in pair.items() if key != "answer"}
                yield {**row, "passage_id": name, "answers": list(map(_answer, answers))}
