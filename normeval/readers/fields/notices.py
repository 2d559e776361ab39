"""What is noticed while rows are read, and the warnings that come of it.

Rows are counted under the text of their warning, which has `{rows}` for the count.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from normeval.base.errors import counted

MISSING = "the prediction is null or absent in {rows}, counted as missing and scored 0."
EMPTY = "the gold is empty in {rows}, counted as unanswerable."
POINT_ZERO = (
    "in {rows}, prediction and gold differ only as '1984.0' and '1984' do. Text is read as "
    "spelled; if pandas made floats of whole numbers before saving, read them with dtype=str."
)
LISTED = (
    "in {rows}, the gold looks like a list but is a text, and was read as one gold. "
    'Store several golds as a list of quoted strings, as in ["a", "b"].'
)
CHOICES = (
    "there are several choices in {rows}, and only the first was scored. Use --samples for all."
)
_SEPARATED = (
    "in {{rows}}, the gold has a '{0}' and was read as one gold. "
    "If it is a list of golds, use --gold-separator '{0}'."
)
_BARS, _SEMICOLONS = _SEPARATED.format("|"), _SEPARATED.format(";")
# The key for how many golds were looked at. It is no warning.
ROWS = "rows"
# Real answers have such marks now and then, so they are a sign only in this share of the rows.
_LEAST_SHARES = {POINT_ZERO: 0.01, _BARS: 0.01, _SEMICOLONS: 0.2}
_LIST = r"""(?s)\s*(\[.*]\s*\Z|\[['"{\[]|\{['"]|\(['‘“]|\(".*,)"""


# A row's system, and which copy of that system's rows it is in.
SystemKey = tuple[str | None, str | None]


@dataclass
class Notices:
    """What was noticed while the records of one batch were read. Lists have an item a record."""

    # How many rows each of the warnings above, or of the tool's, applies to.
    counts: Counter[str] = field(default_factory=Counter)
    systems: list[SystemKey] = field(default_factory=list)
    # Looking for `Spans` in every batch would slow the usual case.
    may_have_spans: bool = False


def warnings_for(label: str, counts: Counter[str], has_cells: bool = False) -> Iterator[str]:
    """A cell has no other way to hold a number or a list, so there one row is a sign."""
    shares = {_SEMICOLONS: _LEAST_SHARES[_SEMICOLONS]} if has_cells else _LEAST_SHARES
    for text, count in counts.items():
        is_frequent = count > 0 and count >= shares.get(text, 0) * counts[ROWS]
        if is_frequent and text != ROWS:
            yield f"{label}: {text.replace('{rows}', counted(count, 'row'))}"


def count_list_signs(values: Sequence[object]) -> Counter[str]:
    """How many of the golds that came as one text look like a list of several."""
    golds = [gold for gold in values if type(gold) is str]
    counts, joined = Counter({ROWS: len(values)}), "".join(golds)
    if any(bracket in joined for bracket in "[{("):
        counts[LISTED] = sum(map(bool, map(re.compile(_LIST).match, golds)))
    for warning, mark in ((_BARS, "|"), (_SEMICOLONS, ";")):
        if mark in joined:
            counts[warning] = sum(mark in gold.strip(mark) and "\n" not in gold for gold in golds)
    return counts


def count_point_zero(predictions: Iterable[str | None], answers: Iterable[list[str]]) -> int:
    # Most texts are ruled out by their last character.
    return sum(
        (f"{text}.0" in golds or (text.endswith(".0") and text[:-2] in golds))
        and text.removesuffix(".0").removeprefix("-").isdecimal()
        for text, golds in zip(predictions, answers, strict=True)
        if text and text[-1] in "0123456789" and text not in golds
    )
