"""From paths to a named source for each system. Start here to follow a row from its file."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from normeval.base.errors import InputError, counted, excerpt, suggest
from normeval.base.input_files import InputFile
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.formats.detection import has_telling_name
from normeval.readers.formats.frames import InputFrame
from normeval.readers.formats.json_text import collector_paused
from normeval.readers.joining.gold_file import GoldFile
from normeval.readers.joining.grouping import read_systems
from normeval.readers.joining.matching import JoinResult
from normeval.readers.layouts.field_choice import nothing_at
from normeval.readers.layouts.registry import TOOLS
from normeval.readers.options import ReadOptions
from normeval.readers.patterns import DATASET, SYSTEM, Input, file_names
from normeval.readers.recognition import RecognisedFile, open_file
from normeval.readers.sources import BufferedSource, StreamedSource
from normeval.scoring.batch import Origin, Source

# The key is None outside a study.
SourcesByDataset = dict[str | None, list[Source]]


class _Naming(NamedTuple):
    """What the systems of one file are named after."""

    file_name: str
    is_named_by_user: bool
    # The system, if the file is one of its runs.
    run_of: str | None
    # Where several systems each have a field of their own, that of this one.
    field: str | None = None
    is_only_file: bool = False

    def name(self, start: str, value: str) -> str:
        """`start` stands for the file, and `value` tells the system from others in its rows."""
        parts = [] if self.is_only_file else [start]
        return ":".join(filter(None, [*parts, value, self.field]))


class _FoundSystem(NamedTuple):
    """A system before its name is settled, which takes knowing how many there are."""

    label: str
    default_name: str
    run_of: str | None
    # By data set, what makes its source of a name.
    sources: dict[str | None, Callable[[str], Source]]


def open_sources(
    paths: Sequence[Input],
    gold: Input | None,
    options: ReadOptions,
    names: Sequence[str] = (),
) -> list[Source]:
    """The sources of all data sets, one after the other."""
    return [own for of in open_datasets(paths, gold, options, names).values() for own in of]


@collector_paused()
def open_datasets(
    paths: Sequence[Input],
    gold: Input | None,
    options: ReadOptions,
    names: Sequence[str] = (),
    wanted: Sequence[str] = (),
    input_file: Callable[..., InputFile] = InputFile,
    run_of: Mapping[str, str] | None = None,
) -> SourcesByDataset:
    """A source for each system, in order. `names` has one for each file, or for each system.

    An `input_file` that remembers its files lets standard input and pipes be opened again.
    `run_of` has the system of each of the `names` that is a run's.
    """
    if [*paths, gold].count("-") > 1:
        raise InputError("Standard input can stand for one file only. Name the others.")

    def opened(given: Input, *encoding: str | None) -> InputFile | InputFrame:
        return given if isinstance(given, InputFrame) else input_file(os.fspath(given), *encoding)

    files = [opened(path, options.encoding) for path in paths]
    golds, gold_file = None, None
    if gold is not None:
        gold_file = opened(gold, options.gold_encoding or options.encoding, "--gold-encoding")
        options, gold_options = _split_options(options, files, gold_file)
    are_file_names = len(names) == len(files)
    own_names = names if are_file_names else file_names([file.given for file in files])
    systems: list[_FoundSystem] = []
    for file, name, own in zip(files, own_names, options.for_each(len(files)), strict=True):
        if gold_file and (golds is None or golds.file.tool.has_gold_sets):
            golds = GoldFile(open_file(gold_file, gold_options, "golds", predictions=file.label))
        naming = _Naming(name, bool(names), (run_of or {}).get(name))
        by_field = own.for_each_prediction()
        for single in by_field:
            if len(by_field) > 1:
                is_alone = len(files) == 1 and not are_file_names
                naming = naming._replace(field=single.prediction, is_only_file=is_alone)
            systems += _systems_in(file, naming, golds, single, wanted)
    if are_file_names or not names:
        names = [system.default_name for system in systems]
    elif len(names) != len(systems):
        raise InputError(
            f"Got {counted(len(names), 'name')} for {counted(len(files), 'file')}. "
            "Give one --name for each, or none."
        )
    _check_names(names, systems)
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
    options: ReadOptions, files: list[InputFile | InputFrame], gold: InputFile | InputFrame
) -> tuple[ReadOptions, ReadOptions]:
    """The options for the predictions, and those for the gold file."""
    if options.layout and TOOLS.find(options.layout).is_gold_file:
        for_predictions, for_gold = replace(options, layout=None), options
    else:
        for_predictions, for_gold = options, replace(options, layout=None)
    # --input-format is for the predictions, and for a gold file that is named like them.
    suffixes = {file.suffix for file in files if isinstance(file, InputFile)}
    if isinstance(gold, InputFile) and has_telling_name(gold) and gold.suffix not in suffixes:
        for_gold = replace(for_gold, input_format=None)
    return for_predictions, replace(for_gold, keep=None)


def _systems_in(
    given: InputFile | InputFrame,
    naming: _Naming,
    gold: GoldFile | None,
    options: ReadOptions,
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
        name, run_of = _names(naming, file, "", 1, None)
        origin = replace(_origin(note, files), run_of=run_of)
        if file.is_self_evident and not origin.own_policy:
            origin = replace(origin, notes=())
        streamed = partial(StreamedSource, file=file, origin=origin)
        yield _FoundSystem(file.label, name, run_of, {None: streamed})
        return
    systems, counts = read_systems(file, all(own.dataset_path for own in files))
    if len(systems) > 1 and paths.system:
        note += f", a result for each {paths.system.name}"
    for value, by_dataset in systems.items():
        stored_run_of = next(iter(by_dataset.values())).run_of
        name, run_of = _names(naming, file, value, len(systems), stored_run_of)
        unjoined = ((dataset, JoinResult(rows, "", [], {})) for dataset, rows in by_dataset.items())
        sources: dict[str | None, Callable[[str], Source]] = {}
        for dataset, joined in gold.join(file, by_dataset, wanted) if gold else unjoined:
            how = gold and f", joined {joined.method} to {gold.file.label}: {gold.file.describe()}"
            sources[dataset] = partial(
                BufferedSource,
                rows=joined.rows,
                has_samples=paths.samples,
                warnings=[*file.warnings(counts), *joined.warnings],
                origin=replace(_origin(note + (how or ""), files), run_of=run_of),
                disagreements=joined.disagreements,
            )
        yield _FoundSystem(file.label, name, run_of, sources)


def _names(
    naming: _Naming, file: RecognisedFile, value: str, systems: int, stored_run_of: str | None
) -> tuple[str, str | None]:
    """The name of the rows with this `value` and, if they are a run, that of their system."""
    if value and file.tool.names_systems and not naming.is_named_by_user:
        return ":".join(filter(None, [value, naming.field])), stored_run_of
    value = value if systems > 1 else ""
    name = naming.name(naming.file_name, value)
    if naming.run_of:
        return name, naming.name(naming.run_of, value)
    return name, stored_run_of and naming.name(naming.file_name, stored_run_of)


def _origin(note: str, files: list[RecognisedFile]) -> Origin:
    """The note, with the policy of the first file whose tool says anything of one."""
    for file in files:
        policy = file.tool.policy
        if policy and file.tool.needs_proof:
            if files[-1].paths.scores:
                return Origin([f"{note}."], policy, "", needs_proof=True)
            return Origin([f"{note}."], None, f"{file.label} does not tell how it was scored.")
        if policy:
            if policy == DEFAULT_POLICY:
                advice = ""
            elif files[-1].paths.scores:
                advice = f" -p official takes {policy}, and checks it against the file's scores."
            else:
                advice = f" Its own scorer is --policy {policy}."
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


def _check_names(names: Sequence[str], systems: Sequence[_FoundSystem]) -> None:
    with_runs = {system.run_of for system in systems if system.run_of}
    for name, times in Counter([*names, *with_runs]).items():
        if times > 1:
            raise InputError(
                f"{times} systems are named {excerpt(name)}. Give each its own name with --name."
            )
        if not name.strip():
            raise InputError("A system's name cannot be empty.")
