"""The systems in the files: their names, and the rows of each where one file holds several."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import PathLike
from normeval.readers.fields.columns import Columns, Group, read_columns
from normeval.readers.formats.shelf import Shelf
from normeval.readers.held import Held, are_equal
from normeval.readers.joining.samples import grouped
from normeval.readers.opened import Opened


def read_systems(opened: Opened) -> tuple[dict[str, Held], Counter[str]]:
    """Each system's rows, by the value that tells them apart, and the counts for warnings."""
    shelf, plan = Shelf(), opened.plan
    groups: dict[Group, Held] = {}
    counts: Counter[str] = Counter()
    for chunk in opened.table.chunks():
        part = read_columns(plan, chunk)
        counts.update(part.counts)
        for group, own in _by_group(part):
            if group not in groups:
                groups[group] = Held.on(shelf, plan.fields)
            groups[group].add(own)
    systems: dict[str, Held] = {}
    for (system, _), rows in groups.items():
        if rows.has_ids and not plan.samples and len(set(rows.ids)) < len(rows):
            opened.refuse_duplicates(lambda id: True)
        first = systems.setdefault(system or "", rows)
        if first is not rows and not (
            are_equal(first.predictions, rows.predictions)
            and are_equal(first.answers, rows.answers)
        ):
            raise InputError(
                f"{opened.label}: the rows of {excerpt(system)} differ from policy to policy. "
                "Keep one, as in --rows \"[?policy=='raw']\"."
            )
    # Copies of a row count once.
    repeats = sum(map(len, groups.values())) // sum(map(len, systems.values()))
    if plan.samples:
        systems = {name: grouped(rows, opened.label) for name, rows in systems.items()}
    return systems, Counter({kind: count // repeats for kind, count in counts.items()})


def file_names(paths: Sequence[PathLike]) -> list[str]:
    """For each file, the shortest end of its path that no other has, without the extension."""
    spellings = [_spellings(os.fspath(path)) for path in paths]
    names = []
    for own in spellings:
        others = [other for other in spellings if other is not own]
        unique = (name for name in own if not any(name in other for other in others))
        names.append(next(unique, own[0]))
    return names


def check_names(names: Sequence[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1 or not name.strip():
            raise InputError(
                f"{times} systems are named {excerpt(name)}. Give each its own name with --name."
                if times > 1
                else "A system's name cannot be empty."
            )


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


def _by_group(part: Columns) -> Iterator[tuple[Group, Columns]]:
    if not part.groups:
        yield (None, None), part
        return
    members: dict[Group, list[int]] = {}
    for row, group in enumerate(part.groups):
        members.setdefault(group, []).append(row)
    for group, rows in members.items():
        yield group, part.at(rows)
