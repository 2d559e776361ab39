"""Opening a file: its records, the tool that wrote them, and the fields to read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile
from normeval.readers.fields.batches import read_batch
from normeval.readers.fields.notices import warnings_for
from normeval.readers.fields.paths import DATASET, Column, Computed, FieldPath, FieldPaths
from normeval.readers.fields.placeholders import refuse_placeholders
from normeval.readers.fields.spelled_lists import listed_in, unspelled
from normeval.readers.formats.advice import NotUnderstoodError
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.detection import read_content
from normeval.readers.formats.documents import (
    ParsedDocument,
    document_table,
    map_table,
    select_rows,
)
from normeval.readers.formats.frames import InputFrame
from normeval.readers.formats.json_values import JsonObject, head_of, is_array
from normeval.readers.formats.names import answer_names, named
from normeval.readers.formats.table import Rows, Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.field_choice import choose_fields, needed_columns, tools_columns
from normeval.readers.layouts.flat import Flat
from normeval.readers.layouts.registry import TOOLS, built_in_tools, plugin_tools
from normeval.readers.layouts.usual_columns import Wanted
from normeval.readers.options import ReadOptions

_CAUSES_OF_REPEATS = (
    "For a run that was resumed, use --keep last or --keep first. For several data sets, name "
    "their column with --dataset-field. For several systems or splits, take one, as in "
    "--rows \"[?model=='a']\". If the unique ids are in another column, name it with --id-field. "
    "For several samples of each question, use score --samples."
)


@dataclass(frozen=True)
class RecognisedFile:
    input: InputFile | InputFrame
    table: Table
    tool: Tool
    paths: FieldPaths
    options: ReadOptions

    @property
    def label(self) -> str:
        return self.input.label

    @property
    def dataset_path(self) -> FieldPath | None:
        return self.paths.extra.get(DATASET)

    @property
    def is_self_evident(self) -> bool:
        """Whether its columns have our own names, so that `describe` would tell nothing new."""
        paths = self.paths
        roles = {"id": paths.id, "prediction": paths.prediction, "answers": paths.gold}
        has_our_names = all(path.name == role for role, path in roles.items() if path)
        # Rows that were looked for inside a document are not streamed.
        return type(self.tool) is Flat and self.table.streams and has_our_names

    def describe(self) -> str:
        table, paths = self.table, self.paths
        roles = {"id": paths.id, "prediction": paths.prediction, "golds": paths.gold}
        roles["data set"] = self.dataset_path
        fields = ", ".join(f"{role}: {path.name}" for role, path in roles.items() if path)
        layout = f"{table.shape or self.tool.title or self.tool.name} ({table.container}"
        return f"{layout})" if paths.takes_whole_values else f"{layout}; {fields})"

    def warnings(self, counts: Counter[str]) -> list[str]:
        scored = (path.name for path in (self.paths.prediction, self.paths.gold) if path)
        return [
            *self.table.warnings,
            *(f"{self.label}: {text}" for text in self.tool.warnings),
            *filter(None, map(self.table.column_warnings.get, scored)),
            *warnings_for(self.label, counts, self.paths.has_cells),
        ]

    def refuse_duplicates(
        self, is_suspect: Callable[[str], bool], by_dataset: bool = False
    ) -> None:
        """Read the table again, to name the first id that two rows of one system have."""
        seen: dict[object, int] = {}
        for chunk in self.table.chunks():
            batch, notices = read_batch(self.paths, chunk)
            ids = batch.ids
            datasets = batch.fields.get(DATASET, ()) if by_dataset else ()
            for row, key in enumerate(zip_longest(ids, notices.systems, datasets), chunk.start):
                id = str(key[0])
                if is_suspect(id) and (first := seen.setdefault(key, row)) != row:
                    raise InputError(
                        f"{self.label}, {self.table.place(row)}: duplicate id {excerpt(id)}, "
                        f"first seen at {self.table.place(first)}. {_CAUSES_OF_REPEATS}"
                    )


def open_file(
    file: InputFile | InputFrame,
    options: ReadOptions,
    wanted: Wanted,
    gold_id: str = "",
    predictions: str = "",
) -> RecognisedFile:
    """Plugins are asked only about a file that nothing else explains: finding them is slow."""

    def open_as(among: list[type[Tool]] | None, is_forced: bool = False) -> RecognisedFile:
        table, tool = find_layout(read_content(file, options), options, among, is_forced)
        tool.pair_with(predictions)
        paths = choose_fields(table, tool, options, wanted, gold_id)
        if table.narrow:
            table.narrow(needed_columns(table, tool, paths), False)
        if paths.gold:
            refuse_placeholders(table, paths.gold, options)
        if isinstance(file, InputFrame):
            paths = _with_spelled_golds(table, paths)
        return RecognisedFile(file, table, tool, paths, options)

    if options.layout:
        return open_as([TOOLS.find(options.layout)], is_forced=True)
    try:
        return open_as(None)
    except NotUnderstoodError:
        if plugins := plugin_tools():
            with suppress(NotUnderstoodError):
                return open_as(plugins)
        raise


def _with_spelled_golds(table: Table, paths: FieldPaths) -> FieldPaths:
    """A frame that was read from CSV has its lists as texts, which mean what they do in the file.

    Where the predictions spell lists too, the task is to write one.
    """

    def spell_lists(path: FieldPath | None) -> list[bool]:
        values = path.pull(table.sample) if isinstance(path, Column) else [None]
        return [type(value) is str and listed_in(value) is not None for value in values]

    if not (paths.gold and all(spell_lists(paths.gold))) or any(spell_lists(paths.prediction)):
        return paths
    return replace(paths, gold=Computed(paths.gold.name, partial(_unspelled_at, paths.gold)))


def _unspelled_at(path: FieldPath, record: object) -> object:
    return unspelled(path.get(record))


def plain_table(file: InputFile, options: ReadOptions) -> Table:
    """A file's records as they stand, whichever tool wrote them."""
    return find_layout(read_content(file, options), options, [Flat], is_forced=True)[0]


def find_layout(
    content: Table | ParsedDocument,
    options: ReadOptions,
    among: list[type[Tool]] | None = None,
    is_forced: bool = False,
) -> tuple[Table, Tool]:
    """By default, `among` the built-in tools. One that `is_forced` need not know the file."""
    if isinstance(content, ParsedDocument):
        table, tool = _table_in(content, options, among, is_forced)
    else:
        table, tool = content, None
    if not tool:
        table, tool = _by_columns(table, options, among or built_in_tools(), is_forced)
    # Taking the sample runs `tool.rows`, which may find out what `adapt` needs.
    if table.sample:
        tool.adapt(table, options)
    return table, tool


def _by_columns(
    table: Table, options: ReadOptions, kinds: list[type[Tool]], is_forced: bool
) -> tuple[Table, Tool]:
    tools = (kind() for kind in kinds)
    tool = next((tool for tool in tools if is_forced or tool.recognises(table)), Flat())
    if is_forced and _needs_an_object(tool) and not options.selection:
        raise InputError(f"{table.label} is no JSON object, as --layout {tool.name} needs.")
    table.read_also(tools_columns(table, tool))
    if options.selection or tool.regroup(()) is None:
        return table, tool
    rows = partial(_regrouped, tool, table)
    return table.with_rows(partial(_explained, tool, table.label, rows)), tool


def _table_in(
    document: ParsedDocument, options: ReadOptions, among: list[type[Tool]] | None, is_forced: bool
) -> tuple[Table, Tool | None]:
    """The document's rows, and its tool if the document as a whole tells."""
    kinds = among or built_in_tools()
    if isinstance(document.value, Archive):
        document = replace(document, value=_unpacked(document.value, document.label, kinds))
    if options.selection:
        document = document.select(options.selection) or document
    if not (isinstance(document.value, Mapping) and document.value):
        return document_table(document, options), None
    head = head_of(document.value)
    if not among and _is_map_of_answers(head, document.is_line):
        return document_table(document, options), None
    return _table_of_object(document, [kind() for kind in kinds], options, is_forced)


def _table_of_object(
    document: ParsedDocument, tools: list[Tool], options: ReadOptions, is_forced: bool
) -> tuple[Table, Tool | None]:
    head = head_of(document.value)
    for tool in tools:
        if (is_forced and _needs_an_object(tool)) or tool.holds(head):
            return _table_of(tool, document, options.selection or ""), tool
    one_row = document.table(lambda: [document.value])
    if any(_is_row_of(tool, head) for tool in tools):
        return one_row, None
    if document.is_line and not all(map(is_array, head.values())):
        # A lone line would pass for a map from ids.
        if any(tool.recognises(one_row) for tool in tools):
            return one_row, None
        is_plugins_row = (kind().recognises(one_row) for kind in plugin_tools())
        if not named(head, answer_names(options)) and not is_forced and any(is_plugins_row):
            raise NotUnderstoodError(f"{document.label} holds one row of a plugin's layout.")
    return document_table(document, options), None


def _is_map_of_answers(head: JsonObject, is_line: bool) -> bool:
    """Its keys are ids, even if some are spelled like a tool's marks."""
    return not is_line and all(type(value) is str for value in head.values())


def _is_row_of(tool: Tool, head: JsonObject) -> bool:
    """With a plain value under one of a tool's marks, an object is a row and no set of columns."""
    has_marks = head.keys() >= set(tool.marks)
    return has_marks and any(isinstance(head[key], str | float | bool) for key in tool.marks)


def _table_of(tool: Tool, document: ParsedDocument, selection: str) -> Table:
    rows = partial(tool.rows, document.value)
    with _faults(tool, document.label):
        found = rows()
    if isinstance(found, Mapping):
        table = map_table(document, found)
    else:
        table = document.table(partial(_explained, tool, document.label, rows))
    # A filter that found nothing in the document is meant for the tool's rows.
    if selection.startswith("[") and not document.is_selected:
        return select_rows(table, selection)
    return table


def _needs_an_object(tool: Tool) -> bool:
    return not tool.marks and type(tool).rows is not Tool.rows


def _unpacked(archive: Archive, label: str, kinds: list[type[Tool]]) -> JsonObject:
    for tool in (kind() for kind in kinds):
        with _faults(tool, label):
            if (document := tool.unpack(archive)) is not None:
                return document
    raise NotUnderstoodError(f"{label} is a zip archive, but no tool's log. Unpack it first.")


def _regrouped(tool: Tool, table: Table) -> Iterable[object]:
    return tool.regroup(table.records()) or ()


def _explained(tool: Tool, label: str, rows: Rows) -> Iterator[object]:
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
