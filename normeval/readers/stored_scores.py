"""The scores in a per-example file. Its texts are read like those of any other file."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from pathlib import Path
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile, PathLike
from normeval.metrics.standard import Score
from normeval.readers.formats.table import Table
from normeval.readers.options import ReadOptions
from normeval.readers.recognition import plain_table

_MARKS = {"system", "policy", "id", "normalized_prediction", "exact_match", "f1"}
_TEXTS = {
    *("system", "policy", "id", "dataset", "sample", "question", "answers", "missing", "reason"),
    *("prediction", "extracted_prediction", "normalized_prediction", "normalized_answers"),
    "deciding_gold",
}


class StoredScores:
    def __init__(self, table: Table) -> None:
        self.label = table.label
        self.has_samples = "sample" in table.columns
        self.columns = [name for name in table.columns if name not in _TEXTS]
        # By system and policy, then by id: the cells of each sample.
        self._rows: dict[tuple[str, str], dict[str, list[list[Any]]]] = defaultdict(dict)
        datasets: dict[str, object] = {}
        for record in filter(lambda record: isinstance(record, dict), table.records()):
            system, policy, id = (
                _text(record.get(key), table.has_cells) for key in ("system", "policy", "id")
            )
            cells = list(map(record.get, self.columns))
            self._rows[system, policy].setdefault(id.strip(), []).append(cells)
            if datasets.setdefault(id, record.get("dataset")) != record.get("dataset"):
                raise InputError(
                    f"{self.label} holds several data sets. Compare one at a time, as in "
                    f"--rows \"[?dataset=='{datasets[id]}']\"."
                )
        self.policies = list(dict.fromkeys(policy for _, policy in self._rows))

    def scores(self, system: str, policy: str, ids: Sequence[str]) -> dict[str, list[float]]:
        """By metric, the mean over each question's samples."""
        rows = self._rows[system, policy]
        if lacking := [id for id in ids if id not in rows]:
            raise InputError(
                f"{self.label}: id {excerpt(lacking[0])} of {excerpt(system)} has no score under "
                f"{policy}. Write the file again."
            )
        scores = {}
        for place, name in enumerate(self.columns):
            means = [_mean([cells[place] for cells in rows[id]]) for id in ids]
            if None not in means:
                scores[name] = [mean or 0.0 for mean in means]
            elif name in Score._fields:  # Any other may be another policy's, or no metric at all.
                raise InputError(
                    f"{self.label}: the {name} of id {excerpt(ids[means.index(None)])} is not a "
                    "number from 0 to 1. Write the file again."
                )
        return scores


def stored_scores(path: PathLike, options: ReadOptions) -> StoredScores | None:
    """None for any other kind of file, and for a pipe, which can be read only once."""
    if str(path) == "-" or not Path(path).is_file():
        return None
    try:
        table = plain_table(InputFile(path, options.encoding), options)
    except InputError:
        return None  # A tool may understand it, and reading it as predictions says if none does.
    return StoredScores(table) if set(table.columns) >= _MARKS else None


def _text(value: object, is_cell: bool) -> str:
    return str(value).removeprefix("'") if is_cell else str(value)


def _mean(cells: list[Any]) -> float | None:
    try:
        # A spreadsheet may have saved the file with decimal commas.
        values = [float(str(cell).replace(",", ".")) for cell in cells]
    except ValueError:
        return None
    return fsum(values) / len(values) if all(0 <= value <= 1 for value in values) else None
