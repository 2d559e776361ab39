"""RULER's prediction files."""

from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Ruler(Tool):
    """`pred` against `outputs`."""

    name = "ruler"
    title = "RULER"
    usage = "qa_1.jsonl"
    marks = ("index", "outputs", "pred")
    prediction = "pred"
    gold = "outputs"
    policy = "ruler"
