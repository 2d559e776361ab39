"""A row's value in every column: the standard ones, then those of a policy's `metrics`."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress

from normeval.base.errors import NormevalError, excerpt
from normeval.metrics.base import Metric
from normeval.metrics.options import Scoring
from normeval.metrics.quirks import rules_for
from normeval.metrics.row import Row
from normeval.metrics.standard import Score
from normeval.metrics.unrolled import score_by_default_rules
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import StepError, apply_steps

# A row's scores, in the order of its policy's columns. The fields of `Score` come first.
Values = tuple[float, ...]

# Most benchmarks differ from SQuAD's rules in these alone.
_RULES_FOR_BLANKS = {"both_empty_f1", "empty_golds", "no_golds"}


def columns_of(metrics: Sequence[Metric]) -> tuple[str, ...]:
    added = (name for metric in metrics for name in metric.column_names)
    return tuple(dict.fromkeys([*Score._fields, *added]))


class Measurer:
    """The metrics of one policy. Here `accepted` is exact match; a verdict may replace it.

    `borrowed` metrics, another policy's, fill only the columns that this one lacks.
    """

    def __init__(
        self,
        options: Scoring,
        steps: Sequence[Step],
        metrics: Sequence[Metric],
        borrowed: Sequence[Metric] = (),
    ) -> None:
        self.rules = rules_for(options, steps)
        self.normalize = partial(apply_steps, steps)
        self.columns = columns_of([*metrics, *borrowed])
        changed = options.options().keys() - {"no_answer", "emptied"}
        self._has_default_rules = not changed
        self._differs_only_on_blanks = changed <= _RULES_FOR_BLANKS
        self.is_default = self._has_default_rules and not (metrics or borrowed)
        self._metrics, self._borrowed = metrics, borrowed
        self._owners = {name: metric for metric in metrics for name in metric.column_names}

    def fills(self, column: str) -> bool:
        """Whether one of the policy's `metrics` gives this column."""
        return column in self._owners

    def measure(self, row: Row) -> Values:
        if self._has_default_rules or (self._differs_only_on_blanks and _has_no_blank(row)):
            score = score_by_default_rules(row.prediction, row.golds)
        elif self._is_void(row):
            return (0.0,) * len(self.columns)
        else:
            row = self._without_blank_golds(row)
            score = self.rules.score(row)
        if not (self._metrics or self._borrowed):
            return score
        values = score._asdict()
        row = self._for_metrics(row)
        for metric in self._metrics:
            values |= _checked(metric, row)
        for metric in self._borrowed:
            values = _checked(metric, row) | values
        if "exact_match" in self._owners:
            values["accepted"] = values["exact_match"]
        return tuple(map(values.__getitem__, self.columns))

    def best(self, column: str, row: Row) -> float:
        """One column's value. A standard metric is taken against each gold, and the best counts."""
        if self._is_void(row):
            return 0.0
        row = self._without_blank_golds(row)
        if column in self._owners:
            return _checked(self._owners[column], self._for_metrics(row))[column]
        scores = self.rules.score_each_gold(row)
        return max((getattr(score, column) for score in scores), default=0.0)

    def working(self, row: Row) -> dict[str, list[str]]:
        row = self._for_metrics(self._without_blank_golds(row))
        return dict(item for metric in self._metrics for item in metric.explain_row(row).items())

    def _is_void(self, row: Row) -> bool:
        return self.rules.options.blank_predictions == "zero" and not row.raw_prediction.strip()

    def _without_blank_golds(self, row: Row) -> Row:
        if self.rules.options.blank_golds == "keep":
            return row
        kept = list(map(str.strip, row.raw_golds))
        golds, raw_golds = (list(compress(own, kept)) for own in (row.golds, row.raw_golds))
        return row._replace(golds=golds, raw_golds=raw_golds)

    def _for_metrics(self, row: Row) -> Row:
        counted = self.rules.golds_that_count(row.golds)
        return row._replace(normalize=self.normalize, counted_golds=counted)


def _has_no_blank(row: Row) -> bool:
    return bool(row.golds and row.prediction.strip() and all(map(str.strip, row.golds)))


def _checked(metric: Metric, row: Row) -> dict[str, float]:
    """A plugin's fault must become an error that names it, never a number."""
    try:
        returned = metric.score_row(row)
    except NormevalError:
        raise
    except Exception as error:
        raise StepError(
            f"the metric '{metric.id}' failed: {type(error).__name__}: {error}. Mend its code."
        ) from error
    names = metric.column_names
    values = returned if isinstance(returned, Mapping) else {names[0]: returned}
    if values.keys() != set(names):
        raise StepError(
            f"the metric '{metric.id}' gave {excerpt(returned)}, but its columns are "
            f"{', '.join(names)}. List them in `columns`, and return a value for each."
        )
    return {name: _share(name, value) for name, value in values.items()}


def _share(column: str, value: float) -> float:
    if not (hasattr(value, "__float__") and 0 <= value <= 1):
        raise StepError(f"'{column}' came to {excerpt(value)}. A metric must give 0 to 1.")
    return float(value)
