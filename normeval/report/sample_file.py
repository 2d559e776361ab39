"""The file to label: a row for each sampled answer, without any verdict."""

import json
from collections.abc import Sequence
from typing import TextIO

from normeval.base.output_files import csv_row_writer
from normeval.metrics.row import as_given
from normeval.scoring.batch import Example

# A spreadsheet's cell holds 32,767 characters, and spills the rest into other rows.
LONGEST_CELL = 32_000
_GAP = " […] "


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
        write([e.id, *map(_fitted, cells), ""])


def _fitted(cell: str | Sequence[object] | None) -> object:
    if cell is None:
        return ""
    text = cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
    half = (LONGEST_CELL - len(_GAP)) // 2
    return cell if len(text) <= LONGEST_CELL else text[:half] + _GAP + text[-half:]
