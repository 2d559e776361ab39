"""Metrics that each reproduce one benchmark's scorer."""

import re
import string
from collections.abc import Callable, Hashable
from math import inf

from pydantic import Field

from normeval.base.limits import MAX_SPAN_PAIRS
from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row
from normeval.metrics.unrolled import score_by_default_rules
from normeval.steps.benchmarks.numbers import as_float
from normeval.steps.benchmarks.vqa import tidy
from normeval.steps.engine.pipeline import StepError

_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)


@register_metric
class GaiaMatch(Metric):
    """GAIA's comparison of the raw texts: as a number, an ordered list or a text, by the gold."""

    name = "gaia_match"
    examples = (({}, "$1,000", ["1000"]), ({}, "Sea Gull; 2.0", ["seagull, 2"]))

    def score_row(self, row: Row) -> float:
        return any(_matches(row.raw_prediction, gold) for gold in row.raw_golds or [""])

    def vote_key(self, answer: str, normalize: Callable[[str], str]) -> Hashable:
        number = as_float(re.sub("[$%,]", "", answer))
        return _bare(answer).translate(_WITHOUT_PUNCTUATION) if number is None else repr(number)


def _matches(prediction: str, gold: str) -> bool:
    if as_float(gold) is not None:
        return _is_same_item(prediction, gold)
    if "," in gold or ";" in gold:
        ours, theirs = re.split("[,;]", prediction), re.split("[,;]", gold)
        return len(ours) == len(theirs) and all(map(_is_same_item, ours, theirs))
    ours_text, theirs_text = (_bare(t).translate(_WITHOUT_PUNCTUATION) for t in (prediction, gold))
    return ours_text == theirs_text


def _is_same_item(prediction: str, gold: str) -> bool:
    if (expected := as_float(gold)) is None:
        return _bare(prediction) == _bare(gold)
    value = as_float(re.sub("[$%,]", "", prediction))
    return (inf if value is None else value) == expected


def _bare(text: str) -> str:
    return "".join(text.split()).lower()


@register_metric
class PartF1(Metric):
    """The mean, over the parts of a gold, of the best token F1 of any part of the prediction.

    Further predicted parts cost nothing, and an empty part of the gold scores 0.
    """

    name = "part_f1"
    examples = (({}, "red, dark green, blue", ["green, red"]),)

    separator: str = Field(default=",", min_length=1, description="Where the raw texts are cut.")
    places: int | None = Field(
        default=None, ge=0, le=15, description="Round to this many places, as NumPy does."
    )

    def score_row(self, row: Row) -> float:
        parts = set(map(row.normalize, set(row.raw_prediction.split(self.separator))))
        return max((self._against(gold, parts, row) for gold in row.raw_golds), default=0.0)

    def _against(self, gold: str, parts: set[str], row: Row) -> float:
        import numpy as np  # Its order of adding decides the last bit, and so the rounding.

        wanted = list(map(row.normalize, gold.split(self.separator)))
        if len(parts) * len(wanted) > MAX_SPAN_PAIRS:
            raise StepError(
                f"{len(parts):,} predicted and {len(wanted):,} gold parts are past the limit of "
                f"{MAX_SPAN_PAIRS:,} pairs. Check that these texts are lists."
            )
        best = [
            max(score_by_default_rules(part, [own]).f1 for part in parts) if own.strip() else 0.0
            for own in wanted
        ]
        mean = np.mean(best)
        return float(mean if self.places is None else np.round(mean, self.places))


@register_metric
class VqaAccuracy(Metric):
    """A third of a point for each gold that agrees, averaged over leaving each gold out.

    The golds are the answers of about ten annotators, repeats and all. A single gold gives 0.
    """

    name = "vqa_accuracy"
    examples = (({}, "red", ["red", "red", "pink", "red"]),)

    votes: int = Field(default=3, ge=1, description="How many agreeing golds earn full credit.")
    verbatim_if_unanimous: bool = Field(
        default=False,
        description="Skip the policy's steps where all golds are the same, as VQA v2 does.",
    )

    def score_row(self, row: Row) -> float:
        prediction, golds = row.prediction, row.golds
        if self.verbatim_if_unanimous:
            raw = [tidy(gold, python2=True) for gold in row.raw_golds]
            if len(set(raw)) == 1:
                prediction, golds = tidy(row.raw_prediction, python2=True), raw
        agreeing, total = golds.count(prediction), 0.0
        # Added left to right, as the original does; `sum` compensates from Python 3.12 on.
        for gold in golds:
            total += min(1, (agreeing - (gold == prediction)) / self.votes)
        return total / len(golds) if golds else 0
