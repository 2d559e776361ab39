"""Files as sources: the steps from a path to a system's examples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isfinite

from normeval.errors import InputError, counted, excerpt
from normeval.readers.containers import has_telling_name, open_table
from normeval.readers.documents import selected_by
from normeval.readers.files import InputFile, PathLike, suffix_of
from normeval.readers.json_text import collector_paused, decode_document
from normeval.readers.options import ReadOptions
from normeval.readers.pairing import GoldFile
from normeval.readers.plans import Plan, describe, make_plan, nothing_at, policy_of
from normeval.readers.sources import HeldSource, StreamedSource, table_warnings
from normeval.readers.systems import check_names, file_names, read_systems
from normeval.readers.tables import Table
from normeval.scoring.examples import Source


@collector_paused()
def open_sources(
    paths: Sequence[PathLike],
    gold: PathLike | None,
    options: ReadOptions,
    names: Sequence[str] = (),
) -> list[Source]:
    """A source for each system, in order. `names` has one for each file, or for each system."""
    if [*map(str, paths), str(gold)].count("-") > 1:
        raise InputError("Standard input can stand for one file only. Name the others.")
    golds = None if gold is None else _read_gold(gold, options, paths)
    are_file_names = len(names) == len(paths)
    sources: list[Source] = []
    own_names = names if are_file_names else file_names(paths)
    for path, name, own in zip(paths, own_names, options.for_each(len(paths)), strict=True):
        sources += _sources_in(InputFile(path, options.encoding), name, golds, own, bool(names))
    if names and not are_file_names:
        if len(names) != len(sources):
            raise InputError(
                f"Got {counted(len(names), 'name')} for {counted(len(paths), 'file')}. "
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


def _read_gold(path: PathLike, options: ReadOptions, others: Sequence[PathLike]) -> GoldFile:
    file = InputFile(path, options.encoding)
    # --input-format is for the predictions, and for a gold file that is named like them.
    if has_telling_name(file) and file.suffix not in map(suffix_of, others):
        options = replace(options, input_format=None)
    return GoldFile(file, options)


def _sources_in(
    file: InputFile, name: str, gold: GoldFile | None, options: ReadOptions, is_named: bool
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
            columns, method, more = gold.join(file, table, plan, columns)
            warnings += more
            joined_how = f", joined {method} to {gold.table.label}: {describe(*read[0])}"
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


def _check_options_apply(options: ReadOptions, read: list[tuple[Table, Plan]]) -> None:
    """An option that both files share must find something in one of them."""
    tables = [table for table, _ in read]
    if options.selection:
        marks = (selected_by(options.selection), f"sheet {options.selection!r}")
        if not any(table.container.endswith(marks) for table in tables):
            raise InputError(f"--rows {options.selection!r} finds no rows in {tables[-1].label}.")
    if options.id_field and not any(plan.has_given_id for _, plan in read):
        raise nothing_at(options.id_field, "--id-field", tables)
    for name in options.fields:
        if not any(name in plan.fields for _, plan in read):
            raise nothing_at(name, "", tables)
