"""Which tool wrote a file, and so what its rows are."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile
from normeval.readers.fields.advice import NotUnderstoodError
from normeval.readers.formats.detection import open_container
from normeval.readers.formats.documents import Document, head_of
from normeval.readers.formats.shapes import document_table, rows_of_map, select_rows
from normeval.readers.formats.table import Table, chunks_of
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.flat import Flat
from normeval.readers.layouts.registry import built_in_tools, tools_for_columns, tools_for_object
from normeval.readers.options import ReadOptions


def recognise(
    file: InputFile,
    options: ReadOptions,
    among: list[type[Tool]] | None = None,
    is_forced: bool = False,
) -> tuple[Table, Tool]:
    """By default, `among` the built-in tools. One that `is_forced` need not know the file."""
    content, tool = open_container(file, options), None
    if isinstance(content, Document):
        table, tool = _table_in(content, options, among, is_forced)
    else:
        table = content
    if not tool:
        tools = (kind() for kind in among or tools_for_columns(table.columns))
        tool = next((tool for tool in tools if is_forced or tool.recognises(table)), Flat())
        if is_forced and _needs_an_object(tool) and not options.selection:
            raise InputError(f"{file.label} is no JSON object, as --layout {tool.name} needs.")
        table.read_also(tool.reads or tool.marks)
        if not options.selection and tool.regroup(()) is not None:
            rows = partial(_explained, tool, file.label, partial(_regrouped, tool, table))
            table = table.with_rows(rows)
    # Taking the sample runs `tool.rows`, which may find out what `adapt` needs.
    if table.sample:
        tool.adapt(table, options)
    return table, tool


def plain_table(file: InputFile, options: ReadOptions) -> Table:
    """A file's records as they stand, whichever tool wrote them."""
    return recognise(file, options, [Flat], is_forced=True)[0]


def _table_in(
    document: Document, options: ReadOptions, among: list[type[Tool]] | None, is_forced: bool
) -> tuple[Table, Tool | None]:
    if document.is_archive:
        document.value = _unpacked(document.value, document.label, among or built_in_tools())
    selected = document.select(options.selection) if options.selection else None
    document = selected or document
    if not (isinstance(document.value, Mapping) and document.value):
        return document_table(document, options), None
    head = head_of(document.value)
    tools = [kind() for kind in among or tools_for_object(head, document.is_line)]
    for tool in tools:
        if (is_forced and _needs_an_object(tool)) or tool.holds(head):
            table = _table_of(tool, document)
            if not selected and (options.selection or "").startswith("["):
                table = select_rows(table, str(options.selection))
            return table, tool
    for marks in (tool.marks for tool in tools if head.keys() >= set(tool.marks)):
        # With a plain value under one of a tool's keys, this is a row and no set of columns.
        if any(isinstance(head[key], str | float | bool) for key in marks):
            return document_table(replace(document, value=[document.value]), options), None
    return document_table(document, options), None


def _needs_an_object(tool: Tool) -> bool:
    return not tool.marks and type(tool).rows is not Tool.rows


def _unpacked(archive: Any, label: str, kinds: list[type[Tool]]) -> Any:
    for tool in (kind() for kind in kinds):
        with _faults(tool, label):
            if (document := tool.unpack(archive)) is not None:
                return document
    raise NotUnderstoodError(f"{label} is a zip archive, but no tool's log. Unpack it first.")


def _table_of(tool: Tool, document: Document) -> Table:
    rows = partial(tool.rows, document.value)
    table = Table(
        document.label,
        document.container,
        chunks_of(partial(_explained, tool, document.label, rows)),
    )
    with _faults(tool, document.label):
        answers = rows()
    if isinstance(answers, Mapping):
        table.chunks = chunks_of(rows_of_map(answers, table))
    return table


def _regrouped(tool: Tool, table: Table) -> Iterable[Any]:
    return tool.regroup(table.records()) or ()


def _explained(tool: Tool, label: str, rows: Callable[[], Iterable[Any]]) -> Iterator[Any]:
    done = 0
    with _faults(tool, label, lambda: f"near question {done + 1} "):
        for row in rows():
            yield row
            done += 1


@contextmanager
def _faults(tool: Tool, label: str, place: Callable[[], str] = str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise (error if str(error).startswith(label) else InputError(f"{label}: {error}")) from None
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        problem = f"{error} is absent" if isinstance(error, KeyError) else "a value is malformed"
        raise InputError(
            f"{label} looks like {tool.title or tool.name}, but {place()}{problem}. "
            "Mend it, or say where the rows are with --rows."
        ) from None
