"""Greek letters and Roman numerals in scientific names."""

import re
from functools import cached_property

from pydantic import Field

from normeval.language.numerals import ROMAN_NUMERALS
from normeval.language.words import GREEK_LETTERS
from normeval.steps.base import Step
from normeval.steps.engine.compiling import compiled
from normeval.steps.registry import register_step
from normeval.steps.text.words import Word

# Short names with capitals are other things (Pi, PSI), and so are words that end in one (Meta).
_LONG = [name for name in GREEK_LETTERS if len(name) > 3]
_TITLED = [name.title() for name in GREEK_LETTERS if len(name) > 2]
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
_LETTER = rf"""(?x) (?P<before>(?<=[^\W_])-?)? (?:
    (?P<name> (?: (?<![^\W\dA-Z]) (?:{"|".join(_LONG)})
                | (?<![^\W\d]) (?:{"|".join([*GREEK_LETTERS, *_TITLED])}) ) (?![^\W\dA-Z])
              | (?<![^\W\d]) (?:{"|".join(_LONG).upper()}) (?![^\W\d]) )
    # In μg the letter is a prefix.
    | (?<![{_GREEK}]) (?P<letters> (?!μ[A-Za-z]) [α-ω]{{1,2}} | Δ(?=-?[A-Za-z\d]) ) (?![{_GREEK}])
    ) (?P<after>-?(?=[^\W_]))?
"""


@register_step
class GreekLetters(Step):
    """Write a Greek letter, or its name, as the letter and as a word of its own.

    So `TNF-alpha`, `TNFα` and `TNF α` agree. The `μ` of a unit stays where it is.
    """

    name = "greek_letters"
    examples = (({}, "TNF-alpha, NF-kappaB, IL-1β, 5 μg"),)

    def __call__(self, text: str) -> str:
        return compiled(_LETTER).sub(_write_letter, text)


def _write_letter(match: re.Match[str]) -> str:
    letters = match["letters"] or GREEK_LETTERS[match["name"].lower()]
    text, (start, end) = match.string, match.span()
    # On its own, the A of Aβ would pass for an article.
    follows_a = re.search(r"\b[Aa]$", text[max(start - 2, 0) : start])
    before = " " * (match["before"] is not None and not follows_a)
    after = " " * (match["after"] is not None and not re.match(r"[Aa]\b", text[end : end + 2]))
    return before + " ".join(letters.lower()) + after


_NOUNS = (
    "type stage phase class grade group level factor complex nerve collagen angiotensin "
    "photosystem polymerase topoisomerase"
)
# In lower case a letter after the numeral would make words, such as via.
_NUMERAL = r"(?:[IVX]{1,6}(?=(?:[A-Ca-c]\d?)?\b)|[ivx]{1,6}\b)(?!['’]|\.\w|-ray|-linked)"


@register_step
class RomanNumerals(Step):
    """Write a Roman numeral in digits where it follows a word such as `type` or `stage`."""

    name = "roman_numerals"
    examples = (({}, "type II, stage IIIA, phase I/II, IV fluids"),)

    after: tuple[Word, ...] = Field(
        default=tuple(_NOUNS.split()),
        min_length=1,
        description="The words that a numeral may follow, in any case and also with a plural s.",
    )

    def __call__(self, text: str) -> str:
        return self._labels.sub(_write_numerals, text)

    @cached_property
    def _labels(self) -> re.Pattern[str]:
        nouns = "|".join(map(re.escape, self.after))
        more = rf"(?:[A-Ca-c]?(?:[-/]|,? (?:and|or|to) |, (?!I )){_NUMERAL}){{0,9}}"
        return re.compile(rf"\b((?i:{nouns})s?[ -])({_NUMERAL}{more})")


def _write_numerals(match: re.Match[str]) -> str:
    return match[1] + re.sub(
        "[IVXivx]+", lambda found: str(ROMAN_NUMERALS.get(found[0].lower(), found[0])), match[2]
    )
