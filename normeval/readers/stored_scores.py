"""The scores in a per-example file. Its texts are read like those of any other file."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile, PathLike
from normeval.metrics.measuring import Values
from normeval.metrics.standard import Score
from normeval.policy.model import Policy
from normeval.readers import ReadOptions, plain_table
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch, question_rows

_MARKS = {"system", "policy", "id", "normalized_prediction", "exact_match", "f1"}
_TEXTS = {
    *("system", "policy", "id", "dataset", "sample", "question", "answers", "missing", "reason"),
    *("prediction", "extracted_prediction", "normalized_prediction", "normalized_answers"),
    "deciding_gold",
}

# By id, then by sample: a row's cells as scores, with None for any that is no score.
_Cells = dict[str, list[list[float | None]]]


class StoredScorer:
    """Loads one system's scores under one policy, for the batches of the same file."""

    def __init__(self, label: str, policy: Policy, columns: list[str], cells: _Cells) -> None:
        self._label, self._policy = label, policy
        kept = []
        for place, name in enumerate(columns):
            lacking = (id for id, rows in cells.items() if any(row[place] is None for row in rows))
            if (id := next(lacking, None)) is None:
                kept.append(place)
            elif name in Score._fields:  # Any other may be another policy's, or no metric at all.
                raise InputError(
                    f"{label}: the {name} of id {excerpt(id)} is not a number from 0 to 1. "
                    "Write the file again."
                )
        self._columns = tuple(columns[place] for place in kept)
        self._scores: Mapping[str, list[Values]] = {
            id: [tuple(row[place] or 0.0 for place in kept) for row in rows]
            for id, rows in cells.items()
        }

    def score_batch(self, batch: Batch) -> ScoredBatch:
        scores: list[Values] = []
        for rows in question_rows(batch):
            id = str(batch.ids[rows.start])
            if len(stored := self._scores.get(id, ())) != len(rows):
                raise InputError(
                    f"{self._label}: id {excerpt(id)} has no score under {self._policy.name}. "
                    "Write the file again."
                )
            scores += stored
        return ScoredBatch(batch, self._policy, self._columns, scores)


class StoredScores:
    """A per-example file."""

    def __init__(
        self, label: str, columns: list[str], cells: dict[tuple[str, str], _Cells]
    ) -> None:
        self.label = label
        self.has_samples = "sample" in columns
        self.policies = list(dict.fromkeys(policy for _, policy in cells))
        self._columns = [name for name in columns if name not in _TEXTS]
        self._cells = cells

    def scorer(self, system: str, policy: Policy) -> StoredScorer:
        cells = self._cells.get((system, policy.name), {})
        return StoredScorer(self.label, policy, self._columns, cells)


def stored_scores(path: PathLike, options: ReadOptions) -> StoredScores | None:
    """None for any other kind of file, and for a pipe, which can be read only once."""
    if str(path) == "-" or not Path(path).is_file():
        return None
    try:
        table = plain_table(InputFile(path, options.encoding), options)
    except InputError:
        return None  # A tool may understand it, and reading it as predictions says if none does.
    if not set(table.columns) >= _MARKS:
        return None
    metrics = [name for name in table.columns if name not in _TEXTS]
    cells: dict[tuple[str, str], _Cells] = defaultdict(dict)
    datasets: dict[str, object] = {}
    for record in table.records():
        if not isinstance(record, dict):
            continue
        system, policy, id = (
            _text(record.get(key), table.has_cells) for key in ("system", "policy", "id")
        )
        scores = [_score(record.get(name)) for name in metrics]
        cells[system, policy].setdefault(id.strip(), []).append(scores)
        if datasets.setdefault(id, record.get("dataset")) != record.get("dataset"):
            raise InputError(
                f"{table.label} holds several data sets. Compare one at a time, as in "
                f"--rows \"[?dataset=='{datasets[id]}']\"."
            )
    return StoredScores(table.label, list(table.columns), cells)


def _text(value: object, is_cell: bool) -> str:
    return str(value).removeprefix("'") if is_cell else str(value)


def _score(cell: object) -> float | None:
    try:
        # A spreadsheet may have saved the file with decimal commas.
        value = float(str(cell).replace(",", "."))
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None
