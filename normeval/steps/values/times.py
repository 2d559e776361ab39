"""Times of day."""

import re

from normeval.base.compiling import compiled
from normeval.language.currencies import CURRENCY_SIGNS
from normeval.language.dates import SHORT_MONTH
from normeval.language.numerals import CARDINALS
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, around, word_mask
from normeval.steps.registry import register_step

_HOURS = {word: value for word, value in CARDINALS.items() if 1 <= value <= 12}
_HOUR = rf"(?:\d\d?|(?a:{'|'.join(_HOURS)})(?=\s))"
_LINK = "[ ]?[-–][ ]?|[ ](?:to|and|until|till)[ ]"
_END_OF_RANGE = rf"(?:{_LINK})\d\d?(?:[:.]\d\d|[ ]?[apAP]\.? ?[mM])"
_LONGEST_TIME = 45
_TIME = rf"""(?ix)
    (?<![\w{CURRENCY_SIGNS}]) (?<!\d[.,:]) (?:
        # The start of a range, which may leave its am or pm to the end.
        (?: (?P<start>(?!0){_HOUR}) (?:[:.](?P<start_minute>[0-5]\d))?
            (?P<link>{_LINK}) )?
        (?P<end> (?P<hour>{_HOUR})
            (?: [:.](?P<minute>[0-5]\d) (?::(?P<second>[0-5]\d))? )? (?:\so['’]clock)?
            \s? (?-i:(?<![A-Za-z])(?!pM)) (?P<half>[ap]) (?:\.\s?m\b\.?|m\b(?!\si\b)) )
        | (?P<clock>[01]\d|2[0-3]) : (?P<rest>[0-5]\d (?::(?!00)[0-5]\d)?) (?::00)? (?![.:]?\d)
        | (?: 12(?::00)?\s | ^(?=\w+\.?$) ) (?a:(?P<noon>noon|midday)|midnight)\b
    )
"""


@register_step
class Times(Step):
    """Write each time of day on the 24-hour clock, and mark those of the morning with `am`.

    A bare `3:00` may be either, so it is neither `3 am` nor `3 pm`; `03:00` is `3 am`. The start
    of a range follows from its end.
    """

    name = "times"
    revision = 3
    examples = (({}, "3pm, 3:05 p.m., 12 AM, 09:30, 3-5 pm"),)

    def __call__(self, text: str) -> str:
        return _TIMES.sub(_rewrite, text)


_may_be_time = re.compile(
    r"[:mn](?:(?<=\d:)|(?<=[\d\s][ap]m)\b|(?<=\.m)|(?<=\.\sm)|(?<=n)oon|(?<=m)id[nd])"
).search


def _likely_starts(text: str) -> list[int]:
    """Each position shortly ahead of an am, a pm or a noon, and those ahead of a colon."""
    starts = {0, *around(r":(?<=\d:)", (-2,), text)}
    mask = word_mask(text) + b" "
    for ending in (rb"m(?: (?<=[^a-z][ap]m )| (?<=[ap] m )| (?<=[ap]  m )|id[nd])", b"noon"):
        for found in compiled(ending).finditer(mask):
            starts.update(range(found.start() - _LONGEST_TIME, found.start()))
    return sorted(starts)


_TIMES = Scanner(_TIME, _likely_starts, may_match=lambda text: _may_be_time(text.lower()))


def _rewrite(match: re.Match[str]) -> str:
    if match["clock"]:
        # With seconds it is as likely a duration, and UTC+09:00 is an offset.
        is_morning = "01" <= match["clock"] <= "09" and ":" not in match["rest"]
        is_morning &= not re.search(r"(?i)(?:utc|gmt) ?[-+] ?$", _text_before(match))
        return f"{int(match['clock'])}:{match['rest']}{_am(match) if is_morning else ''}"
    if not match["hour"]:
        return "12:00" if match["noon"] else "0:00"
    if not 1 <= (hour := _hour(match["hour"])) <= 12:
        return match[0]
    hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    minute = match["minute"] or "00"
    seconds = "" if match["second"] in (None, "00") else f":{match['second']}"
    half = _am(match) if 1 <= hour <= 11 else ""
    return f"{_range_start(match, hour, minute)}{hour}:{minute}{seconds}{half}"


def _am(match: re.Match[str]) -> str:
    """The mark of the morning. The start of a range needs none, as its end decides."""
    return "" if compiled(_END_OF_RANGE).match(match.string, match.end()) else " am"


def _range_start(match: re.Match[str], end_hour: int, end_minute: str) -> str:
    """The last time before the end at which the clock showed the start, with the linking word."""
    written = match.string[match.start() : match.start("end")]
    if not (written and _hour(match["start"]) <= 12 and _is_range(match)):
        return written
    minute = match["start_minute"] or "00"
    hours_back = (end_hour - _hour(match["start"])) % 12
    if hours_back == 0 and minute >= end_minute:
        hours_back = 12
    return f"{(end_hour - hours_back) % 24}:{minute}{match['link']}"


def _is_range(match: re.Match[str]) -> bool:
    """Not in `May 3 - 5 pm`, or in `10 to 5 pm`, which may be 4:50."""
    before = _text_before(match).lower()
    if match["start_minute"]:
        return True
    if match["link"].strip().isalpha():
        return before.endswith(("from ", "between "))
    return not re.search(rf"\b{SHORT_MONTH}[a-z]*\.? $|\d[-/]$", before)


def _text_before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - 12, 0) : match.start()]


def _hour(written: str) -> int:
    return _HOURS.get(written.lower()) or int(written)
