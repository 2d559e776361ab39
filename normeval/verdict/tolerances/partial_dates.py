"""A date of the gold is cut down to the month or the year that the prediction stops at."""

import re

from normeval.language.dates import MONTHS, NORMALIZED_DATE
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import Date, date_of, find_dates

_MONTHS = frozenset(MONTHS)


def restate(match: Match) -> str:
    if _MONTHS.isdisjoint(match.gold.split()):
        return match.gold
    dates = find_dates(match.prediction.text)
    # A finer date could contradict the gold's.
    if any(date.day for date in dates):
        return match.gold
    predicted = {date for date in dates if date.month} or dates

    def coarsen(found: re.Match[str]) -> str:
        year, month, _ = date_of(found)
        if not (year and month):
            return found[0]
        if Date(year, month, "") in predicted:
            return f"{month} {year}"
        return year if Date(year, "", "") in predicted else found[0]

    return compiled(NORMALIZED_DATE).sub(coarsen, match.gold)
