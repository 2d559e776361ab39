"""Columns of the input, such as a judge's grade, that are reported beside the policy's metrics."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from normeval.base.errors import InputError, RowError, excerpt
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch

_TRUTH_VALUES = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_RENAMED = re.compile(r"([\w-]+)=(?!=)(.+)")
# What our metrics are also called, and the keys that stand beside them in reports and rows.
_RESERVED = {
    *("em", "exact", "majority", "system", "dataset", "datasets", "policy", "signature", "total"),
    *("missing", "delta", "baseline", "groups", "by", "ci", "rank", "runs", "samples", "clusters"),
    *("gold_fingerprint", "official_metrics", "stored_metrics", "checked_rows", "cut_off"),
    *("extraction", "unanswered", "abstention", "selected", "best_thresholds", "id", "question"),
    *("prediction", "answers", "extracted_prediction", "normalized_prediction", "run_of", "study"),
    *("normalized_answers", "reason", "deciding_gold", "sample", "numbered"),
}


class StoredMetric(NamedTuple):
    name: str
    field: str

    @classmethod
    def parse(cls, given: str) -> "StoredMetric":
        """From FIELD, or NAME=FIELD."""
        renamed = _RENAMED.fullmatch(given)
        return cls(renamed[1], renamed[2]) if renamed else cls(given, given)

    def score(self, batch: Batch, row: int) -> float:
        """A row without a prediction scores 0, as it does in every metric."""
        if batch.predictions[row] is None:
            return 0.0
        text = (batch.fields[self.field][row] or "").strip()
        if text.lower() in _TRUTH_VALUES:
            return _TRUTH_VALUES[text.lower()]
        with suppress(ValueError):
            # A spreadsheet may have saved the file with decimal commas.
            if 0 <= (value := float(text.replace(",", "."))) <= 1:
                return value
        if not text:
            raise RowError(
                f"row {batch.ids[row]}: '{self.field}' has no value, and --column needs one in "
                "every row. Fill it in or, if only some rows are labelled, use normeval calibrate."
            )
        raise RowError(
            f"row {batch.ids[row]}: '{self.field}' is {excerpt(text)}, but --column takes true or "
            "false, yes or no, or a number from 0 to 1. Give it an expression that is true for "
            "right answers, as in --column \"judge=grade=='correct'\"."
        )


def stored_metrics(given: Iterable[str], our_metrics: Collection[str]) -> tuple[StoredMetric, ...]:
    """None may have a name that would pass for one of ours."""
    taken = {*_RESERVED, *map(str.lower, our_metrics)}
    metrics = tuple(dict.fromkeys(map(StoredMetric.parse, given)))
    for name, field in metrics:
        if name.lower() in taken:
            raise InputError(
                f"The report already uses the name '{name}'. "
                f"Give the column another, as in --column stored_{name}={field}."
            )
        taken.add(name.lower())
    return metrics


def with_stored_metrics(scored: ScoredBatch, metrics: Sequence[StoredMetric]) -> ScoredBatch:
    """The rows with a further column for each."""
    if not metrics:
        return scored
    scores = [
        (*values, *(metric.score(scored.batch, row) for metric in metrics))
        for row, values in enumerate(scored.scores)
    ]
    columns = (*scored.columns, *(metric.name for metric in metrics))
    return replace(scored, columns=columns, scores=scores)
