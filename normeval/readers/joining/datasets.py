"""The data sets inside one file, told apart by a column."""

from collections.abc import Iterable
from unicodedata import normalize

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.paths import DATASET
from normeval.readers.fields.values import items_of
from normeval.readers.joining.buffered import BufferedRows, positions_by_key

# The key is None outside a study.
RowsByDataset = dict[str | None, BufferedRows]


def split_by_dataset(rows: BufferedRows, label: str) -> RowsByDataset:
    """Each data set's rows, without the column that told them apart."""
    if DATASET not in rows.fields:
        return {None: rows}
    split: RowsByDataset = {}
    for part in rows.parts():
        names = (
            _dataset_of(value, id, label)
            for value, id in zip(part.fields.pop(DATASET), part.ids, strict=True)
        )
        for name, positions in positions_by_key(names).items():
            own = part.take(positions)
            if name not in split:
                split[name] = own.emptied(rows.predictions.spill)
            split[name].extend(own)
    _check_spellings(filter(None, split), label)
    return split


def _check_spellings(names: Iterable[str], label: str) -> None:
    """A slip in one row would make a data set that weighs as much as any other."""
    seen: dict[str, str] = {}
    for name in names:
        first = seen.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
        if first != name:
            raise InputError(
                f"{label} has the data sets {excerpt(first)} and {excerpt(name)}. Spell them "
                "alike if they are one, and else further apart."
            )


def _dataset_of(value: object, id: object, label: str) -> str:
    """Where rows were grouped, `value` has an item for each sample."""
    name, *others = {normalize("NFC", name or "").strip() for name in items_of(value)}
    if name and not others:
        return name
    row = f"id {excerpt(id)}" if isinstance(id, str) else f"row {id}"
    if others:
        raise InputError(
            f"{label}: the samples of {row} are in several data sets. Give both files the column."
        )
    raise InputError(
        f"{label}: {row} is in no data set. Give every question a value for --dataset-field; "
        "one without a prediction needs it in the gold file."
    )
