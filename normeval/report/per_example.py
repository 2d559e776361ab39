"""The per-example file and `report.rows`: a record for each system, row and policy."""

import json
import os
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TextIO, TypeVar

from normeval.base.errors import Notice, counted
from normeval.base.input_files import PathLike
from normeval.base.output_files import check_output_name, csv_row_writer, output_file
from normeval.labels.labels import BY_RULE, LABELLED_BY, Labels
from normeval.metrics.row import as_given
from normeval.metrics.standard import STANDARD_METRICS, Score
from normeval.report.frames import to_frame
from normeval.scoring.batch import Batch
from normeval.scoring.results.samples import MAJORITY, with_majority
from normeval.scoring.run import Collector, Run, Scored, Task, batch_of

Record = dict[str, Any]
Outcome = TypeVar("Outcome")


class RowScores(tuple[Record, ...]):
    """Every row's texts and scores, with the keys of the per-example file."""

    __slots__ = ()

    def to_frame(self, library: str | None = None) -> Any:
        """`library` is "pandas", "polars" or "pyarrow"; by default, the first that is installed."""
        return to_frame(self, library)

    def __repr__(self) -> str:
        return f"<RowScores: {counted(len(self), 'record')}>"


class _Records(NamedTuple):
    records: list[Record]
    are_samples: bool
    # Whether the input has no ids, so that those of the records are row numbers.
    are_numbered: bool


@contextmanager
def per_example_writers(
    run: Run, path: PathLike | None, *, changed_only: bool = False, labels: Labels | None = None
) -> Iterator[list["PerExampleWriter"]]:
    """The collector that writes `path`, or none. The file appears only if the block ends well."""
    if path is None:
        yield []
        return
    with output_file(path, run.inputs) as file:
        check_output_name(path, "JSON Lines or CSV", ".jsonl", ".csv", ".ndjson", ".json")
        as_csv = os.fspath(path).lower().endswith(".csv")
        yield [PerExampleWriter(run, file, as_csv, changed_only, labels)]


class _RecordCollector(Collector[_Records, Outcome]):
    """Makes the records, which all have the same keys."""

    def __init__(self, run: Run, as_csv: bool, changed_only: bool, labels: Labels | None) -> None:
        self._run, self._changed_only, self._labels = run, changed_only, labels
        self._true = "true" if as_csv else True
        self._has_all_keys = False
        self._stored = [metric.name for metric in run.stored_metrics]
        policies = run.policies
        texts = ("prediction", "answers", "normalized_prediction", "normalized_answers")
        has_verdicts = labels or any(policy.has_verdict for policy in policies)
        # Programs may read a CSV file by position, so newer keys follow `missing`.
        self._keys = [
            *("system", "policy", "id", "question", *texts, *STANDARD_METRICS),
            *(["accepted"] if has_verdicts else []),
            *(["missing"] if as_csv else []),
            *(name for policy in policies for name in policy.columns[len(Score._fields) :]),
            *(["reason", "deciding_gold"] if has_verdicts else []),
            *(["extracted_prediction"] if any(policy.extracts for policy in policies) else []),
            *(["label"] if labels else []),
            *self._stored,
            *run.fields,
            *(["dataset"] if run.tasks[0].dataset is not None else []),
        ]

    @abstractmethod
    def add(self, record: Record) -> None:
        """Take the next record."""

    def examiner(self, task: Task) -> Callable[[Scored], _Records]:
        return partial(_records, self._changed_only, "reason" in self._keys, self._labels)

    def merge(self, task: Task, part: _Records) -> None:
        if not self._has_all_keys:
            self._complete_keys(part)
        origin: Record = {"system": task.source.name}
        if task.run_of:
            origin["run_of"] = task.run_of
        if self._stored:
            origin["stored_metrics"] = self._stored
        if task.dataset is not None:
            origin |= {"dataset": task.dataset, "study": self._true}
        if part.are_numbered:
            origin["numbered"] = self._true
        signatures = {policy.name: self._run.signature(policy) for policy in task.policies}
        for record in part.records:
            record |= origin | {"signature": signatures[record["policy"]]}
            self.add({key: record.get(key) for key in self._keys})

    def warnings(self, task: Task) -> Iterator[Notice]:
        names = {policy.name for policy in (*self._run.policies, self._run.baseline) if policy}
        if self._changed_only and len(names) == 1:
            text = "--changed-only wrote no rows: one policy has nothing to differ from."
            yield Notice("no-rows-written", text)

    def _complete_keys(self, first: _Records) -> None:
        self._has_all_keys = True
        keys = [
            *self._keys,
            *(["sample", MAJORITY] if first.are_samples else []),
            "signature",
            *(["study"] if self._run.tasks[0].dataset is not None else []),
            # A later system may lack the ids that the first one has.
            *(["numbered"] if first.are_numbered or len(self._run.tasks) > 1 else []),
            *(["run_of"] if any(task.run_of for task in self._run.tasks) else []),
            *(["stored_metrics"] if self._stored else []),
            *([LABELLED_BY] if self._has_copied_labels() else []),
        ]
        self._keys = list(dict.fromkeys(keys))

    def _has_copied_labels(self) -> bool:
        """Read again without their mark, such labels would count as agreement."""
        if not (labels := self._labels):
            return False
        batches = (batch for task in self._run.tasks for batch in task.source.batches())
        return any(any(labels.copied(batch)) for batch in batches)


class RowKeeper(_RecordCollector[RowScores]):
    def __init__(self, run: Run, changed_only: bool) -> None:
        super().__init__(run, as_csv=False, changed_only=changed_only, labels=None)
        self._records: list[Record] = []

    def add(self, record: Record) -> None:
        self._records.append(record)

    def finish(self) -> RowScores:
        return RowScores(self._records)


class PerExampleWriter(_RecordCollector[None]):
    def __init__(
        self, run: Run, file: TextIO, as_csv: bool, changed_only: bool, labels: Labels | None
    ) -> None:
        super().__init__(run, as_csv, changed_only, labels)
        self._file = file
        self._write_csv = csv_row_writer(file) if as_csv else None

    def add(self, record: Record) -> None:
        if self._write_csv:
            self._write_csv(record.values())
        else:
            self._file.write(json.dumps(record) + "\n")

    def finish(self) -> None:
        """The records were written as they came."""

    def _complete_keys(self, first: _Records) -> None:
        super()._complete_keys(first)
        if self._write_csv:
            self._file.write("\ufeff")  # Without it, Excel misreads UTF-8.
            self._write_csv(self._keys)


def _records(
    changed_only: bool, with_reasons: bool, given_labels: Labels | None, scored: Scored
) -> _Records:
    batch, records = batch_of(scored), []
    scored = {name: with_majority(rows) for name, rows in scored.items()}
    labels = given_labels.of(batch) if given_labels else []
    copied = given_labels.copied(batch) if given_labels else []
    for row, given in enumerate(_given(batch)):
        if changed_only and not _is_disputed(row, scored):
            continue
        if labels:
            given |= {"label": labels[row], LABELLED_BY: BY_RULE if copied[row] else None}
        is_missing = given["prediction"] is None
        for policy, rows in scored.items():
            record = given | dict(zip(rows.columns, rows.scores[row], strict=True))
            record["policy"] = policy
            record["extracted_prediction"] = None if is_missing else str(rows.raw_predictions[row])
            record["normalized_prediction"] = None if is_missing else rows.predictions[row]
            record["normalized_answers"] = rows.golds[row]
            if with_reasons:
                verdict = rows.verdict(row)
                record |= {"reason": verdict.reason, "deciding_gold": verdict.gold}
            records.append(record)
    return _Records(records, batch.samples is not None, not batch.has_ids)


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


def _is_disputed(row: int, scored: Scored) -> bool:
    seen: dict[str, float] = {}
    return any(
        seen.setdefault(name, value) != value
        for own in scored.values()
        for rows in filter(None, (own, own.baseline))
        for name, value in zip(rows.columns, rows.scores[row], strict=True)
        if name != MAJORITY
    )
