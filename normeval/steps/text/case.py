"""Letter case."""

import re

from normeval.base.compiling import compiled
from normeval.language.words import word_set
from normeval.steps.base import SEPARATOR, Step
from normeval.steps.registry import register_step

_WORDS = r"(?P<unit>(?<=\d )|(?<=[/°]))?[^\W_]+(?=(?P<numbered>-\d))?"


@register_step
class Lowercase(Step):
    """Lower-case the text with Python's `str.lower`, as SQuAD does."""

    name = "lowercase"
    examples = (({}, "The Eiffel Tower"),)
    joins = True

    def __call__(self, text: str) -> str:
        return text.lower()


@register_step
class Uppercase(Step):
    """Upper-case the text with Python's `str.upper`, as some scorers of choices do."""

    name = "uppercase"
    examples = (({}, "b"),)
    joins = True

    def __call__(self, text: str) -> str:
        return text.upper()


@register_step
class Casefold(Step):
    """Fold case as Unicode defines it for comparison, which goes further than `lowercase`."""

    name = "casefold"
    examples = (({}, "Straße"),)
    joins = True

    def __call__(self, text: str) -> str:
        return text.casefold()

    def apply_joined(self, joined: str) -> str:
        # One character beyond ASCII would slow the whole batch tenfold.
        return SEPARATOR.join(map(str.casefold, joined.split(SEPARATOR)))


@register_step
class LowercaseWords(Step):
    """Lower-case ordinary words, but not units, gene symbols, elements or acronyms.

    A word keeps its case if it holds a digit (`Brca1`) or a capital after its first letter
    (`mRNA`, `ALL`), or is a short symbol (`Mg`, `5 M`). Seven or more capitals are a word.
    """

    name = "lowercase_words"
    examples = (({}, "The BRCA1 Gene, 5 Mg"),)

    def __call__(self, text: str) -> str:
        return text if text.islower() else compiled(_WORDS).sub(_lower_if_ordinary, text)


_SHORT_WORDS = word_set(
    "Am An As At Be By Do Dr Go He If In Is It Mr My No Of On Or So St To Up Us Vs We "
    "II III IV YES TRUE FALSE"
)
_MEGA_UNITS = word_set("Mbp Mmol Mbar Mrad Mrem Mcal Mbit")


def _lower_if_ordinary(match: re.Match[str]) -> str:
    return match[0].lower() if _is_ordinary(match) else match[0]


def _is_ordinary(match: re.Match[str]) -> bool:
    word = match[0]
    if word in _SHORT_WORDS or re.fullmatch(r"\d+(?:ST|ND|RD|TH)", word):
        return True
    is_numbered_symbol = match["numbered"] and len(word) <= 3  # As in IL-6.
    if is_numbered_symbol or not word.isalpha():
        return False
    if len(word) == 1:
        return _is_ordinary_letter(match)
    if word.isupper():
        return len(word) >= 7
    return len(word) > 2 and word[1:].islower() and word not in _MEGA_UNITS


def _is_ordinary_letter(match: re.Match[str]) -> bool:
    """A letter is a symbol if it is not ASCII, stands where a unit does, or is the whole answer."""
    is_whole_answer = len(match.string) < 4 and match.string.strip(" .") == match[0]
    return match[0].isascii() and match["unit"] is None and not is_whole_answer
