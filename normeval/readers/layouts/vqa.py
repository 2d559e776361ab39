"""The annotations of VQA v2."""

from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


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
