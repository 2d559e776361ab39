"""CoQA."""

from collections.abc import Iterable
from typing import Any

from normeval.readers.fields.paths import Computed
from normeval.readers.formats.documents import dig
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _turn_id(row: Any) -> Any:
    return None if None in (row["id"], row["turn_id"]) else f"{row['id']}_{row['turn_id']}"


@register_tool
class Coqa(Tool):
    """`answers` and `additional_answers`, joined on story and turn."""

    name = "coqa"
    title = "CoQA"
    usage = "predictions.json --gold dev.json"
    marks = ("id", "turn_id")
    id = Computed("id and turn_id", _turn_id)
    is_gold_file = True

    def holds(self, document: Any) -> bool:
        return dig(document, "data", 0, "questions", 0, "turn_id") is not None

    def rows(self, document: Any) -> Iterable[Any]:
        self.policy = "coqa"
        for story in document["data"]:
            golds: dict[str, list[Any]] = {}
            for answers in (story["answers"], *story.get("additional_answers", {}).values()):
                for answer in answers:
                    golds.setdefault(str(answer["turn_id"]), []).append(answer["input_text"])
            for question in story["questions"]:
                yield {
                    "id": story["id"],
                    "turn_id": question["turn_id"],
                    "source": story.get("source"),
                    "question": question["input_text"],
                    "answers": golds.get(str(question["turn_id"])),
                }
