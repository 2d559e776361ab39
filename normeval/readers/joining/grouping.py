"""Rows grouped by system and data set, and by question where they are samples."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.batches import read_batch
from normeval.readers.fields.notices import MISSING, SystemKey
from normeval.readers.fields.paths import NUMBERED, RUN_OF
from normeval.readers.formats.json_values import first_of
from normeval.readers.formats.spill import LongList, SpillFile
from normeval.readers.joining.buffered import BufferedRows, are_equal, positions_by_key
from normeval.readers.joining.datasets import RowsByDataset, split_by_dataset
from normeval.readers.joining.resumed import keep_one
from normeval.readers.recognition import RecognisedFile

T = TypeVar("T")


def read_systems(
    file: RecognisedFile, splits_datasets: bool
) -> tuple[dict[str, RowsByDataset], Counter[str]]:
    """Each system's rows, by the value that tells them apart, and the counts for warnings."""
    copies, counts = _read_through(file)
    systems: dict[str, RowsByDataset] = {}
    rows_read = rows_kept = 0
    for (name, _), rows in copies.items():
        kept = systems.setdefault(name or "", {})
        split = split_by_dataset(rows, file.label) if splits_datasets else {None: rows}
        for dataset, own in split.items():
            own = _with_stored_marks(own)
            if file.options.keep:
                counts[MISSING] -= list(own.predictions).count(None)
                own = keep_one(own, file.options.keep, file.label)
                counts[MISSING] += list(own.predictions).count(None)
            has_repeats = isinstance(own.ids, LongList) and len(set(own.ids)) < len(own)
            if has_repeats and not file.paths.samples:
                file.refuse_duplicates(lambda id: True, splits_datasets)
            rows_read += len(own)
            if dataset not in kept:
                kept[dataset] = own
                rows_kept += len(own)
            elif not _have_equal_texts(kept[dataset], own):
                raise InputError(
                    f"{file.label}: the rows of {excerpt(name)} differ from policy to policy. "
                    "Keep one, as in --rows \"[?policy=='raw']\"."
                )
    if file.paths.samples:
        for kept in systems.values():
            kept.update({name: group_samples(rows, file.label) for name, rows in kept.items()})
    # Copies of a row count once.
    return systems, Counter({kind: n * rows_kept // rows_read for kind, n in counts.items()})


def _read_through(file: RecognisedFile) -> tuple[dict[SystemKey, BufferedRows], Counter[str]]:
    spill = SpillFile()
    copies: dict[SystemKey, BufferedRows] = {}
    counts: Counter[str] = Counter()
    for chunk in file.table.chunks():
        batch, notices = read_batch(file.paths, chunk)
        counts.update(notices.counts)
        rows = BufferedRows.of(batch)
        by_system = positions_by_key(notices.systems) or {(None, None): range(len(rows))}
        for key, positions in by_system.items():
            if key not in copies:
                copies[key] = rows.emptied(spill)
            copies[key].extend(rows.take(positions))
    return copies, counts


def _with_stored_marks(rows: BufferedRows) -> BufferedRows:
    fields = dict(rows.fields)
    is_numbered = first_of(fields.pop(NUMBERED, ())) == "true"
    run_of: str | None = first_of(fields.pop(RUN_OF, ()))
    return replace(rows, fields=fields, is_numbered=is_numbered, run_of=run_of)


def _have_equal_texts(one: BufferedRows, other: BufferedRows) -> bool:
    return are_equal(one.predictions, other.predictions) and are_equal(one.answers, other.answers)


def group_samples(rows: BufferedRows, label: str) -> BufferedRows:
    """One row for each id, or else each question, in the order in which each is first seen."""
    has_keys = isinstance(rows.ids, LongList)
    # Golds alone may well have a question twice, with no samples to gather.
    if not (has_keys or rows.predictions):
        return rows
    groups = positions_by_key(rows.ids if has_keys else rows.questions)
    for key, members in groups.items():
        if not key:
            raise InputError(
                f"{label}, row {members[0] + 1}: samples need an id or a question. Add one."
            )
    if len(groups) in (0, len(rows)):
        return rows
    if rows.answers:
        _check_golds(groups, list(rows.answers), label, "id" if has_keys else "question")
    questions = rows.take([members[0] for members in groups.values()])
    return _with_all_samples(questions, rows, groups.values()) if rows.predictions else questions


def _with_all_samples(
    questions: BufferedRows, rows: BufferedRows, groups: Collection[Sequence[int]]
) -> BufferedRows:
    def gathered(lists: list[list[T]]) -> LongList[list[T]]:
        joined = ([value for row in members for value in lists[row]] for members in groups)
        return LongList(joined, rows.predictions.spill)

    counts = list(map(len, rows.predictions))
    fields = {
        name: gathered([[value] * count for value, count in zip(column, counts, strict=True)])
        for name, column in rows.fields.items()
    }
    logged = {name: gathered(list(column)) for name, column in rows.logged.items()}
    predictions = gathered(list(rows.predictions))
    return replace(questions, predictions=predictions, fields=fields, logged=logged)


def fill_missing_samples(rows: BufferedRows) -> BufferedRows:
    """A question with no answer at all gets as many missing samples as the others have at least.

    With a single one, it would bring the largest k of pass@k down to 1.
    """
    fewest = min((len(own) for own in rows.predictions if _is_answered(own)), default=1)
    samples = (
        own if _is_answered(own) else [None] * max(fewest, len(own or ()))
        for own in rows.predictions
    )
    return replace(rows, predictions=LongList(samples, rows.predictions.spill))


def _is_answered(samples: list[str | None] | None) -> bool:
    return samples is not None and samples.count(None) < len(samples)


def _check_golds(
    groups: Mapping[T, Sequence[int]], golds: list[list[str]], label: str, key: str
) -> None:
    for name, (first, *others) in groups.items():
        for row in others:
            if set(golds[row]) != set(golds[first]):
                raise InputError(
                    f"{label}: the samples of {key} {excerpt(name)} have different golds: "
                    f"{excerpt(golds[first])} in row {first + 1}, {excerpt(golds[row])} in row "
                    f"{row + 1}. Give each question its own id."
                )
