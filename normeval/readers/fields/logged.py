"""What a tool logged of a reply: its own score for it, and whether it was cut off."""

from decimal import Decimal
from functools import lru_cache

from normeval.readers.fields.values import items_of

_TRUTH_VALUES = {"true": "1", "false": "0"}


def read_score(value: object) -> str | None:
    """A score as decimal text, if it is a number from 0 to 1."""
    return _score_spelled(str(value))


def is_cut_off(value: object, sample: int = 0) -> bool:
    """`value` is a list where a row has several replies."""
    replies = items_of(value)
    return sample < len(replies) and replies[sample] is True


@lru_cache(2**12)
def _score_spelled(text: str) -> str | None:
    text = text.strip().lower()
    text = _TRUTH_VALUES.get(text, text)
    try:
        number = float(text)
    except ValueError:
        return None
    if not 0 <= number <= 1:
        return None
    # Written out, 1e-999999999 would fill the memory.
    return "0" if number == 0 and "e" in text else f"{Decimal(text):f}"
