"""GAIA lets the gold decide whether to compare numbers, lists or texts."""

import re
import string
from collections.abc import Callable, Hashable
from math import inf

from normeval.metrics.base import Metric
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row
from normeval.steps.benchmarks.numbers import as_float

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
