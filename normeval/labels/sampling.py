"""A uniform random sample of rows, and the sheet in which to label them."""

import json
from collections.abc import Sequence
from heapq import nsmallest
from operator import itemgetter
from random import Random
from typing import TextIO

from normeval.base.errors import InputError
from normeval.base.output_files import csv_row_writer
from normeval.metrics.row import as_given
from normeval.scoring.batch import Example, Source

# A spreadsheet's cell holds 32,767 characters, and spills the rest into other rows.
LONGEST_CELL = 32_000
_GAP = " […] "


def draw(source: Source, size: int, seed: int) -> list[Example]:
    """The rows come in random order, so the first few are a random sample too, of any size."""
    if size < 1:
        raise InputError(f"A sample needs at least 1 row, not {size}.")
    lot = Random(seed).random
    kept: list[tuple[float, Example]] = []
    for batch in source.batches():
        lots = nsmallest(size, ((lot(), row) for row in range(len(batch))))
        bar = kept[-1][0] if len(kept) == size else 1
        kept += [(drawn, batch.example(row)) for drawn, row in lots if drawn < bar]
        kept = sorted(kept, key=itemgetter(0))[:size]
    return [example for _, example in kept]


def write_sample(file: TextIO, examples: Sequence[Example], as_csv: bool) -> None:
    keys = ("id", "question", "prediction", "golds", "label")
    if not as_csv:
        for e in examples:
            values = (e.id, e.question, as_given(e.prediction), [*map(as_given, e.answers)], None)
            file.write(json.dumps(dict(zip(keys, values, strict=True))) + "\n")
        return
    file.write("\ufeff")  # Without it, Excel misreads UTF-8.
    write = csv_row_writer(file)
    write(keys)
    for e in examples:
        cells = e.question, as_given(e.prediction), [*map(as_given, e.answers)]
        write([e.id, *map(fitted, cells), ""])


def fitted(cell: str | Sequence[object] | None) -> object:
    """The cell without its middle, if it is too long for a spreadsheet."""
    if cell is None:
        return ""
    text = cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
    half = (LONGEST_CELL - len(_GAP)) // 2
    return cell if len(text) <= LONGEST_CELL else text[:half] + _GAP + text[-half:]
