"""Paths such as pred/{system}/{dataset}.jsonl, the files that fit them, and systems' names."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from normeval.base.errors import InputError, suggest
from normeval.base.input_files import PathLike
from normeval.readers.formats.frames import InputFrame

# What stands in a path for each name in braces.
Reading = dict[str, str]

# What predictions or golds are read from.
Input = PathLike | InputFrame

SYSTEM, DATASET, RUN = "{system}", "{dataset}", "{run}"
_PIECES = re.compile(r"(\{\w+\}|\*)")


class Files(NamedTuple):
    """The predictions for one data set, with their systems' names, and its golds."""

    paths: list[Input]
    gold: Input | None
    names: Sequence[str]
    # By its name, the system of each file that is one of several runs.
    run_of: Mapping[str, str] = {}


def is_pattern(path: Input | None) -> bool:
    text = "" if path is None or isinstance(path, InputFrame) else os.fspath(path)
    return bool(re.search(r"\{\w+\}", text)) and not os.path.lexists(text)


def files_by_dataset(
    paths: Sequence[Input], gold: Input | None, names: Sequence[str], wanted: Sequence[str]
) -> dict[str | None, Files]:
    """The data sets in the order asked for, or else by name.

    The key is None where the paths name none, though the files may still hold some.
    """
    if not any(map(is_pattern, [*paths, gold])):
        return {None: Files(list(paths), gold, names)}
    patterns = list(map(_as_pattern, paths))
    golds = _as_pattern(gold) if gold and is_pattern(gold) else None
    _check_wildcards(patterns, golds)
    if not any(DATASET in pattern for pattern in patterns):
        wanted = ()
    _check(patterns, golds, names)
    gold_files = _gold_files(golds) if golds else {}
    files, run_of = _prediction_files(patterns, names or _names_of(patterns), wanted, gold_files)
    for dataset in wanted:
        if dataset not in files:
            cure = suggest(dataset, map(str, files))
            raise InputError(f"No file is for the data set '{dataset}'. {cure}")
    order: list[str | None] = [*wanted] or sorted(files, key=str)
    return {
        dataset: Files(
            list(files[dataset].values()),
            _gold(golds, gold_files.get(dataset, []), str(dataset)) if golds else gold,
            list(files[dataset]),
            run_of,
        )
        for dataset in order
    }


def _as_pattern(path: Input) -> str:
    if isinstance(path, InputFrame):
        raise InputError("A frame of predictions cannot go with a pattern. Use dataset_field=.")
    return Path(path).as_posix()


def _gold_files(pattern: str) -> dict[str | None, list[str]]:
    files: dict[str | None, list[str]] = {}
    for path, readings in _matches(pattern).items():
        for reading in readings:
            files.setdefault(reading[DATASET], []).append(path)
    return files


def _prediction_files(
    patterns: Sequence[str],
    names: Sequence[str],
    wanted: Sequence[str],
    with_golds: Collection[str | None],
) -> tuple[dict[str | None, dict[str, str]], dict[str, str]]:
    """The path for each data set and name, and the system of each name that is a run's."""
    files: dict[str | None, dict[str, str]] = {}
    run_of: dict[str, str] = {}
    for pattern, name in zip(patterns, names, strict=True):
        for path, found in _fitting(pattern, wanted, with_golds):
            system, dataset = found.get(SYSTEM, name), found.get(DATASET)
            own_name = f"{system}:run-{found[RUN]}" if RUN in found else system
            if RUN in found:
                run_of[own_name] = system
            first = files.setdefault(dataset, {}).setdefault(own_name, path)
            if first != path:
                on = f" on {dataset}" if dataset else ""
                raise InputError(
                    f"{first} and {path} both stand for {own_name}{on}. Make the pattern "
                    f"narrower, move one of them or, if they are runs of one system, write {RUN}."
                )
    return files, run_of


def _check_wildcards(patterns: Sequence[str], golds: str | None) -> None:
    for pattern in filter(is_pattern, [*patterns, golds or ""]):
        allowed = (DATASET,) if pattern == golds else (SYSTEM, DATASET, RUN)
        for piece in _PIECES.findall(pattern):
            if piece not in (*allowed, "*"):
                raise InputError(
                    f"{pattern}: here a pattern has {' or '.join(allowed)}, not {piece}."
                )


def _check(patterns: Sequence[str], golds: str | None, names: Sequence[str]) -> None:
    lacking = [pattern for pattern in patterns if DATASET not in pattern]
    needs_datasets = golds or len(lacking) < len(patterns)
    if lacking and needs_datasets:
        raise InputError(
            f"{lacking[0]} does not say which data set it is for. "
            f"Write a pattern in quotes, such as 'pred/{SYSTEM}/{DATASET}.jsonl'."
        )
    names_systems = any(SYSTEM in pattern for pattern in patterns)
    if names and (names_systems or len(names) != len(patterns)):
        raise InputError(f"Give one --name for each pattern, and none where {SYSTEM} names them.")


def _names_of(patterns: Sequence[str]) -> list[str]:
    """For a pattern without {system}, what is fixed in its file's name, or else its folder."""

    def fixed(pattern: str) -> str:
        *folders, name = _PIECES.sub("", pattern.removesuffix(".gz")).split("/")
        parts = (part.strip("_- ") for part in [*folders, name.rpartition(".")[0]])
        return f"{'/'.join(filter(None, parts)) or 'predictions'}.any"

    return file_names(list(map(fixed, patterns)))


def _matches(pattern: str) -> dict[str, list[Reading]]:
    """Each file that fits, and the ways in which it does."""
    if not is_pattern(pattern):
        return {pattern: [{}]}
    pieces = _PIECES.split(pattern)
    wild = "".join("*" if n % 2 else glob.escape(piece) for n, piece in enumerate(pieces))
    paths = sorted(path.as_posix() for path in map(Path, glob.glob(wild)) if path.is_file())  # noqa: PTH207
    found = {path: {tuple(r.items()) for r in _readings(pieces, path, {})} for path in paths}
    if not any(found.values()):
        raise InputError(f"No file fits {pattern}. Check the folders and the extension.")
    return {path: list(map(dict, sorted(readings))) for path, readings in found.items() if readings}


def _fitting(
    pattern: str, wanted: Sequence[str], with_golds: Collection[str | None]
) -> Iterator[tuple[str, Reading]]:
    """Each file that fits, with its one reading.

    gpt_4_nq may be gpt_4 on nq, or gpt on 4_nq. A data set that is wanted, or has golds, decides.
    So does a run that is a number.
    """
    for path, readings in _matches(pattern).items():
        if len(readings) > 1 and wanted:
            readings = [r for r in readings if r[DATASET] in wanted]
        elif len(readings) > 1:
            readings = [r for r in readings if r.get(DATASET) in with_golds] or readings
        readings = [r for r in readings if r.get(RUN, "").isdecimal()] or readings
        if len(readings) > 1:
            first, second, *_ = (" with ".join(map(repr, r.values())) for r in readings)
            raise InputError(
                f"{path} fits {pattern} in several ways, such as {first} and {second}. "
                "Name the data sets with --dataset, or make the pattern narrower."
            )
        yield from ((path, reading) for reading in readings)


def _readings(pieces: Sequence[str], rest: str, found: Reading) -> Iterator[Reading]:
    """Every way in which `rest` fits. `pieces` are fixed texts and wildcards by turns."""
    fixed, *later = pieces
    if not rest.startswith(fixed):
        return
    rest = rest[len(fixed) :]
    if not later:
        yield from [] if rest else [found]
        return
    wildcard, *later = later
    for end in range(wildcard != "*", len(rest.partition("/")[0]) + 1):
        if wildcard == "*":
            yield from _readings(later, rest[end:], found)
        elif found.get(wildcard, rest[:end]) == rest[:end]:
            yield from _readings(later, rest[end:], found | {wildcard: rest[:end]})


def _gold(pattern: str, paths: list[str], dataset: str) -> str:
    if len(paths) != 1:
        problem = "Several files fit" if paths else "There is no"
        raise InputError(
            f"{problem} {pattern.replace(DATASET, dataset)}, for the golds of {dataset}. "
            "Provide one, or pick other data sets with --dataset."
        )
    return paths[0]


def file_names(paths: Sequence[PathLike]) -> list[str]:
    """For each file, the shortest end of its path that no other has, without the extension."""
    spellings = [_spellings(os.fspath(path)) for path in paths]
    names = []
    for own in spellings:
        others = [other for other in spellings if other is not own]
        unique = (name for name in own if not any(name in other for other in others))
        names.append(next(unique, own[0]))
    return names


def _spellings(given: str) -> list[str]:
    if given == "-":
        return ["stdin"]
    path = Path(os.path.abspath(given))  # noqa: PTH100 (resolve would follow links)
    stem = Path(path.stem if path.suffix.lower() == ".gz" else path.name).stem
    folders = path.parts[1:-1]
    return [
        "/".join((*folders[start:], last))
        for last in (stem, path.name)
        for start in range(len(folders), -1, -1)
    ]
