"""A file that has been understood: its table, the tool that wrote it, and the fields to read."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile
from normeval.readers.fields.advice import NotUnderstoodError
from normeval.readers.fields.columns import read_columns
from normeval.readers.fields.hints import warnings_for
from normeval.readers.fields.planning import make_plan
from normeval.readers.fields.plans import Plan
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import TOOLS, plugin_tools
from normeval.readers.options import ReadOptions
from normeval.readers.recognition import recognise

Sides = Literal["predictions", "golds", "both"]

# From here on, the fast decoder saves more time than importing it takes.
_LARGE_BYTES = 2**21


@dataclass
class Opened:
    file: InputFile
    table: Table
    tool: Tool
    plan: Plan

    @property
    def label(self) -> str:
        return self.file.label

    def describe(self) -> str:
        table, plan = self.table, self.plan
        roles = {"id": plan.id, "prediction": plan.prediction, "golds": plan.gold}
        fields = ", ".join(f"{role}: {path.name}" for role, path in roles.items() if path)
        layout = f"{table.shape or self.tool.title or self.tool.name} ({table.container}"
        return f"{layout})" if plan.takes_whole_values else f"{layout}; {fields})"

    def warnings(self, counts: Counter[str]) -> list[str]:
        scored = (path.name for path in (self.plan.prediction, self.plan.gold) if path)
        return [
            *self.table.warnings,
            *(f"{self.label}: {text}" for text in self.tool.warnings),
            *filter(None, map(self.table.column_warnings.get, scored)),
            *warnings_for(self.label, counts, self.plan.has_cells),
        ]

    def refuse_duplicates(self, is_suspect: Callable[[str], bool]) -> None:
        """Read the table again, to name the first id that two rows of one system have."""
        seen: dict[tuple[object, str], int] = {}
        for chunk in self.table.chunks():
            part = read_columns(self.plan, chunk)
            groups = part.groups or [(None, None)] * len(part.ids)
            for row, key in enumerate(zip(groups, map(str, part.ids), strict=True), chunk.start):
                if is_suspect(key[1]) and (first := seen.setdefault(key, row)) != row:
                    raise InputError(
                        f"{self.label}, {self.table.place(row)}: duplicate id {excerpt(key[1])}, "
                        f"first seen at {self.table.place(first)}. Keep one row for each id, or "
                        "name the column of unique ids with --id-field. If they are samples of "
                        "one question, use score --samples."
                    )


def open_file(file: InputFile, options: ReadOptions, sides: Sides, gold_id: str = "") -> Opened:
    """Plugins are asked only about a file that nothing else explains: finding them is slow."""

    def opened_as(among: list[type[Tool]] | None, is_forced: bool = False) -> Opened:
        table, tool = recognise(file, options, among, is_forced)
        plan = make_plan(table, tool, options, sides != "golds", sides != "predictions", gold_id)
        plan.is_large = file.size > _LARGE_BYTES
        return Opened(file, table, tool, plan)

    if options.layout:
        return opened_as([TOOLS.find(options.layout)], is_forced=True)
    try:
        return opened_as(None)
    except NotUnderstoodError:
        if plugins := plugin_tools():
            with suppress(NotUnderstoodError):
                return opened_as(plugins)
        raise
