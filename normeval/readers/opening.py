"""Files as sources: the steps from a path to a system's examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite

from normeval.errors import InputError, excerpt
from normeval.readers.columns import Columns
from normeval.readers.containers import TEXT, open_table
from normeval.readers.documents import selected_by
from normeval.readers.files import InputFile, PathLike
from normeval.readers.joining import Side, join
from normeval.readers.json_text import decode_document
from normeval.readers.names import counted, fold
from normeval.readers.options import ReadOptions
from normeval.readers.plans import Plan, describe, make_plan, nothing_at, policy_of
from normeval.readers.sources import HeldSource, StreamedSource, table_warnings
from normeval.readers.systems import check_names, file_names, read_systems
from normeval.readers.tables import Table
from normeval.scoring.examples import Source


@dataclass
class _Gold:
    table: Table
    plan: Plan
    side: Side
    warnings: list[str]


def open_sources(
    paths: Sequence[PathLike],
    gold: PathLike | None,
    options: ReadOptions,
    names: Sequence[str] = (),
) -> list[Source]:
    """A source for each system, in order. `names` has one for each file, or for each system."""
    if [*map(str, paths), str(gold)].count("-") > 1:
        raise InputError("Standard input can stand for one file only. Name the others.")
    golds = None if gold is None else _read_gold(gold, options)
    are_file_names = len(names) == len(paths)
    sources: list[Source] = []
    for path, name in zip(paths, names if are_file_names else file_names(paths), strict=True):
        sources += _sources_in(InputFile(path, options.encoding), name, golds, options, bool(names))
    if names and not are_file_names:
        if len(names) != len(sources):
            raise InputError(
                f"There are {counted(len(names), 'name')} for {counted(len(paths), 'file')}. "
                "Give one --name for each, or none."
            )
        for source, name in zip(sources, names, strict=True):
            source.name = name
    check_names([source.name for source in sources])
    return sources


def read_probabilities(path: PathLike) -> dict[str, float]:
    """An id-to-number JSON map, in the file's order."""
    file = InputFile(path)
    document = decode_document(file.whole_text(), file.label)
    if not isinstance(document, dict) or not document:
        raise InputError(f'{file.label} must map each id to a number, as in {{"q1": 0.25}}.')
    probabilities = {}
    for id, value in document.items():
        try:
            number = float(value if isinstance(value, str) else "nan")
        except ValueError:
            number = float("nan")
        if not isfinite(number):
            raise InputError(f"{file.label}: the value of {excerpt(id)} must be a finite number.")
        if id.strip() in probabilities:
            raise InputError(f"{file.label}: duplicate id {excerpt(id)}. Keep one of them.")
        probabilities[id.strip()] = number
    return probabilities


def _read_gold(path: PathLike, options: ReadOptions) -> _Gold:
    file = InputFile(path, options.encoding)
    table = open_table(file, options)
    plan = make_plan(table, options, predictions=False, golds=True)
    systems, counts = read_systems(table, plan)
    first, *others = systems.values()
    if any(other.answers != first.answers for other in others):
        raise InputError(f"{file.label} holds several sets of golds. Choose one with --rows.")
    warnings = [*_encoding_doubts(file), *table_warnings(table, plan, counts)]
    return _Gold(table, plan, _side(table, plan, first), warnings)


def _sources_in(
    file: InputFile, name: str, gold: _Gold | None, options: ReadOptions, is_named: bool
) -> Iterator[Source]:
    table = open_table(file, options)
    gold_id = gold.plan.id.name if gold and gold.plan.id else ""
    plan = make_plan(table, options, predictions=True, golds=not gold, gold_id=gold_id)
    read = [(gold.table, gold.plan), (table, plan)] if gold else [(table, plan)]
    _check_options_apply(options, read)
    note = f"{file.label}: {describe(table, plan)}"
    policy = next(filter(None, (policy_of(*pair) for pair in read)), None)
    hint = f". Its own scorer is --policy {policy}." if policy else "."
    source: Source
    if not gold and not plan.layout.system:
        source = StreamedSource(name, table, plan, file.size)
        source.notes = [note + hint]
        yield source
        return
    systems, counts = read_systems(table, plan)
    if len(systems) > 1 and plan.layout.system:
        note += f", a result for each {plan.layout.system.name}"
    for value, columns in systems.items():
        warnings, joined_how = table_warnings(table, plan, counts), ""
        if gold:
            columns, method, unmatched = join(_side(table, plan, columns), gold.side)
            warnings = [*_encoding_doubts(file), *warnings, *gold.warnings, *unmatched]
            joined_how = (
                f", joined {method} to {gold.table.label}: {describe(gold.table, gold.plan)}"
            )
        source = HeldSource(_system_name(name, value, len(systems), plan, is_named), columns)
        source.notes, source.warnings = [note + joined_how + hint], warnings
        yield source


def _system_name(name: str, value: str, systems: int, plan: Plan, is_named: bool) -> str:
    column = plan.layout.system.name if plan.layout.system else ""
    if column == "system" and value and not is_named:
        return value
    if systems == 1:
        return name
    return f"{name}:epoch-{value}" if column == "epoch" else f"{name}:{value}"


def _side(table: Table, plan: Plan, columns: Columns) -> Side:
    is_plain = plan.question is not None and not fold(plan.question.name).endswith(
        ("input", "prompt")
    )
    return Side(table.label, columns, is_plain, table.container == TEXT)


def _check_options_apply(options: ReadOptions, read: list[tuple[Table, Plan]]) -> None:
    """An option that both files share must find something in one of them."""
    tables = [table for table, _ in read]
    if options.rows:
        marks = (selected_by(options.rows), f"sheet {options.rows!r}")
        if not any(table.container.endswith(marks) for table in tables):
            raise InputError(f"--rows {options.rows!r} finds no rows in {tables[-1].label}.")
    if options.id_field and not any(plan.has_given_id for _, plan in read):
        raise nothing_at(options.id_field, "--id-field", tables)
    for name in options.fields:
        if not any(name in plan.fields for _, plan in read):
            raise nothing_at(name, "", tables)


def _encoding_doubts(file: InputFile) -> list[str]:
    """--encoding holds for both files, though it is often meant for one."""
    if not file.encoding:
        return []
    with file.binary() as stream:
        head = stream.read(2**22) + stream.readline(2**22)
    try:
        if head.decode() != head.decode(file.encoding) and not head.decode().startswith("\ufeff"):
            return [
                f"{file.label} looks like UTF-8 but was read as {file.encoding}. Save both alike."
            ]
    except UnicodeError:
        pass
    return []
