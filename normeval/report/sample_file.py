"""The file to label: a row for each sampled answer, without any verdict."""

import json
from collections.abc import Sequence
from typing import TextIO

from normeval.report.files import csv_row_writer
from normeval.scoring.examples import Example

# A spreadsheet's cell holds 32,767 characters, and spills the rest into other rows.
LONGEST_CELL = 32_000
_GAP = " […] "


def write_sample(file: TextIO, examples: Sequence[Example], as_csv: bool) -> None:
    keys = ("id", "question", "prediction", "golds", "label")
    if not as_csv:
        for e in examples:
            values = (e.id, e.question, e.prediction, e.answers, None)
            file.write(json.dumps(dict(zip(keys, values, strict=True))) + "\n")
        return
    file.write("\ufeff")  # Without it, Excel misreads UTF-8.
    write = csv_row_writer(file)
    write(keys)
    for e in examples:
        golds = json.dumps(e.answers, ensure_ascii=False)
        golds_cell = list(e.answers) if len(golds) <= LONGEST_CELL else _fitted(golds)
        write([e.id, _fitted(e.question or ""), _fitted(e.prediction or ""), golds_cell, ""])


def _fitted(text: str) -> str:
    half = (LONGEST_CELL - len(_GAP)) // 2
    return text if len(text) <= LONGEST_CELL else text[:half] + _GAP + text[-half:]
