"""Numbers in letters: scale words, cardinals, ordinals and Roman numerals."""

ENGLISH_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9}
ENGLISH_SCALES |= {"trillion": 12, "quadrillion": 15}
# What may follow digits in any text, by language.
SCALES = {
    "en": ENGLISH_SCALES | {"bn": 9, "mn": 6, "lakhs": 5, "crores": 7},
    "da": {"tusind": 3, "million": 6, "millioner": 6, "milliard": 9, "milliarder": 9}
    | {"billion": 12, "billioner": 12},
    "de": {"tausend": 3, "million": 6, "millionen": 6, "mio": 6, "milliarde": 9}
    | {"milliarden": 9, "mrd": 9, "billion": 12, "billionen": 12},
    "es": {"mil": 3, "millón": 6, "millones": 6, "billón": 12, "billones": 12},
    "fr": {"mille": 3, "million": 6, "millions": 6, "milliard": 9, "milliards": 9}
    | {"billion": 12, "billions": 12},
    "it": {"mila": 3, "milione": 6, "milioni": 6, "miliardo": 9, "miliardi": 9}
    | {"bilione": 12, "bilioni": 12},
    "nl": {"duizend": 3, "miljoen": 6, "miljard": 9, "biljoen": 12},
    # Brazil's bilhão is Portugal's mil milhões.
    "pt": {"mil": 3, "milhão": 6, "milhões": 6, "bilhão": 9, "bilhões": 9, "trilhão": 12}
    | {"trilhões": 12, "bilião": 12, "biliões": 12, "trilião": 18, "triliões": 18},
}
_REGIONAL_SCALES = {"pt_BR": {"bilião": 9, "biliões": 9, "trilião": 12, "triliões": 12}}
# Scales only in an amount of money, in any case: $5M, but not 5 m or 3M.
MONEY_SCALES = {
    spelling: power
    for power, spellings in {
        3: "k thousands",
        6: "m mm mn mln mil mill millions",
        7: "cr",
        9: "b bn bln bil billions",
        12: "t tn trn trillions",
    }.items()
    for spelling in spellings.split()
}


def scale_words(locale: str) -> dict[str, int]:
    """The scale words of a locale such as `pt_BR`. A language that we cannot read has none."""
    return SCALES.get(locale.partition("_")[0], {}) | _REGIONAL_SCALES.get(locale, {})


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
