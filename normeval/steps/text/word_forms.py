"""Other forms of the same word: contractions, stems, Greek letters and Roman numerals."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache

from pydantic import Field

from normeval.base.compiling import compiled
from normeval.base.input_files import missing_extra
from normeval.language.numerals import ROMAN_NUMERALS
from normeval.language.words import GREEK_LETTERS
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, around, word_mask
from normeval.steps.registry import register_step
from normeval.steps.text.words import Word

_ENDINGS = {"ll": "will", "re": "are", "ve": "have", "m": "am"}
_IRREGULAR = {"ca": "cannot", "can": "cannot", "wo": "will not", "sha": "shall not"}


@register_step
class ExpandContractions(Step):
    """Write out English contractions that have one reading.

    `'s`, `'d` and `ain't` have several, and stay. So do `cant` and `wont`, which are words.
    """

    name = "expand_contractions"
    revision = 2
    examples = (({}, "We'll see; John's dog won't"),)

    def __call__(self, text: str) -> str:
        return _CONTRACTIONS.sub(_expand, text)


_may_contract = re.compile(r"['’]|[nN](?:(?<=[sdoeltSDOELT].)[tT]\b| [nN][oO][tT])").search


def _contracted_words(text: str) -> Iterator[int]:
    mask = word_mask(text) + b" "
    endings = [found.start() for found in compiled(rb"n(?:(?<=[sdoelt].)t| not) ").finditer(mask)]
    endings += around("'(?=[tTlLrRvVmM])", (0,), text) + around("’(?=[tTlLrRvVmM])", (0,), text)
    return (mask.rfind(b" ", max(end - 10, 0), end) + 1 for end in sorted(endings))


_CONTRACTIONS = Scanner(
    r"""(?ix) \b (?a:
        (?P<verb>do|does|did|is|are|was|were|has|have|had|could|should|would|must|need|might)
            n['’]?t
        | (?P<irregular>(?:ca|wo|sha)(?=n['’])|can(?=\ )) (?:n['’]t|\ not)
        | (?P<subject>i(?=['’]m)|(?:i|you|we|they|he|she|it|who|that|there|what
                                   |could|should|would|must|might)(?!['’]m))
            ['’] (?P<ending>ll|re|ve|m)
    ) \b""",
    _contracted_words,
    may_match=_may_contract,
)


def _expand(match: re.Match[str]) -> str:
    if match["verb"]:
        words = f"{match['verb']} not"
    elif match["subject"]:
        words = f"{match['subject']} {_ENDINGS[match['ending'].lower()]}"
    else:
        words = match[0][0] + _IRREGULAR[match["irregular"].lower()][1:]
    return words.upper() if match[0].isupper() else words


@register_step
class StemWords(Step):
    """Cut each English word to its stem with NLTK's Porter stemmer. It needs the `stem` extra.

    Different words can share a stem, as `university` and `universe` do.
    """

    name = "stem_words"
    examples = (({}, "running ponies"),)

    def __call__(self, text: str) -> str:
        return " ".join(map(_stemmer(), text.split()))

    @property
    def libraries(self) -> tuple[str, ...]:
        return ("nltk",)


@cache
def _stemmer() -> Callable[[str], str]:
    try:
        from nltk.stem.porter import PorterStemmer
    except ImportError:
        raise missing_extra("The step stem_words", "nltk", "stem") from None
    return lru_cache(maxsize=2**16)(PorterStemmer().stem)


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


# Seven capitals would be a word. A space parts two names, unless a letter and a number follow.
_GENE_SYMBOL = r"""(?x) (?<!\w) (?<![A-Z\d]-) (?![A-Z]-[A-Z]\b)
    (?=(?:-?[A-Z]){3,6}+(?![A-Za-z])|[A-Z]{2,4}[ ])
    ([A-Z]++) (?: -(?=[A-Z]) | [ ](?=[A-Z]\d) )
"""


@register_step
class JoinGeneSymbols(Step):
    """Remove the hyphen between the capitals of a short symbol, so that `PD-L1` is `PDL1`.

    It reads case, so it belongs before `lowercase_words`.
    """

    name = "join_gene_symbols"
    examples = (({}, "PD-L1, K-RAS, HLA B27, CD4-CD8"),)

    def __call__(self, text: str) -> str:
        return text if text.islower() else compiled(_GENE_SYMBOL).sub(r"\1", text)


_NOUNS = (
    "type stage phase class grade group level factor complex nerve collagen angiotensin "
    "photosystem polymerase topoisomerase"
)
# In lower case a letter after the numeral would make words, such as via.
_NUMERAL = r"(?:[IVX]{1,6}(?=(?:[A-Ca-c]\d?)?\b)|[ivx]{1,6}\b)(?!['’]|\.\w|-ray|-linked)"
# After a comma, these start a new phrase: "stage III, IV antibiotics".
_NO_NUMERAL = r"I |(?i:iv) (?!and |or |to )[A-Za-z]"


@register_step
class RomanNumerals(Step):
    """Write a Roman numeral in digits where it follows a word such as `type` or `stage`."""

    name = "roman_numerals"
    revision = 2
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
        more = rf"(?:[A-Ca-c]?(?:[-/]|,? (?:and|or|to) |, (?!{_NO_NUMERAL})){_NUMERAL}){{0,9}}"
        return re.compile(rf"\b((?i:{nouns})s?[ -])({_NUMERAL}{more})")


def _write_numerals(match: re.Match[str]) -> str:
    return match[1] + re.sub(
        "[IVXivx]+", lambda found: str(ROMAN_NUMERALS.get(found[0].lower(), found[0])), match[2]
    )
