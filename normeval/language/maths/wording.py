"""The words and signs around a value: "the area is", a currency, a unit."""

from normeval.base.compiling import compiled
from normeval.language.cues import DENIAL, MAYBE, OR, SUPPOSING, WRONG
from normeval.language.currencies import (
    CURRENCIES,
    CURRENCY_BY_NAME,
    CURRENCY_BY_SIGN,
    CURRENCY_SIGN,
)
from normeval.language.maths.objects import Scalar
from normeval.language.notation import FONT, FUNCTIONS, linear_notation
from normeval.language.numbers import PERCENT_WORD
from normeval.language.numerals import ENGLISH_SCALES, ORDINAL_SUFFIX, ORDINALS, cardinal
from normeval.language.units import read_measure, unit_table
from normeval.language.words import GREEK_LETTERS, word_set

_MATHS_WORDS = FUNCTIONS | GREEK_LETTERS.keys() | {"sqrt", "inf", "infinity"}
# After a number these change its value, where any other noun only says what it counts.
_OPERATIONS = word_set(
    "half halves quarters halved doubled squared cubed factorial root times plus minus over "
    "divided choose power than more less fewer least most dozen hundreds thousands millions "
    "billions negative below under above repeating recurring onwards upwards but if unless"
)
_DOUBT = f"(?:{DENIAL}|{MAYBE}|{OR}|{WRONG}|{SUPPOSING})"
_LEAD = r"""(?x)
    [A-Za-z'’]{2,}+ [ ] (?: [A-Za-z'’]++ [ ] )*?
    (?: is | are | was | were | be | equals | has | have | makes? | made | gets? | needs? | earns?
      | costs? | takes? | pays? | spends? ) :? [ ] (?: a[ ]total[ ]of[ ] | equal[ ]to[ ] )?
"""
_TAIL = r"""(?x)
    (?<= [\d)}π!] ) (?P<space> [ ]? )
    (?P<unit> ° [ ]? [CF]?
      | [^\W\dπ_] (?: [^\W\dπ_] | [ /.'’] | \^\{?[23]\}? )*+ ) \Z
"""
_SCALE = rf"(?<=\d) ({'|'.join(ENGLISH_SCALES)})\b"
_ONE_LETTER_UNITS = "msghLlJNKVW"
_SHORT_UNITS = word_set("sq cu in deg hrs lbs yds yrs pts")


def is_word(letters: str) -> bool:
    """Whether the letters are a word, and no product such as `xyz`, `abc` or `ABC`."""
    if letters.lower() in ("no", "yes"):
        return True
    if not compiled(r"[^\W\d_]{3,}+").fullmatch(letters) or letters in _MATHS_WORDS:
        return False
    if not letters.isascii():
        return not compiled("[Α-ω]").search(letters)
    has_vowel = compiled("(?i)[aeiou]").search(letters)
    is_run = letters.lower() in "abcdefghijklmnopqrstuvwxyz"
    has_function = compiled("sqrt|sin|cos|tan|log").match(letters) and len(letters) <= 5
    return bool(has_vowel and letters[1:].islower() and not is_run and not has_function)


def is_phrase(text: str) -> bool:
    words = text.split()
    are_letters = all(compiled(r"[^\W\d_]++(?:['’-][^\W\d_]{2,}+)*+").fullmatch(w) for w in words)
    return are_letters and any(map(is_word, words))


def without_lead(text: str) -> str:
    """The `12` of "The area is 12", unless the sentence doubts or denies it."""
    lead = compiled(_LEAD).match(text)
    return text[lead.end() :] if lead and not compiled(_DOUBT).search(lead[0]) else text


def spelled_number(text: str) -> int | None:
    return cardinal(text.lower().replace("-", " ").split()) if text[:1].isalpha() else None


def read_scalar(text: str, source: str) -> Scalar:
    """`text` with its unit set apart. `source` is where it was taken from, with its fonts."""
    text = compiled(rf" ?{PERCENT_WORD}\Z").sub("%", text)
    text = compiled(_SCALE).sub(lambda word: f"×10^{{{ENGLISH_SCALES[word[1]]}}}", text)
    text = compiled(rf"(?<=\d)(?:{ORDINAL_SUFFIX}|\^\{{{ORDINAL_SUFFIX}\}})\Z").sub("", text)
    unit = ""
    tail = compiled(_TAIL).search(text)
    if tail and _is_unit(tail["unit"], bool(tail["space"]), text, source):
        text, unit = text[: tail.start()], _unit_name(tail["unit"].strip())
    if money := compiled(rf"([-+]?) ?({CURRENCY_SIGN}) ?(.++)").fullmatch(text):
        text, unit = money[1] + money[3], CURRENCY_BY_SIGN[money[2]].code
    elif money := compiled(rf"(.*?\d) ?({CURRENCY_SIGN})").fullmatch(text):
        text, unit = money[1], CURRENCY_BY_SIGN[money[2]].code
    notation = compiled(r"\binf(?:inity)?\b").sub("∞", linear_notation(text))
    return Scalar(notation.removeprefix("+"), unit)


def _is_unit(tail: str, is_spaced: bool, text: str, source: str) -> bool:
    if tail.startswith("°"):
        # In `\sin 30°` and `90° - 10°` the sign is part of the expression.
        return text.count("°") == 1 and not compiled("sin|cos|tan|cot|sec|csc").search(text)
    if tail == "times":  # With no factor after it, it counts.
        return True
    words = compiled(r"[^\W\d_²³]++").findall(tail)
    if compiled(_DOUBT).search(tail) or any(map(_changes_value, words)):
        return False
    first = words[0] if words else ""
    is_set_as_text = bool(compiled(rf"{FONT}\s?\{{(?:\\?[ ,;~])*+{first}\b").search(source))
    is_prose = is_spaced and not compiled(r"[\\$]").search(source)
    if len(first) == 1:
        # `6m` is a product, unless the font or the prose around it says otherwise.
        is_symbol = first in _ONE_LETTER_UNITS and (is_set_as_text or is_prose)
        return is_symbol or (first == "a" and is_spaced and any(map(is_word, words)))
    if first == "mg":  # As often a mass times gravity.
        return is_set_as_text or is_prose
    is_known = first in unit_table().by_symbol or first in CURRENCIES or first in _SHORT_UNITS
    return is_known or (is_word(first) and (is_spaced or is_set_as_text or not first.isascii()))


def _changes_value(word: str) -> bool:
    word = word.lower()
    is_fraction = word.removesuffix("s") in ORDINALS and not word.startswith("second")
    is_function = word in _MATHS_WORDS and word not in ("sec", "min")
    return word in _OPERATIONS or is_fraction or is_function or cardinal([word]) is not None


def _unit_name(tail: str) -> str:
    """One name for every spelling of a known unit or currency, and otherwise the words."""
    tail = compiled(r"[{}.]|(?<=°) ").sub("", tail)
    tail = compiled(r"\A(?:deg|degrees?)\Z").sub("°", compiled(r"\Ain\b").sub("inch", tail))
    if currency := CURRENCY_BY_NAME.get(tail.lower()) or CURRENCIES.get(tail):
        return currency.code
    measure = read_measure(f"1 {tail}", 1)
    if measure.symbol:
        return "/".join(filter(None, measure[:2]))
    return " ".join(word.removesuffix("s") for word in tail.split())
