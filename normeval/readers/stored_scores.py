"""The scores in a per-example file. Its texts are read like those of any other file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile
from normeval.metrics.measuring import Values
from normeval.metrics.standard import Score
from normeval.policy.model import Policy
from normeval.policy.signature import is_signature
from normeval.readers import ReadOptions, plain_table
from normeval.readers.formats.json_values import dig
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch, question_rows

_MARKS = {"system", "policy", "id", "normalized_prediction", "exact_match", "f1"}
_NO_METRICS = {
    *("system", "policy", "id", "dataset", "sample", "question", "answers", "missing", "reason"),
    *("prediction", "extracted_prediction", "normalized_prediction", "normalized_answers"),
    *("deciding_gold", "signature", "study", "numbered", "run_of", "stored_metrics"),
}


class _StoredRow(NamedTuple):
    dataset: str
    id: str
    # None for a cell that is no score.
    cells: list[float | None]


class StoredScorer:
    """Loads one system's scores under one policy, for the batches of the same file."""

    def __init__(
        self, label: str, policy: Policy, columns: Sequence[str], rows: Sequence[_StoredRow]
    ) -> None:
        self._label, self._policy = label, policy
        kept = []
        for place, name in enumerate(columns):
            if not (faulty := [row.id for row in rows if row.cells[place] is None]):
                kept.append(place)
            elif name in Score._fields:  # Any other may be another policy's, or no metric at all.
                raise InputError(
                    f"{label}: the {name} of id {excerpt(faulty[0])} is not a number from 0 to 1. "
                    "Write the file again."
                )
        self._columns = tuple(columns[place] for place in kept)
        # By id, then by sample.
        self._scores: dict[str, list[Values]] = defaultdict(list)
        for row in rows:
            self._scores[row.id].append(tuple(row.cells[place] or 0.0 for place in kept))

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
    """A per-example file. In its methods, a `dataset` of None stands for all the rows."""

    def __init__(
        self,
        file: InputFile,
        columns: Sequence[str],
        records: Iterable[Mapping[str, object]],
        has_cells: bool,
        is_part: bool,
    ) -> None:
        self.label, self.path = file.label, file.given
        self.has_samples = "sample" in columns
        # Whether --rows picked among its records.
        self.is_part = is_part
        # By policy. Files of release 0.2 and earlier have none.
        self.signatures: dict[str, str] = {}
        # By policy, and then by a row's golds: what the policy made of them.
        self.normalized_golds: dict[str, dict[str, str]] = defaultdict(dict)
        self._columns = [name for name in columns if name not in _NO_METRICS]
        self._rows: dict[tuple[str, str], list[_StoredRow]] = defaultdict(list)
        for record in records:
            system, policy, id, dataset, signature = (
                _text(record.get(key), has_cells)
                for key in ("system", "policy", "id", "dataset", "signature")
            )
            cells = [_score(record.get(name)) for name in self._columns]
            self._rows[system, policy].append(_StoredRow(dataset, id.strip(), cells))
            golds, normalized = (
                list_text(record.get(key)) for key in ("answers", "normalized_answers")
            )
            self.normalized_golds[policy][golds] = normalized
            if (
                is_signature(signature)
                and self.signatures.setdefault(policy, signature) != signature
            ):
                raise InputError(
                    f"{self.label} has rows under two signatures of '{policy}': "
                    f"{self.signatures[policy]} and {signature}. Score them again in one run."
                )

    def policies(self, dataset: str | None = None) -> list[str]:
        names = (
            policy
            for (_, policy), rows in self._rows.items()
            if dataset is None or any(row.dataset == dataset for row in rows)
        )
        return list(dict.fromkeys(names))

    def scorer(self, dataset: str | None, system: str, policy: Policy) -> StoredScorer:
        rows = self._rows.get((system, policy.name), [])
        own = [row for row in rows if dataset is None or row.dataset == dataset]
        return StoredScorer(self.label, policy, self._columns, own)


def stored_scores(file: InputFile, options: ReadOptions) -> StoredScores | None:
    """None for any other kind of file."""
    try:
        table = plain_table(file, options)
    except InputError:
        return None  # A tool may understand it, and reading it as predictions says if none does.
    if not set(table.columns) >= _MARKS:
        return None
    records = (record for record in table.records() if isinstance(record, dict))
    # What --column copied from the input is no score of the policy's.
    copied = json.loads(list_text(dig(table.sample, 0, "stored_metrics"))) or ()
    columns = [name for name in table.columns if name not in copied]
    return StoredScores(file, columns, records, table.has_cells, table.is_selected)


def _text(value: object, is_cell: bool) -> str:
    return str(value).removeprefix("'") if is_cell else str(value)


def list_text(value: object) -> str:
    """One spelling for a list, whether it is in JSON Lines or in a cell."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    return json.dumps(value)


def _score(cell: object) -> float | None:
    try:
        # A spreadsheet may have saved the file with decimal commas.
        value = float(str(cell).replace(",", "."))
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None
