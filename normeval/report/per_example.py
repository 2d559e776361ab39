"""The per-example file: a record for each system, row and policy, in input order."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TextIO

from normeval.base.input_files import PathLike
from normeval.base.output_files import csv_row_writer
from normeval.metrics.row import as_given
from normeval.metrics.standard import STANDARD_METRICS, Score
from normeval.scoring.batch import Batch, Source
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.scored import ScoredBatch

Record = dict[str, Any]
LabelsOf = Callable[[Batch], list[bool | None]]


class PerExampleWriter:
    """Writes JSON Lines, or CSV if `path` says so, as the evaluators' batches pass."""

    def __init__(
        self,
        file: TextIO,
        path: PathLike,
        evaluators: Sequence[Evaluator],
        *,
        changed_only: bool = False,
        labels: LabelsOf | None = None,
    ) -> None:
        as_csv = os.fspath(path).lower().endswith(".csv")
        self._file, self._changed_only, self._labels = file, changed_only, labels
        self._write_csv = csv_row_writer(file) if as_csv else None
        self._has_header = False
        policies = [policy for evaluator in evaluators for policy in evaluator.policies]
        texts = ("prediction", "answers", "normalized_prediction", "normalized_answers")
        has_verdicts = labels or any(policy.has_verdict for policy in policies)
        extracts = any(branch.extract for policy in policies for branch in policy.branches)
        # Programs may read a CSV file by position, so newer keys follow `missing`.
        self._keys = [
            *("system", "policy", "id", "question", *texts, *STANDARD_METRICS),
            *(["accepted"] if has_verdicts else []),
            *(["missing"] if as_csv else []),
            *(name for policy in policies for name in policy.columns[len(Score._fields) :]),
            *(["reason", "deciding_gold"] if has_verdicts else []),
            *(["extracted_prediction"] if extracts else []),
            *(["label"] if labels else []),
            *(name for evaluator in evaluators for name in evaluator.fields),
        ]

    def observer(self, evaluator: Evaluator, dataset: str | None = None) -> Observer:
        names = [policy.name for policy in evaluator.policies]
        keep = partial(_records, names, self._changed_only, "reason" in self._keys, self._labels)
        return Observer(keep, partial(self._write, dataset))

    def _write(self, dataset: str | None, source: Source, found: tuple[bool, list[Record]]) -> None:
        has_samples, records = found
        if not self._has_header:
            self._start([*["dataset"] * (dataset is not None), *["sample"] * has_samples])
        for record in records:
            record |= {"system": source.name} | ({} if dataset is None else {"dataset": dataset})
            if self._write_csv:
                self._write_csv(map(record.get, self._keys))
            else:
                self._file.write(json.dumps({key: record.get(key) for key in self._keys}) + "\n")

    def _start(self, more_keys: list[str]) -> None:
        self._has_header = True
        self._keys = list(dict.fromkeys([*self._keys, *more_keys]))
        if self._write_csv:
            self._file.write("\ufeff")  # Without it, Excel misreads UTF-8.
            self._write_csv(self._keys)


def _records(
    policies: Sequence[str],
    changed_only: bool,
    with_reasons: bool,
    labels_of: LabelsOf | None,
    batch: Batch,
    scored: Mapping[str, ScoredBatch],
) -> tuple[bool, list[Record]]:
    records = []
    labels = labels_of(batch) if labels_of else None
    for row, given in enumerate(_given(batch)):
        if changed_only and not _is_disputed(row, scored):
            continue
        if labels:
            given["label"] = labels[row]
        is_missing = given["prediction"] is None
        for policy in policies:
            rows = scored[policy]
            record = given | dict(zip(rows.columns, rows.scores[row], strict=True))
            record["policy"] = policy
            record["extracted_prediction"] = None if is_missing else str(rows.raw_predictions[row])
            record["normalized_prediction"] = None if is_missing else rows.predictions[row]
            record["normalized_answers"] = rows.golds[row]
            if with_reasons:
                verdict = rows.verdict(batch, row)
                record |= {"reason": verdict.reason, "deciding_gold": verdict.gold}
            records.append(record)
    return batch.samples is not None, records


def _given(batch: Batch) -> Iterator[Record]:
    numbers = (n for count in batch.samples or [1] * len(batch) for n in range(1, count + 1))
    for row, (prediction, sample) in enumerate(zip(batch.predictions, numbers, strict=True)):
        yield {
            **{name: column[row] for name, column in batch.fields.items()},
            "id": str(batch.ids[row]),
            "question": batch.question(row),
            "prediction": as_given(prediction),
            "answers": list(map(as_given, batch.answers[row])),
            "missing": "true" if prediction is None else "false",
            **({"sample": sample} if batch.samples else {}),
        }


def _is_disputed(row: int, scored: Mapping[str, ScoredBatch]) -> bool:
    seen: dict[str, float] = {}
    return any(
        seen.setdefault(name, value) != value
        for rows in scored.values()
        for name, value in zip(rows.columns, rows.scores[row], strict=True)
    )
