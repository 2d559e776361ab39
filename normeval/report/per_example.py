"""The per-example file: a record for each system, row and policy, in input order."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TextIO

from normeval.metrics.row import Spans
from normeval.metrics.standard import METRICS
from normeval.policy.model import Policy
from normeval.report.files import csv_row_writer
from normeval.scoring.examples import Batch, Source
from normeval.scoring.scorer import ScoredBatch


class PerExampleWriter:
    """An observer of the batch loop that writes JSON Lines or CSV as the batches pass."""

    def __init__(
        self, file: TextIO, policies: Sequence[Policy], *, as_csv: bool, changed_only: bool
    ) -> None:
        self._file = file
        self._policies = [policy.name for policy in policies]
        self._changed_only = changed_only
        has_verdicts = any(policy.accept.options() for policy in policies)
        self._metrics = (*METRICS, "accepted") if has_verdicts else METRICS
        self._write_csv = csv_row_writer(file) if as_csv else None
        texts = ("prediction", "answers", "normalized_prediction", "normalized_answers")
        self._keys = ("system", "policy", "id", "question", *texts, *self._metrics)
        if self._write_csv:
            file.write("\ufeff")  # Without it, Excel misreads UTF-8.
            self._write_csv([*self._keys, "missing"])

    def __call__(self, source: Source, batch: Batch, scored: Mapping[str, ScoredBatch]) -> None:
        for values in self._records(source.name, batch, scored):
            record = dict(zip(self._keys, values, strict=True))
            if self._write_csv:
                missing = "true" if record["prediction"] is None else "false"
                self._write_csv([*values, missing])
            else:
                self._file.write(json.dumps(record) + "\n")

    def _records(
        self, system: str, batch: Batch, scored: Mapping[str, ScoredBatch]
    ) -> Iterator[list[Any]]:
        shown = len(self._metrics)
        for row, prediction in enumerate(batch.predictions):
            if self._changed_only and len({s.scores[row][:shown] for s in scored.values()}) == 1:
                continue
            question = batch.questions[row] if batch.questions else None
            given = [_as_given(prediction), list(map(_as_given, batch.answers[row]))]
            for policy in self._policies:
                rows = scored[policy]
                normalized = [
                    None if prediction is None else rows.predictions[row],
                    rows.golds[row],
                ]
                id = str(batch.ids[row])
                yield [system, policy, id, question, *given, *normalized, *rows.scores[row][:shown]]


def _as_given(answer: str | None) -> str | list[str] | None:
    return list(answer.parts) if isinstance(answer, Spans) else answer
