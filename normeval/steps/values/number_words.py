"""Numbers in words, rewritten in digits. We read English, and text2num the other languages."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from normeval.base.compiling import compiled
from normeval.language.dates import MONTHS, SHORT_MONTH
from normeval.language.numerals import (
    CARDINALS,
    ENGLISH_SCALES,
    ORDINALS,
    cardinal,
    ordinal,
    scale_words,
)
from normeval.language.words import ARTICLES, word_set
from normeval.steps.engine.shortcuts import (
    Scanner,
    ascii_words,
    by_first_letter,
    find_words,
    is_short,
)

_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    name + plural: CARDINALS[word]
    for name, word in ORDINALS.items()
    for plural in ("", "s")
    if 3 <= CARDINALS.get(word, 0) <= 10
}
_DECADES = {word[:-1] + "ies": value for word, value in CARDINALS.items() if value >= 20}
_WORDS = [*CARDINALS, *ENGLISH_SCALES, *ORDINALS, "dozen"]
_WORD_BYTES = frozenset(word.encode() for word in _WORDS)
_LONGEST_NUMBER = 60

# One, first and second have other uses. They are numbers alone, and beside these words.
_COUNTED = word_set(
    "percent per dollar euro pound cent year month week day hour minute second century decade "
    "millennium season episode series edition round place position grade floor generation "
    "amendment time game goal point win title term person player member degree inch foot yard "
    "mile meter metre kilometer kilometre km cm mm gram kilogram kg milligram mg liter litre "
    "ounce ton tonne dose tablet largest highest biggest longest most half quarter division"
).union(MONTHS)
_COUNTING = word_set(
    "season episode chapter part book volume act phase stage level type grade round game number "
    "only just about around approximately than least exactly age aged"
).union(MONTHS)
_words_in = re.compile(r"\w+").findall
_ends_uncounted = re.compile(r"(?:\bno|\bper|\ba|\d)[ -]$").search
_goes_on_as_number = re.compile(rf"\s+of\s+{SHORT_MONTH}|\s?%|(?: to | or | and | in |-)\d").match
# "A third" on its own, or of something, is a fraction and no ordinal.
_A_PART = r"(?i)\ba(?= (?a:third|(?:four|fif|six|seven|eigh|nin|ten)th)(?: of\b|\W*+$))"


def english_to_digits(text: str, decimal_mark: str) -> str:
    if not _has_number_word(text):
        return text

    def replace(run: re.Match[str]) -> str:
        words = [word.decode() for word in ascii_words(run[0])]
        if len(words) > _LONGEST_NUMBER or not _is_used_as_number(run, words):
            return run[0]
        if words[0] in ENGLISH_SCALES and len(text) < 40 and text.strip(" .") == run[0]:
            words.insert(0, "one")
        if not _may_be_fraction(run, words) and (digits := _read(words, decimal_mark)):
            return digits
        # Perhaps two things: "one hundred and two hundred", "five second".
        parts = re.split(r"(?i)(,|\sand\s)", run[0], maxsplit=1)
        if len(parts) == 3:
            return "".join(english_to_digits(part, decimal_mark) for part in parts)
        count = cardinal(words[:-1]) if words[-1] in ORDINALS or words[-1] in _PARTS else None
        return f"{count} {run[0][-len(words[-1]) :]}" if count else run[0]

    text = _A_PARTS.sub(lambda _: "one", text)
    return _RUNS.sub(replace, text)


def _has_number_word(text: str) -> bool:
    if is_short(text):
        return not _WORD_BYTES.isdisjoint(ascii_words(text))
    return bool(_number_words(text))


@lru_cache(maxsize=1)
def _number_words(text: str) -> Sequence[tuple[int, bytes]]:
    return find_words(text, _WORD_BYTES)


def _ahead_of_ordinals(text: str) -> list[int]:
    return [start - len("a ") for start, _ in _number_words(text)]


def _run_starts(text: str) -> list[int]:
    starts: list[int] = []
    for start, word in _number_words(text):
        # The run of a scale word may open with "half a".
        reach = 11 if word == b"dozen" or word.decode() in ENGLISH_SCALES else 0
        starts += range(start - reach, start + 1)
    return sorted(starts)


def _run_pattern() -> str:
    def any_of(words: list[str]) -> str:
        return rf"(?a:{by_first_letter(words)})\b"

    gap = r"(?:[ \xa0]?-[ ]?|[ \xa0])"
    scale = any_of([*ENGLISH_SCALES, "dozen"])
    word = any_of(_WORDS)
    first = rf"(?:half{gap})?a{gap}{scale}|{word}"
    after_scale = "|".join(rf"(?<={name})" for name in ENGLISH_SCALES)
    following = (
        rf"{gap}(?:and{gap}a{gap}half\b|(?:point{gap})?(?:oh{gap})?{word}"
        rf"|{any_of([*_PARTS, *_DECADES])})|(?:{after_scale})(?:{gap}and|,){gap}{word}"
    )
    # An ordinal ends a number.
    unfinished = r"(?<!th)(?<!first)(?<!second)(?<!third)"
    return rf"(?i)\b(?:{first})(?:{unfinished}(?:{following}))*+"


_RUN = _run_pattern()
_RUNS = Scanner(_RUN, _run_starts)
_A_PARTS = Scanner(_A_PART, _ahead_of_ordinals)


def _is_used_as_number(run: re.Match[str], words: list[str]) -> bool:
    before = run.string[max(run.start() - 20, 0) : run.start()].lower()
    after = run.string[run.end() : run.end() + 20].lower()
    if "-" in run[0] and _is_range(words):
        return False
    if words[0] == "a":
        return not re.search(r"\b(?:quarter|third|tenth|half)(?: of)?[ -]$", before)
    if len(words) == 1 and words[0] in ("one", "first", "second"):
        return _is_counting(words[0], before, after)
    return True


def _is_range(words: list[str]) -> bool:
    """`fifteen-twenty` is more likely a range than a year."""
    if len(words) != 2 or not all(word in CARDINALS for word in words):
        return False
    low, high = CARDINALS[words[0]], CARDINALS[words[1]]
    return low < high <= low + 15


def _is_counting(word: str, before: str, after: str) -> bool:
    """Whether its neighbours show that `one`, `first` or `second` is a number."""
    if _ends_uncounted(before[-6:]):
        return False
    previous, following = _words_in(before)[-1:], _words_in(after)[:1]
    if not following and (not previous or (previous == ["the"] and word != "one")):
        return True
    if _COUNTED.intersection(following) or _COUNTING.intersection(previous):
        return True
    if _goes_on_as_number(after):
        return True
    # "one or two"
    return word == "one" and bool(compiled(_RUN).match(re.sub(r"^ (?:to|or|and|in) ", "", after)))


def _may_be_fraction(run: re.Match[str], words: list[str]) -> bool:
    """`one hundredth` is 1/100 as often as 100th, unless a word such as `the` comes first."""
    if words[0] != "one" or ORDINALS.get(words[-1]) not in ENGLISH_SCALES:
        return False
    before = run.string[max(run.start() - 7, 0) : run.start()]
    is_power = all(word in ENGLISH_SCALES for word in words[1:-1])
    return is_power and not re.search(r"(?i)\b(?:the|his|her|its|their|our|my|your) $", before)


def _read(words: list[str], decimal_mark: str) -> str | None:
    """The digits for a run of words, if the whole run is one number."""
    if words[0] == "a":
        words = ["one", *words[1:]]
    if words[:2] == ["half", "a"]:
        return "6" if words[2:] == ["dozen"] else _decimal(0, "5", words[2:], decimal_mark)
    if "point" in words or ("half" in words and "a" in words):
        return _read_decimal(words, decimal_mark)
    return _read_by_last_word(words)


def _read_by_last_word(words: list[str]) -> str | None:
    """The last word tells dozens, a fraction, a decade and an ordinal from a plain count."""
    *head, last = words
    if last == "dozen":
        return None if (dozens := cardinal(head)) is None else str(12 * dozens)
    count = CARDINALS.get(head[0], 0) if len(head) == 1 else 0
    if last in _PARTS and 0 < count < _PARTS[last] and (count > 1) == last.endswith("s"):
        return f"{count}/{_PARTS[last]}"
    if last in _DECADES:
        return f"{count}{_DECADES[last]}s" if 13 <= count <= 20 else None
    if last in ORDINALS:
        value = cardinal([*head, ORDINALS[last]])
        return None if value is None else ordinal(value)
    value = cardinal(words)
    return _spoken_year(words) if value is None else str(value)


def _read_decimal(words: list[str], decimal_mark: str) -> str | None:
    spoken = " ".join(words).replace("and a half", "point five")
    whole, _, rest = (part.split() for part in spoken.partition(" point "))
    digits = ""
    while rest and (digit := 0 if rest[0] == "oh" else CARDINALS.get(rest[0], 10)) < 10:
        digits, rest = digits + str(digit), rest[1:]
    value = cardinal(whole)
    # "a million and a half" is no 1000000.5
    if value is None or not digits or ("half" in words and whole[-1] in ENGLISH_SCALES):
        return None
    return _decimal(value, digits, rest, decimal_mark)


def _decimal(whole: int, fraction: str, scales: list[str], decimal_mark: str) -> str | None:
    """Scale words stay, for the grammar of digits to apply."""
    if not all(word in ENGLISH_SCALES for word in scales):
        return None
    return " ".join([f"{whole}{decimal_mark}{fraction}", *scales])


def _spoken_year(words: list[str]) -> str | None:
    century = CARDINALS.get(words[0], 0)
    has_oh = words[1:2] == ["oh"]
    year = cardinal(words[2:] if has_oh else words[1:])
    if year is None or not (0 < year < 10 if has_oh else 10 <= year < 100):
        return None
    # "eleven thirty" is more often a time.
    is_year = 13 <= century <= 20 or (10 <= century <= 12 and year >= 60)
    return f"{century}{year:02}" if is_year else None


# The languages, with the words that are numbers only as a whole answer.
OTHER_LANGUAGES = {
    "da": "en et første anden andet",
    "de": "ein eine einen einem einer eines acht",
    "es": "un una uno primer primero primera segundo segunda cuarto",
    "fr": "un une neuf premier première second seconde",
    "it": "un una uno sei primo prima secondo seconda",
    "nl": "een acht",
    "pt": "um uma primeiro primeira segundo segunda quarto",
}
_PHRASE = r"\b[^\W\d_]{1,80}(?:[ '’-][^\W\d_]{1,80}){0,200}\b"
_AND = "(?: (?:e|y|et|en|og|und))?"


@cache
def other_to_digits(locale: str) -> Callable[[str], str]:
    """text2num reads the counts. It misreads some scale words, so from a million up we do."""
    from text_to_num import alpha2digit

    language = locale.partition("_")[0]
    ambiguous = word_set(OTHER_LANGUAGES[language])
    powers = {word: power for word, power in scale_words(locale).items() if power >= 6}
    scale = rf"\b(?i:{'|'.join(powers)})\b"
    at_scales = re.compile(f"({scale})").split
    sums = re.compile(rf"(?<![\d,.])(?:\d+ {scale}{_AND} )+\d++(?![,.ºª%\w])(?: {scale})?")

    def count(piece: str) -> str:
        """Ahead of a scale word, even an article is a number."""
        head, space, word = piece.rstrip().rpartition(" ")
        is_one = word.lower() in ambiguous & ARTICLES.get(language, frozenset())
        digits = "1" if is_one else str(alpha2digit(word, language, 0))
        return f"{head}{space}{digits} " if digits.isdigit() else piece

    def convert(phrase: re.Match[str]) -> str:
        # Without its count, the scale word of "1,5 mil" would be read as a number.
        if phrase.string[max(phrase.start() - 2, 0) : phrase.start()].strip()[-1:].isdecimal():
            return phrase[0]
        words = phrase[0].lower().split()
        followed = zip(words, [*words[1:], ""], strict=True)
        is_unsure = any(word in ambiguous and after not in powers for word, after in followed)
        # At a threshold of 10, text2num leaves lone small numbers and still reads compounds.
        threshold = 10 if len(words) > 1 and is_unsure else 0
        pieces = at_scales(phrase[0])
        pieces[::2] = [str(alpha2digit(piece, language, threshold)) for piece in pieces[::2]]
        pieces[:-1:2] = map(count, pieces[:-1:2])
        digits = sums.sub(lambda terms: _add(terms[0], powers), "".join(pieces))
        # German writes `dritte` as `3.`, which would soon be `3`.
        if re.search(r"\d\.(?![\dºª])", digits):
            return phrase[0]
        return re.sub(r"(?<=\d) (?:pour|por|per) 100\b", "%", digits)

    phrases = re.compile(_PHRASE)
    return lambda text: phrases.sub(convert, text)


def _add(terms: str, powers: dict[str, int]) -> str:
    """The sum of `2 milhões e 500`, if each term is less than the scale before it."""
    total, limit = 0, float("inf")
    for digits, word in re.findall(r"(\d+) ?([^\W\d]*)", terms):
        scale = 10 ** powers.get(word.lower(), 0)
        if int(digits) * scale >= limit:
            return terms
        total, limit = total + int(digits) * scale, scale
    return str(total)
