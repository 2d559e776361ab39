"""Which tool wrote a file, and so what its rows are."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from normeval.errors import InputError
from normeval.readers.containers.archives import Archive
from normeval.readers.containers.detection import open_container
from normeval.readers.containers.documents import Document, head_of
from normeval.readers.containers.shapes import document_table, rows_of_map, select_rows
from normeval.readers.containers.table import Table, chunks_of
from normeval.readers.fields.advice import NotUnderstoodError
from normeval.readers.options import ReadOptions
from normeval.readers.tools.base import Tool
from normeval.readers.tools.flat import Flat
from normeval.tables.files import InputFile


def recognise(
    file: InputFile, options: ReadOptions, candidates: list[type[Tool]], is_forced: bool
) -> tuple[Table, Tool]:
    """If `is_forced`, the one candidate is used whether it knows the file or not."""
    tools = [kind() for kind in candidates]
    content, tool = open_container(file, options), None
    if isinstance(content, Document):
        table, tool = _table_in(content, options, tools, is_forced)
    else:
        table = content
    if not tool:
        tool = tools[0] if is_forced else next((t for t in tools if t.recognises(table)), Flat())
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
    document: Document, options: ReadOptions, tools: list[Tool], is_forced: bool
) -> tuple[Table, Tool | None]:
    if isinstance(document.value, Archive):
        document.value = _unpacked(document.value, document.label, tools)
    selected = document.select(options.selection) if options.selection else None
    document = selected or document
    if not (isinstance(document.value, Mapping) and document.value):
        return document_table(document, options), None
    head = head_of(document.value)
    for tool in tools:
        # A tool with marks may be forced on an object that holds its rows in any other way.
        has_no_other_way = is_forced and not tool.marks and type(tool).rows is not Tool.rows
        if has_no_other_way or tool.holds(head):
            table = _table_of(tool, document)
            if not selected and (options.selection or "").startswith("["):
                table = select_rows(table, str(options.selection))
            return table, tool
    is_row = any(tool.marks and head.keys() >= set(tool.marks) for tool in tools)
    if is_row and (document.is_line or not all(map(_is_column, head.values()))):
        document.value = [document.value]
    return document_table(document, options), None


def _is_column(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _unpacked(archive: Archive, label: str, tools: list[Tool]) -> Any:
    for tool in tools:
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
