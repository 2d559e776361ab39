"""Benchmarks that ask about images: VQA, TextVQA, DocVQA and ChartQA."""

from collections.abc import Iterable

from normeval.readers.fields.paths import Where
from normeval.readers.formats.json_values import JsonObject, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, refusal
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


@register_tool
class Vqa(Tool):
    """Every annotator's `answer`, joined on `question_id`. `--by answer_type` works."""

    name = "vqa"
    title = "VQA v2"
    usage = "results.json --gold annotations.json"
    marks = ("question_id", "answers", "multiple_choice_answer")
    gold = "answers[].answer"
    policy = "vqa-v2"
    is_gold_file = True


class _NamedDataset(Tool):
    """A gold file whose `dataset_name` is the layout's name, with its questions under `data`."""

    gold: Where = "answers"
    is_gold_file = True

    def holds(self, document: JsonObject) -> bool:
        is_named = str(document.get("dataset_name")).lower() == self.name
        return is_named and is_array(document.get("data"))

    def rows(self, document: JsonObject) -> Iterable[object]:
        yield from document["data"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "answers" not in table.columns:
            self.gold = refusal("answers", "This split has no golds. Score the validation split.")


@register_tool
class TextVqa(_NamedDataset):
    """Every annotator's answer, joined on `question_id`."""

    name = "textvqa"
    title = "TextVQA"
    usage = "results.json --gold TextVQA_0.5.1_val.json"
    id = "question_id"
    policy = "textvqa"


@register_tool
class DocVqa(_NamedDataset):
    """`answers`, joined on `questionId`."""

    name = "docvqa"
    title = "DocVQA"
    usage = "results.json --gold val_v1.0_withQT.json"
    id = "questionId"
    policy = "docvqa"


@register_tool
class ChartQa(Tool):
    """`label`, joined on `query` or by position."""

    name = "chartqa"
    title = "ChartQA"
    usage = "predictions.txt --gold test_human.json"
    marks = ("imgname", "query", "label")
    gold = "label"
    policy = "chartqa"
    is_gold_file = True
