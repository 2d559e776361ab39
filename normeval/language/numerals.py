"""Numbers in English words and in Roman numerals."""

from normeval.language.scales import ENGLISH_SCALES

_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
CARDINALS: dict[str, int] = dict(
    zip(_NAMES.split(), [*range(20), *range(20, 100, 10)], strict=True)
)
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
# From each ordinal to its cardinal word.
ORDINALS = {
    _IRREGULAR.get(word, word[:-1] + "ieth" if word[-1] == "y" else word + "th"): word
    for word in [*CARDINALS, *ENGLISH_SCALES]
}
ORDINAL_SUFFIX = "(?:st|nd|rd|th)"

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# In lower case, up to 29. A lone i, v or x is more often a word or a letter.
ROMAN_NUMERALS = {"x" * (n // 10) + _ONES[n % 10]: n for n in range(1, 30)}


def cardinal(words: list[str]) -> int | None:
    """The value of well-formed words: at the largest scale word, the left part multiplies."""
    largest = max(words, key=lambda word: ENGLISH_SCALES.get(word, 0), default="")
    if largest not in ENGLISH_SCALES:
        return _below_hundred(words)
    position, scale = words.index(largest), int(10 ** ENGLISH_SCALES[largest])
    rest = words[position + 1 :]
    count = cardinal(words[:position])
    remainder = cardinal(rest[1:] if rest[0] == "and" else rest) if rest else 0
    if not count or remainder is None or remainder >= scale or (rest and not remainder):
        return None
    return count * scale + remainder


def _below_hundred(words: list[str]) -> int | None:
    values = [CARDINALS.get(word, -1) for word in words]
    is_one_word = len(values) == 1 and values[0] >= 0
    is_tens_and_ones = len(values) == 2 and values[0] >= 20 and 1 <= values[1] <= 9
    return sum(values) if is_one_word or is_tens_and_ones else None


def ordinal(value: int) -> str:
    """`21st` for 21."""
    suffix = "th" if 11 <= value % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value}{suffix}"
