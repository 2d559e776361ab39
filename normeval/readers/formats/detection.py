"""Which format a file has, and the table or document in it."""

import re
from functools import partial

from normeval.base.delimited import find_dialect
from normeval.base.errors import InputError
from normeval.base.headers import fold
from normeval.base.input_files import InputFile, undecodable
from normeval.base.limits import MAX_ROW_BYTES, MAX_ROW_VALUES
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.cells import delimited_table, workbook_table
from normeval.readers.formats.documents import ParsedDocument, read_json, select_rows
from normeval.readers.formats.frames import InputFrame
from normeval.readers.formats.json_lines import line_blocks
from normeval.readers.formats.json_text import decoder
from normeval.readers.formats.names import answer_names, known_names
from normeval.readers.formats.parquet import parquet_table
from normeval.readers.formats.table import Table, chunks_of, empty_file
from normeval.readers.options import ReadOptions

TEXT_LINES = "one answer a line"
_BY_SUFFIX = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_SEPARATORS = {"csv": ",;\t|", "tsv": "\t,;|"}
# Names of columns that could as well be the answer to a first question.
_ALSO_ANSWERS = {
    *("gold", "truth", "target", "reference", "expected", "label", "aliases"),
    *("output", "response", "generation", "completion", "hypothesis"),
}
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel file. Save it as .xlsx or CSV",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard. Unpack it first",
    b"\xfd7zXZ": "packed with xz. Unpack it first",
    b"BZh91AY": "packed with bzip2. Unpack it first",
    b"\xff\xff\xff\xff": "an Arrow file. Save it with to_parquet or to_json",
    b"version https://git-lfs": "a Git LFS pointer. Fetch the file with git lfs pull",
}


def has_telling_name(file: InputFile) -> bool:
    return file.suffix in (*_BY_SUFFIX, ".parquet", ".xlsx", ".eval")


def read_content(file: InputFile | InputFrame, options: ReadOptions) -> Table | ParsedDocument:
    """A table has had --rows applied to it; a document has not."""
    if isinstance(file, InputFrame):
        return _selected(file.table(), options)
    container = _container(file, options)
    if container == "xlsx":
        return workbook_table(file, known_names(options), options.selection)
    if container == "eval":
        return ParsedDocument(file.label, ".eval", Archive(file, options.computes))
    if container != "parquet":
        file.check_not_garbled()
    if container in ("json", "jsonl") and not _has_several_values(file, container):
        name = "JSON Lines" if container == "jsonl" else "JSON"
        return ParsedDocument(
            file.label, name, read_json(file, options.computes), container == "jsonl"
        )
    return _selected(_row_table(file, container, options), options)


def _selected(table: Table, options: ReadOptions) -> Table:
    return select_rows(table, options.selection) if options.selection else table


def _container(file: InputFile, options: ReadOptions) -> str:
    with file.binary() as stream:
        head = stream.read(2**12)
    if not head:
        raise empty_file(file.label)
    if options.input_format:
        return options.input_format
    if head.startswith(b"PAR1\x15") or file.suffix == ".parquet":
        return "parquet"
    if head.startswith(b"PK\x03\x04") or file.suffix in (".xlsx", ".eval"):
        return _zip_container(file, head)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            raise InputError(f"{file.label} is {kind}.")
    if b"\0" in head[:4] and not file.encoding:
        raise undecodable(file.label, file.encoding_option)
    return _text_container(file, options)


def _zip_container(file: InputFile, head: bytes) -> str:
    if file.suffix in (".xlsx", ".eval"):
        return file.suffix.removeprefix(".")
    return "xlsx" if re.search(rb"\[Content_Types]|xl/|docProps/", head) else "eval"


def _text_container(file: InputFile, options: ReadOptions) -> str:
    named = _BY_SUFFIX.get(file.suffix)
    if named in ("json", "jsonl"):
        return str(named)
    with file.text() as text:
        head = text.read(2**12)
    # An answer may well start with a bracket, so a named text file must show an object's key.
    json_start = (
        r'\s*(\[\s*)?\{\s*"[^"]*"\s*:' if file.suffix else r'\s*(\{\s*["}]|\[\s*[\[\]{"\d])'
    )
    if re.match(json_start, head):
        return "json"
    if named:
        return named
    dialect = find_dialect(file, known_names(options), _SEPARATORS["csv"])
    # An answer such as "input, output" among others is no header.
    signs = (dialect.known_names > 1) + (dialect.header_line == 1) + (file.suffix != ".txt")
    return "csv" if dialect.known_names and signs > 1 else "text"


def _has_several_values(file: InputFile, container: str) -> bool:
    """Whether this is JSON Lines. The name does not tell: many a .json file is."""
    with file.text() as text:
        first = text.read(2**12).lstrip()
        if "\n" not in first:
            first += text.readline(MAX_ROW_BYTES + 1)
        if not first.strip():
            return True
        if len(first) > MAX_ROW_BYTES or first.count(",") > MAX_ROW_VALUES:
            return container == "jsonl"
        first, _, rest = first.lstrip().partition("\n")
        while not rest.strip():
            if not (rest := text.read(2**16)):
                return False
    try:
        decoder().decode(first)
    except (ValueError, RecursionError):
        return container == "jsonl" and not re.fullmatch(r"\[.*|\{\s*", first)
    return True


def _row_table(file: InputFile, container: str, options: ReadOptions) -> Table:
    if container == "parquet":
        return parquet_table(file, options)
    if container in _SEPARATORS:
        dialect = find_dialect(file, known_names(options), _SEPARATORS[container])
        return delimited_table(file, dialect)
    if container == "text":
        return _text_table(file, options)
    blocks = partial(line_blocks, file, options.computes)
    return Table(file.label, "JSON Lines", blocks, streams=True)


def _text_table(file: InputFile, options: ReadOptions) -> Table:
    lines = file.whole_text().removesuffix("\n").split("\n")
    container, first = "text", fold(lines[0][:100])
    if first in _ALSO_ANSWERS:
        options.doubt(
            "first-line",
            f"{file.label}: line 1, {lines[0].strip()!r}, looks like a header but would be scored. "
            "Remove it.",
        )
    elif first in answer_names(options):
        container, lines = "text, header on line 1", lines[1:]
    filled = [line for line in map(str.strip, lines) if line]
    if filled and all("\t" in line for line in filled) and not options.gold_separator:
        options.doubt(
            "tabs",
            f"{file.label}: every line has a tab but would be read as one answer. "
            "For columns, add a header; for several golds, use --gold-separator '\\t'.",
        )
    return Table(file.label, container, chunks_of(lambda: lines), has_cells=True, shape=TEXT_LINES)
