"""A gold is also tried without what it adds in brackets, or a place without its region."""

from normeval.language.places import is_region, is_within
from normeval.metrics.row import Row
from normeval.steps.engine.compiling import compiled
from normeval.verdict.written import holds

_BRACKETS = r"(?<=\w\w)\.? \([^()]*\)"


def shorten(gold: str, row: Row) -> str:
    if " (" in gold:
        return compiled(_BRACKETS).sub("", gold)
    place, _, region = gold.partition(", ")
    if not (region and is_region(region)) or is_region(place):
        return gold
    # Portland, Maine is not Portland, Oregon.
    named = holds(r"^,[ ]((?-i:[A-Z]\w+(?:[ ][A-Z]\w+)?))", row.raw_prediction.partition(place)[2])
    return gold if named and is_region(named[1]) and not _overlap(named[1], region) else place


def _overlap(first: str, second: str) -> bool:
    return is_within(first, second) or is_within(second, first)
