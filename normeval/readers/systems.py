"""From paths to a named source for each system. Start here to follow a row from its file."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from normeval.base.errors import InputError, counted, excerpt, suggest
from normeval.base.input_files import InputFile, PathLike
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.formats.detection import has_telling_name
from normeval.readers.formats.json_text import collector_paused
from normeval.readers.joining.gold_file import GoldFile
from normeval.readers.joining.grouping import read_systems
from normeval.readers.joining.matching import JoinResult
from normeval.readers.layouts.field_choice import nothing_at
from normeval.readers.layouts.registry import TOOLS
from normeval.readers.options import ReadOptions
from normeval.readers.patterns import DATASET, SYSTEM, file_names
from normeval.readers.recognition import RecognisedFile, open_file
from normeval.readers.sources import BufferedSource, StreamedSource
from normeval.scoring.batch import Origin, Source

# The key is None outside a study.
SourcesByDataset = dict[str | None, list[Source]]


class _FoundSystem(NamedTuple):
    """A system before its name is settled, which takes knowing how many there are."""

    label: str
    default_name: str
    # By data set, what makes its source of a name.
    sources: dict[str | None, Callable[[str], Source]]


def open_sources(
    paths: Sequence[PathLike],
    gold: PathLike | None,
    options: ReadOptions,
    names: Sequence[str] = (),
) -> list[Source]:
    """The sources of all data sets, one after the other."""
    return [own for of in open_datasets(paths, gold, options, names).values() for own in of]


@collector_paused()
def open_datasets(
    paths: Sequence[PathLike],
    gold: PathLike | None,
    options: ReadOptions,
    names: Sequence[str] = (),
    wanted: Sequence[str] = (),
    input_file: Callable[..., InputFile] = InputFile,
) -> SourcesByDataset:
    """A source for each system, in order. `names` has one for each file, or for each system.

    An `input_file` that remembers its files lets standard input and pipes be opened again.
    """
    if [*map(str, paths), str(gold)].count("-") > 1:
        raise InputError("Standard input can stand for one file only. Name the others.")
    files = [input_file(os.fspath(path), options.encoding) for path in paths]
    golds, gold_file = None, None
    if gold is not None:
        gold_file = input_file(
            os.fspath(gold), options.gold_encoding or options.encoding, "--gold-encoding"
        )
        options, gold_options = _split_options(options, files, gold_file)
    are_file_names = len(names) == len(files)
    own_names = names if are_file_names else file_names([file.given for file in files])
    systems: list[_FoundSystem] = []
    for file, name, own in zip(files, own_names, options.for_each(len(files)), strict=True):
        if gold_file and (golds is None or golds.file.tool.has_gold_sets):
            golds = GoldFile(open_file(gold_file, gold_options, "golds", predictions=file.label))
        systems += _systems_in(file, name, golds, own, bool(names), wanted)
    if are_file_names or not names:
        names = [system.default_name for system in systems]
    elif len(names) != len(systems):
        raise InputError(
            f"Got {counted(len(names), 'name')} for {counted(len(files), 'file')}. "
            "Give one --name for each, or none."
        )
    _check_names(names)
    return {
        dataset: [
            system.sources[dataset](name)
            for system, name in zip(systems, names, strict=True)
            if dataset in system.sources
        ]
        for dataset in _datasets(systems, wanted, by_name=bool(options.dataset_field))
    }


def _datasets(
    systems: list[_FoundSystem], wanted: Sequence[str], by_name: bool
) -> Sequence[str | None]:
    """In the order asked for. Otherwise a stored study keeps its own."""
    found = list({dataset: None for system in systems for dataset in system.sources})
    for system in systems:
        if None in system.sources and (wanted or len(found) > 1):
            raise InputError(
                f"{system.label} does not say which data set it is for. Name a column with "
                f"--dataset-field, or write a pattern in quotes: 'pred/{SYSTEM}/{DATASET}.jsonl'."
            )
    for name in wanted:
        if name not in found:
            cure = suggest(name, map(str, found))
            raise InputError(f"No row is of the data set '{name}'. {cure}")
    return list(dict.fromkeys(wanted)) or (sorted(found, key=str) if by_name else found)


def _split_options(
    options: ReadOptions, files: list[InputFile], gold: InputFile
) -> tuple[ReadOptions, ReadOptions]:
    """The options for the predictions, and those for the gold file."""
    if options.layout and TOOLS.find(options.layout).is_gold_file:
        for_predictions, for_gold = replace(options, layout=None), options
    else:
        for_predictions, for_gold = options, replace(options, layout=None)
    # --input-format is for the predictions, and for a gold file that is named like them.
    if has_telling_name(gold) and all(gold.suffix != file.suffix for file in files):
        for_gold = replace(for_gold, input_format=None)
    return for_predictions, replace(for_gold, keep=None)


def _systems_in(
    given: InputFile,
    name: str,
    gold: GoldFile | None,
    options: ReadOptions,
    is_named: bool,
    wanted: Sequence[str],
) -> Iterator[_FoundSystem]:
    if gold:
        gold_id = gold.file.paths.id
        file = open_file(given, options, "predictions", gold_id.name if gold_id else "")
        files = [gold.file, file]
    else:
        file = open_file(given, options, "both")
        files = [file]
    _check_options_apply(options, files)
    note, paths = f"{file.label}: {file.describe()}", file.paths
    must_read_through = gold or paths.system or paths.samples or file.dataset_path or options.keep
    if options.keep:
        note += f", the {options.keep} row of each question"
    if file.table.streams and not must_read_through:
        streamed = partial(StreamedSource, file=file, origin=_origin(note, files))
        yield _FoundSystem(file.label, name, {None: streamed})
        return
    systems, counts = read_systems(file, all(own.dataset_path for own in files))
    if len(systems) > 1 and paths.system:
        note += f", a result for each {paths.system.name}"
    for value, by_dataset in systems.items():
        unjoined = ((dataset, JoinResult(rows, "", [], {})) for dataset, rows in by_dataset.items())
        sources: dict[str | None, Callable[[str], Source]] = {}
        for dataset, joined in gold.join(file, by_dataset, wanted) if gold else unjoined:
            how = gold and f", joined {joined.method} to {gold.file.label}: {gold.file.describe()}"
            sources[dataset] = partial(
                BufferedSource,
                rows=joined.rows,
                has_samples=paths.samples,
                warnings=[*file.warnings(counts), *joined.warnings],
                origin=_origin(note + (how or ""), files),
                disagreements=joined.disagreements,
            )
        stands_alone = file.tool.names_systems and not is_named
        own_name = _system_name(name, value, stands_alone, len(systems))
        yield _FoundSystem(file.label, own_name, sources)


def _system_name(file_name: str, value: str, stands_alone: bool, systems: int) -> str:
    if value and stands_alone:
        return value
    return f"{file_name}:{value}" if value and systems > 1 else file_name


def _origin(note: str, files: list[RecognisedFile]) -> Origin:
    """The note, with the policy of the first file whose tool says anything of one."""
    for file in files:
        policy = file.tool.policy
        if policy and file.tool.needs_proof:
            if files[-1].paths.scores:
                return Origin([f"{note}."], policy, "", needs_proof=True)
            return Origin([f"{note}."], None, f"{file.label} does not tell how it was scored.")
        if policy:
            advice = "" if policy == DEFAULT_POLICY else f" Its own scorer is --policy {policy}."
            return Origin([f"{note}.{advice}"], policy, "")
        if reason := file.tool.why_no_policy:
            return Origin([f"{note}. {reason}"], None, f"{file.label}: {reason}")
    return Origin([f"{note}."], None, f"{files[-1].label}: its layout and name tell no benchmark.")


def _check_options_apply(options: ReadOptions, files: list[RecognisedFile]) -> None:
    """An option that both files share must find something in one of them."""
    tables = [file.table for file in files]
    if options.selection and not any(table.is_selected for table in tables):
        raise InputError(f"--rows {options.selection!r} finds no rows in {tables[-1].label}.")
    if options.id_field and not any(file.paths.has_given_id for file in files):
        raise nothing_at(options.id_field, "--id-field", tables)
    if options.dataset_field and not any(file.dataset_path for file in files):
        raise nothing_at(options.dataset_field, "--dataset-field", tables)
    for name in options.fields:
        if not any(name in file.paths.extra for file in files):
            raise nothing_at(name, "", tables)


def _check_names(names: Sequence[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(
                f"{times} systems are named {excerpt(name)}. Give each its own name with --name."
            )
        if not name.strip():
            raise InputError("A system's name cannot be empty.")
