"""Rows that are no tool's."""

from normeval.readers.tools.base import Tool
from normeval.readers.tools.registry import register_tool


@register_tool
class Flat(Tool):
    """The usual column names. From pandas' `to_json`, any orient but `values`."""

    name = "flat"
    title = "flat rows"
    usage = "rows.csv"
