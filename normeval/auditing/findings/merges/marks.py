"""A mark that carries meaning, and the one spelling in which marks are compared."""

import unicodedata
from typing import NamedTuple

# Past this many marks of a kind, the rest of a text is not read.
MOST_MARKS = 500

# Folding a dash or a width loses nothing.
_ONE_SPELLING = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑‒‘’′“”″⁄", "-----'''\"\"\"/"
)


class Mark(NamedTuple):
    """Two marks with one `key` mean the same. `text` is how it was written."""

    code: str
    key: str
    text: str
    # With a capital, the same shape is a name: t-1 is a difference, but T-1 is not.
    needs_lower_case: bool = False


def in_one_spelling(text: str) -> str:
    """Vowel signs and accents go too, as `re` would take a word to end at them."""
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M")
    return text.translate(_ONE_SPELLING).casefold()
