"""Files as sources: the steps from a path to a system's examples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from normeval.base.errors import InputError, counted
from normeval.base.input_files import InputFile, PathLike
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.fields.advice import NotUnderstoodError
from normeval.readers.fields.planning import nothing_at
from normeval.readers.formats.detection import has_telling_name
from normeval.readers.formats.documents import selected_by
from normeval.readers.formats.json_text import collector_paused
from normeval.readers.layouts.registry import TOOLS
from normeval.readers.opened import Opened, open_file
from normeval.readers.options import ReadOptions
from normeval.readers.sources import HeldSource, StreamedSource
from normeval.readers.systems import check_names, file_names, read_systems
from normeval.scoring.batch import Source

if TYPE_CHECKING:
    from normeval.readers.joining.gold_file import GoldFile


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
    gold_file = None if gold is None else InputFile(gold, options.encoding)
    files = [InputFile(path, options.encoding) for path in paths]
    try:
        return _open(files, gold_file, names, options)
    except NotUnderstoodError as error:
        from normeval.readers.retrying import command, working_options

        advice = ""
        if found := working_options(error, options, partial(_open, files, gold_file, names)):
            line = command(paths, gold, names, found)
            advice = f" This reads every row; check that it names the right fields: {line}"
        raise InputError(f"{error}{advice}") from None


def _open(
    files: list[InputFile], gold: InputFile | None, names: Sequence[str], options: ReadOptions
) -> list[Source]:
    golds = None
    if gold:
        from normeval.readers.joining.gold_file import GoldFile

        is_for_gold = options.layout and TOOLS.find(options.layout).is_gold_file
        own = options if is_for_gold else replace(options, layout=None)
        options = replace(options, layout=None) if is_for_gold else options
        # --input-format is for the predictions, and for a gold file that is named like them.
        if has_telling_name(gold) and all(gold.suffix != file.suffix for file in files):
            own = replace(own, input_format=None)
        golds = GoldFile(open_file(gold, own, "golds"))
    are_file_names = len(names) == len(files)
    own_names = names if are_file_names else file_names([file.given for file in files])
    sources: list[Source] = []
    for file, name, own in zip(files, own_names, options.for_each(len(files)), strict=True):
        sources += _sources_in(file, name, golds, own, bool(names))
    if names and not are_file_names:
        if len(names) != len(sources):
            raise InputError(
                f"Got {counted(len(names), 'name')} for {counted(len(files), 'file')}. "
                "Give one --name for each, or none."
            )
        for source, name in zip(sources, names, strict=True):
            source.name = name
    check_names([source.name for source in sources])
    return sources


def _sources_in(
    file: InputFile, name: str, gold: "GoldFile | None", options: ReadOptions, is_named: bool
) -> Iterator[Source]:
    gold_id = gold.opened.plan.id.name if gold and gold.opened.plan.id else ""
    opened = open_file(file, options, "predictions" if gold else "both", gold_id)
    read = [gold.opened, opened] if gold else [opened]
    _check_options_apply(options, read)
    note, plan = f"{file.label}: {opened.describe()}", opened.plan
    if opened.table.streams and not (gold or plan.system or plan.samples):
        yield _introduced(StreamedSource(name, opened), note, read)
        return
    systems, counts = read_systems(opened)
    if len(systems) > 1 and plan.system:
        note += f", a result for each {plan.system.name}"
    for value, rows in systems.items():
        warnings, joined_how = opened.warnings(counts), ""
        if gold:
            rows, method, more = gold.join(opened, rows)
            warnings += more
            joined_how = f", joined {method} to {gold.opened.label}: {gold.opened.describe()}"
        if opened.tool.names_systems and value and not is_named:
            own_name = value
        else:
            own_name = f"{name}:{value}" if value and len(systems) > 1 else name
        source = HeldSource(own_name, rows, plan.samples)
        source.warnings = warnings
        yield _introduced(source, note + joined_how, read)


def _introduced(source: Source, note: str, read: list[Opened]) -> Source:
    """With its note, and the policy of the first file whose tool says anything of one."""
    telling = next((one for one in read if one.tool.policy or one.tool.why_no_policy), None)
    hint = ""
    if not telling:
        source.why_no_policy = f"{read[-1].label}: its layout and name tell no benchmark."
    elif policy := telling.tool.policy:
        source.own_policy = policy
        hint = "" if policy == DEFAULT_POLICY else f" Its own scorer is --policy {policy}."
    else:
        source.why_no_policy = f"{telling.label}: {telling.tool.why_no_policy}"
        hint = f" {telling.tool.why_no_policy}"
    source.notes = [f"{note}.{hint}"]
    return source


def _check_options_apply(options: ReadOptions, read: list[Opened]) -> None:
    """An option that both files share must find something in one of them."""
    tables = [one.table for one in read]
    if rows := options.selection:
        marks = (selected_by(rows), f"sheet {rows!r}")
        if not any(mark in table.container for table in tables for mark in marks):
            raise InputError(f"--rows {rows!r} finds no rows in {tables[-1].label}.")
    if options.id_field and not any(one.plan.has_given_id for one in read):
        raise nothing_at(options.id_field, "--id-field", tables)
    for name in options.fields:
        if not any(name in one.plan.fields for one in read):
            raise nothing_at(name, "", tables)
