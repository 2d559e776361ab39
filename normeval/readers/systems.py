"""The systems in the files: their names, and the rows of each where one file holds several."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from normeval.errors import InputError, excerpt
from normeval.readers.columns import Columns
from normeval.readers.files import PathLike
from normeval.readers.plans import Plan
from normeval.readers.sources import read_whole, refuse_duplicates
from normeval.readers.tables import Table

# Keys of `Plan.fields` that no user can type.
_SYSTEM, _COPY = "\0system", "\0copy"


def read_systems(table: Table, plan: Plan) -> tuple[dict[str, Columns], Counter[str]]:
    """Each system's rows, by the value that tells them apart, and the counts for warnings."""
    marks = {_SYSTEM: plan.layout.system, _COPY: plan.layout.copy}
    fields = {**plan.fields, **{key: path for key, path in marks.items() if path}}
    whole = read_whole(table, replace(plan, fields=fields))
    if not plan.layout.system:
        _check_ids(table, plan, whole, range(len(whole.ids)))
        return {"": whole}, whole.counts
    copies = whole.fields.pop(_COPY, [None] * len(whole.ids))
    groups: dict[tuple[str, str | None], list[int]] = {}
    for row, system in enumerate(whole.fields.pop(_SYSTEM)):
        groups.setdefault((system or "", copies[row]), []).append(row)
    systems: dict[str, Columns] = {}
    for (system, _), rows in groups.items():
        part = _rows_of(whole, rows)
        _check_ids(table, plan, part, rows)
        first = systems.setdefault(system, part)
        if any(getattr(first, key) != getattr(part, key) for key in ("predictions", "answers")):
            raise InputError(
                f"{table.label}: the rows of {excerpt(system)} differ from policy to policy. "
                "Keep one, as in --rows \"[?policy=='raw']\"."
            )
    # Copies of a row count once.
    repeats = len(whole.ids) // sum(len(part.ids) for part in systems.values())
    return systems, Counter({kind: count // repeats for kind, count in whole.counts.items()})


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


def _rows_of(whole: Columns, rows: list[int]) -> Columns:
    ids = whole.ids
    own = [ids[row] for row in rows] if isinstance(ids, list) else range(1, len(rows) + 1)
    return whole.take(lambda column: [column[row] for row in rows], own)


def _check_ids(table: Table, plan: Plan, part: Columns, rows: Sequence[int]) -> None:
    if plan.id and len(set(part.ids)) < len(part.ids):
        refuse_duplicates(table, plan, lambda id: True, rows)
